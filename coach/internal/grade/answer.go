package grade

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
)

// An Answer is the learner's files, read but not run.
type Answer struct {
	Files    drill.Files
	Findings []Finding
	// Obstacle says why this answer cannot be committed. It is empty if it can.
	Obstacle string
	// Fingerprint is the same for one answer however it is formatted.
	Fingerprint string
	Attempt     gate.Attempt
	// Doubtful says that the code may not parse, which only a Try can settle.
	Doubtful bool
	// Whys holds the text of each filled why: note.
	Whys []string
	// Confidence is 0 unless the confidence line holds 1 to 5.
	Confidence int
	// ConfidenceAt is the confidence line, or else the main file's first line.
	ConfidenceAt Place
	// OwnConfidences has one entry for each question, if any question has its own.
	OwnConfidences []int
	// Edited says that code or questions were changed, in a drill that only asks about them.
	Edited bool
	// Untouched says that the code is the starter's, formatting aside.
	Untouched bool
	// Plan is the text of the filled plan: notes. PlanAt is the first note, or else the title.
	Plan   string
	PlanAt Place
	// Marks are a locate drill's, and SaysNone is its `fault: none`, or a fix's or a refactor's.
	Marks    []Mark
	SaysNone bool
	// Changes tell which lines a change under review touched.
	Changes []Item
	// Title is the main file's first line.
	Title Place
	// HeaderLines counts the lines of the title and task that still top that file.
	HeaderLines int
	// Annotated is every place where an annotation stands.
	Annotated []Place
	// FirstToDo is where the work starts.
	FirstToDo Place

	parsed      parsedFiles
	predictions []prediction
	drill       *drill.Instance
}

type parsedFiles map[string]*analysis.File

func parseAll(language string, files drill.Files) (parsedFiles, error) {
	parsed := parsedFiles{}
	for name, text := range files {
		if analysis.IsSource(language, name) {
			file, err := analysis.Parse(language, text)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			parsed[name] = file
		}
	}
	return parsed, nil
}

// fingerprint covers the code's shape, and the text of any other file.
func (p parsedFiles) fingerprint(files drill.Files) string {
	var keys []string
	for _, name := range files.Names() {
		if file, isSource := p[name]; isSource {
			keys = append(keys, file.Fingerprint)
		} else {
			keys = append(keys, strings.Fields(files[name])...)
		}
	}
	return strings.Join(keys, " ")
}

// annotations visits every annotation, in the order of files and lines.
func (p parsedFiles) annotations(files drill.Files) func(func(string, analysis.Annotation) bool) {
	return func(yield func(string, analysis.Annotation) bool) {
		for _, name := range files.Names() {
			if p[name] == nil {
				continue
			}
			for _, annotation := range p[name].Annotations {
				if !yield(name, annotation) {
					return
				}
			}
		}
	}
}

// readCommon reads what every kind shares: notes and the confidence line.
func readCommon(instance *drill.Instance, files drill.Files) (*Answer, error) {
	return readChanged(instance, nil, files)
}

// readChanged parses only the files that differ from the starter's, since a drill may have dozens.
func readChanged(instance *drill.Instance, starter parsedFiles, files drill.Files) (*Answer, error) {
	changed, parsed := files.With(), parsedFiles{}
	for name, file := range starter {
		if text, present := files[name]; present && text == instance.Starter[name] {
			parsed[name] = file
			delete(changed, name)
		}
	}
	fresh, err := parseAll(instance.Language, changed)
	if err != nil {
		return nil, err
	}
	maps.Copy(parsed, fresh)
	title := linePlace(files, instance.Main, 1)
	answer := &Answer{Files: files, parsed: parsed, Title: title, ConfidenceAt: title, PlanAt: title, drill: instance}
	header, _, _ := strings.Cut(instance.Starter[instance.Main], "\n\n")
	written := strings.Split(files[instance.Main], "\n")
	for index, line := range strings.Split(header, "\n") {
		if index == len(written) || strings.TrimSpace(written[index]) != line {
			break
		}
		answer.HeaderLines++
	}
	for name, annotation := range parsed.annotations(files) {
		answer.Annotated = append(answer.Annotated, Place{name, annotation.Span})
		switch annotation.Keyword {
		case analysis.Plan, analysis.Why:
			answer.readNote(name, annotation)
		case analysis.Confidence:
			answer.readConfidence(name, annotation)
		}
	}
	return answer, nil
}

