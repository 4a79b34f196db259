package coach

import (
	"context"
	"fmt"
	"slices"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/project"
	"github.com/etude-lsp/etude-lsp/coach/internal/roadmap"
	"github.com/etude-lsp/etude-lsp/coach/internal/route"
)

// isBare reports whether next is left to choose.
func (r Request) isBare() bool {
	return r.Module+r.Tier+r.Language+r.Drill+r.Policy == "" && r.Seed == nil
}

// goBackOnRoadmap returns what is unfinished there: a mastery gate, or a drill left open in an earlier sitting. It may be nil.
func (g *gym) goBackOnRoadmap(ctx context.Context) (*Result, error) {
	course := g.course()
	if course == nil {
		return nil, nil
	}
	if solved := g.gateDue(course); solved != nil {
		return g.stopAtGate(ctx, solved)
	}
	if steps := g.stepsToTake(course); len(steps) > 0 && slices.Contains(g.openHere(), course.Of(steps[0]).Last) {
		return g.resume(course.Of(steps[0]).Last)
	}
	return nil, nil
}

// stepsToTake passes over a drill that was left or skipped in this sitting, since the learner has asked for another.
func (g *gym) stepsToTake(course *roadmap.Course) []*roadmap.Step {
	return slices.DeleteFunc(course.Left(course.Exercises()), func(step *roadmap.Step) bool {
		standing := course.Of(step)
		return standing.AwaitsGate() || (standing.Last != nil && !standing.Last.Unsealed() && standing.Last.LastSitting == g.history.SittingAt(g.now()))
	})
}

// plannedPicks returns those of the first step that has any.
func (g *gym) plannedPicks() []route.Pick {
	course := g.course()
	if course == nil || !g.request.isBare() {
		return nil
	}
	for _, problem := range course.Problems {
		g.warnOnce(roadmapName + ", " + problem + ".")
	}
	for _, step := range g.stepsToTake(course) {
		picks, err := g.picksFor(step)
		if err == nil && len(picks) > 0 {
			return picks
		}
		g.warnOnce(fmt.Sprintf("%s, line %d: no drill fits it, so it is passed over.", roadmapName, step.Line))
	}
	return nil
}

func (g gym) picksFor(step *roadmap.Step) ([]route.Pick, error) {
	if g.request.Drill = step.Family; step.Family == "" {
		g.request.Module, g.request.Tier, g.request.Language = step.Module, step.Tier, step.Language
	}
	situation, err := g.situation(g.seen(true))
	if err != nil {
		return nil, err
	}
	picks := situation.Practice(true)
	for index := range picks {
		picks[index].Step, picks[index].Reason = step.Key, "It is next on your roadmap."
	}
	return picks, nil
}

// placeOnRoadmap fits a drill that is about to be issued to its step, if it has one.
func (g *gym) placeOnRoadmap(instance *drill.Instance, event *journal.Event) (news string) {
	course := g.course()
	if course == nil || event.Purpose != "" {
		return ""
	}
	left := slices.DeleteFunc(course.Left(course.Exercises()), func(step *roadmap.Step) bool { return course.Of(step).AwaitsGate() })
	at := slices.IndexFunc(left, func(step *roadmap.Step) bool {
		return step.Key == event.Step || (event.Step == "" && step.Takes(instance))
	})
	if at < 0 {
		return ""
	}
	step := left[at]
	event.Step, event.Question = step.Key, g.questionBefore(course, step)
	if instance.Kind == drill.Implement && g.settings.TestFirst {
		project.AddOwnTests(instance)
	}
	if slices.Contains(left, step.BuildsOn) {
		news = "You have not finished “" + grade.Shorten(step.BuildsOn.Label, maxLabelCharacters) + "” yet, and need not."
	}
	if first := step.Topic.Exercises()[0]; step == first && course.Of(step).Last == nil {
		news = sentences(news, g.teachBackNews(course))
	}
	return news
}

// noticeOffPlan speaks once for each trip off the roadmap.
func (s *sitting) noticeOffPlan() error {
	course := s.course()
	if course == nil || s.story.Step != "" || s.story.Issued.Purpose != "" || s.request.isBare() || len(course.Left(course.Exercises())) == 0 {
		return nil
	}
	var since *journal.Event
	for _, story := range s.history.Drills {
		if story.Step != "" {
			since = story.Issued
		}
	}
	if slices.ContainsFunc(s.history.Offers, func(offer progress.Sat) bool {
		return offer.Offer == route.OfferOffPlan && (since == nil || offer.ID > since.ID)
	}) {
		return nil
	}
	return s.offerIfRoom(func(*progress.History) *journal.Event { return &journal.Event{Offer: route.OfferOffPlan} })
}

// buildsOn is read anew each time, since the roadmap is the learner's to change.
func (s *sitting) buildsOn() string {
	if _, step := s.stepOf(s.story); step != nil && step.BuildsOn != nil && s.story.Issued.Purpose != progress.Mastery {
		return grade.Shorten(step.BuildsOn.Label, maxLabelCharacters)
	}
	return ""
}

// partnerActions are for a learner who asks outside a drill.
func (g *gym) partnerActions() (actions []Action) {
	course := g.course()
	if course == nil {
		actions = []Action{{Title: "Propose a roadmap", Command: "roadmap"}}
		for _, name := range roadmap.Shipped {
			actions = append(actions, Action{Title: "Take the roadmap " + name, Command: "roadmap", Arguments: map[string]any{"from": name}})
		}
		return actions
	}
	actions = []Action{{Title: "Show the roadmap", Command: "roadmap"}}
	if len(gatesLeft(course)) > 0 {
		actions = append(actions, Action{Title: "Take the mastery gate", Command: "gate"})
	}
	if len(course.AwaitingTeachBack()) > 0 {
		actions = append(actions, Action{Title: "Teach the topic back, or check what you wrote", Command: "teachback"})
	}
	return append(actions, Action{Title: "Focus on the next step", Command: "focus"}, wrapAction)
}
