package own

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/runner"
)

// maxBugs bounds how many are tried against the tests.
const maxBugs = 12

// slips tells each kind of mistake, without saying where it is.
var slips = map[analysis.Slip]struct{ id, words string }{
	analysis.Boundary:         {"boundary", "a comparison that is wrong just at its boundary"},
	analysis.OffByOne:         {"off-by-one", "a number that is off by one"},
	analysis.WrongOperator:    {"operator", "a wrong operator"},
	analysis.LostStatement:    {"lost-step", "a step that is missing"},
	analysis.LostCall:         {"lost-call", "a value that is used without a call that it needs"},
	analysis.SwappedArguments: {"argument-order", "two arguments in the wrong order"},
	analysis.WrongVariable:    {"variable", "one variable in place of another"},
	analysis.WrongChoice:      {"counterpart", "a keyword or function in place of its counterpart"},
	analysis.Inverted:         {"inversion", "a truth value that is the wrong way round"},
}

// A caught bug is one that the project's tests fail on.
type caught struct {
	analysis.Bug
	report  *runner.Report
	failing []string
}

func (c caught) line() int { return c.At.Start.Line }

func (m *maker) bugVariant(bug analysis.Bug) string {
	return m.variant(bug.At.Start.Line-m.Function.First, bug.Was, bug.Now)
}

// likeliest puts first the bugs that are new to the learner, and on lines that the tests were seen to run.
func (m *maker) likeliest(bugs []analysis.Bug) []analysis.Bug {
	ran := map[int]bool{}
	for _, call := range m.calls {
		for _, step := range call.Steps {
			ran[step.Line] = true
		}
	}
	points := m.Function.Points()
	doubt := func(bug analysis.Bug) (doubt int) {
		if slices.ContainsFunc(points, func(at analysis.Point) bool { return at.Line == bug.At.Start.Line && !ran[at.Line] }) {
			doubt += 4
		}
		if m.Seen(m.family(), m.bugVariant(bug)) {
			doubt += 2
		}
		// These often break the types, which gives them away or keeps them from compiling.
		if m.Language != "python" && (bug.Slip == analysis.LostCall || bug.Slip == analysis.SwappedArguments || bug.Slip == analysis.WrongVariable) {
			doubt++
		}
		return doubt
	}
	m.Dice.Shuffle(len(bugs), func(i, j int) { bugs[i], bugs[j] = bugs[j], bugs[i] })
	slices.SortStableFunc(bugs, func(a, b analysis.Bug) int { return cmp.Compare(doubt(a), doubt(b)) })
	return bugs
}

// catching tries bugs side by side, and yields those that a test fails on. It ends with a NoDrillError.
func (m *maker) catching(ctx context.Context, bugs []analysis.Bug, atOnce int, overlay func(analysis.Bug) string) iter.Seq2[caught, error] {
	return func(yield func(caught, error) bool) {
		for batch := range slices.Chunk(bugs[:min(len(bugs), maxBugs)], min(atOnce, runtime.NumCPU())) {
			m.Progress("Looking for a bug that the tests catch")
			tried := make([]caught, len(batch))
			var runs errgroup.Group
			for index, bug := range batch {
				runs.Go(func() error {
					report, err := m.try(ctx, drill.Files{m.File: overlay(bug)}, m.tests)
					if err == nil && report.Limit == "" && report.Raised == nil {
						tried[index] = caught{bug, report, grade.Failing(report, m.tests)}
					}
					return err
				})
			}
			if err := runs.Wait(); err != nil {
				yield(caught{}, err)
				return
			}
			for _, each := range tried {
				if len(each.failing) > 0 && !yield(each, nil) {
					return
				}
			}
		}
		if len(bugs) == 0 {
			yield(caught{}, noDrill("%s has no place for a plausible bug", m.name()))
		} else {
			yield(caught{}, noDrill("the tests of %s caught too few of the %d bugs that were tried", m.name(), min(len(bugs), maxBugs)))
		}
	}
}

func asItIs(bug analysis.Bug) string { return bug.Source }

// region is some lines around one of a function, with that line at no fixed place among them.
func (m *maker) region(function *analysis.Function, line int) (first, last int) {
	size := max(3, (function.Last-function.First)/3)
	first = max(function.First, line-m.Dice.IntN(size))
	return first, min(function.Last, first+size-1)
}
