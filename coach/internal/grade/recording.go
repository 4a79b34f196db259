package grade

import (
	"context"
	"slices"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/runner"
)

const maxRecordedSteps = 2000

// A Recording is a real run of the files as they are now, a step at a time.
type Recording struct {
	// Call is empty for a whole program.
	Call  string
	Steps []runner.LineStep
	// Start is the step at which the first commit first went wrong, or else 0.
	Start int
}

// Record runs a finished drill. It uses what was sealed. If there is nothing to run, the error is a NoReplayError.
func Record(ctx context.Context, run Run, grader Grader, instance *drill.Instance, answer *Answer, first Verdict) (recording *Recording, err error) {
	missed := append(slices.Clone(first.Missed), -1)[0]
	cases := slices.Concat(instance.Examples, instance.Withheld)
	switch tracer, isTrace := grader.(*traceGrader); {
	case instance.Explore || (isTrace && tracer.explores()):
		return nil, NoReplayError{"its threads can run in many orders, and Replay shows one"}
	case isTrace:
		recording, err = tracer.record(ctx, run, answer, missed)
	case len(cases) == 0 || instance.HasTestFiles():
		return nil, NoReplayError{"this drill has no single call to follow"}
	case instance.IsCode() && missed >= 0 && missed < len(cases):
		recording, err = recordCall(ctx, run, instance, answer, cases[missed].Call)
	default:
		recording, err = recordCall(ctx, run, instance, answer, cases[0].Call)
	}
	if err == nil && len(recording.Steps) == 0 {
		return nil, NoReplayError{"no step was seen, as when the code does not compile or changes no variable"}
	}
	return recording, err
}

func recordCall(ctx context.Context, run Run, instance *drill.Instance, answer *Answer, call string) (*Recording, error) {
	if instance.Language == "python" {
		report, err := run(ctx, runner.Job{Language: instance.Language, Files: instance.Runnable(answer.Files), Main: instance.Main, Cases: []string{call}, Steps: true})
		if err != nil {
			return nil, err
		}
		return &Recording{Call: call, Steps: inFiles(report.Steps, answer.Files)}, nil
	}
	report, changes, err := watchCall(ctx, run, instance, answer, call)
	if err != nil {
		return nil, err
	}
	recording := &Recording{Call: call}
	for probe, seen := range probed(report) {
		recording.add(instance.Main, changes[probe].Line, changes[probe].Name, seen)
	}
	if last := len(recording.Steps) - 1; last >= 0 {
		recording.Steps[last].Note = "then the call " + endOfCall(report)
	}
	return recording, nil
}

func (r *Recording) add(file string, line int, name, seen string) {
	if len(r.Steps) < maxRecordedSteps {
		r.Steps = append(r.Steps, runner.LineStep{Frame: runner.Frame{File: file, Line: line}, Variables: []runner.Variable{{Name: name, Value: Shorten(seen, maxShownCharacters)}}})
	}
}

// inFiles leaves out the steps in files that were never handed out.
func inFiles(steps []runner.LineStep, files drill.Files) []runner.LineStep {
	return slices.DeleteFunc(steps, func(step runner.LineStep) bool { return files[step.File] == "" })
}

func (g *traceGrader) record(ctx context.Context, run Run, answer *Answer, missed int) (*Recording, error) {
	recording := &Recording{}
	if g.drill.Language == "python" {
		report, err := run(ctx, runner.Job{Language: g.drill.Language, Files: answer.Files.With(g.drill.Backstage), Main: g.drill.Main, Steps: true})
		if err != nil {
			return nil, err
		}
		recording.Steps = inFiles(report.Steps, answer.Files)
	} else if err := g.recordQuestions(ctx, run, answer, recording); err != nil {
		return nil, err
	}
	if missed >= 0 && missed < len(g.questions) {
		recording.Start = startAt(recording.Steps, g.questions[missed], answer.predictions[missed].Place)
	}
	return recording, nil
}

// recordQuestions asks each of them every time that it is passed.
func (g *traceGrader) recordQuestions(ctx context.Context, run Run, answer *Answer, recording *Recording) error {
	always := *g
	always.questions = slices.Clone(g.questions)
	for index := range always.questions {
		always.questions[index].Occurrence = 0
	}
	report, err := always.observe(ctx, run, func(int) bool { return true })
	if err != nil {
		return err
	}
	for probe, seen := range probed(report) {
		at := answer.predictions[probe].Place
		recording.add(at.File, at.Start.Line, g.questions[probe].Expression, seen)
	}
	return nil
}

// startAt finds a question's pass through the nearest line that ran at or above it. One about the whole run starts at the end.
func startAt(steps []runner.LineStep, asked question, at Place) (start int) {
	if asked.At.Keyword != analysis.Trace {
		return max(len(steps)-1, 0)
	}
	line, passes := 0, 0
	for _, step := range steps {
		if step.File == at.File && step.Line <= at.Start.Line {
			line = max(line, step.Line)
		}
	}
	for index, step := range steps {
		if step.File == at.File && step.Line == line && passes < max(asked.Occurrence, 1) {
			start, passes = index, passes+1
		}
	}
	return start
}
