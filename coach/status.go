package coach

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/report"
)

// A Status sums up a workspace. Its maps and lists are shared between calls, and must not be changed.
type Status struct {
	// Text is one line for a status bar.
	Text      string `json:"text"`
	Commits   int    `json:"commits"`
	Solved    int    `json:"solved"`
	Workspace string `json:"workspace"`
	// Outcomes counts the drills that are done.
	Outcomes map[string]int `json:"outcomes"`
	Open     []OpenDrill    `json:"open"`
	// Roadmap is nil unless there is one.
	Roadmap *Roadmap `json:"roadmap,omitempty"`
	*report.Progress
	// Report is Progress as plain tables. It is empty until there is something to tell.
	Report string `json:"report"`
}

// An OpenDrill is a drill that is not done.
type OpenDrill struct {
	Folder string `json:"folder"`
	Title  string `json:"title"`
	Phase  string `json:"phase"`
}

// Status describes the workspace. Its text follows request.File's drill, or else the current one.
func (c *Coach) Status(_ context.Context, request Request) (*Status, error) {
	g, err := c.enter(request)
	if err != nil {
		return nil, err
	}
	status := g.summary()
	status.Roadmap = g.roadmap()
	status.Text = "Etude: " + strings.Join(g.statusParts(status), " · ")
	// Git does not carry the tracker, so a clone or a merge leaves it behind the journal.
	if len(status.Outcomes) > 0 && g.trusted && g.space.TrackerIsStale() {
		_ = g.space.WriteTracker(status.Tracker(g.history)) // a full disk must not hide the status
	}
	return &status, nil
}

func (g *gym) statusParts(status Status) []string {
	story := g.drillAtHand()
	parts := standing(story)
	if story != nil && story.Step != "" && story.Issued.Kind == drill.Implement && story.Answering() {
		if s, err := g.sitAt(story); err == nil && s.cycle() != "" {
			parts = append(parts, cycleWords[s.cycle()])
		}
	}
	switch {
	case story != nil && story.Focused && story.Answering():
		return append(parts, "focus")
	case status.Roadmap != nil:
		return append(parts, fmt.Sprintf("roadmap %v/%d", status.Roadmap.Credit, status.Roadmap.Total))
	}
	return append(parts, fmt.Sprintf("%d solved", status.Solved))
}

// A summing is the last status that was made, less its text. An editor asks for one at every save.
type summing struct {
	history *progress.History
	goal    string
	status  Status
}

func (g *gym) summary() Status {
	if last := g.summed.Load(); last != nil && last.history == g.history && last.goal == g.settings.Goal && last.status.Workspace == g.space.Root {
		return last.status
	}
	status := Status{
		Commits: g.history.Commits, Workspace: g.space.Root, Outcomes: map[string]int{}, Open: []OpenDrill{},
		Progress: report.Of(g.history, g.settings.Goal),
	}
	for _, story := range g.history.Drills {
		if story.Solved() {
			status.Solved++
		}
		if story.Closing != nil {
			status.Outcomes[story.Outcome()]++
		} else if !g.space.Lacks(story.ID()) {
			status.Open = append(status.Open, OpenDrill{filepath.Join(g.space.Root, story.Issued.Folder), story.Issued.Title, story.Phase()})
		}
	}
	if status.Commits+len(status.Outcomes)+status.Logged > 0 || status.SelfReport != nil {
		status.Report = report.Plain(status.Sections(false)...)
	}
	g.summed.Store(&summing{g.history, g.settings.Goal, status})
	return status
}

// refreshTracker follows something that is on record already, so its failure must not look like the command's.
func (g *gym) refreshTracker() {
	if err := g.space.WriteTracker(g.summary().Tracker(g.history)); err != nil {
		g.request.notify("That is on record, but the tracker could not be written: " + err.Error())
	}
}

func standing(story *progress.Drill) []string {
	switch {
	case story == nil:
		return []string{"no drill yet"}
	case story.Closing != nil:
		return []string{"done, " + report.OutcomeWords(story)}
	}
	parts := []string{story.Phase()}
	if story.SelfScored() {
		parts = []string{"scoring"}
	} else if story.Stage > 0 {
		parts = append(parts, fmt.Sprintf("stage %d", story.Stage+1))
	}
	if story.Answering() && progress.ForbidsHints(story.Policy()) {
		parts = append(parts, "unaided")
	}
	if len(story.Commits) > 0 {
		parts = append(parts, plural(len(story.Commits), "commit"))
	}
	if story.Hints() > 0 {
		parts = append(parts, plural(story.Hints(), "hint"))
	}
	return parts
}
