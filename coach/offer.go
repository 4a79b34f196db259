package coach

import (
	"cmp"
	"context"

	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/route"
)

// An Offer is something that the coach suggests unasked. Command takes it.
type Offer struct {
	Command string `json:"command"`
	Module  string `json:"module,omitempty"`
	Add     bool   `json:"add,omitempty"`
	Text    string `json:"text"`

	title string
}

// A Notice is the result of a command that only has something to say.
type Notice struct {
	Message string `json:"message"`
}

// makeOffer records one, if the sitting has room for it.
func (s *sitting) makeOffer() error {
	if s.story.IsAssessment() || !s.story.Unsealed() {
		return nil
	}
	return s.offerIfRoom(func(history *progress.History) *journal.Event {
		return cmp.Or(s.noteOffer(history), route.Offer(history, s.now(), s.settings.HasProfile()))
	})
}

func (s *sitting) offerIfRoom(choose func(*progress.History) *journal.Event) error {
	_, err := s.record(func(history *progress.History) *journal.Event {
		offer := choose(history)
		if offer == nil || !route.HasRoom(history, s.now()) {
			return nil
		}
		offer.Type, offer.Drill = journal.Offered, s.story.ID()
		return offer
	})
	s.story = s.history.Find(s.story.ID())
	return err
}

// offer stands until it is taken or declined, or the learner moves on.
func (s *sitting) offer() *Offer {
	made := s.story.Offer
	if made == nil || s.story != s.history.Current {
		return nil
	}
	switch made.Offer {
	case route.OfferAssess:
		return &Offer{Command: "assess", Text: "If you like, Assess finds your tiers with five short tasks, in about 20 minutes.", title: "Take the assessment"}
	case route.OfferRetest:
		return &Offer{Command: "assess", Text: "It is four weeks since your assessment. If you like, Assess re-tests you on unseen tasks.", title: "Take the re-test"}
	case route.OfferTeachBack:
		return &Offer{Command: "teach", Module: made.Module, Text: "Only a teach-back is left for the advanced tier in " + made.Module + ". Teach starts it when you like.", title: "Start the teach-back"}
	case route.OfferStuck:
		if s.story.Answering() && (s.story.Active >= traceFrom || len(s.story.TriedMarks) == 0) {
			return s.stuckOffer()
		}
	case route.OfferOffPlan:
		if s.story.Step == "" && s.story.Answering() {
			return &Offer{Command: "roadmap", Add: true, Text: "This drill is not on your roadmap. If you like, Roadmap can add it.", title: "Add this drill to the roadmap"}
		}
	case route.OfferNote:
		return &Offer{Command: "note", Text: "This mistake has come up before. If you like, Note opens a wiki page for your own words on it.", title: "Write a note on it"}
	case route.OfferProfile:
		if !s.settings.HasProfile() {
			return &Offer{Command: "profile", Text: "If you like, Profile takes your goal, your field and the languages that you know. This is asked once.", title: "Fill in the profile"}
		}
	}
	return nil
}

func (o *Offer) actions(buttons []Place) []Action {
	take, decline := Action{Title: o.title, Command: o.Command}, Action{Title: "No thanks", Command: "decline"}
	if o.Module != "" {
		take.Arguments = map[string]any{"module": o.Module}
	} else if o.Add {
		take.Arguments = map[string]any{"add": true}
	}
	return []Action{take, take.at(buttons), decline, decline.at(buttons)}
}

// Decline turns down the last offer. No other is made in this sitting.
func (c *Coach) Decline(_ context.Context, request Request) (*Notice, error) {
	g, err := c.enterToWork(request)
	if err != nil {
		return nil, err
	}
	_, err = g.record(func(history *progress.History) *journal.Event {
		declined := &journal.Event{Type: journal.Declined}
		if current := history.Current; current != nil && current.Offer != nil {
			declined.Drill, declined.Offer, declined.Module = current.ID(), current.Offer.Offer, current.Offer.Module
		}
		return declined
	})
	return &Notice{"No more offers in this sitting."}, err
}
