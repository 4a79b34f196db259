package coach

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/course"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
)

const (
	maxLensCharacters   = 40
	maxOutputCharacters = 2000
)

// A CourseView is what an editor shows in an answers file.
type CourseView struct {
	Findings []Finding
	Display  Display
}

// CourseRevision changes when a walkthrough does. It is empty unless path is the answers file of one.
func CourseRevision(path string) string {
	if !course.IsAnswers(path) {
		return ""
	}
	files, err := course.Locate(path)
	if err != nil {
		return ""
	}
	return files.Revision()
}

// CourseView runs nothing, and is empty unless request.File has a CourseRevision.
func (c *Coach) CourseView(request Request) (view CourseView) {
	if CourseRevision(request.File) == "" {
		return view
	}
	w, err := c.resumeCourse(request)
	if err != nil {
		return CourseView{Findings: []Finding{{wholeLine(request.File, 1), "fault", grade.Warning, err.Error()}}}
	}
	for _, cell := range w.answers.Cells {
		if run, hasRun := w.state.Runs[cell.Key]; hasRun {
			view.addResult(request.File, resultOf(cell, run))
		}
	}
	view.Display.Actions = w.lenses()
	return view
}

func wholeLine(file string, line int) Place { return Place{file, line, 1, line, math.MaxInt32} }

func (v *CourseView) addResult(file string, result cellResult) {
	add := func(line int, code, severity, message, inline string) {
		v.Findings = append(v.Findings, Finding{wholeLine(file, line), code, severity, message})
		v.Display.Inlays = append(v.Display.Inlays, Inlay{wholeLine(file, line), grade.Shorten(inline, maxInlayCharacters)})
	}
	output := strings.Trim(result.Output, "\n")
	if output != "" {
		shown := output
		if runes := []rune(output); len(runes) > maxOutputCharacters {
			shown = string(runes[:maxOutputCharacters/2]) + "\n…\n" + string(runes[len(runes)-maxOutputCharacters/2:])
		}
		add(result.End, "output", grade.Info, shown, "→ "+strings.TrimSpace(output[strings.LastIndexByte(output, '\n')+1:]))
	}
	if headline, _, _ := strings.Cut(result.Error, "\n"); headline != "" {
		if output != "" && result.Line == result.End {
			v.Display.Inlays = v.Display.Inlays[:len(v.Display.Inlays)-1]
		}
		add(result.Line, "cell", grade.Error, result.Error, "✗ "+headline)
	}
}

func courseAction(title, step string, arguments map[string]any) Action {
	return Action{Title: title, Command: "course." + step, Arguments: arguments}
}

func foldAction(section *course.Section, fold *course.Fold) Action {
	return courseAction(fmt.Sprintf("Open fold %d: %s", fold.Number, grade.Shorten(fold.Summary, maxLensCharacters)), "fold",
		map[string]any{"section": section.Number, "fold": fold.Number})
}

func (w *walk) runAction(title string, arguments map[string]any) Action {
	if trusted, _ := w.trustsFolder(w.files.Folder(), false); !trusted {
		title, arguments["yes"] = "Trust this folder, and "+strings.ToLower(title), true
	}
	return courseAction(title, "run", arguments)
}

func (w *walk) onward() Action {
	if w.current().Number == len(w.course.Sections) {
		return courseAction("Finish", "finish", nil)
	}
	return courseAction("Next section", "next", nil)
}

func markOf(status string) string {
	switch status {
	case "":
		return ""
	case "ok":
		return "✓ "
	}
	return "✗ "
}

// lenses puts the way onward on the current section's last cell, and the folds last, since a narrow window cuts them off.
func (w *walk) lenses() (lenses []Action) {
	add := func(line int, action Action) {
		action.Button = []Place{wholeLine(w.request.File, line)}
		lenses = append(lenses, action)
	}
	run, current, here := w.runAction("Run cell", map[string]any{}), w.current(), 1
	firstLines := map[*course.Section]int{}
	for _, cell := range w.answers.Cells {
		if cell.HasCode() {
			add(cell.Start, courseAction(markOf(w.state.Runs[cell.Key].Status)+run.Title, "run", map[string]any{"line": cell.Start, "yes": run.Arguments["yes"] != nil}))
		}
		if firstLines[cell.Section] = cmp.Or(firstLines[cell.Section], cell.Start); cell.Section == current || firstLines[current] == 0 {
			here = cell.Start
		}
	}
	firstLines[current] = cmp.Or(firstLines[current], here)
	add(here, w.onward())
	add(here, courseAction(fmt.Sprintf("Read %d of %d", current.Number, len(w.course.Sections)), "show", nil))
	for _, section := range w.course.Sections {
		if closed := w.closedFolds(section); len(closed) > 0 && firstLines[section] > 0 {
			add(firstLines[section], foldAction(section, closed[0]))
		}
	}
	return lenses
}

// CourseActions are the choices at request.Line of a course's answers or instructions. It is nil for any other file.
func (c *Coach) CourseActions(request Request) []Action {
	isAnswers := course.IsAnswers(request.File)
	if !isAnswers && !course.IsInstructions(request.File) {
		return nil
	}
	w, err := c.openCourse(request)
	if err != nil {
		return nil
	}
	whole := []Action{courseAction("Show the course's plan", "plan", nil), courseAction("Check the course, as its author", "check", nil)}
	if err := w.load(); err != nil || w.state == nil {
		return append([]Action{courseAction("Start the course walkthrough", "start", nil)}, whole...)
	}
	if !isAnswers {
		return append(append(noteActions(map[string]any{"line": request.Line}), courseAction("Resume the course walkthrough", "start", nil)), whole...)
	}
	return append(w.answersActions(), whole...)
}

func (w *walk) answersActions() (actions []Action) {
	line, section := w.request.Line, w.current()
	cell := w.answers.At(line)
	if cell != nil && cell.HasCode() {
		actions = append(actions, w.runAction("Run this cell", map[string]any{"line": line}), w.runAction("Run every cell down to this one", map[string]any{"line": line, "above": true}))
	}
	// A section without cells has no other place than the end of the file.
	if cell != nil && (cell.Number < len(w.answers.Cells) || len(w.answers.Of(section)) > 0) {
		section = cmp.Or(cell.Section, section)
	}
	for _, fold := range w.closedFolds(section) {
		actions = append(actions, foldAction(section, fold))
	}
	actions = append(actions, courseAction("Next section", "next", nil), courseAction("Read "+grade.Shorten(section.Title, maxLensCharacters), "show", map[string]any{"section": section.Number}))
	return append(append(actions, noteActions(map[string]any{"section": section.Number, "line": line})...),
		courseAction("Interrupt the running cell", "interrupt", nil),
		courseAction("Restart the kernel", "kernel", map[string]any{"action": "restart"}),
		courseAction("Stop the kernel", "kernel", map[string]any{"action": "stop"}),
		courseAction("Finish, and sum up the review", "finish", nil))
}

func noteActions(where map[string]any) (actions []Action) {
	for _, kind := range course.Kinds {
		arguments := map[string]any{"kind": kind}
		maps.Copy(arguments, where)
		actions = append(actions, courseAction("File a note: "+kind, "note", arguments))
	}
	return actions
}
