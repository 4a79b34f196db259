package coach

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
)

// Focus gives the one next step. In an open drill it also hides all else, until request.Off.
func (c *Coach) Focus(ctx context.Context, request Request) (*Turn, error) {
	g, err := c.enterToTalk(request)
	if err != nil {
		return nil, err
	}
	story := g.drillAtHand()
	if story == nil || story.Closing != nil {
		return &Turn{Message: g.stepBetweenDrills()}, nil
	}
	s, err := g.sitAt(story)
	if err != nil {
		return nil, err
	}
	if _, err := s.recordIf(always, journal.Event{Type: journal.Focused, Declined: request.Off}); err != nil || request.Off {
		return &Turn{Message: "Everything shows again."}, err
	}
	if story.Answering() && len(s.missing) == 0 {
		err = s.try(ctx)
	}
	return &Turn{Message: s.show("").Message}, err
}

func (g *gym) stepBetweenDrills() string {
	switch course := g.course(); {
	case course != nil && g.gateDue(course) != nil:
		return "One step: Gate, for the exercise that you have solved."
	case course != nil && len(course.AwaitingTeachBack()) > 0:
		return "One step: Teachback, for “" + course.AwaitingTeachBack()[0].Title + "”."
	}
	return "One step: Next, for a drill."
}

// pressing orders the findings that can be a next step.
var pressing = []string{"untrusted", "syntax", "edited", "unreadable", "plan", "test_first", "limit", "blank", "todo", "own_test", "example", "measure", "mismatch", "withheld"}

// narrowToOneStep keeps the newest hint too, since an opened rung stays visible.
func (s *sitting) narrowToOneStep(result *Result, news string) {
	if !s.story.Focused || !s.story.Answering() {
		return
	}
	var kept []Finding
	for _, finding := range slices.Backward(result.Findings) {
		if finding.Code == "hint" && kept == nil {
			kept = append(kept, finding)
		}
	}
	steps := slices.DeleteFunc(result.Findings, func(each Finding) bool { return !slices.Contains(pressing, each.Code) || each.Severity == grade.Faint })
	step := s.nextStep()
	if len(steps) > 0 && (s.cycle() != red || !s.answer.Untouched || s.awaitsPlan()) {
		first := slices.MinFunc(steps, func(a, b Finding) int {
			return cmp.Compare(slices.Index(pressing, a.Code), slices.Index(pressing, b.Code))
		})
		kept, step = append(kept, first), strings.ReplaceAll(first.Message, "\n", "; ")
	}
	result.Findings, result.Message = append([]Finding{}, kept...), sentences(news, "One step: "+step)
	if at := slices.IndexFunc(result.Examples, func(each Example) bool { return !each.Passed }); at >= 0 {
		result.Examples = result.Examples[at : at+1]
	}
	leave := Action{Title: "Leave focus", Command: "focus", Arguments: map[string]any{"off": true}}
	result.Display.Actions = append(slices.DeleteFunc(result.Display.Actions, func(each Action) bool { return each.Button != nil || each.Command == "focus" }),
		leave, leave.at([]Place{s.place(s.answer.Title)}))
}
