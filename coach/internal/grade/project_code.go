package grade

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/runner"
)

// A projectCodeGrader grades a fix or a rebuild. Its cases are the names of the project's tests.
type projectCodeGrader struct {
	drill   *drill.Instance
	starter parsedFiles
}

func testsOf(cases []drill.Case) (tests []string) {
	for _, each := range cases {
		tests = append(tests, each.Call)
	}
	return tests
}

func (g *projectCodeGrader) tests() []string {
	return testsOf(slices.Concat(g.drill.Examples, g.drill.Withheld))
}

func (g *projectCodeGrader) freeze(ctx context.Context, run Run) error {
	g.drill.Truth = slices.Repeat([]drill.Result{{Value: testPassed}}, len(g.tests()))
	if g.drill.Kind == drill.Fix {
		return provesFault(ctx, run, g.drill, g.drill.Starter, testsOf(g.drill.Examples))
	}
	// A stub may keep the tests from loading, as a decorator's does.
	passes, err := passesAll(ctx, run, g.drill, g.drill.Starter, testsOf(g.drill.Examples))
	if passes {
		return UnsoundError{Rule: StarterPasses, Reason: "the tests pass on an empty body"}
	}
	return err
}

// repeats runs the two halves apart, as a learner's are, since a test may lean on one before it.
func (g *projectCodeGrader) repeats(ctx context.Context, run Run) (bool, error) {
	var passed [2]bool
	var halves errgroup.Group
	for index, half := range [][]drill.Case{g.drill.Examples, g.drill.Withheld} {
		halves.Go(func() (err error) {
			passed[index], err = passesAll(ctx, run, g.drill, g.drill.Solution, testsOf(half))
			return err
		})
	}
	err := halves.Wait()
	return passed[0] && passed[1], err
}

func (g *projectCodeGrader) Read(files drill.Files) (*Answer, error) {
	answer, err := readWork(g.drill, g.starter, files)
	if err == nil && answer.Obstacle == "" && answer.Untouched {
		answer.Obstacle, answer.FirstToDo = stillTheStarter, g.anchor(answer)
	}
	return answer, err
}

// anchor is the name of the drill's function: the last one of that name above the confidence line.
func (g *projectCodeGrader) anchor(answer *Answer) Place {
	function, at := g.drill.Project.Function, answer.Title
	for _, each := range answer.parsed[g.drill.Main].Definitions {
		if each.Name == function[strings.LastIndexByte(function, '.')+1:] && (at == answer.Title || each.NameSpan.Start.Line < answer.ConfidenceAt.Start.Line) {
			at = Place{g.drill.Main, each.NameSpan}
		}
	}
	return at
}

func (g *projectCodeGrader) Try(ctx context.Context, run Run, answer *Answer) (*Trial, error) {
	public := testsOf(g.drill.Examples)
	report, err := runProjectTests(ctx, run, g.drill, answer.Files, public)
	if err != nil {
		return nil, err
	}
	return &Trial{Files: answer.Files, Report: *report, Passed: len(Passing(report, public)) == len(public)}, nil
}

// Symptom says in one line how a test failed.
func Symptom(failure *runner.Exception) string {
	return Shorten(strings.Join(strings.Fields(spellException(failure)), " "), maxShownCharacters)
}

func (g *projectCodeGrader) Report(trial *Trial, answer *Answer) (examples []Example, findings []Finding) {
	for _, each := range g.drill.Examples {
		examples = append(examples, Example{Call: each.Call, Expected: testPassed})
	}
	if trial == nil {
		return examples, nil
	}
	report, unfinished := &trial.Report, ""
	if report.Syntax != nil {
		return examples, syntaxFindings(trial, answer)
	}
	add := func(code, message string, raised *runner.Exception) {
		findings = append(findings, runFinding(trial, answer, Finding{g.anchor(answer), code, Error, message}, raised))
	}
	for index, each := range examples {
		switch failure, ended := Outcome(report, each.Call); {
		case failure != nil:
			examples[index].Actual = Symptom(failure)
			add("example", oneLine(each.Call)+" fails\n"+examples[index].Actual, failure)
		case ended:
			examples[index].Actual, examples[index].Passed = testPassed, true
		case unfinished == "":
			unfinished = each.Call
		}
	}
	if unfinished != "" && (len(findings) == 0 || report.Limit != "") {
		add(stopCode(report), fmt.Sprintf("Your code %s, with no result for %s.", howItStopped(report), oneLine(unfinished)), report.Raised)
	}
	return examples, findings
}

