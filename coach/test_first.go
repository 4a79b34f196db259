package coach

import (
	"context"

	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
)

// The phases of test-first work, each named for what it sets out to reach.
const (
	red      = "red"
	green    = "green"
	refactor = "refactor"
)

var cycleWords = map[string]string{red: "red: write a failing test", green: "green: make it pass", refactor: "refactor, or add a test"}

// cycle is empty unless the drill is being written test first.
func (s *sitting) cycle() string {
	switch {
	case s.instance.OwnTests == "" || !s.settings.TestFirst || !s.story.Answering():
		return ""
	case s.story.Cycle == "":
		return red
	}
	return s.story.Cycle
}

// tryOwnTests runs the learner's own, and records the phase that they show.
func (s *sitting) tryOwnTests(ctx context.Context) error {
	if s.cycle() == "" {
		return nil
	}
	file, err := s.request.read(s.path(s.instance.OwnTests))
	tests := file.text()
	if !file.exists || tests == s.instance.Extras[s.instance.OwnTests] {
		s.remember(func(memory *drillMemory) { memory.ownTrial = nil })
		return nil
	}
	if err != nil {
		return err
	}
	trial, err := grade.TryOwnTests(ctx, s.run, s.instance, s.answer.Files, tests)
	if err != nil {
		return err
	}
	s.remember(func(memory *drillMemory) { memory.ownTrial = trial })
	// While an example fails, there is another test to write.
	phase, afterGreen := s.story.Cycle, map[bool]string{true: refactor, false: red}[s.trial.Passed]
	switch {
	case trial.Red:
		phase = green
	case trial.Green && s.story.Cycle != "":
		phase = afterGreen
	case trial.Green && !s.answer.Untouched: // a test that came late has still shown that it can fail
		onStub, err := grade.TryOwnTests(ctx, s.run, s.instance, s.stages[0].Starter, tests)
		if err != nil {
			return err
		}
		if onStub.Red {
			phase = afterGreen
		}
	}
	if phase != s.story.Cycle {
		_, err = s.recordIf((*progress.Drill).Answering, journal.Event{Type: journal.Cycled, Part: phase})
	}
	return err
}

// testFirstFindings never stand in the way of a commit.
func (s *sitting) testFirstFindings() (findings []grade.Finding) {
	if s.cycle() == red && s.story.Cycle == "" && !s.answer.Untouched {
		findings = append(findings, remark(grade.Work(s.grader, s.answer), "test_first", grade.Warning,
			"No test of your own has failed yet. Write one in "+s.instance.OwnTests+" before this body. That is practitioner canon; test_first in etude.toml turns it off."))
	}
	var trial *grade.OwnTrial
	if s.remember(func(memory *drillMemory) { trial = memory.ownTrial }); trial == nil || s.cycle() == "" {
		return findings
	}
	if file, _ := s.request.read(s.path(s.instance.OwnTests)); trial.Tests == file.text() {
		findings = append(findings, trial.Findings...)
	}
	return findings
}
