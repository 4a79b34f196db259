package coach

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"

	"github.com/etude-lsp/etude-lsp/coach/internal/course"
	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
)

// CoursePlan lists a course's sections and folds. It writes nothing.
func (c *Coach) CoursePlan(_ context.Context, request Request) (CourseResult, error) {
	w, err := c.openCourse(request)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	folds := 0
	for _, section := range w.course.Sections {
		fmt.Fprintf(&text, "%3d. %s (lines %d-%d)\n", section.Number, section.Title, section.Start, section.End)
		for _, fold := range section.Folds {
			fmt.Fprintf(&text, "       fold %d: %s (lines %d-%d)\n", fold.Number, fold.Summary, fold.Start, fold.End)
			folds++
		}
	}
	plan := &coursePlan{w.news("%s, %s.", plural(len(w.course.Sections), "section"), plural(folds, "fold")), w.course.Sections}
	plan.Text = text.String()
	return plan, nil
}

// CourseStart begins or resumes a walkthrough, and leaves no old kernel behind.
func (c *Coach) CourseStart(ctx context.Context, request Request) (CourseResult, error) {
	w, err := c.openCourse(request)
	if err != nil {
		return nil, err
	}
	trusted, err := c.trustsFolder(w.files.Folder(), request.Yes)
	if err != nil {
		return nil, err
	}
	var news string
	err = w.change(func() error {
		if len(w.answers.Cells) > 0 {
			news = "Resumed " + filepath.Base(w.files.Answers) + ". "
		}
		if _, err := stopKernel(ctx, w.files.Folder()); err != nil {
			return err
		}
		w.state.Runs, w.state.LastActive = nil, w.now()
		current, reached := w.current(), w.reached()
		from := 1
		if furthest := w.answers.Furthest(); furthest != nil { // what the learner has deleted above it stays deleted
			from = min(furthest.Number, reached.Number)
		}
		return w.moveTo(current, from, reached)
	})
	if err != nil {
		return nil, err
	}
	step, err := w.step(w.current(), news)
	if err == nil && !trusted {
		step.Message += " No cell runs until you trust this folder."
	}
	return step, err
}

// moveTo hands out the code of the sections from a number up to last.
func (w *walk) moveTo(current *course.Section, from int, last *course.Section) error {
	if last.Number >= w.reached().Number {
		w.state.Reached = last.Label
	}
	w.state.Current = current.Label
	return w.appendToAnswers(w.answers.Addition(w.course.Sections[from-1:last.Number], filepath.Base(w.files.Instructions)))
}

// CourseNext goes on to the next section, or to request.Section with the code of all before it.
func (c *Coach) CourseNext(_ context.Context, request Request) (CourseResult, error) {
	w, err := c.resumeCourse(request)
	if err != nil {
		return nil, err
	}
	var news string
	err = w.change(func() (err error) {
		left, reached := w.current(), w.reached()
		if left.Number == len(w.course.Sections) && request.Section == 0 {
			return refusal("That was the last section. Finish puts a summary on top of the review.")
		}
		target := w.course.Stop(min(left.Number+1, len(w.course.Sections)))
		if request.Section != 0 {
			if target, err = w.asked(); err != nil {
				return err
			}
		}
		switch {
		case target.Number <= reached.Number:
		case target != w.course.Stop(reached.Number+1):
			w.state.NoteReadAhead(target)
			news = "You skipped ahead, which is recorded. "
		case w.answers.IsUntouched(reached):
			w.state.NoteReadAhead(target)
			news = "You left a stub untried, so this is recorded as reading ahead. "
		}
		return w.moveTo(target, min(reached.Number+1, target.Number), target)
	})
	if err != nil {
		return nil, err
	}
	return w.step(w.current(), news)
}

