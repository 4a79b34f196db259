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

// OnThePath is the reason of a path drill's mark.
const OnThePath = "on the path"

// A pathGrader holds marks against the stack of a real failure. A mark stands for the whole
// function around it. Its results are one for each step that must be marked, and last the false alarms.
type pathGrader struct{ *locateGrader }

// Steps returns the functions of some files that a failure passed through, from the test inward.
// It is empty unless the stack is whole: from the test's file down to the stop.
func Steps(language string, files drill.Files, test, stop string, failure *runner.Exception) (steps []drill.Step) {
	testFile, _ := runner.SplitTestName(test)
	if failure == nil || !strings.HasPrefix(failure.Message, stop) || !slices.ContainsFunc(failure.Frames, func(frame runner.Frame) bool { return frame.File == testFile }) {
		return nil
	}
	functions := map[string][]*analysis.Function{}
	var last drill.Step
	for _, frame := range failure.Frames {
		if _, read := functions[frame.File]; !read {
			functions[frame.File] = functionsOf(language, files[frame.File])
		}
		function := analysis.Innermost(functions[frame.File], frame.Line)
		if function == nil {
			continue
		}
		last = drill.Step{File: frame.File, Index: slices.Index(functions[frame.File], function), Name: function.FullName(), Optional: frame.Function != function.Name}
		if at := slices.IndexFunc(steps, sameFunction(last)); at < 0 {
			steps = append(steps, last)
		} else {
			steps[at].Optional = steps[at].Optional && last.Optional
		}
	}
	if at := slices.IndexFunc(steps, sameFunction(last)); at >= 0 && strings.Contains(functions[last.File][last.Index].Text(), stop) {
		steps[at].Optional = true
		return steps
	}
	return nil
}

func sameFunction(step drill.Step) func(drill.Step) bool {
	return func(other drill.Step) bool { return other.File == step.File && other.Index == step.Index }
}

// Required returns the steps that must be marked.
func Required(steps []drill.Step) []drill.Step {
	return slices.DeleteFunc(slices.Clone(steps), func(step drill.Step) bool { return step.Optional })
}

func (g *pathGrader) freeze(context.Context, Run) error {
	for _, step := range Required(g.drill.Project.Path.Steps) {
		line := functionsOf(g.drill.Language, g.drill.Starter[step.File])[step.Index].First
		g.drill.Faults = append(g.drill.Faults, drill.Fault{ID: step.Name, At: []drill.Lines{{File: step.File, First: line, Last: line}}})
	}
	return nil
}

func (g *pathGrader) repeats(ctx context.Context, run Run) (bool, error) {
	project := g.drill.Project
	report, err := runProjectTests(ctx, run, g.drill, g.drill.Starter, project.Tests)
	if err != nil {
		return false, err
	}
	failure, _ := Outcome(report, project.Tests[0])
	return slices.Equal(project.Path.Steps, Steps(g.drill.Language, g.drill.Starter, project.Tests[0], project.Path.Stop, failure)), nil
}

func (g *pathGrader) Read(files drill.Files) (*Answer, error) {
	answer, err := g.locateGrader.Read(files)
	if err != nil || answer.Edited {
		return answer, err
	}
	if len(answer.Marks) == 0 {
		answer.Findings, answer.Obstacle, answer.Attempt.Work = nil, "", nil
		answer.block(Finding{answer.ConfidenceAt, "blank", Info, fmt.Sprintf("Mark each function on the path, with the code action or with `%s fault: %s` on one of its lines.",
			analysis.Marker(g.drill.Language), OnThePath)}, "no function is marked")
		answer.FirstToDo = answer.Title
		return answer, nil
	}
	answer.Attempt.Work, answer.Attempt.Notes, answer.Whys = nil, nil, nil
	for index, step := range g.marked(answer) {
		if mark := answer.Marks[index]; step.Index < 0 {
			answer.block(Finding{mark.Place, "unreadable", Error, "This is in no named function, so it marks nothing."}, fmt.Sprintf("line %d of %s marks no function", mark.Line, mark.File))
		}
		answer.Attempt.Work = append(answer.Attempt.Work, fmt.Sprint(step.File, step.Index))
	}
	answer.Fingerprint = strings.Join(slices.Compact(slices.Sorted(slices.Values(answer.Attempt.Work))), " ")
	return answer, nil
}

// marked has the function of each mark.
func (g *pathGrader) marked(answer *Answer) (steps []drill.Step) {
	functions := map[string][]*analysis.Function{}
	for _, mark := range answer.Marks {
		if functions[mark.File] == nil {
			functions[mark.File] = functionsOf(g.drill.Language, answer.Files[mark.File])
		}
		step := drill.Step{File: mark.File, Index: -1}
		// The mark's last line, since that of a class's first method reaches back to the class.
		_, line := answer.parsed[mark.File].Lines(mark.reach)
		if function := analysis.Innermost(functions[mark.File], line); function != nil {
			step.Index, step.Name = slices.Index(functions[mark.File], function), function.FullName()
		}
		steps = append(steps, step)
	}
	return steps
}

func (g *pathGrader) Judge(_ context.Context, _ Run, answer *Answer, _ *Trial) (*Verdict, error) {
	verdict, marked, steps := &Verdict{Gap: unmarkedFault}, g.marked(answer), g.drill.Project.Path.Steps
	for index, step := range Required(steps) {
		result := drill.Result{Value: "marked"}
		if !slices.ContainsFunc(marked, sameFunction(step)) {
			result.Value, verdict.Missed = "not marked", append(verdict.Missed, index)
		}
		verdict.Given = append(verdict.Given, result)
	}
	var strays []string
	for index, step := range marked {
		if slices.ContainsFunc(steps, sameFunction(step)) {
			continue
		}
		if strays = append(strays, step.Name); len(strays) == 1 {
			verdict.Missed, verdict.Gap = append(verdict.Missed, len(verdict.Given)), g.gapOf(answer.Marks[index])
		}
	}
	verdict.Given = append(verdict.Given, drill.Result{Value: strings.Join(strays, ", ")})
	return verdict, nil
}

func (g *pathGrader) Gap(answer *Answer, gap int) (Finding, bool) {
	finding, sealed := g.locateGrader.Gap(answer, gap)
	if finding.Message = "Your last commit marked this function, and it is not on the stack at the failure."; gap == unmarkedFault {
		finding.Message = "Your last commit left out a function on the path, and marked no other."
	}
	return finding, sealed
}

func (g *pathGrader) Review(answer *Answer) (items []Item) {
	for number, fault := range g.drill.Faults {
		at, found := g.placeOf(answer, fault.At[0])
		items = append(items, Item{Place: at, Asked: fault.At[0].File + ": " + fault.ID, Truth: fmt.Sprintf("call %d of the path", number+1), Inline: found})
	}
	return append(items, Item{Place: answer.ConfidenceAt, Asked: "Marks in any other function", Truth: "none"})
}
