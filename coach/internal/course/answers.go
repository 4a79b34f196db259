package course

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
)

const answersVersion = 1

var answersHeader = regexp.MustCompile(`(?m)^# etude-lsp course answers, format (\d{1,9})\b`)

// Answers is the learner's file, which is only ever added to.
type Answers struct {
	Cells  []*AnswerCell
	course *Course
	text   string
}

// An AnswerCell runs from a `# %%` line to its last line that is not blank.
type AnswerCell struct {
	Number, Start, End int
	// Section is the one that its marker names, or whose code it holds, or else that of the cell above. It may be nil.
	Section *Section
	// Key changes when its text does.
	Key string

	lines    []string
	labelled bool
	script   func() analysis.Script
}

// ReadAnswers takes text whose lines end in "\n".
func (c *Course) ReadAnswers(text string) (*Answers, error) {
	if header := answersHeader.FindStringSubmatch(text); header != nil {
		if version, _ := strconv.Atoi(header[1]); version > answersVersion {
			return nil, fmt.Errorf("it has format %d, which needs a newer etude-lsp", version)
		}
	}
	answers := &Answers{course: c, text: text}
	pieces, repeats := splitCells(text), map[string]int{}
	if len(pieces) > 2*maxParts {
		return nil, fmt.Errorf("it has more than %d cells", 2*maxParts)
	}
	var section *Section
	for _, each := range pieces {
		code := strings.TrimRight(strings.Join(each.lines, "\n"), " \t\n")
		cell := &AnswerCell{Number: len(answers.Cells) + 1, Start: each.start, lines: strings.Split(code, "\n")}
		cell.End = cell.Start + len(cell.lines) - 1
		cell.script = sync.OnceValue(func() analysis.Script {
			script, err := analysis.ParseScript(code + "\n")
			script.Broken = script.Broken || err != nil
			return script
		})
		marker := markerPattern.FindStringSubmatch(each.lines[0])
		if marker == nil && len(cell.script().Statements) == 0 {
			continue // the file's header
		}
		if marker != nil {
			cell.Section = c.Labelled(continued.ReplaceAllString(marker[1], ""))
		}
		if cell.labelled = cell.Section != nil; !cell.labelled {
			cell.Section = c.sectionHolding(cell, section)
		}
		repeats[code]++
		cell.Key, section = gate.Digest(strconv.Itoa(repeats[code]), code), cell.Section
		answers.Cells = append(answers.Cells, cell)
	}
	return answers, nil
}

var continued = regexp.MustCompile(`(?i)\s*\[(cell \d+|answer)\]\s*$`)

// sectionHolding looks at the section above first, since a name may be defined twice.
func (c *Course) sectionHolding(cell *AnswerCell, above *Section) *Section {
	from := 0
	if above != nil {
		from = above.Number - 1
	}
	for _, section := range c.Sections[from:] {
		if slices.ContainsFunc(section.Cells, func(given *Cell) bool { return given.isIn(cell.script().Statements) }) {
			return section
		}
	}
	return above
}

// isIn knows a cell that the learner pasted in by hand: by all that it defines, or else by all its statements.
func (given *Cell) isIn(written []analysis.Statement) bool {
	wanted := slices.DeleteFunc(slices.Clone(given.script.Statements), func(each analysis.Statement) bool { return !each.Defines && !each.Stub })
	if len(wanted) == 0 {
		wanted = given.script.Statements
	}
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(each analysis.Statement) bool {
		return !slices.ContainsFunc(written, func(theirs analysis.Statement) bool {
			return theirs.Fingerprint == each.Fingerprint || ((each.Defines || each.Stub) && !theirs.Imports && slices.Equal(theirs.Binds, each.Binds))
		})
	})
}

// Of returns a section's cells.
func (a *Answers) Of(section *Section) []*AnswerCell {
	return slices.DeleteFunc(slices.Clone(a.Cells), func(cell *AnswerCell) bool { return cell.Section != section })
}

// At returns the cell that a line belongs to, or nil in the file's header.
func (a *Answers) At(line int) (found *AnswerCell) {
	for _, cell := range a.Cells {
		if cell.Start <= line {
			found = cell
		}
	}
	return found
}

// Source returns the lines of the instructions that a cell came from, or else its whole section's.
func (cell *AnswerCell) Source() (start, end int) {
	for _, given := range cell.Section.Cells {
		if given.isIn(cell.script().Statements) {
			return given.Start, given.End
		}
	}
	return cell.Section.Start, cell.Section.End
}

