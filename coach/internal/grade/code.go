package grade

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/value"
	"github.com/etude-lsp/etude-lsp/runner"
)

// A codeGrader grades implement, fix and refactor drills. Its results are those of the
// examples, the withheld cases and the measures, and last whether to leave the code, if so.
type codeGrader struct {
	drill   *drill.Instance
	starter parsedFiles
}

func (g *codeGrader) cases() []drill.Case { return slices.Concat(g.drill.Examples, g.drill.Withheld) }

// A suite is the cases that share a run, and the test files that hold them, if any do.
type suite struct {
	cases []drill.Case
	tests drill.Files
}

func (g *codeGrader) public() suite   { return suite{g.drill.Examples, g.drill.Tests} }
func (g *codeGrader) withheld() suite { return suite{g.drill.Withheld, g.drill.WithheldTests} }

func (g *codeGrader) runSuite(ctx context.Context, run Run, files drill.Files, half suite) (*runner.Report, error) {
	files = g.drill.Runnable(files)
	if len(half.tests) > 0 {
		report, err := g.runTests(ctx, run, files, half.tests)
		if err == nil {
			report.Cases = inOrderOf(half.cases, report)
		}
		return report, err
	}
	calls := make([]string, len(half.cases))
	for index, each := range half.cases {
		calls[index] = each.Call
	}
	if len(calls) == 0 {
		calls = []string{"0"} // still compile the file, and load it as a module
	}
	return run(ctx, runner.Job{Language: g.drill.Language, Files: files, Main: g.drill.Main, Cases: calls, Explore: g.drill.Explore && len(half.cases) > 0})
}

// caseResults has an entry for every case, so that leaving early is never a pass.
func caseResults(report *runner.Report, files drill.Files, count int) []drill.Result {
	results := make([]drill.Result, count)
	for index := range results {
		switch {
		case index >= len(report.Cases):
			results[index].Missing = true
		case report.Cases[index].Outcomes != nil:
			results[index].Endings = endingsOf(report.Cases[index].Outcomes, files)
		case report.Cases[index].Raised != nil:
			results[index].Raises = report.Cases[index].Raised.Types
		default:
			results[index].Value = report.Cases[index].Value
		}
	}
	return results
}

func (g *codeGrader) agrees(index int, wanted, got drill.Result) bool {
	measure := index - len(g.drill.Examples) - len(g.drill.Withheld)
	switch {
	case measure >= len(g.drill.Measures):
		return wanted.Value == got.Value
	case measure >= 0:
		return meets(g.drill.Measures[measure], wanted) == meets(g.drill.Measures[measure], got)
	case wanted.Endings != nil:
		return len(got.Endings) > 0 && g.breaking(wanted, got) == nil
	case wanted.Raises != nil:
		return slices.Contains(got.Raises, wanted.Raises[0])
	case g.drill.HasTestFiles():
		return got.Value == testPassed
	}
	return sameValue(value.Dialect(g.drill.Language), wanted.Value, got.Value, value.Close)
}

func (g *codeGrader) differences(got []drill.Result) []int {
	return agreement(g.agrees).differences(g.drill.Truth[:len(got)], got)
}

func (g *codeGrader) Read(files drill.Files) (*Answer, error) {
	answer, err := readWork(g.drill, g.starter, files)
	if err != nil || answer.Obstacle != "" {
		return answer, err
	}
	none, saysNone := answer.findNone()
	answer.SaysNone = saysNone && g.drill.Kind != drill.Implement
	switch {
	case answer.SaysNone && !answer.Untouched:
		answer.block(Finding{none, "unreadable", Error, "This says that nothing should change, but the code has changed. Remove it, or undo the change."},
			"the code has changed, yet it says `fault: none`")
	case answer.Untouched && !answer.SaysNone:
		answer.Obstacle, answer.FirstToDo = stillTheStarter, g.anchor(answer, 0)
	}
	return answer, nil
}

func (g *codeGrader) Try(ctx context.Context, run Run, answer *Answer) (*Trial, error) {
	report, err := g.runSuite(ctx, run, answer.Files, g.public())
	if err != nil {
		return nil, err
	}
	trial := &Trial{Files: answer.Files, Report: *report}
	if report.Syntax != nil || report.Limit != "" || len(report.Cases) == 0 {
		return trial, nil
	}
	if trial.measured, err = g.measure(ctx, run, answer.Files); err != nil {
		return nil, err
	}
	trial.Passed = len(g.differences(caseResults(report, answer.Files, len(g.drill.Examples)))) == 0
	for index, each := range trial.measured {
		trial.Passed = trial.Passed && meets(g.drill.Measures[index], each.Result)
	}
	return trial, nil
}

