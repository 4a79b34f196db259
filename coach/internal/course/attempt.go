package course

import (
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
)

var (
	noteStart   = regexp.MustCompile(`(?i)^\s*#+\s*(?:my )?(?:answer|plan|why)\s*:(.*)`)
	commentLine = regexp.MustCompile(`^\s*#+(.*)`)
	blockString = regexp.MustCompile(`^[rR]?("""|''')`)
)

// notesIn finds answers in words: a comment from its keyword on, or a string that stands alone.
// A comment of the starter's does not continue a note, or a bare keyword above a TODO would count.
func notesIn(lines []string, statements []analysis.Statement, starter string) (notes []string) {
	inNote := false
	for _, line := range lines {
		start, comment := noteStart.FindStringSubmatch(line), commentLine.FindStringSubmatch(line)
		switch {
		case start != nil:
			notes, inNote = append(notes, start[1]), true
		case inNote && comment != nil && !strings.Contains(starter, strings.TrimSpace(line)):
			notes[len(notes)-1] += " " + comment[1]
		default:
			inNote = inNote && strings.TrimSpace(line) == "#"
		}
	}
	for _, statement := range statements {
		if blockString.MatchString(statement.Text) {
			notes = append(notes, statement.Text)
		}
	}
	return notes
}

// workIn takes the definitions where the task is to write one, so that a stray print is no attempt.
func workIn(statements []analysis.Statement, definitionsOnly bool) (keys []string) {
	for _, statement := range statements {
		if (statement.Defines || !definitionsOnly) && !statement.Imports && !blockString.MatchString(statement.Text) {
			keys = append(keys, statement.Fingerprint)
		}
	}
	return keys
}

// attemptAt returns the marks of what the learner has added to a section's starter.
func (a *Answers) attemptAt(section *Section) (work, notes []string) {
	exercise := a.course.exerciseOf(section)
	given := exercise.statements()
	stubs := slices.DeleteFunc(slices.Clone(given), func(each analysis.Statement) bool { return !each.Stub })
	definitionsOnly := len(stubs) > 0 && !slices.ContainsFunc(stubs, func(each analysis.Statement) bool { return !each.Defines })
	var starterText string
	for _, cell := range exercise.Cells {
		starterText += cell.Code
		definitionsOnly = definitionsOnly && cell.script.Todo == ""
	}
	starter := gate.Attempt{Notes: notesIn(strings.Split(starterText, "\n"), given, "")}
	for _, each := range a.course.Sections {
		starter.Work = append(starter.Work, workIn(each.statements(), false)...)
	}
	var code, words gate.Attempt
	for _, cell := range a.Cells {
		script := cell.script()
		isOurs := cell.Section == section || cell.Section == exercise
		if isOurs {
			words.Notes = append(words.Notes, notesIn(cell.lines, script.Statements, starterText)...)
		}
		for _, statement := range script.Statements {
			fillsAStub := slices.ContainsFunc(stubs, func(stub analysis.Statement) bool { return slices.Equal(stub.Binds, statement.Binds) })
			if !script.Broken && (isOurs || (fillsAStub && !cell.labelled)) {
				code.Work = append(code.Work, workIn([]analysis.Statement{statement}, definitionsOnly)...)
			}
		}
	}
	seen := starter.Marks(exercise.Label)
	return code.Unseen(exercise.Label, seen), words.Unseen(exercise.Label, seen)
}

// IsUntouched reports whether a section has a stub, and the learner has made no attempt at it.
func (a *Answers) IsUntouched(section *Section) bool {
	work, notes := a.attemptAt(section)
	return len(work)+len(notes) == 0 && slices.ContainsFunc(section.statements(), func(each analysis.Statement) bool { return each.Stub })
}

// hasPassed reports whether a section has tests, and all its cells ran well as they now stand.
func (a *Answers) hasPassed(section *Section, state *State) bool {
	cells := a.Of(section)
	return slices.ContainsFunc(cells, func(cell *AnswerCell) bool { return slices.ContainsFunc(cell.script().Statements, isTest) }) &&
		!slices.ContainsFunc(cells, func(cell *AnswerCell) bool { return cell.HasCode() && state.Runs[cell.Key].Status != "ok" })
}

// Open opens a fold if the learner has earned it. Each takes a new attempt, until the section's tests pass.
func (a *Answers) Open(section *Section, fold *Fold, state *State) bool {
	if state.IsOpen(section, fold) {
		return true
	}
	work, notes := a.attemptAt(section)
	isSpent := func(mark string) bool { return slices.Contains(state.Spent, mark) }
	newWork, newNotes := slices.DeleteFunc(slices.Clone(work), isSpent), slices.DeleteFunc(notes, isSpent)
	switch {
	case fold.Free:
	case len(work) > 0 && a.hasPassed(a.course.exerciseOf(section), state):
	case len(newWork) > 0:
		state.Spent = append(state.Spent, newWork...)
	case len(newNotes) > 0:
		state.Spent = append(state.Spent, newNotes[0]) // the others may answer the next questions
	default:
		return false
	}
	state.Opened = append(state.Opened, foldKey(section, fold))
	return true
}
