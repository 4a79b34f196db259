package runner

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"time"
)

// A Policy holds one run's limits. A zero field takes its default.
type Policy struct {
	// Deadline counts from when the code is built and ready to run.
	Deadline    time.Duration
	OutputBytes int
	MemoryBytes int64
	FileBytes   int64
	// Network allows TCP, and Writable lists folders besides the run's own.
	Network  bool
	Writable []string
	// Loopback allows the run to listen and connect, in a network of its own where the system has those.
	Loopback bool
}

func (p Policy) withDefaults() Policy {
	p.Deadline = cmp.Or(p.Deadline, 5*time.Second)
	p.OutputBytes = cmp.Or(p.OutputBytes, 1<<20)
	p.MemoryBytes = cmp.Or(p.MemoryBytes, 512<<20)
	p.FileBytes = cmp.Or(p.FileBytes, 16<<20)
	return p
}

// A Job is a program to run. With neither Cases nor Tests, Main runs as a
// script, and ends with the output and exit status that it would have by hand.
type Job struct {
	Language string
	// Files maps slash-separated relative paths to their text.
	Files map[string]string
	Main  string
	// Entry is the class that holds a script's main method, where Main does not imply it.
	Entry string
	// Cases are evaluated in order, with Main's names in scope. Each is
	// statements, then an expression on its last line.
	Cases []string
	// Tests names the files in Files that are run as the language's tests.
	Tests []string
	// Explore runs the script, or each case, under every schedule of its threads. It is for Python only.
	Explore bool
	// Schedule, from an Outcome, is the only one to explore, for the script or the one case.
	Schedule string
	// Steps reports each line of the script, or of the cases. It is for Python only.
	Steps bool
	// TypesOnly runs nothing, and only reports a type error. See ChecksTypesLater.
	TypesOnly bool
	// Varied runs one build several times, with the clock, time zone, hash seeds
	// and addresses changed, to show what depends on them. See Report.Others.
	Varied bool
	// Batch says that many more jobs follow. On Linux, Python then forks each from an
	// interpreter that stays, under the same limits.
	Batch bool
	// InstalledPackages lets Python import more than its standard library.
	InstalledPackages bool
	// Project is the rest of the program, where Files are only laid over it. Tests then
	// names its test files, and Only the tests to run of those, or with none all of them.
	Project *Project
	Only    []string
	Policy  Policy
}

// sources returns the names of the files with an extension, in order.
func (j Job) sources(extension string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(j.Files)), func(name string) bool { return path.Ext(name) != extension })
}

// splitCase separates a case's statements from its last line, the expression.
func splitCase(call string) (statements, expression string) {
	call = strings.TrimSpace(call)
	at := strings.LastIndexByte(call, '\n') + 1
	return call[:at], strings.TrimSuffix(call[at:], ";")
}
