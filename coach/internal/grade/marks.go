package grade

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
)

// A Mark is a `fault:` comment that blames some code.
type Mark struct {
	// Place is the comment's, and Line the first of the code that it blames.
	Place
	Line   int
	Reason string

	reach analysis.Stretch
}

// nonePattern leaves a reason such as "None is not handled" a reason.
var nonePattern = regexp.MustCompile(`(?i)^none(?:[.!]?$|\s*[,;:—–-]\s|\.\s|\s+\()`)

func isNone(annotation analysis.Annotation) bool {
	return annotation.Keyword == analysis.Fault && nonePattern.MatchString(annotation.Text)
}

func (a *Answer) findNone() (at Place, found bool) {
	for name, annotation := range a.parsed.annotations(a.Files) {
		if isNone(annotation) {
			return Place{name, annotation.Span}, true
		}
	}
	return at, false
}

func (a *Answer) readMark(file string, annotation analysis.Annotation) {
	mark := Mark{Place: Place{file, annotation.Span}, Reason: noteText(annotation), reach: a.parsed[file].Reach(annotation.Span.Start.Line)}
	line := fmt.Sprintf("line %d of %s", annotation.Span.Start.Line, file)
	if mark.Line, _ = a.parsed[file].Lines(mark.reach); mark.Line == 0 {
		a.block(Finding{mark.Place, "unreadable", Error, "This marks no code. Put it at the end of the faulty line, or on its own line above that."}, line+" marks no code")
		return
	}
	if a.Marks = append(a.Marks, mark); mark.Reason == "" {
		a.block(Finding{textPlace(file, annotation), "blank", Info, "Say in a few words what is wrong here."}, line+" needs its reason")
		return
	}
	a.Attempt.Notes, a.Whys = append(a.Attempt.Notes, mark.Reason), append(a.Whys, mark.Reason)
}

// withMark puts the mark above a line that cannot take a comment at its end.
func withMark(line, marker, reason string) string {
	comment := marker + " fault: " + cmp.Or(reason, "?")
	if strings.Contains(line, marker) || strings.HasSuffix(line, `\`) {
		return line[:indentOf(line)] + comment + "\n" + line
	}
	return strings.TrimRight(line, " \t") + map[bool]string{true: "  ", false: " "}[marker == "#"] + comment
}

// MarkOn returns the mark that a line holds or falls under, if there is one.
func (a *Answer) MarkOn(file string, line int) (mark Mark, found bool) {
	for _, mark := range a.Marks {
		if mark.File == file && (mark.Start.Line == line || (a.holdsCode(file, line) && mark.reach.Overlaps(a.parsed[file].Reach(line)))) {
			return mark, true
		}
	}
	return mark, false
}

// holdsCode is false for an empty line, a comment and the end of a block.
func (a *Answer) holdsCode(file string, line int) bool {
	if a.parsed[file] == nil {
		return false
	}
	first, _ := a.parsed[file].Lines(a.parsed[file].Reach(line))
	return first > 0 && first <= line
}

// CanMark reports whether Marked would take the line.
func (a *Answer) CanMark(file string, line int) bool {
	_, marked := a.MarkOn(file, line)
	return !marked && a.holdsCode(file, line)
}

// Marked returns the answer's files with a mark on a line, in place of any that it had and of `fault: none`.
func (a *Answer) Marked(file string, line int, reason string) (drill.Files, error) {
	old, marked := a.MarkOn(file, line)
	if !marked && !a.holdsCode(file, line) {
		return nil, fmt.Errorf("line %d of %s holds no code to mark", line, file)
	}
	lines, marker := strings.Split(a.Files[file], "\n"), analysis.Marker(a.drill.Language)
	if reason = strings.Join(strings.Fields(reason), " "); nonePattern.MatchString(reason) {
		return nil, errors.New("that reason would read as `fault: none`, which says that no line is faulty")
	}
	if marked {
		lines[old.Start.Line-1] = string([]rune(lines[old.Start.Line-1])[:old.Start.Column-1]) + marker + " fault: " + cmp.Or(reason, old.Reason, "?")
	} else {
		lines[line-1] = withMark(lines[line-1], marker, reason)
	}
	changed, err := readCommon(a.drill, a.Files.With(drill.Files{file: strings.Join(lines, "\n")}))
	if err != nil {
		return nil, err
	}
	if changed.parsed[file].Fingerprint != a.parsed[file].Fingerprint || (!marked && len(changed.Annotated) == len(a.Annotated)) {
		return nil, fmt.Errorf("line %d of %s cannot take a comment; mark the line where its statement ends", line, file)
	}
	if none, saysNone := changed.findNone(); saysNone {
		return changed.Without(none), nil
	}
	return changed.Files, nil
}

// Without returns the answer's files less one comment, and less its line if that holds nothing else.
func (a *Answer) Without(comment Place) drill.Files {
	lines, at := strings.Split(a.Files[comment.File], "\n"), comment.Start.Line-1
	if lines[at] = strings.TrimRight(string([]rune(lines[at])[:comment.Start.Column-1]), " \t"); lines[at] == "" {
		lines = slices.Delete(lines, at, at+1)
	}
	return a.Files.With(drill.Files{comment.File: strings.Join(lines, "\n")})
}

// SayingNone returns the answer's files with `fault: none` above the confidence line.
func (a *Answer) SayingNone() drill.Files {
	if _, saysNone := a.findNone(); saysNone {
		return a.Files
	}
	at := a.ConfidenceAt
	lines := strings.Split(a.Files[at.File], "\n")
	if at == a.Title {
		at.Start.Line = len(lines)
	}
	lines = slices.Insert(lines, at.Start.Line-1, analysis.Marker(a.drill.Language)+" fault: none")
	return a.Files.With(drill.Files{at.File: strings.Join(lines, "\n")})
}