// byHand returns the statements under no marker of ours.
func (a *Answers) byHand() (written []analysis.Statement) {
	for _, cell := range a.Cells {
		if !cell.labelled {
			written = append(written, cell.script().Statements...)
		}
	}
	return written
}

// Furthest is the last section that the file has work on, or nil.
func (a *Answers) Furthest() (furthest *Section) {
	written := a.byHand()
	for _, section := range a.course.Sections {
		pasted := slices.ContainsFunc(section.Cells, func(given *Cell) bool {
			return slices.ContainsFunc(given.script.Statements, func(each analysis.Statement) bool { return each.Stub }) && given.isIn(written)
		})
		if pasted || len(a.Of(section)) > 0 {
			furthest = section
		}
	}
	return furthest
}

// Addition is the text to append for the code of these sections, less what the file holds already.
func (a *Answers) Addition(sections []*Section, instructionsName string) string {
	var added []string
	if strings.TrimSpace(a.text) == "" {
		added = append(added, fmt.Sprintf("# etude-lsp course answers, format %d, for %q\n", answersVersion, instructionsName))
	}
	written := a.byHand()
	for _, section := range sections {
		if slices.ContainsFunc(a.Of(section), func(cell *AnswerCell) bool { return cell.labelled }) {
			continue
		}
		for index, cell := range section.Cells {
			if marker := "# %% " + section.Label; !cell.isIn(written) {
				if index > 0 {
					marker += fmt.Sprintf(" [cell %d]", index+1)
				}
				added = append(added, marker+"\n"+cell.Code)
			}
		}
		if len(a.course.exerciseOf(section).Cells) == 0 && slices.ContainsFunc(section.Folds, func(fold *Fold) bool { return !fold.Free }) {
			added = append(added, "# %% "+section.Label+"\n# answer:\n")
		}
	}
	if len(added) == 0 {
		return ""
	}
	// Neovim can show a cell's output only under a line that is not the file's last.
	return a.separated(strings.Join(added, "\n\n") + "\n")
}

// WrittenAnswer is the text to append for an answer in words. It joins no cell of code, whose result would go.
func (a *Answers) WrittenAnswer(section *Section, answer string) string {
	comment := "# answer: " + strings.Join(strings.Fields(answer), " ") + "\n"
	if last := len(a.Cells) - 1; last >= 0 && a.Cells[last].Section == section && !a.Cells[last].HasCode() && strings.HasSuffix(a.text, "\n") {
		return comment
	}
	return a.separated("# %% " + section.Label + " [answer]\n" + comment)
}

func (a *Answers) separated(addition string) string {
	if a.text == "" {
		return addition
	}
	return "\n\n\n"[min(len(a.text)-len(strings.TrimRight(a.text, "\n")), 3):] + addition
}

// HasCode is false for a cell of nothing but comments.
func (cell *AnswerCell) HasCode() bool {
	return slices.ContainsFunc(cell.lines, func(line string) bool {
		line = strings.TrimSpace(line)
		return line != "" && line[0] != '#'
	})
}

// Code is padded, so that the kernel counts lines as the file does. A cell magic must come first, and so is not.
func (cell *AnswerCell) Code() string {
	if body := strings.TrimSpace(strings.Join(piece{lines: cell.lines}.body(), "\n")); strings.HasPrefix(body, "%%") {
		return body
	}
	lines := slices.Clone(cell.lines)
	if strings.TrimSpace(lines[0]) == "" {
		lines[0] = "#" // IPython drops blank lines at the start
	}
	return strings.Repeat("#\n", cell.Start-1) + strings.Join(lines, "\n") + "\n"
}

var blankPattern = regexp.MustCompile(`(?i)#\s*(todo\b|answer:\s*$)`)

// FirstBlank is the line where the learner's work belongs, or 0.
func (cell *AnswerCell) FirstBlank() int {
	if index := slices.IndexFunc(cell.lines, blankPattern.MatchString); index >= 0 {
		return cell.Start + index
	}
	return 0
}

// Lines counts the file's lines, and at least one.
func (a *Answers) Lines() int { return strings.Count(strings.TrimSuffix(a.text, "\n"), "\n") + 1 }

// FirstBroken is the line of the first cell that does not parse, or 0.
func (a *Answers) FirstBroken() int {
	if index := slices.IndexFunc(a.Cells, func(cell *AnswerCell) bool { return cell.script().Broken }); index >= 0 {
		return a.Cells[index].Start
	}
	return 0
}
