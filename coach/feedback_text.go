package coach

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/exercism"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/report"
)

const maxFeedbackValue = 600

// feedbackText is Markdown that also reads well unrendered. Whatever the
// learner or their program wrote goes in a code block, where it is only text.
func (s *sitting) feedbackText(feedback *Feedback) string {
	outcome := fmt.Sprintf("Outcome: %s, after %s and %s.", report.OutcomeWords(s.story), plural(len(s.story.Commits), "commit"), plural(s.story.Hints(), "hint"))
	if len(s.instance.Concepts) > 0 {
		outcome += " Concepts: " + report.Escape(strings.Join(s.instance.Concepts, ", ")) + "."
	}
	parts := []string{"# " + report.Escape(s.instance.Title), outcome, s.summaryText(feedback)}
	if len(feedback.Misconceptions) > 0 {
		parts = append(parts, cmp.Or(map[string]string{drill.Test: "## Where your first tests fell short"}[s.instance.Kind], "## What misled you"))
	}
	for _, found := range feedback.Misconceptions {
		parts = append(parts, found.Says+" ("+report.Escape(found.ID)+")")
		if found.Sittings > 0 {
			parts = append(parts, fmt.Sprintf("That is a pattern: it has shown in %d sittings. A coming drill will aim at it.", found.Sittings))
		}
	}
	parts = slices.Concat(parts, notesText(feedback.Notes), s.calibrationText(feedback.Values), s.valuesText(feedback.Values), s.planText(), s.stagesText(), s.changeText())
	if len(feedback.Why) > 0 {
		parts = append(parts, "## In your words", indented(strings.Join(feedback.Why, "\n\n")))
	}
	parts = slices.Concat(parts, s.sealedEvidenceText(), s.rubricText(), []string{"## Walkthrough", feedback.Walkthrough}, s.selfScoreText())
	if feedback.Diff != "" {
		fence, heading := "```", "## Your code (-) against the model solution (+)"
		for strings.Contains(feedback.Diff, fence) {
			fence += "`"
		}
		if !s.instance.RunsOnSave() {
			heading = "## A repair"
		}
		parts = append(parts, heading, fence+"diff\n"+feedback.Diff+fence)
	}
	if len(feedback.Hints) == 0 {
		return markdown(parts)
	}
	rungs := make([]string, len(feedback.Hints))
	for i, hint := range feedback.Hints {
		rungs[i] = fmt.Sprintf("%d. %s", i+1, strings.ReplaceAll(hint, "\n", "\n   "))
	}
	return markdown(append(parts, "## All the hints", strings.Join(rungs, "\n")))
}

func markdown(paragraphs []string) string {
	return commandLinkPattern.ReplaceAllString(strings.Join(paragraphs, "\n\n")+"\n", "$1 :")
}

func (s *sitting) valuesText(values []TrueValue) []string {
	if len(values) == 0 {
		return nil
	}
	parts := []string{cmp.Or(map[string]string{drill.Locate: "## What the runs proved", drill.Test: "## The versions"}[s.instance.Kind], "## Real values")}
	values = slices.Clone(values)
	if s.instance.RunsOnSave() { // a dozen passing cases would bury the one that failed
		slices.SortStableFunc(values, func(a, b TrueValue) int { return cmp.Compare(min(len(b.First), 1), min(len(a.First), 1)) })
	}
	for _, value := range values {
		if s.instance.Project != nil && s.instance.IsCode() && value.First == "" { // there may be hundreds
			return append(parts, "The original passes all "+plural(len(values), "test")+" that grade it.")
		}
		if isUnder(s.instance.Family, exercism.Prefix) && value.First == "" {
			return append(parts, "No other test failed at your first commit.")
		}
		parts = append(parts, s.valueText(value))
	}
	return parts
}

// calibrationText sets each confidence that was given to a prediction against how often it was right.
func (s *sitting) calibrationText(values []TrueValue) []string {
	var rows []string
	for confidence := len(confidenceWords); confidence > 0 && s.firstVerdict(s.stage).Given != nil; confidence-- {
		right, made := 0, 0
		for _, value := range values {
			if value.Confidence == confidence {
				made, right = made+1, right+1-min(len(value.First), 1)
			}
		}
		if made > 0 {
			rows = append(rows, fmt.Sprintf("- At %d (%s): %d of %d right", confidence, confidenceWords[confidence-1], right, made))
		}
	}
	if rows == nil {
		return nil
	}
	return []string{"## Your confidence in each prediction", strings.Join(rows, "\n")}
}

func (s *sitting) sealedEvidenceText() (parts []string) {
	for _, stage := range s.stages[:s.stage+1] {
		for _, each := range stage.Evidence {
			if each.Sealed {
				parts = append(parts, "## "+report.Escape(each.Title), indented(each.Text))
			}
		}
	}
	return parts
}

// commandLinkPattern finds a link by which a pack's prose could run an editor's command.
var commandLinkPattern = regexp.MustCompile(`(?i)((?:\][(:]\s*<?|<)command):`)

func (s *sitting) valueText(value TrueValue) string {
	heading := value.Asked
	if s.instance.Kind == drill.Trace {
		heading = fmt.Sprintf("line %d: %s", value.Line, value.Asked)
	} else if value.Class != "" {
		heading = "(" + value.Class + ")\n" + value.Asked
	}
	row := func(label, text string) string {
		return "\n  " + label + strings.ReplaceAll(grade.Shorten(text, maxFeedbackValue), "\n", "\n  "+strings.Repeat(" ", len(label)))
	}
	text := heading + row(cmp.Or(map[string]string{drill.Locate: "really:       ", drill.Test: "wanted:       "}[s.instance.Kind], "real value:   "), value.Value)
	if value.First != "" {
		text += row("first commit: ", value.First)
	}
	if value.Confidence != 0 {
		text += row("confidence:   ", strconv.Itoa(value.Confidence))
	}
	if value.Note != "" {
		text += "\n  " + strings.ReplaceAll(value.Note, "\n", "\n  ")
	}
	return indented(text)
}

func indented(text string) string { return "    " + strings.ReplaceAll(text, "\n", "\n    ") }