func (g *projectCodeGrader) Judge(ctx context.Context, run Run, answer *Answer, trial *Trial) (*Verdict, error) {
	report, half := &trial.Report, testsOf(g.drill.Examples)
	verdict := &Verdict{}
	g.take(verdict, report, half)
	if trial.Passed {
		var err error
		half = testsOf(g.drill.Withheld)
		if report, err = runProjectTests(ctx, run, g.drill, answer.Files, half); err != nil {
			return nil, err
		}
		if report.Syntax != nil {
			return nil, UnjudgeableError{"the other tests do not compile against your code; keep its names and signatures"}
		}
		g.take(verdict, report, half)
	}
	if len(verdict.Missed) == 0 {
		return verdict, nil
	}
	// A test that failed outright tells more than one that the run never reached.
	verdict.Gap, verdict.Limit = verdict.Missed[0], string(report.Limit)
	if failing := Failing(report, half); len(failing) > 0 {
		verdict.Gap, verdict.Limit = slices.Index(g.tests(), failing[0]), ""
	}
	return verdict, g.confirm(ctx, run, answer, half, verdict)
}

func (g *projectCodeGrader) take(verdict *Verdict, report *runner.Report, tests []string) {
	for _, test := range tests {
		failure, ended := Outcome(report, test)
		given := drill.Result{Value: testPassed, Missing: !ended}
		if failure != nil {
			given.Value = Symptom(failure)
		}
		if failure != nil || !ended {
			verdict.Missed = append(verdict.Missed, len(verdict.Given))
		}
		verdict.Given = append(verdict.Given, given)
	}
}

// confirm keeps a flaky test, or a dependency that has changed since, from counting against the learner.
func (g *projectCodeGrader) confirm(ctx context.Context, run Run, answer *Answer, half []string, verdict *Verdict) error {
	missed := g.tests()[verdict.Gap]
	original, err := runProjectTests(ctx, run, g.drill, g.drill.Solution, half)
	if err != nil {
		return err
	}
	if len(Passing(original, []string{missed})) == 0 {
		return fmt.Errorf("%s now fails on your original code too, so nothing was recorded; it is flaky, or the project's dependencies have changed", missed)
	}
	if verdict.Limit != "" {
		return nil
	}
	again, err := runProjectTests(ctx, run, g.drill, answer.Files, half)
	if err == nil && len(Passing(again, half)) == len(half) {
		err = fmt.Errorf("%s failed once and then passed, so nothing was recorded; it is flaky, or your code depends on chance", missed)
	}
	return err
}

func (g *projectCodeGrader) Gap(answer *Answer, index int) (Finding, bool) {
	if tests := g.tests(); index >= len(g.drill.Examples) && index < len(tests) {
		return Finding{g.anchor(answer), "withheld", Error, "Your last commit failed another of the project's tests: " + oneLine(tests[index]) + "."}, true
	}
	return Finding{g.anchor(answer), "example", Error, "Your last commit failed a test that every save runs."}, false
}

func (g *projectCodeGrader) Review(answer *Answer) (items []Item) {
	for _, test := range g.tests() {
		items = append(items, Item{Place: g.anchor(answer), Asked: test, Truth: testPassed})
	}
	return items
}

func (g *projectCodeGrader) Misled(answer *Answer, _ drill.Misconception) Place {
	return g.anchor(answer)
}

// functionsOf is empty for a file that is too large to read so closely.
func functionsOf(language, source string) []*analysis.Function {
	functions, _ := analysis.Functions(language, source)
	return functions
}