// CourseShow shows a section, and hands out no code. One that has not been reached is recorded as read ahead.
func (c *Coach) CourseShow(_ context.Context, request Request) (CourseResult, error) {
	w, err := c.resumeCourse(request)
	if err != nil {
		return nil, err
	}
	var section *course.Section
	var news string
	err = w.change(func() (err error) {
		if section, err = w.asked(); err == nil && section.Number > w.reached().Number {
			w.state.NoteReadAhead(section)
			news = "You are reading ahead, which is recorded. "
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return w.step(section, news)
}

// CourseFold opens request.Fold, or else the section's first closed fold. request.Text is an answer in words.
func (c *Coach) CourseFold(_ context.Context, request Request) (CourseResult, error) {
	w, err := c.resumeCourse(request)
	if err != nil {
		return nil, err
	}
	var section *course.Section
	var fold *course.Fold
	opened := false
	err = w.change(func() (err error) {
		if section, err = w.asked(); err != nil {
			return err
		}
		if fold, err = w.askedFold(section); err != nil {
			return err
		}
		if section.Number > w.reached().Number {
			if w.state.NoteReadAhead(section); !fold.Free {
				return refusal("You have not reached section %d, so its folds stay closed.", section.Number)
			}
		} else if strings.TrimSpace(request.Text) != "" {
			err = w.appendToAnswers(w.answers.WrittenAnswer(section, course.Readable(request.Text)))
		}
		opened = err == nil && w.answers.Open(section, fold, w.state)
		return err
	})
	if err != nil {
		return nil, err
	}
	step, err := w.step(section, "")
	if err != nil {
		return nil, err
	}
	step.Cursor, step.ShowPage, step.Refused = nil, opened, !opened
	if opened {
		before, _, _ := strings.Cut(step.Text, fmt.Sprintf("[-] Fold %d:", fold.Number))
		step.PageLine, step.Text, step.Message = strings.Count(before, "\n")+1, w.course.Body(fold), fmt.Sprintf("Opened fold %d: %s", fold.Number, fold.Summary)
	} else {
		step.Text, step.Message = "", fmt.Sprintf("Fold %d opens after a new attempt: work on the code, or write `# answer:` and %d words or more.", fold.Number, gate.MinWords)
	}
	return step, nil
}

func (w *walk) closedFolds(section *course.Section) []*course.Fold {
	return slices.DeleteFunc(slices.Clone(section.Folds), func(fold *course.Fold) bool { return w.state.IsOpen(section, fold) })
}

func (w *walk) askedFold(section *course.Section) (*course.Fold, error) {
	number, closed := w.request.Fold, w.closedFolds(section)
	switch {
	case number < 0 || number > len(section.Folds):
		return nil, fmt.Errorf("there is no fold %d; section %d has %d", number, section.Number, len(section.Folds))
	case number > 0:
		return section.Folds[number-1], nil
	case len(closed) == 0:
		return nil, refusal("Section %d has no closed fold.", section.Number)
	}
	return closed[0], nil
}

// step writes the page that editors show.
func (w *walk) step(section *course.Section, news string) (*courseStep, error) {
	step := &courseStep{
		CourseNews: w.news("%sSection %d of %d: %s.", news, section.Number, len(w.course.Sections), strings.TrimRight(section.Title, ".")),
		Section:    section, Sections: len(w.course.Sections), Opened: []int{}, ReadAhead: append([]string{}, w.state.ReadAhead...),
	}
	for _, fold := range section.Folds {
		if w.state.IsOpen(section, fold) {
			step.Opened = append(step.Opened, fold.Number)
		}
	}
	step.Text = w.course.Page(section, func(fold *course.Fold) bool { return w.state.IsOpen(section, fold) })
	step.ShowPage, step.PageLine = true, 1
	line := math.MaxInt32
	if cells := w.answers.Of(section); len(cells) > 0 {
		line = cmp.Or(cells[0].FirstBlank(), cells[0].Start)
	}
	line = min(line, w.answers.Lines())
	step.Cursor = &Place{w.files.Answers, line, 1, line, 1}
	return step, textfile.Replace(w.files.Page, []byte(step.Text), 0o644)
}
