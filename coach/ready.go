package coach

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/lesson"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/roadmap"
	"github.com/etude-lsp/etude-lsp/coach/internal/route"
)

// questionBefore returns the id of one on a step's prerequisite, or "".
func (g *gym) questionBefore(course *roadmap.Course, step *roadmap.Step) string {
	before := step.BuildsOn
	if before == nil || course.Of(step).Last != nil || route.HasDeclined(g.history, g.now()) {
		return ""
	}
	about := drill.Entry{Module: before.Module}
	// One on its concept would be a hint for a prerequisite that is still open.
	if last := course.Of(before).Last; before.Family != "" && (last == nil || last.Closing != nil) {
		known, _ := g.families() // the course was read with them
		about = known[strings.ToLower(before.Family)]
	}
	var asked []string
	for _, story := range g.history.Drills {
		if story.Readied != nil && story.Readied.Pass {
			asked = append(asked, story.Issued.Question)
		}
	}
	return lesson.QuestionOn(about, asked)
}

func (s *sitting) question() *lesson.Question {
	if s.story.Issued.Question == "" {
		return nil
	}
	return lesson.QuestionNamed(s.story.Issued.Question)
}

// readyAsk is nil once the question is answered or waved away, which starting work also does.
func (s *sitting) readyAsk() *Ask {
	question := s.question()
	if question == nil || s.story.Readied != nil || !s.story.Answering() || len(s.story.Commits)+s.story.Hints() > 0 {
		return nil
	}
	choices := append([]string{question.Right}, question.Wrong...)
	slices.SortFunc(choices, func(a, b string) int { return cmp.Compare(gate.Digest(s.story.ID(), a), gate.Digest(s.story.ID(), b)) })
	text := "Ready? " + question.Asks
	if question.Code != "" {
		text += "\n" + indented(strings.ReplaceAll(strings.Trim(question.Code, "\n"), "\t", "    "))
	}
	return &Ask{Command: "ready", Question: text, Choices: choices, Skips: true}
}

// Ready asks the question that comes before a roadmap's exercise, or takes its answer. request.Skip waves it away.
func (c *Coach) Ready(_ context.Context, request Request) (*Turn, error) {
	s, err := c.sitToTalk(request)
	if err != nil {
		return nil, err
	}
	ask, event := s.readyAsk(), journal.Event{Type: journal.Readied, Declined: request.Skip}
	switch {
	case ask == nil:
		return refusedTurn("No question waits before this drill. %s", s.nextStep()), nil
	case !request.Skip && s.request.Answer == "":
		return &Turn{Ask: ask}, nil
	case !request.Skip:
		chosen, err := ask.choice(s.request.Answer)
		if err != nil {
			return nil, err
		}
		event.Pass = ask.Choices[chosen] == s.question().Right
	}
	if _, err := s.recordIf(func(story *progress.Drill) bool { return story.Readied == nil }, event); err != nil {
		return nil, err
	}
	question := s.question()
	switch {
	case request.Skip:
		return &Turn{Message: s.nextStep()}, nil
	case event.Pass:
		return &Turn{Message: "Right. " + question.Because}, nil
	}
	return &Turn{Message: "No: " + strings.TrimSuffix(question.Right, ".") + ". " + question.Because + " That counts for nothing. Lesson " + question.Module + " is there, if you want it first."}, nil
}

func (s *sitting) readyActions(buttons []Place) []Action {
	if ask := s.readyAsk(); ask != nil {
		return append([]Action{{Title: "Ready? One question on what this builds on", Command: "ready"}}, ask.actions("Answer it: ")...)
	}
	if answered := s.story.Readied; answered != nil && !answered.Pass && !answered.Declined && s.question() != nil {
		module := s.question().Module
		offered := Action{Title: "Read the lesson of " + module + " first", Command: "lesson", Arguments: map[string]any{"module": module}}
		return []Action{offered, offered.at(buttons)}
	}
	return nil
}