// CheckTypes returns the trial with the type error that its run passed over, if there is one.
func CheckTypes(ctx context.Context, run Run, instance *drill.Instance, trial *Trial) (*Trial, error) {
	report, err := run(ctx, runner.Job{Language: instance.Language, Files: instance.Runnable(trial.Files), Main: instance.Main, TypesOnly: true})
	if err != nil || report.Syntax == nil {
		return trial, err
	}
	refused := *trial
	refused.Report.Syntax, refused.Passed = report.Syntax, false
	return &refused, nil
}

// AwaitsTypes reports whether CheckTypes could still change a trial.
func AwaitsTypes(instance *drill.Instance, trial *Trial) bool {
	return instance.RunsOnSave() && instance.Project == nil && trial.Report.Syntax == nil && runner.ChecksTypesLater(instance.Language)
}

// Judge gives the withheld cases a run of their own, whose output is dropped:
// a debug print would show their arguments.
func (g *codeGrader) Judge(ctx context.Context, run Run, answer *Answer, trial *Trial) (*Verdict, error) {
	withheld := &runner.Report{Limit: trial.Report.Limit}
	if trial.Report.Limit == "" {
		var err error
		if withheld, err = g.runSuite(ctx, run, answer.Files, g.withheld()); err != nil {
			return nil, err
		}
	}
	switch {
	case withheld.Syntax != nil: // its message would quote a withheld case, so only the fact is passed on
		return nil, UnjudgeableError{"the withheld cases do not compile against your code; keep the starter's names and signatures"}
	case withheld.Limit == runner.ScheduleLimit:
		return nil, UnjudgeableError{"your code cannot be run under every schedule, since " + withheld.Unexplored}
	}
	given := slices.Concat(
		caseResults(&trial.Report, answer.Files, len(g.drill.Examples)), caseResults(withheld, answer.Files, len(g.drill.Withheld)),
		g.measureResults(trial.measured), g.leaveResult(answer.SaysNone))
	if g.drill.HasTestFiles() { // the feedback has no call or value to show for a test
		keepMessages(given[:len(g.drill.Examples)], &trial.Report)
		keepMessages(given[len(g.drill.Examples):len(g.cases())], withheld)
	}
	verdict := agreement(g.agrees).judge(g.drill, given)
	if len(verdict.Missed) > 0 && verdict.Given[verdict.Gap].Missing {
		verdict.Limit = string(withheld.Limit)
	}
	return verdict, nil
}

func keepMessages(results []drill.Result, report *runner.Report) {
	for index, each := range report.Cases[:min(len(report.Cases), len(results))] {
		if each.Raised != nil {
			results[index].Message = Shorten(each.Raised.Message, maxShownCharacters)
		}
	}
}

// leaveResult is empty unless the right answer is to leave the code. In any other drill the cases refute that answer.
func (g *codeGrader) leaveResult(left bool) []drill.Result {
	if !g.drill.Leave || g.drill.Kind == drill.Locate {
		return nil
	}
	return []drill.Result{{Value: map[bool]string{true: "no", false: "yes"}[left]}}
}

func (g *codeGrader) Gap(answer *Answer, index int) (Finding, bool) {
	at, cases := g.anchor(answer, index), g.cases()
	switch {
	case index < len(g.drill.Examples):
		return Finding{at, "example", Error, "Your last commit failed a public example."}, false
	case index < len(cases):
		return Finding{at, "withheld", Error, "Your last commit failed a withheld case: " + cases[index].Class + "."}, true
	case index < len(cases)+len(g.drill.Measures):
		return Finding{at, "measure", Error, "Your last commit was over a bound."}, false
	}
	return Finding{at, "mismatch", Error, "Your last commit passes every case, yet it is not the answer. Hold the task against the code as it was given."}, true
}

func (g *codeGrader) Review(answer *Answer) []Item {
	cases := g.cases()
	for _, each := range g.drill.Measures {
		cases = append(cases, drill.Case{Call: cmp.Or(each.Call, describe(each)), Class: fmt.Sprintf("%s: at most %d", describe(each), each.AtMost)})
	}
	cases = append(cases, drill.Case{Call: "Should anything change?"})
	var items []Item
	for index, truth := range g.drill.Truth {
		items = append(items, Item{Place: g.anchor(answer, index), Asked: cases[index].Call, Class: cases[index].Class, Truth: Spell(truth)})
	}
	return items
}

func (g *codeGrader) Misled(answer *Answer, wrong drill.Misconception) Place {
	return g.anchor(answer, append(g.differences(wrong.Results), 0)[0])
}
