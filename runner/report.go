package runner

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"time"
)

// A Report is what a run did.
type Report struct {
	// Syntax is the compiler's refusal. Nothing ran.
	Syntax *SyntaxError
	// Raised ended the main file. No case ran.
	Raised *Exception
	// Cases holds a result for each case or test that finished, in order.
	Cases []Result
	// Outcomes holds each distinct way that an explored script ends.
	Outcomes []Outcome
	// Probes holds each probe's values, spelled as literals.
	Probes map[int][]string
	// ProbeOrder names the probe that gave each of those values, in the order of the run.
	ProbeOrder []int
	// Steps holds the first 2,000 of a job that asked for them.
	Steps []LineStep
	// Sightings holds what the watched function of a project showed, in order.
	Sightings []Sighting
	// Took is how long a project's tests ran, without their build.
	Took time.Duration
	// Stdout and Stderr share the policy's OutputBytes.
	Stdout, Stderr string
	// ExitCode is the process's exit status, or minus the signal that ended it.
	ExitCode int
	// Limit is the limit that ended the run, if one did.
	Limit Limit
	// Unexplored says why the Limit is ScheduleLimit, in words that can follow "cannot be judged: ".
	Unexplored string
	// Finished is false if the process ended before the job did.
	Finished bool
	// Others holds each different report that the later runs of a Varied job gave.
	Others []*Report

	// promisedExit is the status of a process that has nothing left to do but exit.
	promisedExit *int
	// misfit says why the job's schedule could not be followed.
	misfit string
}

// A LineStep is a line that has just run, or a function that has just been entered.
type LineStep struct {
	Frame
	// Note says that it enters, gives or raises something.
	Note      string     `json:"note"`
	Variables []Variable `json:"variables"`
}

// A Variable has a circled number before each object in its value that can be reached in another way too.
type Variable struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A Limit names a bound of the Policy.
type Limit string

// The limits.
const (
	TimeLimit     Limit = "time"
	CPULimit      Limit = "CPU"
	OutputLimit   Limit = "output"
	MemoryLimit   Limit = "memory"
	FileSizeLimit Limit = "file size"
)

// A Result is a case's value, spelled as a literal, or its exception.
// A test has a Name, and has passed unless it Raised. A skipped one has no result.
type Result struct {
	Name   string     `json:"name,omitempty"`
	Value  string     `json:"value,omitempty"`
	Raised *Exception `json:"raised,omitempty"`
	// Outcomes holds each distinct way that an explored case ends, in place of Value and Raised.
	Outcomes []Outcome `json:"outcomes,omitempty"`
}

// An Exception holds only the frames that lie in the job's files.
type Exception struct {
	// Types is the exception's type, then those that it inherits from.
	Types   []string `json:"types"`
	Message string   `json:"message"`
	Frames  []Frame  `json:"frames"`
}

// A Frame is one call in a traceback, outermost first.
type Frame struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Function string `json:"function"`
}

// A SyntaxError counts lines and characters from 1.
type SyntaxError struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
	// All is everything that the compiler said, if that is more.
	All string `json:"all,omitempty"`
}

const maxResultBytes = 32 << 20

var errTooMuch = errors.New("too much output")

// An event is one line of the result channel, which every harness speaks:
//
//	ready   the job is read, and the learner's time starts
//	syntax  the code does not compile (from a harness that compiles)
//	raised  an exception ended the script, or the loading of the files
//	probe   a value at a probe
//	step    a line has run
//	seen    a sighting in a project's watched function
//	case    the next case's value or exception, or a named test's
//	ends    the outcomes of an explored script
//	misfit  the schedule cannot be followed, and the value says why
//	limit   the runtime ran out of memory, or met the limit on file size or schedules (the value says how)
//	end     the job is over
//	exit    the process now closes its pipes and exits, with this status
type event struct {
	Result
	Event  string       `json:"event"`
	Probe  int          `json:"probe"`
	Syntax *SyntaxError `json:"syntax"`
	Limit  Limit        `json:"limit"`
	Status int          `json:"status"`
	Seen   Sighting     `json:"seen"`
	Step   LineStep     `json:"step"`
}

// collect fills the report from the result channel until that closes.
func (r *Report) collect(channel io.Reader, ready func()) error {
	limited := &io.LimitedReader{R: channel, N: maxResultBytes}
	lines := bufio.NewScanner(limited)
	lines.Buffer(nil, maxResultBytes)
	for lines.Scan() {
		var e event
		if json.Unmarshal(lines.Bytes(), &e) != nil {
			continue // torn by the kill
		}
		switch e.Event {
		case "ready":
			ready()
		case "syntax":
			r.Syntax = e.Syntax
		case "raised":
			r.Raised = e.Raised
		case "probe":
			r.Probes[e.Probe], r.ProbeOrder = append(r.Probes[e.Probe], e.Value), append(r.ProbeOrder, e.Probe)
		case "step":
			r.Steps = append(r.Steps, e.Step)
		case "seen":
			r.Sightings = append(r.Sightings, e.Seen)
		case "case":
			r.Cases = append(r.Cases, e.Result)
		case "ends":
			r.Outcomes = e.Outcomes
		case "misfit":
			r.misfit = e.Value
		case "limit":
			r.Limit, r.Unexplored = e.Limit, e.Value
		case "end":
			r.Finished = true
		case "exit":
			r.promisedExit = &e.Status
		}
	}
	if limited.N == 0 {
		return errTooMuch
	}
	return nil
}
