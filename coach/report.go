package coach

import (
	"context"

	"github.com/etude-lsp/etude-lsp/coach/internal/schedule"
)

// A Report is the progress page.
type Report struct {
	// File holds HTML. It is empty where nothing could be written: in an untrusted workspace, or over a file that is not ours.
	File string `json:"file"`
	HTML string `json:"html"`
	// Text has the same charts, for a terminal.
	Text string `json:"text"`
}

// Report draws the learner's progress, and writes it to the workspace as one offline page.
func (c *Coach) Report(ctx context.Context, request Request) (*Report, error) {
	g, err := c.enter(request)
	if err != nil {
		return nil, err
	}
	due, err := c.Due(ctx, request)
	if err != nil {
		return nil, err
	}
	var days []schedule.Day
	for _, review := range append(due.Due, due.Upcoming...) {
		days = append(days, schedule.Day(review.Day))
	}
	page := g.summary().Page(schedule.DayOf(g.now()), days)
	if plan := g.roadmap(); plan != nil {
		page.Roadmap = plan.Text
	}
	shown := &Report{HTML: page.HTML(), Text: page.Text()}
	if g.trusted {
		shown.File, err = g.space.WriteReport(shown.HTML)
	}
	return shown, err
}
