package coach

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
)

// A Recording is a finished drill's real run.
type Recording struct {
	// Call is empty for a whole program.
	Call  string    `json:"call"`
	Steps []RunStep `json:"steps"`
	// At is the step to show, from 1.
	At int `json:"at"`
	// Message tells that step.
	Message string `json:"message"`
}

// A RunStep is a line that has just run. A circled number in a value marks an object that is shared.
type RunStep struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Note names the function, and says if it is entered, gives a result or raises.
	Note string `json:"note"`
	// Variables are each spelled "name = value", those that the step changed first. Changed counts those.
	Variables []string `json:"variables"`
	Changed   int      `json:"changed"`
}

// Step records a finished drill's run, and tells the step request.At. Without that, it is where the first commit first went wrong.
func (c *Coach) Step(ctx context.Context, request Request) (*Recording, error) {
	s, err := c.sitToAnswer(request)
	if err != nil {
		return nil, err
	}
	if !s.story.Unsealed() {
		return nil, refusal("The run can be stepped through once you have reached the feedback. %s", s.nextStep())
	}
	recorded, err := grade.Record(ctx, s.run, s.grader, s.instance, s.answer, s.firstVerdict(s.stage))
	if nothing, refused := errors.AsType[grade.NoReplayError](err); refused {
		return nil, refusal("Nothing to step through: %s.", nothing.Reason)
	} else if err != nil {
		return nil, err
	}
	recording := &Recording{Call: recorded.Call, Steps: s.runSteps(recorded), At: recorded.Start + 1}
	if request.At < 0 || request.At > len(recording.Steps) {
		return nil, fmt.Errorf("the steps are numbered 1 to %d", len(recording.Steps))
	} else if request.At > 0 {
		recording.At = request.At
	}
	s.remember(func(memory *drillMemory) { memory.stepAt, memory.stepCount = recording.At, len(recording.Steps) })
	step, file := recording.Steps[recording.At-1], recorded.Steps[recording.At-1].File
	lines := strings.Split(s.answer.Files[file], "\n")
	recording.Message = fmt.Sprintf("Step %d of %d, after line %d of %s: %s\n  %s", recording.At, len(recording.Steps), step.Line, file,
		strings.TrimSpace(lines[min(step.Line, len(lines))-1]), strings.TrimSpace(strings.Join(append([]string{step.Note}, step.Variables...), "\n  ")))
	return recording, nil
}

func (s *sitting) runSteps(recorded *grade.Recording) (steps []RunStep) {
	last := map[[3]string]string{}
	for _, each := range recorded.Steps {
		step := RunStep{File: s.path(each.File), Line: max(each.Line, 1), Note: each.Note, Variables: []string{}}
		if each.Function != "" && each.Function != "<module>" {
			step.Note = strings.TrimSuffix("in "+each.Function+": "+each.Note, ": ")
		}
		var same []string
		for _, variable := range each.Variables {
			key, text := [3]string{each.File, each.Function, variable.Name}, variable.Name+" = "+variable.Value
			if last[key] == text && each.Note != "enters" {
				same = append(same, text)
			} else {
				last[key], step.Variables = text, append(step.Variables, text)
			}
		}
		step.Changed, step.Variables = len(step.Variables), append(step.Variables, same...)
		steps = append(steps, step)
	}
	return steps
}

// stepActions let an editor with nothing but code actions go both ways.
func (s *sitting) stepActions() []Action {
	if !s.story.Unsealed() || s.instance.HasTestFiles() || s.instance.Explore || (len(s.instance.Examples) == 0 && s.instance.Kind != drill.Trace) {
		return nil
	}
	var at, count int
	s.remember(func(memory *drillMemory) { at, count = memory.stepAt, memory.stepCount })
	actions := []Action{{Title: "Step through the run", Command: "step"}}
	for _, way := range []struct {
		title string
		to    int
	}{{"Step forwards", at + 1}, {"Step backwards", at - 1}} {
		if at > 0 && way.to >= 1 && way.to <= count {
			actions = append(actions, Action{Title: way.title, Command: "step", Arguments: map[string]any{"at": way.to}})
		}
	}
	return actions
}
