package coach

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
)

// Hint opens one rung, if the learner has tried something new since the last.
// Under an unaided policy it needs request.Yes.
func (c *Coach) Hint(ctx context.Context, request Request) (*Result, error) {
	s, err := c.sitToAnswer(request)
	if err != nil {
		return nil, err
	}
	rung := s.story.Rung() + 1
	if !s.story.Answering() {
		return s.refuseAsOver(), nil
	}
	if len(s.instance.Hints) == 0 {
		return s.refuse("This drill came with no hints."), nil
	}
	if rung > len(s.instance.Hints) {
		return s.refuse("Every hint is open. Reveal shows the walkthrough, and ends the drill."), nil
	}
	starter, err := s.grader.Read(s.instance.Starter)
	if err != nil {
		return nil, err
	}
	attempt := s.answer.Attempt
	if s.answer.Doubtful {
		// tree-sitter flags some valid code, so the compiler decides.
		if s.trial, err = s.grader.Try(ctx, s.run, s.answer); err != nil {
			return nil, err
		}
		if s.trial.Report.Syntax != nil {
			attempt.Work = nil
		}
	}
	id := s.story.ID()
	marks := attempt.Unseen(id, append(starter.Attempt.Marks(id), s.story.HintMarks...))
	tried := slices.DeleteFunc(slices.Clone(s.story.TriedMarks), func(mark string) bool { return slices.Contains(s.story.HintMarks, mark) })
	if marks = append(marks, tried...); len(marks) == 0 || (s.stage > 0 && s.story.Committed(s.digestIn(s.stage-1)) && !s.hasNewNote(attempt) && len(tried) == 0) {
		return s.narrow()
	}
	deviates := progress.ForbidsHints(s.story.Policy())
	if deviates && !request.Yes {
		s.remember(func(memory *drillMemory) { memory.confirming = "hint" })
		result := s.refuse("This attempt is unaided. A hint relabels it as coached, and goes on record as a deviation. Confirm it if you want the hint.")
		result.Confirm = true
		return result, nil
	}
	_, err = s.recordIf(func(story *progress.Drill) bool { return story.Answering() && story.Rung() == rung-1 },
		journal.Event{Type: journal.Hinted, Stage: s.stage, Rung: rung, Marks: marks, Deviation: deviates})
	if err != nil {
		return nil, err
	}
	if s.story.Rung() < rung {
		return s.refuseAsOver(), nil
	}
	result := s.show("")
	result.Message = fmt.Sprintf("Hint %d of %d: %s", rung, result.Rungs, result.Hints[rung-1])
	return result, nil
}

// hasNewNote reports whether a note was written since the stage before was passed.
func (s *sitting) hasNewNote(attempt gate.Attempt) bool {
	seen := slices.Clone(s.story.HintMarks)
	for _, commit := range s.story.Commits {
		seen = append(seen, commit.Marks...)
	}
	return len(gate.Attempt{Notes: attempt.Notes}.Unseen(s.story.ID(), seen)) > 0
}

func (s *sitting) narrow() (*Result, error) {
	work := cmp.Or(map[string]string{
		drill.Trace: "make a new prediction", drill.Locate: "mark a line that you suspect", drill.Judge: "write more of your answer",
	}[s.instance.Kind], "change the code (so that it parses)")
	message := "A hint needs a new attempt: " + work + ", or add a comment of five words or more that starts with \"plan:\"."
	if s.instance.Narrow != "" && !progress.ForbidsHints(s.story.Policy()) {
		if _, err := s.recordIf(always, journal.Event{Type: journal.Narrowed}); err != nil {
			return nil, err
		}
		message += " A smaller step: " + s.instance.Narrow
	}
	return s.refuse(message), nil
}
