package coach

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/exercism"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/report"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
)

const suggestedWorkspace = "~/etude-practice"

var confidenceWords = report.ConfidenceWords

func (s *sitting) display(result *Result) Display {
	display := Display{Cursor: s.place(s.answer.ConfidenceAt), Actions: s.actions(result), Hover: hover(result)}
	if s.answer.Obstacle != "" {
		display.Cursor = s.place(s.answer.FirstToDo)
	}
	if s.instance.Kind == drill.Locate && s.trusted && s.story.Answering() {
		display.ActionsAt = s.markActions
	}
	for _, change := range s.answer.Changes {
		display.Inlays = append(display.Inlays, Inlay{s.place(change.Place), grade.Shorten(change.Truth, maxInlayCharacters)})
	}
	display.Inlays = append(display.Inlays, s.replayInlays()...)
	display.Files = []string{s.path(s.instance.Main)}
	for _, name := range s.instance.Starter.Names() {
		if name != s.instance.Main {
			display.Files = append(display.Files, s.path(name))
		}
	}
	if s.instance.OwnTests != "" {
		display.Files = append(display.Files, s.path(s.instance.OwnTests))
	}
	// Only over our own comments, so that the language's server keeps the code.
	header := s.place(s.answer.Title)
	header.EndLine, header.EndColumn = max(s.answer.HeaderLines, 1), math.MaxInt32
	if project := s.instance.Project; project != nil && s.instance.Kind != drill.Test {
		function := s.place(s.answer.ConfidenceAt)
		function.Line -= project.Lines
		display.Excerpt = []Place{header, function}
	}
	display.HoverOver = []Place{header}
	for _, at := range s.answer.Annotated {
		display.HoverOver = append(display.HoverOver, s.place(at))
	}
	return display
}

func hover(result *Result) string {
	parts := []string{result.Drill.Title, result.Task}
	for _, example := range result.Examples {
		parts = append(parts, example.Call+"\n→ "+example.Expected)
	}
	parts = append(parts, result.Contract.Text)
	if back := result.ExplainBack; back != nil && back.Change != nil {
		parts = append(parts, back.Change.Question+"\n"+cmp.Or(back.Change.Verdict, back.Change.numberedChoices()))
	}
	for i, hint := range result.Hints {
		parts = append(parts, fmt.Sprintf("Hint %d of %d: %s", i+1, result.Rungs, hint))
	}
	return strings.Join(parts, "\n\n")
}

