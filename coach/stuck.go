package coach

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/route"
)

// The active times from which each kind of help is offered. Before traceFrom it takes a failed commit too.
const (
	triedFrom = 5 * time.Minute
	traceFrom = 10 * time.Minute
	rungFrom  = 20 * time.Minute
	pairFrom  = 30 * time.Minute
)

const triedName = "tried.txt"

// stuckOffer is the help that suits the time spent so far. An unaided attempt gets none but its own words.
func (s *sitting) stuckOffer() *Offer {
	active := s.story.Active
	switch {
	case active < traceFrom || progress.ForbidsHints(s.story.Policy()):
		return &Offer{Command: "stuck", Text: "Stuck? It often helps to write down what you have tried.", title: "Write down what I tried"}
	case active >= pairFrom && s.canPair():
		return &Offer{Command: "pair", Text: "Stuck? We can step through your code together, on an input that fails.", title: "Debug it together"}
	case active >= rungFrom && s.story.Rung() < len(s.instance.Hints):
		return &Offer{Command: "hint", Text: "Stuck? The next hint is there if you want it.", title: "Open the next hint"}
	}
	return &Offer{Command: "stuck", Text: "Stuck? I can give you one thing to trace by hand.", title: "One thing to trace by hand"}
}

// offerWhenStuck makes one offer for a drill, which then grows with the time.
func (g *gym) offerWhenStuck(id string) error {
	isStuck := func(history *progress.History) bool {
		story := history.Find(id)
		hasFailed := slices.ContainsFunc(story.Commits, func(commit *journal.Event) bool { return !commit.Pass })
		return story.Answering() && !progress.ForbidsHints(story.Policy()) && (story.Active >= traceFrom || (story.Active >= triedFrom && hasFailed)) &&
			route.HasRoom(history, g.now()) &&
			!slices.ContainsFunc(history.Offers, func(offer progress.Sat) bool { return offer.Drill == id && offer.Offer == route.OfferStuck })
	}
	if !isStuck(g.history) {
		return nil
	}
	_, err := g.record(func(history *progress.History) *journal.Event {
		if !isStuck(history) {
			return nil
		}
		return &journal.Event{Type: journal.Offered, Offer: route.OfferStuck, Drill: id}
	})
	return err
}

// Stuck gives the help that suits the time spent, short of a hint. request.Answer is what the learner has tried.
func (c *Coach) Stuck(ctx context.Context, request Request) (*Turn, error) {
	s, err := c.sitToTalk(request)
	if err != nil {
		return nil, err
	}
	ask := &Ask{Command: "stuck", Question: "What have you tried, what did you expect, and what happened?"}
	switch offer := s.stuckOffer(); {
	case !s.story.Answering():
		return refusedTurn("%s", s.refuseAsOver().Message), nil
	case s.request.Answer != "" && !gate.IsThought(s.request.Answer):
		return tooShort(ask), nil
	case s.request.Answer != "":
		return s.keepTried()
	case s.story.Active < traceFrom || progress.ForbidsHints(s.story.Policy()):
		return &Turn{Ask: ask}, nil
	case offer.Command == "hint":
		return &Turn{Message: fmt.Sprintf("After %d minutes, the next hint is no defeat. Hint opens it.", int(s.story.Active.Minutes()))}, nil
	case offer.Command == "pair":
		return &Turn{Message: "We can step through your code on an input that fails, or one that you doubt, and you say each value before I show it. Pair starts that. Hint is there too."}, nil
	}
	return s.oneToTrace(ctx)
}

func (s *sitting) keepTried() (*Turn, error) {
	marks := gate.Attempt{Notes: []string{s.request.Answer}}.Marks(s.story.ID())
	if err := s.keepWords("tried-"+marks[0], triedName, s.request.Answer); err != nil {
		return nil, err
	}
	_, err := s.recordIf(always, journal.Event{Type: journal.Tried, Marks: marks})
	return &Turn{Message: "Kept, and it counts as an attempt. Which of the things that you expected have you not seen for yourself? Check that one next."}, err
}

// tried returns what the learner wrote down when stuck, as far as it is on this machine.
func (s *sitting) tried() (texts []string) {
	for _, mark := range slices.Compact(slices.Clone(s.story.TriedMarks)) {
		if kept, found := s.keptWords("tried-"+mark, triedName); found {
			texts = append(texts, kept)
		}
	}
	return texts
}

// oneToTrace is as much as the narrow text is, and is recorded like it.
func (s *sitting) oneToTrace(ctx context.Context) (*Turn, error) {
	text := cmp.Or(s.instance.Narrow, "Take the smallest input that the task allows, and follow it by hand, a line at a time.")
	if s.canPair() && !s.awaitsPlan() {
		example, err := s.failingExample(ctx)
		if err != nil {
			return nil, err
		}
		if example != nil {
			text = fmt.Sprintf("Follow your code by hand on this input, and write each variable down after each line:\n%s\nIt should give %s. Where does your table first leave that road?",
				indented(example.Call), example.Expected)
		}
	}
	_, err := s.recordIf(always, journal.Event{Type: journal.Narrowed})
	return &Turn{Message: text}, err
}
