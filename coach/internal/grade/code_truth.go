package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/value"
	"github.com/etude-lsp/etude-lsp/runner"
)

func (g *codeGrader) freeze(ctx context.Context, run Run) (err error) {
	if err := g.readSolution(); err != nil {
		return err
	}
	if err := g.freezeTruth(ctx, run); err != nil {
		return err
	}
	if err := g.checkStarter(ctx, run); err != nil {
		return err
	}
	for number := range g.drill.Wrong {
		wrong := &g.drill.Wrong[number]
		if wrong.Results, err = g.resultsOf(ctx, run, wrong.Program, false); err != nil {
			return blameWrong(wrong.ID, err)
		}
		if len(g.differences(wrong.Results)) == 0 {
			return likeTruth(wrong.ID)
		}
	}
	return nil
}

// readSolution learns whether the right answer is to leave the code.
func (g *codeGrader) readSolution() error {
	model, err := readWork(g.drill, g.starter, g.drill.Starter.With(g.drill.Solution))
	if err != nil {
		return unsound("the model solution cannot be read: %v", err)
	}
	_, g.drill.Leave = model.findNone()
	if g.drill.Leave && (!model.Untouched || g.drill.Kind == drill.Implement) {
		return UnsoundError{SolutionFails, "`fault: none` is for a fix or refactor drill whose solution leaves the starter's code as it is", "fault: none"}
	}
	return nil
}

func (g *codeGrader) freezeTruth(ctx context.Context, run Run) (err error) {
	if len(g.drill.Truth) == 0 && g.drill.HasTestFiles() {
		err = g.nameTests(ctx, run)
	}
	if err == nil && (len(g.drill.Truth) == 0 || (g.drill.HasTestFiles() && (g.drill.Leave || len(g.drill.Measures) > 0))) {
		g.drill.Truth, err = g.resultsOf(ctx, run, g.drill.Solution, true)
	}
	if err != nil {
		return breaks(SolutionFails, "solution/", err)
	}
	cases := g.cases()
	for index, each := range cases {
		if err := g.checkTruth(each, g.drill.Truth[index]); err != nil {
			return err
		}
	}
	for index, each := range g.drill.Measures {
		if got := g.drill.Truth[len(cases)+index]; !meets(each, got) {
			return UnsoundError{SolutionFails, fmt.Sprintf("the model solution breaks a bound: for %s it gives %s, and at most %d is allowed", describe(each), Spell(got), each.AtMost), "at_most"}
		}
	}
	return nil
}

func (g *codeGrader) checkTruth(each drill.Case, truth drill.Result) error {
	for _, ending := range truth.Endings {
		if ending.Deadlock {
			return UnsoundError{SolutionFails, fmt.Sprintf("the model solution can deadlock in the case %q", each.Call), "solution/"}
		}
		if err := g.checkTruth(each, ending.Result); err != nil {
			return err
		}
	}
	if _, err := value.Dialect(g.drill.Language).Parse(truth.Value); err != nil && truth.Raises == nil && truth.Endings == nil && !g.drill.HasTestFiles() {
		return UnsoundError{Unsound, fmt.Sprintf("the case %q has a value outside the grammar: %s", each.Call, Shorten(truth.Value, 120)), each.Call}
	}
	return nil
}

// checkStarter proves that there is something to do, and that a refactor needs no repair.
func (g *codeGrader) checkStarter(ctx context.Context, run Run) error {
	if g.drill.Leave {
		return nil
	}
	start := g.drill.Starter.With(g.drill.Inherited)
	if g.drill.HasTestFiles() && g.drill.Kind == drill.Implement {
		// One failure is proof enough, and spares a build of the withheld tests.
		report, err := g.runSuite(ctx, run, start, g.public())
		if err != nil || len(g.differences(caseResults(report, start, len(g.drill.Examples)))) > 0 {
			return err
		}
	}
	results, err := g.resultsOf(ctx, run, start, false)
	if _, doesNotCompile := errors.AsType[UnsoundError](err); doesNotCompile && g.drill.Kind != drill.Refactor {
		return nil // its cases may call what the learner has yet to write
	}
	if err != nil {
		return err
	}
	switch missed, cases := g.differences(results), g.cases(); {
	case len(missed) == 0 && g.drill.Inherited != nil:
		return UnsoundError{StarterPasses, "the solution of the stage before passes untouched", "task.md"}
	case len(missed) == 0:
		return UnsoundError{StarterPasses, "the starter passes untouched; if the answer is to leave it, the solution must say `fault: none`", "starter/"}
	case g.drill.Kind == drill.Refactor && missed[0] < len(cases):
		return UnsoundError{Unsound, fmt.Sprintf("the solution is no refactor: the starter gives another result for %q", cases[missed[0]].Call), "solution/"}
	}
	return nil
}

func (g *codeGrader) repeats(ctx context.Context, run Run) (bool, error) {
	if g.drill.Solution == nil {
		return true, nil
	}
	results, err := g.resultsOf(ctx, run, g.drill.Solution, true)
	if err != nil {
		return false, err
	}
	first := len(g.cases())
	sameCounts := slices.EqualFunc(results[first:], g.drill.Truth[first:], func(a, b drill.Result) bool { return a.Value == b.Value })
	return sameCounts && len(g.differences(results)) == 0, nil
}

// resultsOf runs an author's program just as a learner's is run.
func (g *codeGrader) resultsOf(ctx context.Context, run Run, program drill.Files, isModel bool) (results []drill.Result, err error) {
	for _, half := range []suite{g.public(), g.withheld()} {
		report, err := g.runSuite(ctx, run, program, half)
		if err == nil {
			err = checkRan(g.drill.Runnable(program).With(half.tests), report, len(half.cases), isModel)
		}
		if err != nil {
			return nil, err
		}
		for index, result := range report.Cases[:min(len(half.cases), len(report.Cases))] {
			// A slip in a case would otherwise become the exception that learners must raise.
			if raised := result.Raised; isModel && raised != nil && len(raised.Frames) == 0 &&
				slices.Contains([]string{"NameError", "ReferenceError", "SyntaxError"}, raised.Types[0]) {
				return nil, unsound("the case %q fails on the model solution: %s", half.cases[index].Call, spellException(raised))
			}
		}
		results = append(results, caseResults(report, program, len(half.cases))...)
	}
	measured, err := g.measure(ctx, run, program)
	return slices.Concat(results, g.measureResults(measured), g.leaveResult(isModel)), err
}

func checkRan(program drill.Files, report *runner.Report, wanted int, isModel bool) error {
	switch {
	case report.Syntax != nil:
		return doesNotCompile(program, report.Syntax)
	case isModel && (len(report.Cases) < wanted || report.Limit != "" || report.Raised != nil):
		return unsound("the model solution %s", howItStopped(report))
	}
	return nil
}
