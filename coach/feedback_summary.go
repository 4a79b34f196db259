package coach

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/schedule"
)

// deeperFor stands in for a drill that brings no question of its own.
var deeperFor = map[string]string{
	drill.Trace:  "What is the smallest edit that would make the tempting answer the true one?",
	drill.Locate: "Which test, written before this change, would have pointed straight at the line?",
	drill.Test:   "Which wrong version could you write that passes all of your tests?",
	drill.Judge:  "What would you have to measure to find out that your answer is wrong?",
}

// sumUp adds the blunt part: what was right, the first gap, and what follows.
func (s *sitting) sumUp(feedback *Feedback, verdict grade.Verdict) {
	feedback.Deeper = cmp.Or(s.instance.Deeper, deeperFor[s.instance.Kind], "Which input, at ten times the size or from a careless caller, would break this first?")
	for _, name := range s.instance.Concepts {
		if concept := s.history.Concept(name); concept != nil && (feedback.NextReview == "" || string(concept.Due) < feedback.NextReview) {
			feedback.NextReview = string(max(concept.Due, schedule.DayOf(s.story.Closing.Time)))
		}
	}
	if len(verdict.Given) == 0 || len(verdict.Given) > len(feedback.Values) {
		return
	}
	parts := cmp.Or(map[string]string{drill.Trace: "predictions", drill.Test: "versions"}[s.instance.Kind], "cases")
	sought, stray := "fault", "an innocent line that you blamed"
	if s.followsAPath() {
		sought, stray = "function", "a function off the path that you marked"
	}
	feedback.Right = fmt.Sprintf("%d of %d %s", len(verdict.Given)-len(verdict.Missed), len(verdict.Given), parts)
	if s.instance.Kind == drill.Locate {
		found := len(s.instance.Faults) - len(slices.DeleteFunc(slices.Clone(verdict.Missed), func(index int) bool { return index == len(s.instance.Faults) }))
		feedback.Right = fmt.Sprintf("%d of %s found", found, plural(len(s.instance.Faults), sought))
	}
	if len(verdict.Missed) == 0 {
		return
	}
	gap, _ := s.grader.Gap(s.answer, s.story.CommitsIn(s.stage)[0].Gap)
	missed := feedback.Values[verdict.Missed[0]]
	feedback.FirstGap = &Gap{missed.Place, cmp.Or(missed.Class, missed.Asked)}
	if s.instance.Kind == drill.Locate {
		if feedback.FirstGap.What = "a " + sought + " that you left unmarked"; verdict.Missed[len(verdict.Missed)-1] == len(s.instance.Faults) {
			feedback.FirstGap = &Gap{s.place(gap.Place), stray}
		}
	}
}

func (s *sitting) summaryText(feedback *Feedback) string {
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, "- "+fmt.Sprintf(format, args...)) }
	if commits := s.story.CommitsIn(s.stage); len(commits) > 0 && !s.story.SelfScored() {
		which := "Your first commit"
		if s.stage > 0 {
			which += fmt.Sprintf(" in stage %d", s.stage+1)
		}
		add("%s was %s, at confidence %d of 5%s.", which, map[bool]string{true: "right", false: "wrong"}[commits[0].Pass], commits[0].Confidence, onConfidence(commits[0].Pass, commits[0].Confidence))
	}
	if gap := feedback.FirstGap; gap != nil {
		add("What was right: %s.", feedback.Right)
		add("The first gap: %s, at %s, line %d.", codeSpan(grade.Shorten(gap.What, maxInlayCharacters)), codeSpan(s.nameOf(gap.File)), gap.Line)
	}
	if minutes := int(s.story.Active.Round(time.Minute).Minutes()); minutes > 0 {
		add("Active time: %d min, of a timebox of %d.", minutes, s.instance.Minutes)
	}
	if s.story.Deviated() {
		add("You used help under an unaided policy, so this attempt is labelled %s.", s.story.Policy())
	}
	if s.story.IsReplay() {
		add("You had met this variant before, so it moves no tier and no review.")
	}
	if feedback.NextReview != "" {
		add("Next review: %s.", feedback.NextReview)
	}
	add("One step deeper: %s", feedback.Deeper)
	return strings.Join(lines, "\n")
}

// codeSpan keeps a text literal, with no backslashes for someone who reads the Markdown unrendered.
func codeSpan(text string) string {
	return "`" + strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "`", "'") + "`"
}

func onConfidence(right bool, confidence int) string {
	return map[string]string{
		schedule.ConfidentWrong: ": a confident miss", schedule.UncertainCorrect: ": you knew more than you thought",
	}[schedule.Calibration(right, confidence)]
}
