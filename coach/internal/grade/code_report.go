package grade

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/runner"
)

const maxShownCharacters = 300

func (g *codeGrader) Report(trial *Trial, answer *Answer) (examples []Example, findings []Finding) {
	for index, each := range g.drill.Examples {
		examples = append(examples, Example{Call: each.Call, Expected: Spell(g.drill.Truth[index])})
	}
	for _, each := range g.drill.Measures {
		examples = append(examples, Example{Call: describe(each), Expected: fmt.Sprintf("at most %d", each.AtMost)})
	}
	if trial == nil {
		return examples, nil
	}
	report := &trial.Report
	if report.Syntax != nil {
		return examples, syntaxFindings(trial, answer)
	}
	add := func(code string, index int, raised *runner.Exception, message string) {
		findings = append(findings, runFinding(trial, answer, Finding{g.anchorOfFailure(answer, index, raised), code, Error, message}, raised))
	}
	count := len(g.drill.Examples)
	finished := min(count, len(report.Cases))
	for index, got := range caseResults(report, trial.Files, finished) {
		example, raised := &examples[index], report.Cases[index].Raised
		example.Actual, example.Passed = Shorten(Spell(got), maxShownCharacters), g.agrees(index, g.drill.Truth[index], got)
		if raised != nil {
			example.Actual = "raises " + spellException(raised)
		}
		if !example.Passed && raised != nil && g.drill.HasTestFiles() {
			add("example", index, raised, oneLine(example.Call)+" fails\n"+strings.TrimPrefix(spellException(raised), "FAIL: "))
		} else if !example.Passed {
			message := fmt.Sprintf("%s\nexpected %s\ngot %s", oneLine(example.Call), asOutcome(Shorten(example.Expected, maxShownCharacters)), asOutcome(example.Actual))
			if broken := g.breaking(g.drill.Truth[index], got); broken != nil {
				message += "\nReplay steps through a schedule that gives " + spellEnding(*broken) + "."
			}
			add("example", index, raised, message)
		}
	}
	if g.drill.HasTestFiles() {
		findings = fewAtEachPlace(findings)
	}
	if report.Limit != "" || len(report.Cases) < max(count, 1) {
		message := "Your code " + howItStopped(report)
		if finished < count && report.Raised == nil {
			message += ", with no result for " + oneLine(examples[finished].Call)
		}
		add(stopCode(report), finished, report.Raised, message+".")
	}
	return examples, append(findings, g.reportMeasures(trial, answer, examples[count:])...)
}

// fewAtEachPlace keeps the dozens of tests that a stub fails from burying its line.
func fewAtEachPlace(findings []Finding) (kept []Finding) {
	const most = 3
	counts, last := map[Place]int{}, map[Place]int{}
	for _, finding := range findings {
		if counts[finding.Place]++; counts[finding.Place] <= most {
			last[finding.Place], kept = len(kept), append(kept, finding)
		}
	}
	for place, count := range counts {
		if count > most {
			kept[last[place]].Message += fmt.Sprintf("\nFailing here too: %d more.", count-most)
		}
	}
	return kept
}

func stopCode(report *runner.Report) string {
	if report.Limit != "" {
		return "limit"
	}
	return "example"
}

// runFinding moves a finding to the learner's line that raised, if its trial is still current.
func runFinding(trial *Trial, answer *Answer, finding Finding, raised *runner.Exception) Finding {
	if !maps.Equal(trial.Files, answer.Files) {
		// Its line numbers are out of date, but the learner is fixing this and wants to see it.
		finding.Severity, finding.Message = Warning, "At the last save: "+finding.Message
	} else if raised != nil {
		for _, frame := range raised.Frames {
			if _, theirs := answer.Files[frame.File]; theirs && !slices.Contains(answer.drill.Given, frame.File) {
				finding.Place = linePlace(answer.Files, frame.File, frame.Line)
			}
		}
	}
	return finding
}

func asOutcome(spelled string) string {
	if exception, raises := strings.CutPrefix(spelled, "raises "); raises {
		return "the exception " + exception
	}
	return spelled
}

func oneLine(call string) string {
	return Shorten(strings.Join(strings.Fields(strings.ReplaceAll(call, "\n", " ⏎ ")), " "), maxShownCharacters)
}

// syntaxFindings is empty once the code has changed, since the error may be mended.
func syntaxFindings(trial *Trial, answer *Answer) []Finding {
	if !maps.Equal(trial.Files, answer.Files) {
		return nil
	}
	syntax := trial.Report.Syntax
	if _, theirs := answer.Files[syntax.File]; !theirs {
		return []Finding{{answer.Title, "syntax", Error, "The examples do not compile against your code: " + syntax.Message}}
	}
	at := linePlace(answer.Files, syntax.File, syntax.Line)
	if syntax.Column > at.Start.Column && syntax.Column < at.End.Column {
		at.Start.Column = syntax.Column
	}
	return []Finding{{at, "syntax", Error, syntax.Message}}
}

var namePattern = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

func (g *codeGrader) usesGivenCode(answer *Answer, names []string) bool {
	return slices.ContainsFunc(g.drill.Given, func(file string) bool {
		return answer.parsed[file] != nil && slices.ContainsFunc(answer.parsed[file].Definitions, func(each analysis.Definition) bool {
			return slices.Contains(names, each.Name)
		})
	})
}

func (g *codeGrader) anchor(answer *Answer, index int) Place {
	return g.anchorOfFailure(answer, index, nil)
}

// anchorOfFailure is the name of a definition that a test or a public example calls, for
// choice one that the task names. A withheld call gets the first example's, which gives nothing away.
func (g *codeGrader) anchorOfFailure(answer *Answer, index int, raised *runner.Exception) Place {
	if at, found := g.calledBy(answer, index, raised); found {
		return at
	}
	if index < 0 || index >= len(g.drill.Examples) {
		index = 0
	}
	if len(g.drill.Examples) == 0 {
		return answer.Title
	}
	calls := g.drill.Examples[index].Call
	for _, name := range g.drill.Tests.Names() {
		calls += "\n" + g.drill.Tests[name]
	}
	names := namePattern.FindAllString(calls, -1)
	inTask := namePattern.FindAllString(g.drill.Task, -1)
	preferred := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !slices.Contains(inTask, name) })
	if g.usesGivenCode(answer, names) { // which hides what the example really calls
		preferred = inTask
	}
	for _, called := range append(preferred, names...) {
		for _, file := range slices.Sorted(maps.Keys(answer.parsed)) {
			for _, definition := range answer.parsed[file].Definitions {
				if definition.Name == called && !slices.Contains(g.drill.Given, file) {
					return Place{file, definition.NameSpan}
				}
			}
		}
	}
	return answer.Title
}
