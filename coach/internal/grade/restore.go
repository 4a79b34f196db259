package grade

import (
	"cmp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
)

// Restore returns a trace or locate drill's files as they were handed out, with the
// answer's predictions, marks and notes carried over. Other kinds have no fixed code.
func Restore(grader Grader, answer *Answer) (files drill.Files, restorable bool) {
	var starter parsedFiles
	var carry func(*restoration, *Answer)
	switch g := grader.(type) {
	case *traceGrader:
		starter, carry = g.starter, g.carryPredictions
	case *projectTraceGrader:
		return Restore(g.traceGrader, answer)
	case *locateGrader:
		starter, carry = g.starter, g.carryMarks
	case *reviewGrader:
		return Restore(g.locateGrader, answer)
	case *pathGrader:
		return Restore(g.locateGrader, answer)
	default:
		return nil, false
	}
	files = answer.drill.Starter.With()
	for name, parsed := range starter {
		file := &restoration{name: name, marker: analysis.Marker(answer.drill.Language), lines: strings.Split(files[name], "\n")}
		carry(file, answer)
		file.carryNotes(parsed, answer.parsed[name])
		// Above the last line, which in the main file is the confidence.
		files[name] = strings.Join(slices.Insert(file.lines, max(len(file.lines)-2, 0), file.homeless...), "\n")
	}
	return files, true
}

// A restoration is one file of the starter, as the learner's words go back into it.
type restoration struct {
	name, marker string
	lines        []string
	// homeless holds the notes for which the starter has no place.
	homeless []string
}

func (r *restoration) fill(blank, written analysis.Annotation) {
	at := blank.Span.Start
	r.lines[at.Line-1] = string([]rune(r.lines[at.Line-1])[:at.Column-1]) + spellAnnotation(r.marker, written)
}

func (g *traceGrader) carryPredictions(file *restoration, answer *Answer) {
	for index, each := range g.questions {
		if written := answer.predictions[index].written; each.file == file.name && written != nil {
			file.fill(each.At, *written)
		}
	}
}

// carryMarks puts each mark on the nearest line with the same code. One that has no such line becomes a note.
func (g *locateGrader) carryMarks(file *restoration, answer *Answer) {
	code := func(line string) string {
		line, _, _ = strings.Cut(line, file.marker)
		return strings.Join(strings.Fields(line), "")
	}
	written, given := strings.Split(answer.Files[file.name], "\n"), slices.Clone(file.lines)
	for _, mark := range answer.Marks {
		if mark.File != file.name {
			continue
		}
		distance, nearest := func(index int) int { return max(index+1-mark.Line, mark.Line-index-1) }, -1
		for index, line := range given {
			if code(line) == code(written[mark.Line-1]) && (nearest < 0 || distance(index) < distance(nearest)) {
				nearest = index
			}
		}
		if nearest < 0 || file.lines[nearest] != given[nearest] {
			file.homeless = append(file.homeless, file.marker+" why: "+cmp.Or(mark.Reason, "?"))
		} else {
			file.lines[nearest] = withMark(given[nearest], file.marker, mark.Reason)
		}
	}
	if none, saysNone := answer.findNone(); saysNone && none.File == file.name {
		file.homeless = append(file.homeless, file.marker+" fault: none")
	}
}

func (r *restoration) carryNotes(starter, written *analysis.File) {
	blanks := slices.Clone(starter.Annotations)
	for _, note := range written.Annotations {
		if note.Keyword != analysis.Plan && note.Keyword != analysis.Why {
			continue
		}
		if at := slices.IndexFunc(blanks, func(blank analysis.Annotation) bool { return blank.Keyword == note.Keyword }); at >= 0 {
			r.fill(blanks[at], note)
			blanks = slices.Delete(blanks, at, at+1)
		} else {
			r.homeless = append(r.homeless, spellAnnotation(r.marker, note))
		}
	}
}

func spellAnnotation(marker string, annotation analysis.Annotation) string {
	lines := []string{marker + " " + string(annotation.Keyword) + ": " + annotation.Text}
	if annotation.Keyword == analysis.Prints {
		marker += " |"
	}
	for _, line := range annotation.More {
		lines = append(lines, marker+" "+line)
	}
	return strings.Join(lines, "\n")
}
