package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/value"
)

// A traceGrader compares predictions with what the frozen program did. It
// never runs the learner's copy.
type traceGrader struct {
	unrun
	drill     *drill.Instance
	starter   parsedFiles
	questions []question
	dialect   value.Dialect
}

func newTraceGrader(instance *drill.Instance, starter parsedFiles) (*traceGrader, error) {
	questions, err := findQuestions(instance.Starter, starter)
	g := &traceGrader{unrun{}, instance, starter, questions, value.Dialect(instance.Language)}
	if g.explores() && (len(questions) > 1 || instance.Language != "python") {
		err = UnsoundError{Unsound, "outcomes: must be the only question, of a Python drill", "outcomes:"}
	}
	return g, err
}

func (g *traceGrader) explores() bool {
	return slices.ContainsFunc(g.questions, func(q question) bool { return q.At.Keyword == analysis.Outcomes })
}

func (g *traceGrader) Read(files drill.Files) (*Answer, error) {
	answer, err := readCommon(g.drill, files)
	if err != nil {
		return nil, err
	}
	answer.predictions = make([]prediction, len(g.questions))
	if answer.parsed.fingerprint(files) != g.starter.fingerprint(g.drill.Starter) {
		answer.markEdited(answer.Title, "The code was changed, but the questions are about the program as it was given.")
	}
	for name, annotation := range answer.parsed.annotations(files) {
		if isQuestion(annotation.Keyword) {
			g.readPrediction(answer, name, annotation)
		}
	}
	var keys []string
	for index, each := range answer.predictions {
		if each.written == nil {
			answer.predictions[index].Place = answer.Title
			answer.markEdited(answer.Title, fmt.Sprintf("The question %q is gone.", g.questions[index].asked))
		}
		if each.key != "" {
			keys = append(keys, strconv.Itoa(index)+" "+each.key)
		}
	}
	answer.Fingerprint, answer.Attempt.Work = strings.Join(keys, "\n"), keys
	if len(keys) == len(g.questions) {
		answer.Attempt.Work = append(answer.Attempt.Work, "all "+answer.Fingerprint)
	}
	if slices.ContainsFunc(g.questions, func(q question) bool { return q.ownConfidence }) {
		for _, each := range answer.predictions {
			answer.OwnConfidences = append(answer.OwnConfidences, each.confidence)
		}
	}
	return answer, nil
}

func (a *Answer) markEdited(at Place, what string) {
	if !a.Edited {
		a.Edited, a.Obstacle = true, ""
		a.block(Finding{at, "edited", Error, what + " Undo that, or use Restore, which keeps your answers."},
			"the drill's code or questions were changed")
	}
}

// claim finds the unanswered question that an annotation asks, at its own place if there is one.
func (g *traceGrader) claim(answer *Answer, file string, annotation analysis.Annotation) (index int, text string) {
	index = -1
	for candidate, each := range g.questions {
		rest, asksThis := each.answerIn(annotation)
		if !asksThis || each.file != file || answer.predictions[candidate].written != nil {
			continue
		}
		if each.At.Place == annotation.Place && !answer.Edited {
			return candidate, rest
		}
		if index < 0 {
			index, text = candidate, rest
		}
	}
	return index, text
}

func (g *traceGrader) readPrediction(answer *Answer, file string, annotation analysis.Annotation) {
	index, text := g.claim(answer, file, annotation)
	if index < 0 {
		answer.markEdited(Place{file, annotation.Span}, "This is not one of the drill's questions as it was asked.")
		return
	}
	asked, found := g.questions[index], &answer.predictions[index]
	found.written, found.Place = &annotation, Place{file, annotation.Span}
	if text != "" {
		found.Start = annotation.TextSpan.End
		found.Start.Column -= utf8.RuneCountInString(text)
	}
	if asked.At.Place != annotation.Place {
		answer.markEdited(Place{file, annotation.Span}, "This question was moved.")
	}
	line := "line " + strconv.Itoa(annotation.Span.Start.Line)
	switch err := asked.read(g.dialect, found, text); {
	case errors.Is(err, errBlank):
		answer.block(Finding{found.Place, "blank", Info, asked.blankMessage()}, line+" is still blank")
	case errors.Is(err, errBlankConfidence):
		answer.block(Finding{found.Place, "blank", Info, "After ~, say how sure you are of this one, from 1 to 5."}, line+" needs its own confidence")
	case err != nil:
		answer.block(Finding{found.Place, "unreadable", Error, "Cannot read this prediction: " + err.Error()}, line+" cannot be read")
	}
}

func (g *traceGrader) Judge(_ context.Context, _ Run, answer *Answer, _ *Trial) (*Verdict, error) {
	given := make([]drill.Result, len(g.questions))
	for index, each := range answer.predictions {
		given[index].Value = each.text
	}
	return agreement(g.agrees).judge(g.drill, given), nil
}

func (g *traceGrader) agrees(index int, wanted, got drill.Result) bool {
	switch {
	case wanted.Missing || got.Missing:
		return false
	case g.questions[index].At.Keyword == analysis.Prints:
		return sameOutput(g.dialect, wanted.Value, got.Value)
	case g.questions[index].At.Keyword == analysis.Outcomes:
		return sameValue(g.dialect, outcomesLiteral(wanted.Value), outcomesLiteral(got.Value), value.Equal)
	case g.questions[index].At.Keyword == analysis.Raises:
		return exceptionKey(wanted.Value) == exceptionKey(got.Value)
	}
	return sameValue(g.dialect, wanted.Value, got.Value, value.Equal)
}

func sameValue(dialect value.Dialect, wanted, got string, same func(truth, answer value.Value) bool) bool {
	truth, truthErr := dialect.Parse(wanted)
	answer, answerErr := dialect.Parse(got)
	return truthErr == nil && answerErr == nil && same(truth, answer)
}

func (g *traceGrader) Gap(answer *Answer, index int) (Finding, bool) {
	return Finding{answer.predictions[max(min(index, len(g.questions)-1), 0)].Place, "mismatch", Error, "Your last commit first goes wrong here."}, true
}

func (g *traceGrader) Review(answer *Answer) []Item {
	items := make([]Item, len(g.questions))
	for index, each := range answer.predictions {
		items[index] = Item{Place: each.Place, Asked: g.questions[index].asked, Inline: each.written != nil,
			Truth: strings.TrimRight(Spell(drill.Result{Value: g.drill.Truth[index].Value}), "\n"), Note: stories(g.drill.Truth[index].Endings)}
	}
	return items
}

func (g *traceGrader) Misled(answer *Answer, wrong drill.Misconception) Place {
	return answer.predictions[append(agreement(g.agrees).differences(g.drill.Truth, wrong.Results), 0)[0]].Place
}
