package grade

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/runner"
)

// changesToRun bounds the wait for a question: where a run is dear, fewer are tried.
func changesToRun(instance *drill.Instance) int {
	if instance.Explore || !slices.Contains([]string{"python", "typescript"}, instance.Language) {
		return 6
	}
	return 24
}

// A Breakage is one changed line of an answer that passed, and what a run says it breaks. It is stored, sealed, as JSON.
type Breakage struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Now is empty if the line was removed.
	Was string `json:"was"`
	Now string `json:"now"`
	// Asks is the question. The last of its Choices is that none of the others breaks.
	Asks    string   `json:"asks"`
	Choices []string `json:"choices"`
	// First is the index of the right choice, and Gives what the run gave there.
	First int    `json:"first"`
	Gives string `json:"gives,omitempty"`
}

// A breaker knows how to try a change on one kind of drill.
type breaker struct {
	asks    string
	choices []string
	files   drill.Files
	// try reports no first choice, as -1, for a change that makes a poor question.
	try func(changed drill.Files) (first int, gives string, err error)
}

// FindBreakage changes copies of a passing answer, and returns one change to ask about.
// It returns nil if the answer is no program, or no change makes a fair question.
func FindBreakage(ctx context.Context, run Run, grader Grader, answer *Answer, seed string) (*Breakage, error) {
	var b breaker
	switch g := grader.(type) {
	case *traceGrader:
		b = g.breaker(ctx, run)
	case *codeGrader:
		b = g.breaker(ctx, run, answer)
	case *testGrader:
		var err error
		if b, err = g.breaker(ctx, run, answer); err != nil {
			return nil, err
		}
	}
	if len(b.choices) < 2 {
		return nil, nil
	}
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(seed))
	dice := rand.New(rand.NewPCG(hash.Sum64(), 0))
	// One change for each answer, so that the first choice is no safe bet.
	var found []*Breakage
	for _, change := range changesOf(answer, b.files, dice) {
		first, gives, err := b.try(b.files.With(drill.Files{change.File: change.source}))
		if _, broken := errors.AsType[UnsoundError](err); err != nil && !broken {
			return nil, err
		}
		if err == nil && first >= 0 && !slices.ContainsFunc(found, func(other *Breakage) bool { return other.First == first }) {
			change.Asks, change.Choices, change.First, change.Gives = b.asks, b.choices, first, oneLine(strings.TrimSpace(gives))
			found = append(found, &change.Breakage)
		}
		if len(found) == min(4, len(b.choices)) {
			break
		}
	}
	if len(found) == 0 {
		return nil, nil
	}
	// A change that does nothing is seldom about the drill's idea, so it is asked only now and then.
	if _, isCode := grader.(*codeGrader); !isCode && len(found) > 1 && dice.IntN(3) > 0 {
		found = slices.DeleteFunc(found, func(each *Breakage) bool { return each.First == len(b.choices)-1 })
	}
	return found[dice.IntN(len(found))], nil
}

type lineChange struct {
	Breakage
	source string
}

// changesOf draws a few, of lines that the learner wrote if there are any.
func changesOf(answer *Answer, files drill.Files, dice *rand.Rand) []lineChange {
	var own, others []lineChange
	for _, name := range files.Names() {
		if !analysis.IsSource(answer.drill.Language, name) {
			continue
		}
		mutants, _ := analysis.Mutants(answer.drill.Language, files[name]) // code that it cannot read has none
		for _, mutant := range mutants {
			change := describeChange(answer, name, files[name], mutant)
			if change.Now == "" && strings.Contains(strings.Split(files[name], "\n")[mutant.At.Start.Line-1], " trace:") {
				continue // it would be unclear whether that question is still asked
			}
			if strings.Contains(answer.drill.Starter[name], change.Was) {
				others = append(others, change)
			} else {
				own = append(own, change)
			}
		}
	}
	for _, changes := range [][]lineChange{own, others} {
		dice.Shuffle(len(changes), func(i, j int) { changes[i], changes[j] = changes[j], changes[i] })
	}
	if len(own) >= 4 {
		others = nil
	}
	all := slices.Concat(own, others)
	return all[:min(len(all), changesToRun(answer.drill))]
}

