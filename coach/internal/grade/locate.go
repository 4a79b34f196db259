package grade

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
)

// A locateGrader holds marks against the lines that runs proved guilty. Its
// results are one for each fault, and last the false alarms.
type locateGrader struct {
	unrun
	drill   *drill.Instance
	starter parsedFiles
	// proof runs the cases, which the learner never meets.
	proof *codeGrader
}

// A gap is unmarkedFault, or else says which mark is the first false alarm: see gapOf.
const (
	unmarkedFault = 0
	wordsPerFile  = 1 << 21
)

func (g *locateGrader) gapOf(mark Mark) int {
	return 1 + slices.Index(g.drill.Starter.Names(), mark.File)*wordsPerFile + mark.reach.From
}

func (g *locateGrader) Read(files drill.Files) (*Answer, error) {
	answer, err := readChanged(g.drill, g.starter, files)
	if err != nil {
		return nil, err
	}
	for _, name := range files.Names() {
		if answer.parsed.fingerprint(drill.Files{name: files[name]}) != g.starter.fingerprint(drill.Files{name: g.drill.Starter[name]}) {
			answer.markEdited(linePlace(files, name, 1), "The code was changed, but the question is about the code as it was given.")
		}
	}
	for name, annotation := range answer.parsed.annotations(files) {
		if annotation.Keyword == analysis.Fault && !isNone(annotation) {
			answer.readMark(name, annotation)
		}
	}
	none, saysNone := answer.findNone()
	switch answer.SaysNone = saysNone; {
	case saysNone && len(answer.Marks) > 0:
		answer.block(Finding{none, "unreadable", Error, "This says that nothing is wrong, but a line is marked. Remove one or the other."},
			"a line is marked, yet it says `fault: none`")
	case saysNone:
		answer.Attempt.Work = []string{"none"}
	case len(answer.Marks) == 0:
		answer.block(Finding{answer.ConfidenceAt, "blank", Info, fmt.Sprintf("Mark each faulty line, with the code action or with `%s fault: REASON` at its end. "+
			"If nothing is wrong, write `%[1]s fault: none`.", analysis.Marker(g.drill.Language))}, "no line is marked")
		if answer.FirstToDo == answer.ConfidenceAt {
			answer.FirstToDo = linePlace(files, g.drill.Main, answer.HeaderLines+1) // reading starts at the top
		}
	}
	if !answer.Edited {
		for _, mark := range answer.Marks {
			answer.Attempt.Work = append(answer.Attempt.Work, fmt.Sprint(g.gapOf(mark)))
		}
		answer.Changes = g.changes(answer)
	}
	answer.Fingerprint = strings.Join(slices.Compact(slices.Clone(answer.Attempt.Work)), " ")
	return answer, nil
}

// reachOf gives lines of the starter a form that holds in any formatting of it.
func (g *locateGrader) reachOf(lines drill.Lines) (reach analysis.Stretch) {
	for line := lines.First; line <= lines.Last && g.starter[lines.File] != nil; line++ {
		if each := g.starter[lines.File].Reach(line); reach.To == 0 {
			reach = each
		} else {
			reach.To = max(reach.To, each.To)
		}
	}
	return reach
}

func (g *locateGrader) blames(mark Mark, places ...drill.Lines) bool {
	return slices.ContainsFunc(places, func(at drill.Lines) bool { return at.File == mark.File && g.reachOf(at).Overlaps(mark.reach) })
}

// placeOf finds lines of the starter in the learner's copy.
func (g *locateGrader) placeOf(answer *Answer, lines drill.Lines) (at Place, found bool) {
	first, _ := g.starter[lines.File].Lines(g.reachOf(lines))
	now, last := answer.parsed[lines.File].Lines(g.reachOf(lines))
	if now == 0 || answer.Edited {
		return answer.Title, false
	}
	return linePlace(answer.Files, lines.File, max(now, min(now+lines.First-first, last))), true
}

func (g *locateGrader) Judge(_ context.Context, _ Run, answer *Answer, _ *Trial) (*Verdict, error) {
	verdict, alarms := &Verdict{Gap: unmarkedFault}, slices.Clone(answer.Marks)
	for index, fault := range g.drill.Faults {
		finds := func(mark Mark) bool { return g.blames(mark, fault.At...) }
		result := drill.Result{Value: "marked"}
		if !slices.ContainsFunc(answer.Marks, finds) {
			result.Value, verdict.Missed = "not marked", append(verdict.Missed, index)
		}
		verdict.Given, alarms = append(verdict.Given, result), slices.DeleteFunc(alarms, finds)
	}
	var blamed []string
	for _, mark := range alarms {
		blamed = append(blamed, fmt.Sprintf("%s:%d (%s)", mark.File, mark.Line, mark.Reason))
	}
	verdict.Given = append(verdict.Given, drill.Result{Value: strings.Join(blamed, "\n")})
	if len(alarms) > 0 {
		verdict.Missed, verdict.Gap = append(verdict.Missed, len(g.drill.Faults)), g.gapOf(alarms[0])
	}
	for number, wrong := range g.drill.Wrong {
		if slices.ContainsFunc(alarms, func(mark Mark) bool { return g.blames(mark, *wrong.At) }) {
			verdict.Matches = append(verdict.Matches, number)
		}
	}
	return verdict, nil
}

func (g *locateGrader) Gap(answer *Answer, gap int) (Finding, bool) {
	if gap == unmarkedFault {
		return Finding{answer.ConfidenceAt, "mismatch", Error, "Your last commit left a fault unmarked, and blamed no innocent line."}, true
	}
	names, at := g.drill.Starter.Names(), answer.ConfidenceAt
	if file, word := (gap-1)/wordsPerFile, (gap-1)%wordsPerFile; gap > 0 && file < len(names) && answer.parsed[names[file]] != nil && !answer.Edited {
		if line, _ := answer.parsed[names[file]].Lines(analysis.Stretch{From: word, To: word + 1}); line > 0 {
			at = linePlace(answer.Files, names[file], line)
		}
	}
	return Finding{at, "mismatch", Error, "Your last commit blamed this line, and it is innocent."}, true
}

func (g *locateGrader) Review(answer *Answer) (items []Item) {
	for _, fault := range g.drill.Faults {
		at, found := g.placeOf(answer, fault.At[0])
		var places []string
		for _, lines := range fault.At {
			for _, line := range strings.Split(g.drill.Starter[lines.File], "\n")[lines.First-1 : lines.Last] {
				if line = strings.TrimSpace(line); strings.ContainsFunc(line, unicode.IsLetter) {
					places = append(places, lines.File+": "+line)
				}
			}
		}
		items = append(items, Item{Place: at, Asked: strings.Join(places, "\nor "), Truth: "faulty", Inline: found, Note: fault.Says})
	}
	alarms := Item{Place: answer.ConfidenceAt, Asked: "Marks on any other line", Truth: "none"}
	if g.drill.Leave {
		alarms.Asked = "Faulty lines"
	}
	return append(items, alarms)
}

func (g *locateGrader) Misled(answer *Answer, wrong drill.Misconception) Place {
	at, _ := g.placeOf(answer, *wrong.At)
	return at
}
