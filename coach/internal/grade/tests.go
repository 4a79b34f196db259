package grade

import (
	"context"
	"fmt"
	"slices"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/runner"
)

// A testGrader runs the learner's tests. Its results are one for the given
// code, and then one for each withheld version of it.
type testGrader struct {
	drill   *drill.Instance
	starter parsedFiles
}

const (
	testsPass = "the tests pass"
	testsFail = "a test fails"
)

// runOn runs the tests on a version of the given code, or with nil on that code itself.
func (g *testGrader) runOn(ctx context.Context, run Run, files, version drill.Files) (*runner.Report, error) {
	notSource := func(name string) bool { return !analysis.IsSource(g.drill.Language, name) }
	subjects := slices.DeleteFunc(slices.Clone(g.drill.Given), notSource)
	return run(ctx, runner.Job{
		Language: g.drill.Language, Files: g.drill.Runnable(files).With(version), Main: append(subjects, g.drill.Main)[0],
		Tests: slices.DeleteFunc(ownFiles(g.drill, files).Names(), notSource),
	})
}

func allPass(report *runner.Report) bool {
	return report.Finished && report.Limit == "" && report.Raised == nil && len(report.Cases) > 0 &&
		!slices.ContainsFunc(report.Cases, func(each runner.Result) bool { return each.Raised != nil })
}

func testsResult(pass bool) drill.Result {
	return drill.Result{Value: map[bool]string{true: testsPass, false: testsFail}[pass]}
}

func (g *testGrader) freeze(ctx context.Context, run Run) error {
	g.drill.Truth = []drill.Result{testsResult(true)}
	report, err := g.runOn(ctx, run, g.drill.Solution, nil)
	switch {
	case err != nil:
		return err
	case report.Syntax != nil:
		return breaks(SolutionFails, "solution/", doesNotCompile(g.drill.Solution, report.Syntax))
	case !allPass(report):
		return UnsoundError{SolutionFails, "the model's tests do not all pass on the given code", "solution/"}
	}
	for _, version := range g.drill.Wrong {
		g.drill.Truth = append(g.drill.Truth, testsResult(version.Correct))
		switch report, err := g.runOn(ctx, run, g.drill.Solution, version.Program); {
		case err != nil:
			return err
		case report.Syntax != nil:
			return blameWrong(version.ID, doesNotCompile(g.drill.Solution.With(version.Program), report.Syntax))
		case report.Raised != nil || report.Limit != "": // any test at all would catch it, or every commit would wait for it
			return blameWrong(version.ID, unsound("it %s", howItStopped(report)))
		case version.Correct && !allPass(report):
			return UnsoundError{SolutionFails, fmt.Sprintf("the model's tests fail on right %q", version.ID), version.ID}
		case !version.Correct && allPass(report):
			return UnsoundError{WrongLikeTruth, fmt.Sprintf("the model's tests do not catch wrong %q", version.ID), version.ID}
		}
	}
	if passes, err := g.passes(ctx, run, g.drill.Starter); err != nil || !passes {
		return err
	}
	return UnsoundError{StarterPasses, "the starter's tests already catch every wrong version", "starter/"}
}

func (g *testGrader) passes(ctx context.Context, run Run, files drill.Files) (bool, error) {
	answer := &Answer{Files: files}
	trial, err := g.Try(ctx, run, answer)
	if err != nil || !trial.Passed {
		return false, err
	}
	verdict, err := g.Judge(ctx, run, answer, trial)
	return err == nil && len(verdict.Missed) == 0, err
}

func (g *testGrader) repeats(ctx context.Context, run Run) (bool, error) {
	return g.passes(ctx, run, g.drill.Solution)
}

func (g *testGrader) Read(files drill.Files) (*Answer, error) {
	answer, err := readWork(g.drill, g.starter, files)
	if err == nil && answer.Obstacle == "" && answer.Untouched {
		answer.Obstacle, answer.FirstToDo = stillTheStarter, answer.Title
	}
	return answer, err
}

func (g *testGrader) Try(ctx context.Context, run Run, answer *Answer) (*Trial, error) {
	report, err := g.runOn(ctx, run, answer.Files, nil)
	if err != nil {
		return nil, err
	}
	return &Trial{Files: answer.Files, Report: *report, Passed: allPass(report)}, nil
}

func (g *testGrader) Report(trial *Trial, answer *Answer) (examples []Example, findings []Finding) {
	if trial == nil {
		return nil, nil
	}
	report := &trial.Report
	if report.Syntax != nil {
		return nil, syntaxFindings(trial, answer)
	}
	add := func(code string, raised *runner.Exception, message string) {
		findings = append(findings, runFinding(trial, answer, Finding{answer.Title, code, Error, message}, raised))
	}
	for _, test := range report.Cases {
		example := Example{Call: test.Name, Expected: testPassed, Actual: testPassed, Passed: test.Raised == nil}
		if !example.Passed {
			example.Actual = Shorten(spellException(test.Raised), maxShownCharacters)
			add("example", test.Raised, test.Name+" fails on the given code, which is right: "+example.Actual)
		}
		examples = append(examples, example)
	}
	switch {
	case !report.Finished || report.Limit != "" || report.Raised != nil:
		add(stopCode(report), report.Raised, "Your code "+howItStopped(report)+".")
	case len(report.Cases) == 0:
		add("example", nil, "No test ran. Name each one as the starter does, and skip none.")
	}
	return examples, findings
}

// Judge drops the output of the withheld versions, since a debug print would show how they differ.
func (g *testGrader) Judge(ctx context.Context, run Run, answer *Answer, trial *Trial) (*Verdict, error) {
	verdict := &Verdict{Given: []drill.Result{testsResult(trial.Passed)}}
	if !trial.Passed { // tests that fail on everything catch nothing
		verdict.Missed = []int{0}
		return verdict, nil
	}
	for number, version := range g.drill.Wrong {
		report, err := g.runOn(ctx, run, answer.Files, version.Program)
		if err != nil {
			return nil, err
		}
		if verdict.Given = append(verdict.Given, testsResult(allPass(report))); allPass(report) != version.Correct {
			verdict.Missed, verdict.Matches = append(verdict.Missed, number+1), append(verdict.Matches, number)
			verdict.Gap = verdict.Missed[0]
		}
	}
	return verdict, nil
}

func (g *testGrader) Gap(answer *Answer, index int) (Finding, bool) {
	if index < 1 || index > len(g.drill.Wrong) {
		return Finding{answer.Title, "example", Error, "Your last commit's tests failed on the given code."}, false
	}
	version, message := g.drill.Wrong[index-1], "Your last commit's tests let a wrong version through: "
	if version.Correct {
		message = "Your last commit's tests fail a version that is also right: "
	}
	return Finding{answer.ConfidenceAt, "withheld", Error, message + version.Class + "."}, true
}

func (g *testGrader) Review(answer *Answer) []Item {
	items := []Item{{Place: answer.Title, Asked: "the given code", Truth: testsPass}}
	for index, version := range g.drill.Wrong {
		label := map[bool]string{true: "a version that is also right", false: "a wrong version"}[version.Correct]
		items = append(items, Item{
			Place: answer.Title, Class: version.Class, Asked: label, Truth: g.drill.Truth[index+1].Value,
			Note: changedLines(g.drill.Starter, version.Program),
		})
	}
	return items
}

func (g *testGrader) Misled(answer *Answer, _ drill.Misconception) Place { return answer.Title }