// actions offers every choice, so that an editor with nothing but code actions can play a drill.
func (s *sitting) actions(result *Result) []Action {
	buttons := []Place{s.place(s.answer.Title)}
	if s.answer.ConfidenceAt != s.answer.Title {
		buttons = append(buttons, s.place(s.answer.ConfidenceAt))
	}
	var actions []Action
	menu := func(title, command string, arguments map[string]any) {
		actions = append(actions, Action{Title: title, Command: command, Arguments: arguments})
	}
	button := func(title, command string, arguments map[string]any) {
		actions = append(actions, Action{title, command, arguments, buttons})
	}
	both := func(title, command string, arguments map[string]any) {
		menu(title, command, arguments)
		button(title, command, arguments)
	}
	switch {
	case !s.trusted:
		both("Trust this workspace and let it run code", "trust", nil)
	case s.isScoring():
		number := s.nextCriterion()
		for _, word := range []string{"yes", "no"} {
			arguments := map[string]any{"criterion": number, "met": word}
			menu(fmt.Sprintf("Score %s: %s", word, s.instance.Rubric.Criteria[number-1]), "score", arguments)
			button(fmt.Sprintf("Criterion %d: %s", number, word), "score", arguments)
		}
		both("Read the evidence and exemplars", "feedback", nil)
		menu("End without a score", "explain", map[string]any{"skip": true})
	case s.story.Phase() == progress.Explaining:
		if change := result.ExplainBack.Change; change != nil && change.Predicted == 0 {
			for index, choice := range change.Choices {
				menu("First to break: "+choice, "explain", map[string]any{"predict": strconv.Itoa(index + 1)})
			}
		}
		if s.story.Issued.Purpose == progress.Mastery {
			both("Go on with the mastery gate", "gate", nil)
		}
		both("Explain", "explain", nil)
		both("Skip the explanation", "explain", map[string]any{"skip": true})
	case s.story.Phase() == progress.Done:
		if s.awaitsGate() {
			both("Take the mastery gate", "gate", nil)
		}
		both("Next", "next", nil)
		if s.story.Unsealed() {
			both("Read the feedback", "feedback", nil)
		}
		if steps := s.stepActions(); steps != nil {
			actions = append(append(actions, steps...), steps[0].at(buttons[:1]))
		}
		if result.Offer != nil {
			actions = append(actions, result.Offer.actions(buttons)...)
		}
		if awaitsSelfScore(s.story) {
			for score, level := range explanationLevels {
				menu(fmt.Sprintf("Score %d: %s", score, level), "explain", map[string]any{"score": score})
			}
		}
		if s.story.Unsealed() && len(s.instance.Concepts) > 0 {
			if !isUnder(s.instance.Family, exercism.Prefix) { // which has no other form
				menu("Transfer: the same idea in a new form, unaided", "transfer", nil)
			}
			menu("Write a note on this concept", "note", nil)
		}
		if s.story.Unsealed() && s.instance.Kind == drill.Trace && s.instance.Truth[0].Endings != nil {
			both("Replay a schedule", "replay", nil)
		}
	default:
		button("Submit", "submit", nil)
		for i, word := range confidenceWords {
			if s.commitObstacle() == "" {
				menu(fmt.Sprintf("Submit with confidence %d (%s)", i+1, word), "submit", map[string]any{"confidence": i + 1})
			}
		}
		if s.answer.Edited {
			both("Restore the code, keeping your "+cmp.Or(map[string]string{drill.Locate: "marks"}[s.instance.Kind], "predictions"), "restore", nil)
		}
		if s.maySayNone() && !s.answer.SaysNone {
			menu("Say that nothing should change", "mark", map[string]any{"none": true})
		}
		if s.instance.Explore && s.trial != nil && !s.trial.Passed && s.trial.Report.Syntax == nil {
			both("Replay the schedule that breaks it", "replay", nil)
		}
		var confirming string
		s.remember(func(memory *drillMemory) { confirming = memory.confirming })
		switch hint := fmt.Sprintf("Hint %d of %d", len(result.Hints)+1, result.Rungs); {
		case len(result.Hints) == result.Rungs:
		case !progress.ForbidsHints(result.Contract.Policy):
			both(hint, "hint", nil)
		case confirming == "hint":
			both("Yes, open a hint and relabel this attempt", "hint", map[string]any{"yes": true})
		default:
			menu(hint+"…", "hint", nil)
		}
		if result.Lesson != nil {
			both("Read the lesson", "lesson", map[string]any{"tier": result.Lesson.Tier})
		}
		if confirming == "reveal" {
			both("Yes, reveal the answer and end the drill", "reveal", map[string]any{"yes": true})
		} else {
			menu("Reveal the answer…", "reveal", nil)
		}
		button("Next", "next", nil)
		menu("Check without committing", "check", nil)
		menu("Reset the file (your text is kept)", "reset", nil)
		menu("Skip this drill", "skip", nil)
		menu("Next drill (this one stays open)", "next", nil)
		actions = append(actions, s.helpActions(result, buttons[:1])...)
	}
	if s.trusted && result.Lesson == nil {
		menu("Read the lesson of "+s.instance.Module, "lesson", nil)
	}
	if s.trusted && result.Contract.Policy != progress.ConventionalAI {
		menu("Declare that I used AI on this drill", "declare", map[string]any{"policy": progress.ConventionalAI})
	}
	if s.trusted && s.story.Phase() == progress.Done {
		actions = append(actions, slices.DeleteFunc(s.partnerActions(), func(each Action) bool { return each.Command == "gate" || each.Arguments != nil })...)
	}
	return actions
}

func (a Action) at(buttons []Place) Action {
	a.Button = buttons
	return a
}

// helpActions are the partner's, while a drill is being answered.
func (s *sitting) helpActions(result *Result, buttons []Place) []Action {
	actions := s.readyActions(buttons)
	if result.Offer != nil {
		actions = append(actions, result.Offer.actions(buttons)...)
	}
	actions = append(actions, Action{Title: "I am stuck", Command: "stuck"}, Action{Title: "Focus on the next step", Command: "focus"})
	if s.canPair() && !progress.ForbidsHints(result.Contract.Policy) && (result.Offer == nil || result.Offer.Command != "pair") {
		actions = append(actions, Action{Title: "Debug it together", Command: "pair"})
	}
	return append(actions, wrapAction)
}

// Invitations are the choices in a file that is no drill, for a learner who asks.
func (c *Coach) Invitations(request Request) []Action {
	space, err := c.findWorkspace(request)
	if err != nil {
		return []Action{{Title: "Make a practice workspace in " + suggestedWorkspace, Command: "init", Arguments: map[string]any{"dir": suggestedWorkspace}}}
	}
	actions := append(c.ownActions(space, request), Action{Title: "Next drill", Command: "next"}, Action{Title: "Take the assessment", Command: "assess"})
	if _, _, isInside := workspace.Around(request.File); isInside {
		if g, err := c.enterToWork(request); err == nil {
			actions = append(actions, g.partnerActions()...)
		}
	}
	return actions
}