func describeChange(answer *Answer, name, source string, mutant analysis.Mutant) lineChange {
	number := mutant.At.Start.Line
	codeOf := func(text string) string {
		code, _, _ := strings.Cut(strings.Split(text, "\n")[number-1], " "+analysis.Marker(answer.drill.Language)+" trace:")
		return strings.TrimSpace(code)
	}
	change := lineChange{Breakage{File: name, Line: number, Was: codeOf(source), Now: codeOf(mutant.Source)}, mutant.Source}
	if slices.Contains([]string{"pass", ";", "{}"}, change.Now) {
		change.Now = ""
	}
	// Predictions of several lines push the learner's copy of the code down.
	for index, line := range strings.Split(answer.Files[name], "\n") {
		if index+1 >= number && strings.HasPrefix(strings.TrimSpace(line), change.Was) {
			change.Line = index + 1
			break
		}
	}
	return change
}

func (g *traceGrader) breaker(ctx context.Context, run Run) breaker {
	b := breaker{asks: "Which of your predictions is the first in this list to be wrong then?", files: ownFiles(g.drill, g.drill.Starter)}
	for index, each := range g.questions {
		b.choices = append(b.choices, fmt.Sprintf("prediction %d, %s", index+1, oneLine(each.asked)))
	}
	b.choices = append(b.choices, "none of them")
	b.try = func(changed drill.Files) (int, string, error) {
		results, err := g.resultsOf(ctx, run, g.drill.Starter.With(changed))
		if err != nil || slices.ContainsFunc(results, func(result drill.Result) bool { return result.Missing }) {
			return -1, "", err // a crash on the way says little about the program
		}
		if missed := agreement(g.agrees).differences(g.drill.Truth, results); len(missed) > 0 {
			return missed[0], Spell(drill.Result{Value: results[missed[0]].Value}), nil
		}
		return len(g.questions), "", nil
	}
	return b
}

func (g *codeGrader) breaker(ctx context.Context, run Run, answer *Answer) breaker {
	b := breaker{asks: "Which public example is the first in this list to fail then?", files: ownFiles(g.drill, answer.Files)}
	for index, example := range g.drill.Examples {
		choice := oneLine(example.Call)
		if lines := strings.Split(example.Call, "\n"); len(lines) > 1 {
			choice = fmt.Sprintf("example %d, which ends in %s", index+1, oneLine(lines[len(lines)-1]))
		}
		b.choices = append(b.choices, choice)
	}
	b.choices = append(b.choices, "none of them: it takes other input")
	// Many changes make an endless loop, which is not worth a test file's longer deadline.
	briefly := func(ctx context.Context, job runner.Job) (*runner.Report, error) {
		job.Policy.Deadline = 0
		return run(ctx, job)
	}
	b.try = func(changed drill.Files) (int, string, error) {
		var results []drill.Result
		for _, half := range []suite{g.public(), g.withheld()} {
			report, err := g.runSuite(ctx, briefly, answer.Files.With(changed), half)
			if err != nil || report.Syntax != nil || report.Limit != "" || report.Raised != nil {
				return -1, "", err
			}
			results = append(results, caseResults(report, answer.Files, len(half.cases))...)
			if missed := g.differences(results); len(missed) > 0 && missed[0] < len(g.drill.Examples) {
				return missed[0], Spell(results[missed[0]]), nil
			} else if len(missed) > 0 {
				return len(g.drill.Examples), "", nil
			}
		}
		return -1, "", nil // no case can tell whether this change is harmless
	}
	return b
}

// breaker changes the code under test, since a changed test would only fail by itself.
func (g *testGrader) breaker(ctx context.Context, run Run, answer *Answer) (breaker, error) {
	b := breaker{asks: "Which of your tests is the first in this list to fail then?", files: drill.Files{}}
	for _, name := range g.drill.Given {
		b.files[name] = g.drill.Starter[name]
	}
	unchanged, err := g.runOn(ctx, run, answer.Files, nil)
	if err != nil {
		return b, err
	}
	for _, test := range unchanged.Cases {
		b.choices = append(b.choices, test.Name)
	}
	b.choices = append(b.choices, "none of them")
	b.try = func(changed drill.Files) (int, string, error) {
		report, err := g.runOn(ctx, run, answer.Files, changed)
		if err != nil || report.Syntax != nil || report.Limit != "" || report.Raised != nil ||
			!slices.EqualFunc(report.Cases, unchanged.Cases, func(a, b runner.Result) bool { return a.Name == b.Name }) {
			return -1, "", err
		}
		if first := slices.IndexFunc(report.Cases, func(test runner.Result) bool { return test.Raised != nil }); first >= 0 {
			return first, spellException(report.Cases[first].Raised), nil
		}
		return len(report.Cases), "", nil
	}
	return b, nil
}
