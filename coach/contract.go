package coach

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/lesson"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
)

// A Contract is the terms of a drill, known before it is begun.
type Contract struct {
	// Purpose is practice, baseline, retest, review, check_in, transfer, retry, targeted, teach_back, mastery or own.
	Purpose string `json:"purpose"`
	Reason  string `json:"reason"`
	Skill   string `json:"skill"`
	// Timebox is in minutes. Passing it fails nothing.
	Timebox int    `json:"timebox"`
	Success string `json:"success"`
	Policy  string `json:"policy"`
	Allows  string `json:"allows"`
	// Deviated says that help was used under an unaided policy, so Policy is no longer that one.
	Deviated bool `json:"deviated,omitempty"`
	// BuildsOn is the earlier step of the roadmap.
	BuildsOn string `json:"builds_on,omitempty"`
	// Text is all of this, in a few lines.
	Text string `json:"text"`
}

var successOf = map[string]string{
	drill.Trace:     "every prediction matches the run",
	drill.Implement: "the examples and the withheld cases pass",
	drill.Fix:       "you name the cause, and the examples and the withheld cases pass",
	drill.Refactor:  "the behaviour is kept, and every bound is met",
	drill.Locate:    "every fault is marked, and no innocent line",
	drill.Test:      "your tests pass on right code, and fail on each wrong version",
	drill.Judge:     "your answer meets the criteria, as you score it",
}

var allowedBy = map[string]string{
	progress.Coached:         "hints, documentation and your tools, but no AI",
	progress.StandardUnaided: "documentation and your tools, but no hints and no AI",
	progress.StrictUnaided:   "memory and the public examples only",
	progress.ConventionalAI:  "any help, so it never counts as unaided",
}

func (s *sitting) contract() Contract {
	story := s.story
	c := Contract{
		Purpose: cmp.Or(story.Issued.Purpose, "practice"), Reason: story.Issued.Reason, Skill: lesson.Modules[s.instance.Module].Skill,
		Timebox: s.instance.Minutes, Success: successOf[s.instance.Kind], Policy: story.Policy(), Allows: allowedBy[story.Policy()], Deviated: story.Deviated(),
	}
	if s.followsAPath() {
		c.Success = "every function on the path is marked, and no other"
	} else if s.instance.Project != nil && s.instance.IsCode() {
		c.Success = strings.Replace(c.Success, "the examples and the withheld cases pass", "the project's tests of the function pass", 1)
	}
	if progress.ForbidsHints(c.Policy) && c.Purpose != progress.Mastery {
		c.Success += ", at the first commit"
	}
	opening := c.Reason
	if c.BuildsOn = s.buildsOn(); c.BuildsOn != "" {
		opening += " It builds on “" + c.BuildsOn + "”."
	}
	if s.cycle() != "" {
		opening += " Write a failing test first (practitioner canon: a respected habit, not a research finding)."
	}
	c.Text = strings.TrimSpace(fmt.Sprintf("%s\nSkill: %s. Timebox: %d min. Success: %s.\nPolicy: %s (%s).", opening, c.Skill, c.Timebox, c.Success, c.Policy, c.Allows))
	return c
}

// Declare sets a drill's policy to request.Policy. The use of AI can be declared at any time; nothing else can once work is on record.
func (c *Coach) Declare(_ context.Context, request Request) (*Result, error) {
	s, err := c.sitToWork(request)
	if err == nil {
		err = drill.Choose("policy", &request.Policy, progress.Policies)
	}
	if err != nil {
		return nil, err
	}
	wanted, now := request.Policy, s.story.Policy()
	untouched := func(story *progress.Drill) bool {
		return story.Answering() && len(story.Commits) == 0 && story.Hints() == 0
	}
	switch {
	case s.ambiguity() != "":
		return s.refuse(s.ambiguity()), nil
	case wanted == now:
		return s.show("The policy is " + now + " already."), nil
	case now == progress.ConventionalAI:
		return s.refuse("The use of AI is on record for this drill, and stays there."), nil
	case progress.ForbidsHints(now) && wanted == progress.Coached:
		return s.refuse("This attempt is unaided until you open a hint, which relabels it."), nil
	case wanted != progress.ConventionalAI && !untouched(s.story):
		return s.refuse("A policy is set before the first commit or hint. Only the use of AI can be declared later."), nil
	}
	event := journal.Event{Type: journal.Declared, Policy: wanted, Deviation: wanted == progress.ConventionalAI && progress.ForbidsHints(now)}
	if _, err := s.recordIf(func(story *progress.Drill) bool { return wanted == progress.ConventionalAI || untouched(story) }, event); err != nil {
		return nil, err
	}
	return s.show(fmt.Sprintf("The policy is now %s: %s.", s.story.Policy(), allowedBy[s.story.Policy()])), nil
}

// noteWorkEvery bounds how often typing adds an event.
const noteWorkEvery = time.Minute

// Worked notes that the learner is at work in request.File, so that this time is not taken for idle.
func (c *Coach) Worked(request Request) {
	if g, err := c.enter(request); err == nil {
		g.noteWork(g.drillOfFile())
	}
}

// noteWork passes over a failure, since nothing but a median of minutes depends on it.
// It leaves the command's own history as it was.
func (g gym) noteWork(story *progress.Drill) {
	isNews := func(history *progress.History) bool {
		return g.now().Sub(cmp.Or(history.Find(story.ID()), story).Touched).Abs() >= noteWorkEvery
	}
	if story == nil || !g.trusted || !story.Answering() || !isNews(g.history) {
		return
	}
	_, _ = g.record(func(history *progress.History) *journal.Event {
		if !isNews(history) {
			return nil
		}
		return &journal.Event{Type: journal.Worked, Drill: story.ID()}
	})
	_ = g.offerWhenStuck(story.ID())
}
