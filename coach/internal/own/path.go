package own

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/runner"
)

const (
	stopMessage = "the path ends here"
	// maxMarkable bounds the files that can be marked, since each is read at every keystroke.
	maxMarkable = 40
	// maxEnds is how many functions are tried as the end of a path, and maxWalkers how many tests as its start.
	maxEnds    = 3
	maxWalkers = 8
)

// An end is a function that a path could lead to.
type end struct {
	file string
	*analysis.Function
}

// A walk is a path that a test really took.
type walk struct {
	end
	test  string
	files drill.Files
	steps []drill.Step
}

func (m *maker) paths(ctx context.Context) iter.Seq2[*drill.Instance, error] {
	files := m.markable()
	var best walk
	for _, end := range m.ends(files) {
		m.Progress("Following the tests to `" + end.FullName() + "`")
		stopped := files.With(drill.Files{end.file: end.Stopped(stopMessage)})
		tests := spread(m.tests, maxWalkers)
		report, err := m.try(ctx, drill.Files{m.File: m.source}.With(drill.Files{end.file: stopped[end.file]}), tests)
		if err != nil {
			return one(nil, err)
		}
		for _, test := range tests {
			failure, _ := grade.Outcome(report, test)
			if found := (walk{end, test, stopped, grade.Steps(m.Language, stopped, test, stopMessage, failure)}); m.worth(found, failure) > m.worth(best, nil) {
				best = found
			}
		}
		if m.worth(best, nil) > 1 {
			break
		}
	}
	if best.steps == nil {
		return one(nil, noDrill("the tests call %s directly, and it calls nothing deep, so there is no path to find", m.name()))
	}
	return one(m.path(best), nil)
}

// worth counts the functions to be found. It is 0 for a path that misses the learner's function, or a file that can be marked.
func (m *maker) worth(found walk, failure *runner.Exception) (worth int) {
	isSubject := func(step drill.Step) bool { return step.File == m.File && step.Index == m.index }
	isOutOfReach := func(frame runner.Frame) bool {
		_, markable := found.files[frame.File]
		return !markable && m.isProduct(frame.File)
	}
	if !slices.ContainsFunc(found.steps, isSubject) || (failure != nil && slices.ContainsFunc(failure.Frames, isOutOfReach)) {
		return 0
	}
	worth = len(slices.DeleteFunc(grade.Required(found.steps), isSubject))
	if worth > 0 && m.Seen(m.family(), m.variant(found.steps)) {
		return 1
	}
	return worth
}

// isProduct is false for tests, and for what only helps them.
func (m *maker) isProduct(file string) bool {
	isForTests := func(part string) bool {
		return slices.Contains([]string{"test", "tests", "testdata", "benchmarks", "__tests__", "vendor", "conftest.py"}, part)
	}
	return file == m.File || (LanguageOf(file) == m.Language && !isTestFile(m.Language, file) && !slices.ContainsFunc(strings.Split(file, "/"), isForTests))
}

// markable returns the source files nearest to the function's. Which they are must not depend on the path.
func (m *maker) markable() drill.Files {
	names := slices.DeleteFunc(m.texts.Names(), func(name string) bool { return name == m.File || !m.isProduct(name) })
	distance := func(name string) (up int) {
		for folder := path.Dir(m.File); folder != "." && !strings.HasPrefix(name, folder+"/"); folder = path.Dir(folder) {
			up++
		}
		return 100*up + strings.Count(name, "/")
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
	files := drill.Files{m.File: m.source}
	for _, name := range names[:min(len(names), maxMarkable-1)] {
		if text, err := prepare(m.Language, m.texts[name]); err == nil {
			files[name] = text
		}
	}
	return files
}

// ends returns the function itself, and then those that it seems to call by way of others, the deepest first.
func (m *maker) ends(files drill.Files) []end {
	named := map[string][]end{}
	for _, file := range files.Names() {
		functions, _ := analysis.Functions(m.Language, files[file])
		for _, each := range functions {
			named[each.Name] = append(named[each.Name], end{file, each})
		}
	}
	reached, met := []end{{m.File, m.Function}}, map[string]bool{m.Function.Name: true}
	for at := 0; at < len(reached); at++ {
		for _, name := range reached[at].Calls() {
			if !met[name] && len(named[name]) == 1 {
				reached, met[name] = append(reached, named[name][0]), true
			}
		}
	}
	slices.Reverse(reached[1:])
	return append(reached[:1:1], spread(reached[1:], maxEnds-1)...)
}

func (m *maker) path(found walk) *drill.Instance {
	required := grade.Required(found.steps)
	var names, files, told []string
	for _, step := range found.steps {
		told = append(told, fmt.Sprintf("    %s  (%s)", step.Name, step.File))
	}
	for _, step := range required {
		names, files = append(names, "`"+step.Name+"`"), append(files, step.File)
	}
	instance := m.draft(m.variant(found.steps), fmt.Sprintf(
		"This test now fails, since `%s` in %s stops as soon as it is called:\n  %s\n"+
			"Without running it, mark each function that is on the stack at that moment, between the test and the stop.\n"+
			"A function that has returned by then is not on it. The one that stops, and those of the tests, need no mark.", found.FullName(), found.file, plain(found.test, 200)),
		"What is the first thing that the test calls, and what does that hand on?",
		fmt.Sprintf("There are %d functions to mark.", len(required)),
		"They are in: "+strings.Join(slices.Compact(slices.Sorted(slices.Values(files))), ", ")+". Work from both ends: who calls the function that stops?",
		"Only the first call that gets there counts, since the test ends with it. Look for set-up code, constructors and wrappers.",
		"The path starts with "+names[0]+".")
	instance.Tier, instance.Minutes = drill.TierName(min((len(required)-1)/2, drill.Advanced)), min(3+2*len(required), 15)
	// The confidence line goes at the top, since below the function it would hint at the path.
	starter, _ := instance.FrameAt("\n"+found.files[m.File], 0, "")
	instance.Starter, instance.Narrow = found.files.With(drill.Files{m.File: starter}), "Find each call of `"+found.Name+"`, and rule out those that this test cannot reach."
	instance.Walkthrough = "The real stack, from the test inward:\n\n" + strings.Join(told, "\n")
	instance.Deeper = "Which one of these functions would you change, to make this call behave differently for this caller only?"
	instance.Project.Tests, instance.Project.Path, instance.Project.Hidden = []string{found.test}, &drill.Path{Stop: stopMessage, Steps: found.steps}, nil
	return instance
}
