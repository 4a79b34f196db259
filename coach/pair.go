package coach

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
)

const (
	pairingVersion = 1
	pairingName    = "pairing.json"
)

// A pairing is a walk through one version of the learner's code. Its JSON keys are a stored format.
type pairing struct {
	Version int    `json:"version"`
	Answer  string `json:"answer"`
	// Expected is empty for a call that the learner typed.
	Expected string `json:"expected,omitempty"`
	grade.Walk
}

func (s *sitting) canPair() bool { return s.instance.IsCode() && s.instance.Project == nil }

// failingExample is the shortest, or nil. A withheld case is never taken, since its input is sealed.
func (s *sitting) failingExample(ctx context.Context) (*grade.Example, error) {
	if err := s.try(ctx); err != nil || s.instance.HasTestFiles() {
		return nil, err
	}
	examples, _ := s.grader.Report(s.trial, s.answer)
	failing := slices.DeleteFunc(examples[:len(s.instance.Examples)], func(each grade.Example) bool { return each.Passed })
	if len(failing) == 0 {
		return nil, nil
	}
	return new(slices.MinFunc(failing, func(a, b grade.Example) int { return len(a.Call) - len(b.Call) })), nil
}

// Pair steps through the learner's own code on a failing example, or on request.Call. It asks for each value before it shows it.
func (c *Coach) Pair(ctx context.Context, request Request) (*Turn, error) {
	s, err := c.sitToTalk(request)
	switch {
	case err != nil:
		return nil, err
	case len(request.Call) > maxCallBytes:
		return nil, fmt.Errorf("a call has at most %d bytes", maxCallBytes)
	case !s.story.Answering():
		return refusedTurn("%s", s.refuseAsOver().Message), nil
	case !s.canPair():
		return refusedTurn("Pair debugging is for a drill of the bank in which you write or repair code. Stuck has something for this one."), nil
	case progress.ForbidsHints(s.story.Policy()):
		return refusedTurn("This attempt is unaided, so I keep out of it. A hint would relabel it."), nil
	case s.awaitsPlan():
		return refusedTurn("%s", planFirst), nil
	}
	under, at := s.pairingUnderWay()
	switch {
	case request.Call != "":
		return s.startPairing(ctx, request.Call)
	case under == nil && s.story.Paired != nil && s.story.Paired.Answer == "": // it had asked for a call
		return s.startPairing(ctx, s.request.Answer)
	case under == nil:
		return s.startPairing(ctx, "")
	case s.request.Answer == "" && !request.Skip:
		return under.turn("", at), nil
	}
	stop := under.Stops[at]
	news := fmt.Sprintf("%s is %s.", stop.Name, stop.Value)
	if !request.Skip {
		foreseen, unreadable := stop.Foreseen(s.instance.Language, s.request.Answer)
		if unreadable != nil {
			turn := under.turn("I cannot read that value: "+unreadable.Error()+".", at)
			turn.Refused = true
			return turn, nil //nolint:nilerr // it is asked again
		}
		news = map[bool]string{true: "Yes: " + news + " Is that also what it should be?", false: fmt.Sprintf("No: %s Line %d does something other than you think.", news, stop.Line)}[foreseen]
	}
	_, err = s.recordIf(always, journal.Event{Type: journal.Paired, Answer: s.story.Paired.Answer, Choice: at + 1})
	return under.turn(news, at+1), err
}

// pairingUnderWay is nil once it is over, or the code has changed.
func (s *sitting) pairingUnderWay() (under *pairing, at int) {
	last := s.story.Paired
	if last == nil {
		return nil, 0
	}
	kept, _ := s.space.Attempt(s.story.ID(), "pair-"+last.Answer, []string{pairingName})
	if json.Unmarshal([]byte(kept[pairingName]), &under) != nil || under.Version != pairingVersion || under.Answer != s.textDigest() || last.Choice >= len(under.Stops) {
		return nil, 0
	}
	return under, last.Choice
}

// textDigest also changes with the numbers of the lines.
func (s *sitting) textDigest() string { return gate.Digest(s.story.ID(), fmt.Sprint(s.answer.Files)) }

func (s *sitting) startPairing(ctx context.Context, call string) (*Turn, error) {
	example, err := s.failingExample(ctx)
	started := pairing{Version: pairingVersion, Answer: s.textDigest()}
	switch {
	case err != nil:
		return nil, err
	case s.trial.Report.Syntax != nil:
		return refusedTurn("Your code does not compile yet: %s", s.trial.Report.Syntax.Message), nil
	case call == "" && example == nil:
		_, err := s.recordIf(always, journal.Event{Type: journal.Paired})
		return &Turn{Ask: &Ask{Command: "pair", Question: "No public example gives me a failing input. Which call do you doubt most? Type it."}}, err
	case call == "":
		call, started.Expected = example.Call, example.Expected
	}
	walk, err := grade.WalkThrough(ctx, s.run, s.instance, s.answer, call)
	if why, cannot := errors.AsType[grade.UnjudgeableError](err); cannot {
		return refusedTurn("I cannot step through it: %s", why.Reason), nil
	} else if err != nil {
		return nil, err
	}
	started.Walk = *walk
	encoded, _ := json.Marshal(started) // texts and numbers only
	name := gate.Digest(s.story.ID(), string(encoded))
	if err := s.space.KeepAttempt(s.story.ID(), "pair-"+name, map[string]string{pairingName: string(encoded)}); err != nil {
		return nil, err
	}
	_, err = s.recordIf(always, journal.Event{Type: journal.Paired, Answer: name})
	return started.turn("", 0), err
}

func (p *pairing) turn(news string, at int) *Turn {
	if at < len(p.Stops) {
		question := fmt.Sprintf("In %s (%d of %d)\n%s", strings.ReplaceAll(p.Call, "\n", "; "), at+1, len(p.Stops), p.Stops[at].Question())
		return &Turn{Message: news, Ask: &Ask{Command: "pair", Question: question, Skips: true}}
	}
	end := "In the end the call " + p.Ends
	if p.Expected != "" {
		end += ", and the example wants " + p.Expected
	}
	closing := "Which of those values was the first that should have been another?"
	if len(p.Stops) == 0 {
		closing = "No variable changes on the way, so give the parts of your expression names, and pair again."
	}
	return &Turn{Message: sentences(news, end+".", closing)}
}
