package own

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
)

// The wrong versions of a test drill. One alone would fall to any first test.
const (
	minVersions = 2
	maxVersions = 4
)

func (m *maker) testings(ctx context.Context) iter.Seq2[*drill.Instance, error] {
	var versions []caught
	for bug, err := range m.catching(ctx, onDifferentLines(m.likeliest(m.Function.Bugs())), maxVersions, asItIs) {
		if _, ranOut := errors.AsType[NoDrillError](err); ranOut && len(versions) >= minVersions {
			break
		}
		if err != nil {
			return one(nil, err)
		}
		if versions = append(versions, bug); len(versions) == maxVersions {
			break
		}
	}
	return one(m.testing(versions), nil)
}

// onDifferentLines puts each line's first bug before any line's second.
func onDifferentLines(bugs []analysis.Bug) []analysis.Bug {
	var firsts, others []analysis.Bug
	for _, bug := range bugs {
		if slices.ContainsFunc(firsts, func(first analysis.Bug) bool { return first.At.Start.Line == bug.At.Start.Line }) {
			others = append(others, bug)
		} else {
			firsts = append(firsts, bug)
		}
	}
	return append(firsts, others...)
}

func (m *maker) testing(versions []caught) *drill.Instance {
	slices.SortStableFunc(versions, func(a, b caught) int { return a.line() - b.line() })
	var variants, kinds, lines, catchers, told []string
	for _, each := range versions {
		variants, lines = append(variants, m.bugVariant(each.Bug)), append(lines, fmt.Sprint(each.line()))
		kinds, catchers = append(kinds, slips[each.Slip].words), append(catchers, each.failing[0])
		told = append(told, fmt.Sprintf("Line %d had %s. Your project catches it with %s.\n\n%s", each.line(), slips[each.Slip].words, testTitle(each.failing[0]), changeOf(m.source, each.Bug)))
	}
	failure, _ := grade.Outcome(versions[0].report, catchers[0])
	_, branches := m.Function.Size()
	instance := m.draft(digest(variants), fmt.Sprintf(
		"Write tests for %s, at line %d of %s, without looking at the project's own.\nThey must pass on it, and fail on each of %d withheld versions with one small bug.",
		m.name(), m.Function.First, m.File, len(versions)),
		"Which of its lines could be wrong without any of your tests noticing?",
		fmt.Sprintf("It branches in %d places. Take each both ways, and assert the exact result and all that it changes.", branches),
		fmt.Sprintf("Your project catches one version with %s, which then says: `%s`.", testTitle(catchers[0]), plain(grade.Symptom(failure), 160)),
		"The bugs are: "+strings.Join(slices.Compact(slices.Sorted(slices.Values(kinds))), "; ")+".",
		"They are on these lines of "+m.File+": "+strings.Join(slices.Compact(lines), ", ")+".")
	instance.Main = m.newTestFile("etude")
	code := m.testStarter(instance.Main)
	starter, _ := instance.FrameAt(code+"\n", strings.Count(code, "\n")+1, "")
	instance.Starter, instance.Given = drill.Files{instance.Main: starter, m.File: m.source}, []string{m.File}
	instance.Narrow = "Write down one input for each way out of " + m.name() + "."
	instance.Walkthrough, instance.Project.Tests = strings.Join(told, "\n\n"), m.tests
	for _, each := range versions {
		// An id reaches the journal, so it names only the kind of slip.
		instance.Wrong = append(instance.Wrong, drill.Misconception{
			ID: "untested-" + slips[each.Slip].id, Class: slips[each.Slip].words, Program: drill.Files{m.File: each.Source},
			Says: fmt.Sprintf("Your tests passed on a version with %s, on line %d.", slips[each.Slip].words, each.line()),
		})
	}
	return instance
}
