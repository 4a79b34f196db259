package coach

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
)

const (
	maxSignatures     = 3
	maxEdges          = 12
	maxEdgeCharacters = 200
	// signatureMisses in one sitting show the answer, and close the gate until the next.
	signatureMisses = 3
	recallName      = "answer.txt"
)

func (s *sitting) signaturesIn(files drill.Files) (all []analysis.Signature) {
	for _, name := range files.Names() {
		if analysis.IsSource(s.instance.Language, name) {
			found, _ := analysis.Signatures(s.instance.Language, files[name]) // freezing has read it
			all = append(all, found...)
		}
	}
	return all
}

// worked returns the model's signatures. Those that the task names, or else that the examples call, are what must be recalled.
func (s *sitting) worked() (all, wanted []analysis.Signature) {
	all = s.signaturesIn(s.instance.Starter.With(s.instance.Solution))
	tasks, calls := "", ""
	for _, stage := range s.stages {
		tasks += stage.Task + "\n"
	}
	for _, example := range s.instance.Examples {
		calls += example.Call + "\n"
	}
	own := s.instance.Starter.With(s.instance.Solution)
	for _, name := range s.instance.Given {
		delete(own, name)
	}
	for _, way := range []struct {
		among         []analysis.Signature
		text, pattern string
	}{{all, tasks, "`(\\w+\\.)?%s[`(]"}, {s.signaturesIn(own), calls, `\b%s\(`}} {
		for _, each := range way.among {
			isNew := !slices.ContainsFunc(wanted, func(other analysis.Signature) bool { return other.Name == each.Name })
			if isNew && len(wanted) < maxSignatures && regexp.MustCompile(fmt.Sprintf(way.pattern, regexp.QuoteMeta(each.Name))).MatchString(way.text) {
				wanted = append(wanted, each)
			}
		}
		if wanted != nil {
			break
		}
	}
	return all, wanted
}

func (s *sitting) nameMark(signature analysis.Signature) string {
	return gate.Digest(s.story.ID(), signature.Name)
}

func (s *sitting) hasRecalled(signature analysis.Signature) bool {
	return slices.ContainsFunc(s.story.Recalls, func(each progress.Sat) bool { return each.Pass && each.Answer == s.nameMark(signature) })
}

func (s *sitting) signaturesLeft() []analysis.Signature {
	_, wanted := s.worked()
	return slices.DeleteFunc(wanted, s.hasRecalled)
}

func (s *sitting) gateAsk(part string) *Ask {
	ask := &Ask{Command: "gate", Skips: true}
	switch part {
	case progress.Signatures:
		_, wanted := s.worked()
		ask.Question = "write the signature of the function that the task was about."
		if len(wanted) > 1 {
			ask.Question = fmt.Sprintf("the task was about %d functions. Write the signature of one (%d left).", len(wanted), len(s.signaturesLeft()))
		}
	case progress.EdgeCase:
		ask.Question = "which edge case was the hardest, and what must happen there?"
		if !s.instance.RunsOnSave() {
			ask.Question = "which point was the easiest to get wrong, and what really happens there?"
		}
	case progress.EdgeScore:
		ask.Question, ask.Choices = s.edges()+"\nDid you name one of these, or another as hard? You score this yourself.", yesOrNo
		return ask
	default:
		ask.Question = "Last, in production: " + s.productionQuestion().asks
		return ask
	}
	ask.Question = "From memory, of “" + s.instance.Title + "”: " + ask.Question
	return ask
}

// edges lists what the drill itself held to be hard, and what must happen there.
func (s *sitting) edges() string {
	var edges []string
	add := func(edge string) {
		if edge = grade.Shorten(strings.Join(strings.Fields(edge), " "), maxEdgeCharacters); !slices.Contains(edges, edge) {
			edges = append(edges, edge)
		}
	}
	if s.instance.IsCode() {
		edges = s.edgeCases()
	}
	for _, fault := range s.instance.Faults {
		add(fault.Says)
	}
	for _, wrong := range s.instance.Wrong {
		if !s.instance.IsCode() && !wrong.Correct {
			add(strings.Replace(wrong.Says, "You answered", "Answering", 1))
		}
	}
	if edges == nil {
		first, _, _ := strings.Cut(s.instance.Walkthrough, "\n\n")
		add(first)
	}
	return "The drill's own hard points:\n- " + strings.Join(edges[:min(len(edges), maxEdges)], "\n- ")
}

