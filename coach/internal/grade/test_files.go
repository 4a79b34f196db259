package grade

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/runner"
)

const testPassed = drill.TestPassed

// runTests always takes the frozen test files, whatever became of the learner's copy.
func (g *codeGrader) runTests(ctx context.Context, run Run, files, tests drill.Files) (*runner.Report, error) {
	return run(ctx, runner.Job{
		Language: g.drill.Language, Files: g.drill.Runnable(files).With(tests), Main: g.drill.Main, Tests: tests.Names(),
		Policy: runner.Policy{Deadline: time.Duration(g.drill.Seconds) * time.Second},
	})
}

// nameTests makes a case of each test that the model solution runs.
func (g *codeGrader) nameTests(ctx context.Context, run Run) error {
	g.drill.Examples, g.drill.Withheld = nil, nil
	for cases, tests := range map[*[]drill.Case]drill.Files{&g.drill.Examples: g.drill.Tests, &g.drill.Withheld: g.drill.WithheldTests} {
		if len(tests) == 0 {
			continue
		}
		report, err := g.runTests(ctx, run, g.drill.Solution, tests)
		if err == nil {
			err = checkRan(g.drill.Solution, report, 0, true)
		}
		if err != nil {
			return err
		}
		if len(report.Cases) == 0 || !report.Finished {
			return unsound("%s holds no test, or does not run to its end", tests.Names()[0])
		}
		for _, result := range report.Cases {
			if result.Raised != nil {
				return unsound("the model solution fails the test %s: %s", result.Name, spellException(result.Raised))
			}
			*cases = append(*cases, drill.Case{Call: result.Name})
		}
	}
	for index := range g.drill.Withheld {
		g.drill.Withheld[index].Class = g.drill.Withheld[index].Call
	}
	g.drill.Truth = slices.Repeat([]drill.Result{{Value: testPassed}}, len(g.cases()))
	return nil
}

// inOrderOf lists the results of the named tests, up to the first that has none.
func inOrderOf(cases []drill.Case, report *runner.Report) (ordered []runner.Result) {
	for _, each := range cases {
		result, reported := resultOf(each.Call, report.Cases)
		test, row, isRow := strings.Cut(each.Call, "/")
		if isRow && !reported && slices.ContainsFunc(cases, func(other drill.Case) bool { return other.Call == test }) {
			// A row fails only where its test says so. The test is a case too, and answers for the rest.
			whole, _ := resultOf(test, report.Cases)
			if reported = true; slices.Contains(strings.Split(whole.Value, "\n"), row) {
				result = whole
			}
		}
		if !reported && (!each.MaySkip || !report.Finished || report.Raised != nil) {
			break
		}
		ordered = append(ordered, runner.Result{Value: testPassed, Raised: result.Raised})
	}
	return ordered
}

// resultOf takes unittest's and pytest's spellings of a name alike. A test that was
// reported more than once, or once for each parameter, has failed if any report says so.
func resultOf(name string, results []runner.Result) (found runner.Result, reported bool) {
	name = strings.ReplaceAll(name, "::", ".")
	for _, result := range results {
		if spelled := strings.ReplaceAll(result.Name, "::", "."); spelled == name || strings.HasPrefix(spelled, name+"[") {
			if found, reported = result, true; result.Raised != nil {
				break
			}
		}
	}
	return found, reported
}

// gradesComments reports whether the tests read comments or docstrings, so that a change to those is a new answer.
func gradesComments(instance *drill.Instance) bool {
	for _, text := range instance.Tests.With(instance.WithheldTests) {
		if strings.Contains(text, "__doc__") || strings.Contains(text, "getdoc(") || strings.Contains(text, "parser.ParseComments") {
			return true
		}
	}
	return false
}
