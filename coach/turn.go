package coach

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
)

const maxAnswerBytes = 4000

// A Turn is the partner's side of a conversation.
type Turn struct {
	// Result is nil unless a drill was issued.
	*Result
	Message string `json:"message"`
	Ask     *Ask   `json:"ask,omitempty"`
	// Page is a file of the learner's that belongs on screen now.
	Page    string   `json:"page,omitempty"`
	Roadmap *Roadmap `json:"roadmap,omitempty"`
	Refused bool     `json:"refused,omitempty"`
}

// An Ask is answered by giving Command an answer: the number of one of Choices, or without any, a text.
type Ask struct {
	Command  string   `json:"command"`
	Question string   `json:"question"`
	Choices  []string `json:"choices,omitempty"`
	// Skips says that Command also takes skip, in place of an answer.
	Skips bool `json:"skips,omitempty"`
}

var yesOrNo = []string{"yes", "no"}

// Text is the question, with its numbered choices.
func (a *Ask) Text() string {
	text := a.Question
	for index, choice := range a.Choices {
		text += fmt.Sprintf("\n  %d. %s", index+1, choice)
	}
	return text
}

// choice takes a choice's number, or else its text. It counts from 0.
func (a *Ask) choice(answer string) (int, error) {
	answer = strings.Trim(answer, " \t.")
	if number, err := strconv.Atoi(answer); err == nil && number >= 1 && number <= len(a.Choices) {
		return number - 1, nil
	}
	at := slices.IndexFunc(a.Choices, func(choice string) bool {
		return strings.EqualFold(choice, answer) || (slices.Contains(yesOrNo, choice) && strings.EqualFold(choice[:1], answer))
	})
	if at < 0 {
		return 0, fmt.Errorf("the answer is the number of a choice, from 1 to %d", len(a.Choices))
	}
	return at, nil
}

func (a *Ask) actions(prefix string) (actions []Action) {
	for index, choice := range a.Choices {
		actions = append(actions, Action{Title: prefix + choice, Command: a.Command, Arguments: map[string]any{"answer": strconv.Itoa(index + 1)}})
	}
	return actions
}

func refusedTurn(format string, args ...any) *Turn {
	return &Turn{Message: fmt.Sprintf(format, args...), Refused: true}
}

// tooShort asks again, since a word or two is no recall.
func tooShort(ask *Ask) *Turn {
	return &Turn{Message: fmt.Sprintf("That needs %d words or more.", gate.MinWords), Ask: ask, Refused: true}
}

func sentences(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

func (r *Request) tidyAnswer() error {
	if r.Answer = strings.TrimSpace(r.Answer); len(r.Answer) > maxAnswerBytes {
		return fmt.Errorf("the answer is longer than the limit of %d bytes", maxAnswerBytes)
	}
	if r.Answer != "" && r.Skip {
		return errors.New("give an answer or skip, not both")
	}
	return nil
}

// enterToTalk is enterToWork for a command that takes an answer.
func (c *Coach) enterToTalk(request Request) (*gym, error) {
	if err := request.tidyAnswer(); err != nil {
		return nil, err
	}
	return c.enterToWork(request)
}

// sitToTalk means the current drill wherever the learner is not in one, as in the roadmap.
func (c *Coach) sitToTalk(request Request) (*sitting, error) {
	g, err := c.enterToTalk(request)
	if err != nil {
		return nil, err
	}
	if g.drillAtHand() == nil {
		return nil, errNoDrill
	}
	return g.sitAt(g.drillAtHand())
}
