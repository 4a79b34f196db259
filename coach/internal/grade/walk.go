package grade

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/value"
	"github.com/etude-lsp/etude-lsp/runner"
)

const (
	maxStops          = 12
	maxStopCharacters = 120
)

// A Walk is one call of the learner's own code, a changed value at a time. It is stored as JSON.
type Walk struct {
	Call  string `json:"call"`
	Stops []Stop `json:"stops"`
	// Ends says how the call ended.
	Ends string `json:"ends"`
}

// A Stop is a value that a statement has just left.
type Stop struct {
	Line int    `json:"line"`
	Code string `json:"code"`
	// Pass counts the times that the statement has run.
	Pass  int    `json:"pass"`
	Name  string `json:"name"`
	Value string `json:"value"`
}

// probed yields each probe that gave a value, with that value, in the order of the run.
func probed(report *runner.Report) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		passes := map[int]int{}
		for _, probe := range report.ProbeOrder {
			if passes[probe]++; probe >= 0 && !yield(probe, report.Probes[probe][passes[probe]-1]) {
				return
			}
		}
	}
}

func watchCall(ctx context.Context, run Run, instance *drill.Instance, answer *Answer, call string) (*runner.Report, []analysis.Change, error) {
	watched, changes, err := analysis.WatchChanges(instance.Language, answer.Files[instance.Main])
	if err != nil {
		return nil, nil, err
	}
	job := runner.Job{Language: instance.Language, Files: instance.Runnable(answer.Files).With(drill.Files{instance.Main: watched}), Main: instance.Main, Cases: []string{call}}
	report, err := run(ctx, job)
	return report, changes, err
}

func endOfCall(report *runner.Report) string {
	switch {
	case len(report.Cases) == 0:
		return howItStopped(report)
	case report.Cases[0].Raised != nil:
		return "raises " + spellException(report.Cases[0].Raised)
	}
	return "gives " + Shorten(report.Cases[0].Value, maxShownCharacters)
}

// WalkThrough runs one call. It uses nothing that is sealed, and stops only in the learner's main file.
func WalkThrough(ctx context.Context, run Run, instance *drill.Instance, answer *Answer, call string) (*Walk, error) {
	report, changes, err := watchCall(ctx, run, instance, answer, call)
	if err != nil {
		return nil, err
	}
	if report.Syntax != nil {
		return nil, UnjudgeableError{"that call does not compile against your code: " + report.Syntax.Message}
	}
	walk, passes, dialect := &Walk{Call: call, Ends: endOfCall(report)}, map[int]int{}, value.Dialect(instance.Language)
	for probe, seen := range probed(report) {
		if len(walk.Stops) == maxStops {
			break
		}
		passes[probe]++
		change := changes[probe]
		_, written, _ := strings.Cut(change.Code, "=")
		isPlain := sameValue(dialect, seen, strings.Trim(written, " ;"), value.Equal)
		if _, unreadable := dialect.Parse(seen); unreadable == nil && len(seen) <= maxStopCharacters && !isPlain {
			walk.Stops = append(walk.Stops, Stop{change.Line, Shorten(change.Code, maxStopCharacters), passes[probe], change.Name, seen})
		}
	}
	return walk, nil
}

// Question asks for a stop's value.
func (s Stop) Question() string {
	pass := ""
	if s.Pass > 1 {
		pass = fmt.Sprintf(", on pass %d", s.Pass)
	}
	return fmt.Sprintf("Line %d has run%s: %s\nWhat is %s now?", s.Line, pass, s.Code, s.Name)
}

// Foreseen reports whether a typed value is the stop's. The error says why it cannot be read.
func (s Stop) Foreseen(language, typed string) (bool, error) {
	dialect := value.Dialect(language)
	truth, truthErr := dialect.Parse(s.Value)
	answer, err := dialect.Parse(typed)
	return err == nil && value.Close(truth, answer), cmp.Or(err, truthErr)
}
