package coach

import (
	"fmt"

	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
)

const (
	planLabel = "plan"
	planName  = "plan.txt"
)

var planFirst = fmt.Sprintf("Plan before you code: write the steps after plan:, in %d words or more, then save by hand or Check. The examples run from then on.", gate.MinWords)

func (s *sitting) awaitsPlan() bool {
	return s.instance.Plan != "" && s.story.Planned == nil && s.story.Answering()
}

// takePlan keeps the plan as it is first written, since the feedback sets that one beside the model's.
func (s *sitting) takePlan() (news string, err error) {
	if !s.awaitsPlan() || !gate.IsThought(s.answer.Plan) {
		return "", nil
	}
	if err := s.keepWords(planLabel, planName, s.answer.Plan); err != nil {
		return "", fmt.Errorf("cannot store the plan: %w", err)
	}
	_, err = s.recordIf(func(story *progress.Drill) bool { return story.Planned == nil }, journal.Event{Type: journal.Planned, Late: !s.answer.Untouched})
	return "Your plan is kept.", err
}

func (s *sitting) planFinding() []grade.Finding {
	if !s.awaitsPlan() || (s.answer.Plan == "" && s.answer.Untouched) { // the blank says it
		return nil
	}
	return []grade.Finding{remark(s.answer.PlanAt, "plan", grade.Info, planFirst)}
}

func (s *sitting) planText() (parts []string) {
	if s.instance.Plan == "" {
		return nil
	}
	if kept, found := s.keptWords(planLabel, planName); found && s.story.Planned != nil {
		heading := map[bool]string{false: "## Your plan, before the code", true: "## Your plan, first saved with or after the code"}[s.story.Planned.Late]
		parts = []string{heading, indented(kept)}
	}
	return append(parts, "## The model's plan", s.instance.Plan)
}
