// Package grade reads, runs and judges answers, with one grader for each kind
// of drill. It does not decide what the learner may see.
package grade

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/runner"
)

// Run runs a job under the caller's policy.
type Run func(context.Context, runner.Job) (*runner.Report, error)

// InBatch marks every job as one of many.
func (run Run) InBatch() Run {
	return func(ctx context.Context, job runner.Job) (*runner.Report, error) {
		job.Batch = true
		return run(ctx, job)
	}
}

// A Grader serves one stage of one drill. Read, Try and Report touch nothing that is sealed.
type Grader interface {
	// Read looks at the learner's files without running them.
	Read(files drill.Files) (*Answer, error)
	// Try runs what is public.
	Try(ctx context.Context, run Run, answer *Answer) (*Trial, error)
	// Report shows a trial, which may be nil, on an answer that may have changed since.
	Report(trial *Trial, answer *Answer) ([]Example, []Finding)
	// Judge grades a commit against what is sealed.
	Judge(ctx context.Context, run Run, answer *Answer, trial *Trial) (*Verdict, error)
	// Gap says where a verdict's Gap lies, and not what is right there.
	Gap(answer *Answer, gap int) (finding Finding, sealed bool)
	// Review lists every question or case with its truth, in the order of a verdict's Given.
	Review(answer *Answer) []Item
	// Misled returns where one of the drill's misconceptions shows.
	Misled(answer *Answer, wrong drill.Misconception) Place

	// freeze fills in the truth by running the drill, and proves what the kind promises.
	freeze(ctx context.Context, run Run) error
	// repeats reports whether another run gives the frozen truth.
	repeats(ctx context.Context, run Run) (bool, error)
}

// For returns the grader of a drill's stage.
func For(instance *drill.Instance) (Grader, error) {
	starter, err := parseAll(instance.Language, instance.Starter)
	if err != nil {
		return nil, err
	}
	if instance.Project != nil {
		return forProject(instance, starter)
	}
	code := &codeGrader{instance, starter}
	switch instance.Kind {
	case drill.Trace:
		return newTraceGrader(instance, starter)
	case drill.Implement, drill.Fix, drill.Refactor:
		return code, nil
	case drill.Locate:
		return &locateGrader{drill: instance, starter: starter, proof: code}, nil
	case drill.Test:
		return &testGrader{instance, starter}, nil
	case drill.Judge:
		return &judgeGrader{drill: instance}, nil
	}
	return nil, fmt.Errorf("this etude-lsp cannot grade the kind %q; upgrade it", instance.Kind)
}

// An UnjudgeableError means that an answer cannot be judged, not that it is wrong.
type UnjudgeableError struct{ Reason string }

func (e UnjudgeableError) Error() string { return e.Reason }

// A Place is a span in one of the drill's files.
type Place struct {
	File string
	analysis.Span
}

// The severities of a finding.
const (
	Error   = "error"
	Warning = "warning"
	Info    = "info"
	Faint   = "hint"
)

// A Finding is a remark on a place.
type Finding struct {
	Place
	Code     string
	Severity string
	Message  string
}

// A Trial is a run of the public examples.
type Trial struct {
	Files  drill.Files
	Report runner.Report
	// Passed is also true of a drill that has no examples.
	Passed bool

	measured []measurement
}

// unrun is the part of a Grader whose kind has nothing public to run.
type unrun struct{}

func (unrun) Try(_ context.Context, _ Run, answer *Answer) (*Trial, error) {
	return &Trial{Files: answer.Files, Passed: true}, nil
}

func (unrun) Report(*Trial, *Answer) ([]Example, []Finding) { return nil, nil }

// An Example is a public case. Actual is empty until a run gives it.
type Example struct {
	Call     string `json:"call"`
	Expected string `json:"expected"`
	Actual   string `json:"actual,omitempty"`
	Passed   bool   `json:"passed"`
}

// An Item is a question or a case, with its truth spelled out.
type Item struct {
	Place
	Asked string
	Class string
	Truth string
	// Inline says that Place is where the truth belongs on screen.
	Inline bool
	// Note explains the truth: a fault's cause, or the schedules that lead to each outcome.
	Note string
}

// A Verdict is the whole judgement of a commit. It is stored, sealed, as JSON.
type Verdict struct {
	Given []drill.Result `json:"given"`
	// Missed holds indexes of Given, and Matches of the drill's Wrong.
	Missed  []int `json:"missed,omitempty"`
	Matches []int `json:"matches,omitempty"`
	// Limit is the limit that a withheld case ran into.
	Limit string `json:"limit,omitempty"`
	// Gap names the first miss to the grader. The journal keeps it.
	Gap int `json:"-"`
}

// An agreement reports whether got is right, given the result for that index.
type agreement func(index int, wanted, got drill.Result) bool

func (agrees agreement) judge(instance *drill.Instance, given []drill.Result) *Verdict {
	verdict := &Verdict{Given: given, Missed: agrees.differences(instance.Truth, given)}
	if len(verdict.Missed) > 0 {
		verdict.Gap = verdict.Missed[0]
	}
	for number, wrong := range instance.Wrong {
		telling := slices.DeleteFunc(agrees.differences(instance.Truth, wrong.Results), func(index int) bool { return wrong.Results[index].Missing })
		unlike := func(index int) bool {
			return !slices.Contains(verdict.Missed, index) || !agrees(index, wrong.Results[index], given[index])
		}
		if len(telling) > 0 && !slices.ContainsFunc(telling, unlike) && !agrees.hasTwin(instance.Wrong, number) {
			verdict.Matches = append(verdict.Matches, number)
		}
	}
	return verdict
}

// hasTwin reports whether another misconception gives the same results, so that a learner could hold either.
func (agrees agreement) hasTwin(wrongs []drill.Misconception, number int) bool {
	for other, wrong := range wrongs {
		if other != number && len(agrees.differences(wrongs[number].Results, wrong.Results)) == 0 {
			return true
		}
	}
	return false
}

// differences returns the indexes at which got is not the truth.
func (agrees agreement) differences(truth, got []drill.Result) (indexes []int) {
	for index := range truth {
		if !agrees(index, truth[index], got[index]) {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

// Spell shows a result to a person.
func Spell(result drill.Result) string {
	switch {
	case result.Missing:
		return "no result"
	case len(result.Endings) > 0:
		return spellEndings(result.Endings)
	case len(result.Raises) > 0:
		return strings.TrimSuffix("raises "+result.Raises[0]+": "+result.Message, ": ")
	case result.Value == "":
		return "nothing"
	}
	return result.Value
}

// Shorten keeps a long text from flooding a message.
func Shorten(text string, most int) string {
	if chars := []rune(text); len(chars) > most {
		return string(chars[:most*2/3]) + " … " + string(chars[len(chars)-most/3:])
	}
	return text
}
