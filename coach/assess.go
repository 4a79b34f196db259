package coach

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/report"
	"github.com/etude-lsp/etude-lsp/coach/internal/route"
)

// An Assessed is the assessment's next task or, when there is none, its report.
type Assessed struct {
	// Result is nil unless there is a task.
	*Result
	Assessment *report.Assessment `json:"assessment,omitempty"`
	Message    string             `json:"message"`
}

// Assess starts the assessment, or goes on with it. Four weeks after one round, it starts a re-test.
func (c *Coach) Assess(ctx context.Context, request Request) (*Assessed, error) {
	g, err := c.enterToWork(request)
	if err != nil {
		return nil, err
	}
	if request.Skip {
		if request.Full {
			return nil, errors.New("assess takes full or skip, not both")
		}
		err := g.recordAlways(journal.Event{Type: journal.Declined, Offer: route.OfferAssess})
		return &Assessed{Message: "The assessment is skipped, and nothing depends on it. Next gives a drill; assess is there if you want it later."}, err
	}
	situation, err := g.situation(g.seen(true))
	if err != nil {
		return nil, err
	}
	round := situation.RoundToTake(request.Full)
	var task *Result
	if at := slices.IndexFunc(round.Tasks, func(task *progress.Drill) bool { return task.Answering() && !task.Decided() }); at >= 0 {
		task, err = g.resume(round.Tasks[at])
	} else if picks := situation.Assessment(round); len(picks) > 0 {
		task, err = g.issueFirstSound(ctx, picks)
	} else {
		return g.assessmentReport(round), nil
	}
	if err != nil {
		return nil, err
	}
	return &Assessed{Result: task, Message: task.Message}, nil
}

func (g *gym) assessmentReport(round progress.Round) *Assessed {
	assessed := &Assessed{Assessment: report.Assess(g.history, g.settings.Goal), Message: "No task was answered, so there is no baseline. Next gives a drill."}
	if assessed.Assessment != nil {
		assessed.Message = report.Plain(assessed.Assessment.Section())
	}
	if missing := slices.DeleteFunc(round.Modules(), func(module string) bool { return round.Task(module) != nil }); len(missing) > 0 {
		assessed.Message += fmt.Sprintf("\nThere is no unseen task in %s for %s.", g.languageInUse(), strings.Join(missing, ", "))
	}
	return assessed
}

// assessmentNews is the report, once the last task has its result.
func (s *sitting) assessmentNews() string {
	if !s.story.Issued.Last || (s.story.Answering() && !s.story.Decided()) {
		return ""
	}
	if assessment := report.Assess(s.history, s.settings.Goal); assessment != nil {
		return "The assessment is complete. " + assessment.Summary + " Assess shows it by module."
	}
	return ""
}