// Code returns a file without its header and the annotations that have lines of their own.
func (a *Answer) Code(file string) string {
	var kept []string
	afterAnnotation := false
	for index, line := range strings.Split(a.Files[file], "\n") {
		number, indent := index+1, indentOf(line)
		annotation := slices.ContainsFunc(a.Annotated, func(at Place) bool {
			return at.File == file && number <= at.End.Line && (number > at.Start.Line || at.Start == analysis.Position{Line: number, Column: indent + 1})
		})
		line = strings.TrimRight(line, " \t")
		secondGap := afterAnnotation && line == "" && len(kept) > 0 && kept[len(kept)-1] == ""
		if !annotation && !secondGap && (file != a.Title.File || number > a.HeaderLines) {
			kept = append(kept, line)
		}
		afterAnnotation = annotation
	}
	return strings.Trim(strings.Join(kept, "\n"), "\n") + "\n"
}

func noteText(note analysis.Annotation) string {
	return strings.TrimSpace(strings.TrimLeft(strings.Join(append([]string{note.Text}, note.More...), "\n"), "? \n"))
}

func (a *Answer) readNote(file string, note analysis.Annotation) {
	text := noteText(note)
	if note.Keyword == analysis.Plan && a.PlanAt == a.Title {
		a.PlanAt = textPlace(file, note)
	}
	if text == "" {
		what := map[analysis.Keyword]string{analysis.Plan: "your plan", analysis.Why: "the cause"}[note.Keyword]
		if note.Keyword == analysis.Why && a.drill.Kind != drill.Fix {
			what = "your reasoning"
		}
		a.block(Finding{textPlace(file, note), "blank", Info, "Write " + what + " here, in your own words."}, fmt.Sprintf("line %d is still blank", note.Span.Start.Line))
		return
	}
	a.Attempt.Notes = append(a.Attempt.Notes, text)
	if note.Keyword == analysis.Why {
		a.Whys = append(a.Whys, text)
	} else {
		a.Plan = strings.TrimSpace(a.Plan + "\n" + text)
	}
}

var (
	confidencePattern      = regexp.MustCompile(`^([1-5])(?:\s*/\s*5)?\s*(?:$|\(|#|\pL)`)
	blankConfidencePattern = regexp.MustCompile(`^\??\s*(?:$|\(1 guessing[^)]*\)$)`)
)

func (a *Answer) readConfidence(file string, line analysis.Annotation) {
	problem := "Put one digit from 1 to 5 in place of the ?. Until then, saving does not commit."
	if match := confidencePattern.FindStringSubmatch(line.Text); match != nil {
		if digit := int(match[1][0] - '0'); a.Confidence == 0 || a.Confidence == digit {
			a.Confidence, a.ConfidenceAt = digit, Place{file, line.Span}
			return
		}
		problem = "Two confidence lines disagree. Until one is gone, saving does not commit."
	} else if blankConfidencePattern.MatchString(line.Text) {
		if a.Confidence == 0 {
			a.ConfidenceAt = Place{file, line.Span}
		}
		return
	}
	a.Confidence, a.ConfidenceAt = 0, Place{file, line.Span}
	a.Findings = append(a.Findings, Finding{textPlace(file, line), "unreadable", Warning, problem})
}

// block adds a finding that stands in the way of a commit.
func (a *Answer) block(finding Finding, obstacle string) {
	a.Findings = append(a.Findings, finding)
	if a.Obstacle == "" {
		a.Obstacle, a.FirstToDo = obstacle, finding.Place
	}
}

// textPlace is an annotation's text, or the whole comment if it has none.
func textPlace(file string, annotation analysis.Annotation) Place {
	if annotation.Text == "" {
		return Place{file, annotation.Span}
	}
	return Place{file, annotation.TextSpan}
}

// linePlace covers a line without its indentation.
func linePlace(files drill.Files, file string, number int) Place {
	lines := strings.Split(files[file], "\n")
	number = max(1, min(number, len(lines)))
	line := strings.TrimRight(lines[number-1], " \t")
	indent := indentOf(line)
	return Place{file, analysis.Span{
		Start: analysis.Position{Line: number, Column: indent + 1},
		End:   analysis.Position{Line: number, Column: utf8.RuneCountInString(line) + 1},
	}}
}
