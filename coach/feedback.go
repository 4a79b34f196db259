package coach

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
)

const (
	feedbackName       = "etude-feedback.md"
	maxInlayCharacters = 120
)

// addFeedback opens everything that was sealed. Only show calls it.
func (s *sitting) addFeedback(result *Result) {
	verdict := s.firstVerdict(s.stage)
	feedback := &Feedback{
		File: s.path(feedbackName), Misconceptions: s.misconceptions(), Why: append([]string{}, s.answer.Whys...),
		Diff: s.diffAgainstModel(), Walkthrough: s.instance.Walkthrough, Hints: s.instance.Hints, Notes: s.wikiNotes(),
	}
	feedback.Why = slices.Insert(feedback.Why, 0, s.tried()...)
	if text, found := s.keptWords(explanationLabel, explanationName); found && !slices.Contains(feedback.Why, text) {
		feedback.Why = append(feedback.Why, text)
	}
	items := s.grader.Review(s.answer)
	for index, item := range items {
		value := TrueValue{Place: s.place(item.Place), Asked: item.Asked, Class: item.Class, Value: item.Truth, Note: item.Note}
		if commits := s.story.Commits; len(commits) > 0 && index < len(commits[0].Confidences) {
			value.Confidence = commits[0].Confidences[index]
		}
		if slices.Contains(verdict.Missed, index) {
			value.First = grade.Spell(verdict.Given[index])
		}
		feedback.Values = append(feedback.Values, value)
		if item.Inline {
			inline := grade.Shorten(strings.ReplaceAll(item.Truth, "\n", " ⏎ "), maxInlayCharacters)
			result.Display.Inlays = append(result.Display.Inlays, Inlay{value.Place, "→ " + inline})
		}
	}
	for _, number := range verdict.Matches {
		wrong := s.instance.Wrong[number]
		s.addFinding(result, remark(s.grader.Misled(s.answer, wrong), "misconception", grade.Info, wrong.Says))
	}
	for _, pattern := range s.history.Patterns() {
		for index, found := range feedback.Misconceptions {
			if pattern.Module == s.instance.Module && pattern.Misconception == found.ID {
				feedback.Misconceptions[index].Sittings = pattern.Sittings
			}
		}
	}
	s.sumUp(feedback, verdict)
	feedback.Text = s.feedbackText(feedback)
	result.Feedback = feedback
}

// firstVerdict is empty if the stage had no commit, or if git did not bring its file along.
func (s *sitting) firstVerdict(stage int) grade.Verdict {
	var verdict grade.Verdict
	if commits := s.story.CommitsIn(stage); len(commits) == 0 || s.space.Unseal(verdictName(s.story.ID(), commits[0].Answer), &verdict) != nil {
		return grade.Verdict{}
	}
	return verdict
}

func (s *sitting) misconceptions() []Misconception {
	found := []Misconception{}
	for number, stage := range s.stages[:s.stage+1] {
		for _, match := range s.firstVerdict(number).Matches {
			found = append(found, Misconception{ID: stage.Wrong[match].ID, Says: stage.Wrong[match].Says})
		}
	}
	return found
}

// diffAgainstModel compares the answer that passed, if it is still at hand.
// Where the answer is no code, it shows the repair of the code as it was given.
func (s *sitting) diffAgainstModel() string {
	answer, found := s.passedIn(s.stage)
	if !found {
		answer = s.answer
	}
	own := "yours/"
	if !s.instance.RunsOnSave() {
		answer, _ = s.grader.Read(s.instance.Starter) // freezing has read it
		own = "given/"
	}
	model, err := s.grader.Read(s.instance.Starter.With(s.instance.Solution))
	if err != nil || s.instance.Leave {
		return ""
	}
	var diff strings.Builder
	for _, name := range s.instance.Solution.Names() {
		if !slices.Contains(s.instance.Given, name) {
			diff.WriteString(udiff.Unified(own+name, "model/"+name, s.codeOf(answer, name), model.Code(name)))
		}
	}
	return diff.String()
}

// codeOf leaves out the evidence at the foot of the main file.
func (s *sitting) codeOf(answer *grade.Answer, name string) string {
	return strings.TrimRight(s.stages[0].WithoutExhibits(answer.Code(name)+"\n"), "\n") + "\n"
}
