package exercism

import (
	"errors"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
)

const (
	// module is code writing and composition.
	module = "B2"
	// seconds is the time for a run of the tests. An exercise is written for more than a drill has.
	seconds = 20
)

// errUnnamed marks tests that only a run of a model solution can name.
var errUnnamed = errors.New("with no model solution its tests cannot be listed")

// A Draft is one way to make a drill of an exercise. It is still to be checked.
type Draft struct {
	Source
	// Withheld counts the tests and the rows of tables that are not handed out.
	Withheld int
	// Missing says what it lacks, each in a few words.
	Missing []string
}

// A Screen returns a test of whether a text gives a drill's answer away.
type Screen func(*drill.Instance) (leaks func(text string) bool)

// Drafts returns the ways to make the drill, best first. The last resort withholds
// nothing, and leaves it to a run of the model solution to name the tests.
func (e *Exercise) Drafts(screen Screen) (drafts []Draft, err error) {
	language := tracks[e.Track]
	found, err := language.survey(e)
	switch {
	case errors.Is(err, errUnnamed) && e.model != nil:
	case err != nil:
		return nil, err
	case len(found.tests) == 0:
		return nil, errors.New("it has no tests")
	default:
		instance, withheld := e.instance(), found.withhold(e.shown())
		instance.Examples, instance.Withheld = found.cases(withheld)
		instance.Truth = slices.Repeat([]drill.Result{{Value: drill.TestPassed}}, len(instance.Examples)+len(instance.Withheld))
		if withheld != nil {
			instance.Tests, instance.WithheldTests = without(e.tests, withheld, language.tidy), e.tests
		}
		drafts = append(drafts, e.draft(instance, len(withheld), screen))
	}
	if e.model != nil {
		drafts = append(drafts, e.draft(e.instance(), 0, screen))
	}
	return drafts, nil
}

// shown is what tells a learner the names and messages that the tests want.
func (e *Exercise) shown() string {
	shown := e.instructions
	for _, name := range e.stub.Names() {
		shown += "\n" + e.stub[name]
	}
	return shown
}

func (e *Exercise) instance() *drill.Instance {
	given := e.given.With()
	if e.instructions != "" {
		given[instructionsName] = e.instructions
	}
	instance := &drill.Instance{
		// Each exercise is its own concept, so that each has its own reviews.
		Family: e.ID, Concepts: []string{e.ID}, Title: e.title, Module: module, Tier: e.tier(), Kind: drill.Implement, Language: e.Track,
		Minutes: e.minutes(), Seconds: seconds, Task: e.task(), Hints: []string{},
		Main: e.main, Starter: given.With(e.stub), Given: given.Names(), Solution: e.model, Tests: e.tests,
		Walkthrough: "An exercise from Exercism has no walkthrough. The model solution is the track's own example, and yours may well be better.",
	}
	if e.model == nil {
		instance.Walkthrough = "This exercise came with no walkthrough and no model solution. Its page on exercism.org has other people's solutions."
	}
	instance.Starter[e.main] = instance.Framed(strings.Trim(e.stub[e.main], "\n") + "\n")
	return instance
}

func (e *Exercise) draft(instance *drill.Instance, withheld int, screen Screen) Draft {
	draft := Draft{Source: Source{Drill: instance, Place: e.place}, Withheld: withheld, Missing: []string{}}
	if version := goVersionPattern.FindStringSubmatch(e.given["go.mod"]); version != nil {
		draft.Since = version[1]
	}
	rungs, leaked := rungsOf(e.hints, screen(instance))
	instance.Hints = append(instance.Hints, rungs...)
	lacks := func(applies bool, what string) {
		if applies {
			draft.Missing = append(draft.Missing, what)
		}
	}
	lacks(e.instructions == "", "no instructions")
	lacks(len(rungs) == 0, "no hints")
	lacks(leaked > 0, "some hints left out, since they quote the answer")
	lacks(e.model == nil, "no model solution")
	lacks(withheld == 0, "no tests withheld")
	return draft
}
