package coach

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

const (
	explanationLabel = "explanation"
	explanationName  = "explanation.txt"
)

// explanationLevels are the rubric, from 0 up.
var explanationLevels = []string{
	"I could not say why",
	"I retold the steps, with no cause",
	"I gave the cause, but not where it can fail",
	"I gave the cause and a way to fail, both rightly",
	"I also stated the general rule, for other code",
}

// An ExplainBack is what is asked after a pass: a prediction, then words, then a score for them.
type ExplainBack struct {
	// Change is there once explain has made one.
	Change *Change `json:"change,omitempty"`
	Asks   string  `json:"asks"`
	// Levels is the rubric, once the explanation is written. Score is nil until it is given, which is not 0.
	Levels []string `json:"levels,omitempty"`
	Score  *int     `json:"score"`
}

// Explain takes the explain-back of a passed drill, a step at a time. With no argument it asks what a changed
// line breaks, which request.Predict answers. request.Text, or a why: note written since the pass, ends the
// drill and shows the feedback. After that, request.Score rates the explanation.
func (c *Coach) Explain(ctx context.Context, request Request) (*Result, error) {
	s, err := c.sitToWork(request)
	switch {
	case err != nil:
		return nil, err
	case request.Skip && request.Text+request.Predict != "":
		return nil, errors.New("explain takes an answer or skip, not both")
	case request.Score != nil && (request.Skip || request.Text+request.Predict != ""):
		return nil, errors.New("the score comes by itself, once you have seen the rubric and the exemplar")
	case s.story.Answering():
		return s.refuse("An explanation comes after a passing commit. " + s.nextStep()), nil
	case request.Score != nil:
		return s.scoreExplanation(*request.Score)
	case s.story.Phase() == progress.Done:
		return s.refuseAsOver(), nil
	case request.Skip:
		return s.declineToExplain()
	case s.isScoring():
		return s.refuse("This drill ends with a score, not an explanation. " + s.nextStep()), nil
	}
	if err := textfile.CheckSize("the explanation", request.Text); err != nil {
		return nil, err
	}
	if request.Predict != "" {
		if result, err := s.predict(request.Predict); err != nil || result.Refused || request.Text == "" {
			return result, err
		}
	}
	text := s.explanation()
	if text == "" {
		return s.askToExplain(ctx)
	}
	if err := s.keepWords(explanationLabel, explanationName, text); err != nil {
		return nil, err
	}
	return s.close(isExplaining, journal.Event{Type: journal.Explained})
}

func (s *sitting) askToExplain(ctx context.Context) (*Result, error) {
	if s.request.Text == "" && s.story.Predicted == nil {
		if err := s.prepareChange(ctx); err != nil {
			return nil, err
		}
		if change := s.change(); change != nil {
			return s.refuse(change.Question + "\n" + change.numberedChoices()), nil
		}
	}
	return s.refuse(fmt.Sprintf("%s Answer in %d words or more, with Explain or in a new why: comment, or skip the explanation.",
		s.explainQuestion(), gate.MinWords)), nil
}

func (s *sitting) declineToExplain() (*Result, error) {
	return s.close(isExplaining, journal.Event{Type: journal.Explained, Declined: true})
}

func isExplaining(story *progress.Drill) bool { return story.Phase() == progress.Explaining }

func (s *sitting) explanation() string {
	candidates, seen := s.answer.Whys, s.story.Passing.Marks
	if s.request.Text != "" {
		candidates, seen = []string{s.request.Text}, nil
	}
	var written []string
	for _, text := range candidates {
		if len(gate.Attempt{Notes: []string{text}}.Unseen(s.story.ID(), seen)) > 0 {
			written = append(written, strings.TrimSpace(text))
		}
	}
	return strings.Join(written, "\n")
}

func (s *sitting) explainQuestion() string {
	switch {
	case s.instance.Kind == drill.Trace:
		return "Why does it come out this way, and where could the same thing cause a bug?"
	case s.followsAPath():
		return "What does each function on the path add, before it hands on?"
	case s.instance.Leave:
		return "What looked wrong here, and why is it right after all?"
	case s.instance.Kind == drill.Locate:
		return "How does the fault do its harm, and what would you change?"
	case s.instance.Kind == drill.Test:
		return "Which wrong version does each test rule out, and what could still slip through?"
	case s.instance.Kind == drill.Refactor:
		return "Why is the behaviour the same, and which step was most likely to change it?"
	}
	return "Why does your code work, and where could it still fail?"
}

func awaitsSelfScore(story *progress.Drill) bool { return story.Explained() && story.SelfScore == nil }

func (s *sitting) scoreExplanation(score int) (*Result, error) {
	if score < 0 || score > progress.BestExplanation {
		return nil, fmt.Errorf("an explanation's score is from 0 to %d", progress.BestExplanation)
	}
	recorded, err := s.recordIf(awaitsSelfScore, journal.Event{Type: journal.SelfScored, Score: &score})
	switch {
	case err != nil:
		return nil, err
	case !recorded && s.story.SelfScore != nil:
		return s.refuse("You have scored this explanation already, with " + strconv.Itoa(*s.story.SelfScore) + "."), nil
	case !recorded:
		return s.refuse("There is no written explanation to score. " + s.nextStep()), nil
	}
	s.refreshTracker()
	return s.show(fmt.Sprintf("Your explanation is on record as %d of %d, self-scored.", score, progress.BestExplanation)), nil
}

// explainBack opens the rubric only with the feedback. Only show calls it.
func (s *sitting) explainBack() *ExplainBack {
	if s.story.Passing == nil || s.instance.Rubric != nil || (s.story.Closing != nil && !s.story.Unsealed()) {
		return nil
	}
	back := &ExplainBack{Change: s.change(), Asks: s.explainQuestion(), Score: s.story.SelfScore}
	if s.story.Explained() {
		back.Levels = explanationLevels
	}
	return back
}

func (s *sitting) selfScoreText() []string {
	if !s.story.Explained() {
		return nil
	}
	levels := make([]string, len(explanationLevels))
	for score, level := range explanationLevels {
		levels[score] = fmt.Sprintf("- %d: %s", score, level)
	}
	return []string{"## Score your explanation", "The walkthrough above is the exemplar. Hold your words against it, and give Explain the score that fits.", strings.Join(levels, "\n")}
}
