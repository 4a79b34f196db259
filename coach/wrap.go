package coach

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/report"
)

const learnedName = "learned.md"

var wrapAction = Action{Title: "Wrap up this sitting", Command: "wrap"}

// Wrap ends a sitting. It asks for the key thing learned, which request.Answer gives and request.Skip leaves out.
func (c *Coach) Wrap(_ context.Context, request Request) (*Turn, error) {
	g, err := c.enterToTalk(request)
	if err != nil {
		return nil, err
	}
	learned, kept := strings.Join(strings.Fields(g.request.Answer), " "), ""
	if learned == "" && !request.Skip {
		return &Turn{Ask: &Ask{Command: "wrap", Question: "What is the key thing that you learned in this sitting?", Skips: true}}, nil
	}
	if learned != "" {
		written, err := g.readPage(wikiFolder, learnedName)
		if err == nil {
			above := strings.TrimSuffix(cmp.Or(written.text(), "# What I learned\n\n"), "\n") + "\n"
			err = g.writePage(written, above+"- "+g.now().Format(time.DateOnly)+": "+learned+"\n")
		}
		if err != nil {
			return nil, err
		}
		kept = "That is in " + wikiFolder + "/" + learnedName + "."
	}
	turn := &Turn{Roadmap: g.roadmap()}
	lines := []string{sentences(kept, g.sittingSummary())}
	if turn.Roadmap != nil {
		lines = append(lines, turn.Roadmap.Text)
	}
	turn.Message = strings.Join(append(lines, g.gitReminder()), "\n")
	return turn, g.recordAlways(journal.Event{Type: journal.Wrapped})
}

func (g *gym) sittingSummary() string {
	counts := map[string]int{}
	var active time.Duration
	stories := g.history.InSitting(g.history.SittingAt(g.now()))
	for _, story := range stories {
		if active += story.Active - story.ActiveBefore; story.Closing == nil {
			counts["still open"]++
		} else {
			counts[report.OutcomeWords(story)]++
		}
	}
	if len(stories) == 0 {
		return "This sitting had no drill."
	}
	var parts []string
	for _, words := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprint(counts[words], " ", words))
	}
	return fmt.Sprintf("You worked on %s (%s), for %s.", plural(len(stories), "drill"), strings.Join(parts, ", "), plural(int(active.Round(time.Minute).Minutes()), "active minute"))
}

// gitReminder runs nothing: what is committed, and where it goes, is the learner's to say.
func (g *gym) gitReminder() string {
	for folder := g.space.Root; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, ".git")); err == nil {
			return "Before you go, commit and push your workspace: git add . && git commit -m Practice && git push"
		}
	}
	return "Your workspace is not in git yet. Run git init there, then commit and push, to keep your progress safe."
}
