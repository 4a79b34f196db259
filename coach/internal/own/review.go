package own

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
)

// A review needs this many harmless lines for the defect to hide among, and has no more edits than maxEdits.
const (
	minChangedLines = 3
	maxEdits        = 4
)

func (m *maker) reviews(ctx context.Context) iter.Seq2[*drill.Instance, error] {
	return func(yield func(*drill.Instance, error) bool) {
		tidied := m.tidy()
		changed := changedLines(m.source, tidied)
		if len(changed) < minChangedLines {
			yield(nil, noDrill("%s and its neighbours leave too little room for harmless edits", m.name()))
			return
		}
		// A lost line could not be marked.
		bugs := slices.DeleteFunc(m.within(tidied).Bugs(), func(bug analysis.Bug) bool { return bug.Slip == analysis.LostStatement })
		for bug, err := range m.catching(ctx, m.likeliest(bugs), 1, asItIs) {
			if err != nil {
				yield(nil, err)
			} else if !yield(m.review(tidied, bug), nil) {
				return
			}
		}
	}
}

// tidy makes harmless edits in the function, and then in those nearest to it until there are enough.
func (m *maker) tidy() string {
	source, edits := m.source, 0
	functions, _ := analysis.Functions(m.Language, source)
	for step := 0; step < 8 && len(changedLines(m.source, source)) < minChangedLines; step++ {
		index := m.index + (step+1)/2*(1-step%2*2) // this one, the one before, the one after, and so on
		for index >= 0 && index < len(functions) && edits < maxEdits {
			rewrites := slices.DeleteFunc(functions[index].Rewrites(), func(rewritten string) bool {
				return len(changedLines(m.source, rewritten)) <= len(changedLines(m.source, source))
			})
			if len(rewrites) == 0 {
				break
			}
			source, edits = rewrites[m.Dice.IntN(len(rewrites))], edits+1
			functions, _ = analysis.Functions(m.Language, source)
		}
	}
	return source
}

// changedLines numbers the lines of after that before does not have.
func changedLines(before, after string) (numbers []int) {
	left := map[string]int{}
	for line := range strings.Lines(before) {
		left[line]++
	}
	for index, line := range slices.Collect(strings.Lines(after)) {
		if left[line]--; left[line] < 0 {
			numbers = append(numbers, index+1)
		}
	}
	return numbers
}

func (m *maker) review(tidied string, bug caught) *drill.Instance {
	test := bug.failing[0]
	failure, _ := grade.Outcome(bug.report, test)
	instance := m.draft(m.bugVariant(bug.Bug), "A colleague has tidied this file, and says that it behaves as before. One line does not.\n"+
		"Read change.diff without running anything, and mark that line here.")
	before, _ := m.frame(instance, m.source)
	repaired, _ := m.frame(instance, tidied)
	starter, shift := m.frame(instance, bug.Source)
	first, last := m.region(m.within(tidied), bug.line())
	says := "This was " + slips[bug.Slip].words + "."
	instance.Hints = []string{
		"For each changed line, can you think of an input for which the old and the new differ?",
		fmt.Sprintf("With the defect, %s fails: `%s`.", testTitle(test), plain(grade.Symptom(failure), 160)),
		fmt.Sprintf("It lies in lines %d to %d, as the file was handed out. Follow that test's input through them, before and after.", first+shift, last+shift),
		"The defect is " + slips[bug.Slip].words + ".",
		fmt.Sprintf("Hold line %d against its old form, one operand at a time.", bug.line()+shift),
	}
	instance.Narrow = "Sort the changed lines into those that only rename or reorder, and all the others."
	instance.Walkthrough = fmt.Sprintf("%s With it, %s fails. With every other edit and without this one, all the tests that reach %s pass.\n\n%s",
		says, testTitle(test), m.name(), changeOf(tidied, bug.Bug))
	instance.Starter, instance.Before, instance.Solution = drill.Files{m.File: starter}, drill.Files{m.File: before}, drill.Files{m.File: repaired}
	instance.Faults = []drill.Fault{{ID: "planted", Says: says, At: []drill.Lines{{File: m.File, First: bug.line() + shift, Last: bug.line() + shift}}}}
	instance.Project.Tests = m.tests
	return instance
}
