package check

import (
	"fmt"
	"slices"
	"sync"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/value"
)

// guardedRungs may not give the answer away. The fifth is pseudocode for a part of it.
const guardedRungs = 4

// An earlyText is prose that a learner can read before they have solved the drill.
type earlyText struct {
	passage
	name, part string
}

// earlyTexts starts with the task. prefix starts the names of the stage's files.
func earlyTexts(stage *drill.Instance, prefix string) []earlyText {
	dialect := value.Dialect(stage.Language)
	texts := []earlyText{
		{readPassage(dialect, stage.Task), "the task", prefix + "task.md"},
		{readPassage(dialect, stage.Narrow), "narrow", "narrow"},
	}
	for index, hint := range stage.Hints[:min(len(stage.Hints), guardedRungs)] {
		texts = append(texts, earlyText{readPassage(dialect, hint), fmt.Sprintf("rung %d", index+1), prefix + "hints.md"})
	}
	return texts
}

// Screen returns a test of whether a hint would quote a drafted drill's code, for a source that can leave such a hint out.
func Screen(stage *drill.Instance) func(hint string) bool {
	dialect := value.Dialect(stage.Language)
	cores := sync.OnceValue(func() (cores [][]token) {
		shown := readPassage(dialect, shownAnyway(stage))
		for _, line := range sealedLines(stage) {
			if core := coreOf(line); core != nil && !shown.has(core, nil) {
				cores = append(cores, core)
			}
		}
		return cores
	})
	return func(hint string) bool {
		text := readPassage(dialect, hint)
		return slices.ContainsFunc(cores(), func(core []token) bool { return text.has(core, nil) })
	}
}

// leaks finds what a frozen stage's early texts quote of its answer.
func leaks(stage *drill.Instance, prefix string) (found []grade.UnsoundError) {
	dialect := value.Dialect(stage.Language)
	shown, texts := readPassage(dialect, shownAnyway(stage)), earlyTexts(stage, prefix)
	report := func(what, quoted string, quotes func(passage) bool) {
		for _, text := range texts {
			if quotes(text.passage) {
				reason := fmt.Sprintf("%s quotes %s: %s", text.name, what, grade.Shorten(quoted, 120))
				found = append(found, grade.UnsoundError{Rule: "leak", Reason: reason, Part: text.part})
			}
		}
	}
	solution := readPassage(dialect, join(stage.Solution))
	for _, truth := range sealedValues(stage) {
		s := readSecret(dialect, truth)
		// A task has to state the constants that the code must give, such as "rejected".
		if isSpecified := texts[0].quotes(s) && solution.quotes(s); s.isDistinctive() && !isSpecified && !shown.quotes(s) {
			report("a true value", truth, func(text passage) bool { return text.quotes(s) })
		}
	}
	for _, line := range sealedLines(stage) {
		if core := coreOf(line); core != nil && !shown.has(core, nil) {
			report("a line that only the solution has", line, func(text passage) bool { return text.has(core, nil) })
		}
	}
	for _, line := range guiltyLines(stage) {
		if core := coreOf(line); core != nil {
			report("the line to be found", line, func(text passage) bool { return text.has(core, nil) })
		}
	}
	return found
}
