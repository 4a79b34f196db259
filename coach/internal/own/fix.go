package own

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/runner"
)

// maxSymptoms is how many of the failing tests run at every save.
const maxSymptoms = 2

func (m *maker) watching(bug analysis.Bug) string { return m.within(bug.Source).Watched() }

func (m *maker) fixes(ctx context.Context) iter.Seq2[*drill.Instance, error] {
	return func(yield func(*drill.Instance, error) bool) {
		for bug, err := range m.catching(ctx, m.likeliest(m.Function.Bugs()), 1, m.watching) {
			if err != nil {
				yield(nil, err)
			} else if !yield(m.fix(bug), nil) {
				return
			}
		}
	}
}

func (m *maker) fix(bug caught) *drill.Instance {
	test := bug.failing[0]
	failure, _ := grade.Outcome(bug.report, test)
	instance := m.draft(m.bugVariant(bug.Bug), fmt.Sprintf(
		"A bug was planted in this copy of %s, and this test now fails:\n  %s\n  %s\nName the cause on the why: line below the function, then repair it.",
		m.name(), plain(test, 200), plain(grade.Symptom(failure), 200)))
	source := withoutGap(bug)
	starter, shift := m.frame(instance, source, analysis.Why)
	first, last := m.region(m.within(source), bug.line())
	instance.Hints = []string{
		fmt.Sprintf("What does %s expect, and which is the last point in %s at which you are sure that all is well?", testTitle(test), m.name()),
		m.symptomSpread(bug) + " " + m.divergence(bug),
		fmt.Sprintf("The cause lies in lines %d to %d, as the file was handed out. Follow that call through them by hand.", first+shift, last+shift),
		"The bug is " + slips[bug.Slip].words + ".",
		fmt.Sprintf("Look at line %d, as the file was handed out.", bug.line()+shift),
	}
	instance.Narrow = "Print what " + m.name() + " is given and what it returns, and save. Which call is the first to go wrong?"
	instance.Walkthrough = fmt.Sprintf("The bug was %s, on line %d. %s\n\n%s", slips[bug.Slip].words, bug.line()+shift, m.divergence(bug), changeOf(m.source, bug.Bug))
	instance.Deeper = "Which assertion, nearer to the cause, would have named this bug at once?"
	instance.Starter, instance.Solution, instance.Project.Hidden = drill.Files{m.File: starter}, drill.Files{m.File: m.source}, nil
	m.split(instance, bug.failing[:min(len(bug.failing), maxSymptoms)])
	return instance
}

// withoutGap takes out the line that a lost statement leaves, which would point at it.
func withoutGap(bug caught) string {
	lines, at := strings.SplitAfter(bug.Source, "\n"), bug.line()-1
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	hasNeighbour := slices.ContainsFunc(slices.Concat(lines[max(at-1, 0):at], lines[at+1:at+2]), func(line string) bool {
		code := strings.TrimSpace(line)
		return indent(line) == indent(lines[at]) && code != "" && !strings.HasPrefix(code, "#")
	})
	if left := strings.TrimSpace(lines[at]); bug.Slip == analysis.LostStatement && (left == "" || (left == "pass" && hasNeighbour)) {
		lines = slices.Delete(lines, at, at+1)
	}
	return strings.Join(lines, "")
}

// split makes some tests public, and withholds the others.
func (m *maker) split(instance *drill.Instance, public []string) {
	for _, test := range m.tests {
		if slices.Contains(public, test) {
			instance.Examples = append(instance.Examples, drill.Case{Call: test})
		} else {
			instance.Withheld = append(instance.Withheld, drill.Case{Call: test})
		}
	}
}

func testTitle(test string) string {
	_, name := runner.SplitTestName(test)
	return "`" + plain(name, 100) + "`"
}

func (m *maker) symptomSpread(bug caught) string {
	passing := grade.Passing(bug.report, m.tests)
	if len(passing) == 0 {
		return "Every test that reaches it fails."
	}
	return fmt.Sprintf("Of the %d tests that reach it, %d still pass, such as %s.", len(m.tests), len(passing), testTitle(passing[0]))
}

// divergence names the first value of a failing test that is not the original's.
func (m *maker) divergence(bug caught) string {
	changed := grade.Calls(bug.report.Sightings)
	for _, test := range bug.failing {
		elsewhere := func(call grade.Call) bool { return call.Test != test }
		before, after := slices.DeleteFunc(slices.Clone(m.calls), elsewhere), slices.DeleteFunc(slices.Clone(changed), elsewhere)
		for index := range min(len(before), len(after)) {
			if !maps.Equal(before[index].Inputs, after[index].Inputs) {
				break
			}
			if what := firstDifference(before[index].Steps, after[index].Steps); what != "" {
				return fmt.Sprintf("In %s%s, %s.", testTitle(test), m.given(before[index]), what)
			}
		}
	}
	return "No variable shows it, so look at what the function hands to others, or changes."
}

func (m *maker) given(call grade.Call) string {
	if inputs, _ := m.inputsOf(call); len(inputs) > 0 {
		return ", given `" + plain(strings.Join(inputs, ", "), 160) + "`"
	}
	return ""
}

func firstDifference(before, after []runner.Sighting) string {
	for index, right := range before {
		if index == len(after) {
			return "the call ends too soon"
		}
		if right.Line != after[index].Line {
			return "every value is right until the call takes another way than it should"
		}
		for _, name := range slices.Sorted(maps.Keys(right.Values)) {
			if wrong, seen := after[index].Values[name]; seen && wrong != right.Values[name] {
				what := "`" + name + "`"
				if name == analysis.Returned {
					what = "the result"
				}
				return fmt.Sprintf("the first value to go wrong is %s: it is `%s`, and should be `%s`", what, plain(wrong, 80), plain(right.Values[name], 80))
			}
		}
	}
	if len(after) > len(before) {
		return "the call goes on where it should end"
	}
	return ""
}

// changeOf is a code block of a bug's line, as it was and as it became.
func changeOf(source string, bug analysis.Bug) string {
	line := func(text string) string { return strings.TrimSpace(strings.Split(text, "\n")[bug.At.Start.Line-1]) }
	return "    right: " + line(source) + "\n    wrong: " + line(bug.Source)
}
