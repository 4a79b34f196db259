package coach

import (
	"context"
	"fmt"
	"slices"

	"github.com/etude-lsp/etude-lsp/coach/internal/exercism"
	"github.com/etude-lsp/etude-lsp/coach/internal/schedule"
)

// A Schedule lists the concepts to practise again.
type Schedule struct {
	Text     string   `json:"text"`
	Due      []Review `json:"due"`
	Upcoming []Review `json:"upcoming"`
}

// A Review is a concept and the day of its turn.
type Review struct {
	Concept string `json:"concept"`
	Module  string `json:"module"`
	Day     string `json:"day"`
	// Waiting says that it has no unseen variant in the language in use, so next cannot review it.
	Waiting bool `json:"waiting,omitempty"`
}

// Due returns the review schedule.
func (c *Coach) Due(_ context.Context, request Request) (*Schedule, error) {
	g, err := c.enter(request)
	if err != nil {
		return nil, err
	}
	situation, err := g.situation(g.seen(false))
	if err != nil {
		return nil, err
	}
	// A module may have only one concept due, which would then name that of its open review.
	today, missed := schedule.DayOf(c.now()), false
	var underReview []string
	for _, story := range g.openHere() {
		if missed = missed || (story.Decided() && !story.RightUnaided()); story.LooksBack() && schedule.DayOf(story.Issued.Time) == today {
			underReview = append(underReview, story.Issued.Module)
		}
	}
	result, ready := &Schedule{Text: "Nothing is due.", Due: []Review{}, Upcoming: []Review{}}, 0
	for _, each := range situation.Queue() {
		review := Review{each.Name, each.Module, string(each.Day), each.Waiting}
		if each.Day <= today && slices.Contains(underReview, each.Module) {
			review.Concept = "(sealed while a review is open)"
		}
		if each.Day > today {
			result.Upcoming = append(result.Upcoming, review)
		} else if result.Due = append(result.Due, review); !each.Waiting {
			ready++
		}
	}
	switch waiting := len(result.Due) - ready; {
	case waiting > 0:
		result.Text = fmt.Sprintf("%s due, %d of them with no unseen variant in %s.", plural(len(result.Due), "concept"), waiting, g.languageInUse())
	case ready > 0 && slices.ContainsFunc(result.Due, func(review Review) bool { return isUnder(review.Concept, exercism.Prefix) }):
		result.Text = plural(ready, "review") + " due. Next brings them; an imported exercise comes back as it was."
	case ready > 0:
		result.Text = plural(ready, "concept") + " due. Next brings them, in unseen variants."
	case len(result.Upcoming) > 0:
		result.Text += " The next review is on " + result.Upcoming[0].Day + "."
	}
	if missed {
		result.Text += " What you missed in an open drill comes back too, but is not listed while it is sealed."
	}
	return result, nil
}