// edgeCases has one case of each class, with those that the learner failed on top.
func (s *sitting) edgeCases() (edges []string) {
	items, order, listed := s.grader.Review(s.answer), slices.Clone(s.firstVerdict(s.stage).Missed), map[string]bool{"": true}
	for _, commit := range s.story.CommitsIn(s.stage) {
		order = append(order, commit.Gap)
	}
	for index := range items {
		order = append(order, index)
	}
	for _, index := range order {
		if index < 0 || index >= len(items) || listed[items[index].Class] {
			continue
		}
		item := items[index]
		listed[item.Class] = true
		if example := item.Asked + " → " + item.Truth; len(example) <= maxEdgeCharacters/2 && !strings.Contains(example, "\n") && !s.instance.HasTestFiles() {
			item.Class += ": " + example
		}
		edges = append(edges, item.Class)
	}
	return edges
}

var dependencyPattern = regexp.MustCompile(`(?i)\b(service|server|database|gateway|network|disk|retr(y|ies)|queue|cache|reader|writer|api|provider|endpoint)s?\b`)

type production struct{ asks, covers string }

func (s *sitting) productionQuestion() production {
	if dependencyPattern.MatchString(s.instance.Task) {
		return production{
			"something that this code depends on starts to fail, or to hang. What does its caller see, and what state is left behind?",
			"A full answer says which call fails, whether the work is then half done, and whether trying again is safe.",
		}
	}
	return production{
		"this code gets ten times the input, or ten times the calls. What grows, if anything, and what gives way first?",
		"A full answer says how the work and the memory grow, or why they do not.",
	}
}

func (s *sitting) answerGate(ctx context.Context) (*Turn, error) {
	part, answer := s.gatePart(), s.request.Answer
	switch {
	case part == progress.Signatures:
		return s.takeSignature(ctx)
	case part == progress.Again:
		return s.gateTurn(ctx, "")
	case part == progress.EdgeScore:
		return s.takeEdgeScore(ctx)
	case !gate.IsThought(answer):
		return tooShort(s.gateAsk(part)), nil
	}
	err := s.keepWords(part+"-"+gate.Digest(s.story.ID(), answer), recallName, answer)
	if err == nil {
		err = s.recall(journal.Event{Part: part, Pass: true})
	}
	if err != nil || part == progress.EdgeCase {
		return &Turn{Ask: s.gateAsk(progress.EdgeScore)}, err
	}
	return s.tickAndShow(s.productionQuestion().covers + " That question is not graded. The exercise is complete."), nil
}

// takeSignature accepts the learner's own version of a signature as well as the model's.
func (s *sitting) takeSignature(ctx context.Context) (*Turn, error) {
	typed, parses := analysis.ReadSignature(s.instance.Language, s.request.Answer)
	if !parses {
		return &Turn{Message: "That does not parse as a signature in " + s.instance.Language + ". Write its first line, as in the code.", Ask: s.gateAsk(progress.Signatures), Refused: true}, nil
	}
	all, _ := s.worked()
	if passed, found := s.passedIn(s.stage); found {
		all = append(all, s.signaturesIn(passed.Files)...)
	}
	left, difference := s.signaturesLeft(), "the name differs"
	for _, each := range all {
		if each.Name == typed.Name && difference != "" {
			difference = each.Difference(typed)
		}
	}
	if difference == "" && !slices.ContainsFunc(left, func(each analysis.Signature) bool { return each.Name == typed.Name }) {
		return &Turn{Message: "That one is right, but it is another that is left.", Ask: s.gateAsk(progress.Signatures)}, nil
	}
	if err := s.recall(journal.Event{Part: progress.Signatures, Pass: difference == "", Answer: s.nameMark(typed)}); err != nil {
		return nil, err
	}
	if difference == "" {
		return s.gateTurn(ctx, "Right.")
	}
	if misses := slices.DeleteFunc(s.recallsNow(s.story), func(each progress.Sat) bool { return each.Part != progress.Signatures || each.Pass }); len(misses) < signatureMisses {
		return &Turn{Message: "Not yet: " + difference + ".", Ask: s.gateAsk(progress.Signatures), Refused: true}, nil
	}
	return s.closeGate("It is: " + left[0].Text + ".")
}

func (s *sitting) takeEdgeScore(ctx context.Context) (*Turn, error) {
	chosen, err := s.gateAsk(progress.EdgeScore).choice(s.request.Answer)
	if err == nil {
		err = s.recall(journal.Event{Part: progress.EdgeScore, Pass: chosen == 0, Soft: true})
	}
	switch {
	case err != nil:
		return nil, err
	case chosen != 0:
		return s.closeGate("Then read the feedback once more.")
	}
	return s.gateTurn(ctx, "")
}

// closeGate follows an answer that was shown, since copying it back would be no recall.
func (s *sitting) closeGate(news string) (*Turn, error) {
	return refusedTurn("%s The gate opens again in your next sitting, and Next goes on meanwhile.", news), s.recall(journal.Event{Part: progress.PutOff, Declined: true})
}
