package coach

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/report"
	"github.com/etude-lsp/etude-lsp/coach/internal/roadmap"
)

// An Item is a row of the overview. Choosing it runs Command, if it has one, on File.
type Item struct {
	Label  string `json:"label"`
	Detail string `json:"detail,omitempty"`
	// State is that of a roadmap's step.
	State     string         `json:"state,omitempty"`
	Command   string         `json:"command,omitempty"`
	Arguments map[string]any `json:"arguments,omitempty"`
	File      string         `json:"file,omitempty"`
	Items     []Item         `json:"items,omitempty"`
}

// Today returns the overview: today's queue, the roadmap, and the modules by tier.
func (c *Coach) Today(ctx context.Context, request Request) ([]Item, error) {
	g, err := c.enter(request)
	if err != nil {
		return nil, err
	}
	due, err := c.Due(ctx, request)
	if err != nil {
		return nil, err
	}
	course := g.course()
	return []Item{{Label: "Today", Items: g.queue(due, course)}, g.roadmapItem(course), {Label: "Modules", Items: modulesByTier(g.summary().Modules)}}, nil
}

// queue counts the reviews and names none, so that it says nothing of the drill that next gives.
func (g *gym) queue(due *Schedule, course *roadmap.Course) (items []Item) {
	if !g.trusted {
		return []Item{{Label: "Trust this workspace", Detail: "it was made elsewhere, and its drills run code", Command: "trust"}}
	}
	for _, story := range slices.Backward(g.openHere()) {
		if frozen, err := g.unseal(story, story.Stage); err == nil {
			file := filepath.Join(g.space.Root, story.Issued.Folder, frozen.instance.Main)
			items = append(items, Item{Label: story.Issued.Title, Detail: story.Phase(), State: "under_way", Command: "resume", File: file})
		}
	}
	if course != nil && len(gatesLeft(course)) > 0 {
		items = append(items, Item{Label: "Take the mastery gate", Detail: g.gateAtHand(course).Issued.Title, Command: "gate"})
	}
	if course != nil && len(course.AwaitingTeachBack()) > 0 {
		items = append(items, Item{Label: "Teach the topic back", Detail: course.AwaitingTeachBack()[0].Title, Command: "teachback"})
	}
	next := Item{Label: "Next drill", Detail: "no review is due", Command: "next"}
	if ready := slices.DeleteFunc(due.Due, func(review Review) bool { return review.Waiting }); len(ready) > 0 {
		next.Detail = plural(len(ready), "review") + " due"
	}
	if len(g.history.Drills) == 0 {
		return []Item{{Label: "Your first drill", Detail: "about 3 minutes", Command: "next"}, {Label: "Take the assessment", Detail: "about 20 minutes", Command: "assess"}}
	}
	return append(items, next, Item{Label: "See your progress", Command: "report"})
}

func (g *gym) roadmapItem(course *roadmap.Course) Item {
	if course == nil {
		return Item{Label: "Roadmap", Items: []Item{{Label: "Propose a roadmap", Detail: "for a subject that takes weeks", Command: "roadmap"}}}
	}
	all := Item{Label: "Roadmap", Detail: fmt.Sprintf("%v of %d", course.Credit(), len(course.Steps()))}
	for _, topic := range course.Topics {
		listed := Item{Label: topic.Title, Detail: fmt.Sprintf("%d of %d", len(topic.Steps)-len(course.Left(topic.Steps)), len(topic.Steps))}
		for _, step := range topic.Steps {
			shown := shownStep(course, step)
			item := Item{Label: shown.Label, Detail: stateWords[shown.State], State: shown.State, Command: "roadmap"}
			switch {
			case shown.State == "awaits_gate":
				item.Command = "gate"
			case shown.State == "to_do" && step.Family != "":
				item.Command, item.Arguments = "next", map[string]any{"drill": step.Family}
			case shown.State == "to_do" && step.Kind == roadmap.Exercise:
				item.Command, item.Arguments = "next", map[string]any{"module": step.Module, "tier": step.Tier, "language": step.Language}
			}
			listed.Items = append(listed.Items, item)
		}
		all.Items = append(all.Items, listed)
	}
	return all
}

func modulesByTier(modules []report.Module) (groups []Item) {
	for _, tier := range slices.Backward(append([]string{""}, drill.Tiers...)) {
		group := Item{Label: cmp.Or(tier, "no tier yet")}
		group.Label = strings.ToUpper(group.Label[:1]) + group.Label[1:]
		for _, each := range modules {
			if each.Tier == tier {
				detail := strings.TrimPrefix(fmt.Sprintf("%s, %d passed", each.Standing, each.Passed), ", ")
				group.Items = append(group.Items, Item{Label: each.Module + " " + each.Skill, Detail: strings.TrimPrefix(detail, "0 passed"), Command: "next", Arguments: map[string]any{"module": each.Module}})
			}
		}
		if group.Detail = fmt.Sprint(len(group.Items)); group.Items != nil {
			groups = append(groups, group)
		}
	}
	return groups
}
