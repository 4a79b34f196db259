package coach

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/etude-lsp/etude-lsp/coach/internal/course"
	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

// review returns the file's new text.
func (w *walk) review(change func(*course.Review)) (text string, err error) {
	err = w.rewrite(w.files.Review, func(raw string) (string, error) {
		review, err := w.files.ReadReview(raw)
		if err != nil {
			return "", err
		}
		change(review)
		text = review.Text
		return text, nil
	})
	return textfile.Clean(text), err
}

// placeIn selects the blank that ends the line at an offset, or else stands at that line's start.
func (w *walk) placeIn(review string, offset int) *Place {
	start := strings.LastIndexByte(review[:max(offset, 0)], '\n') + 1
	line, _, _ := strings.Cut(review[start:], "\n")
	number := strings.Count(review[:start], "\n") + 1
	if end := utf8.RuneCountInString(line) + 1; strings.HasSuffix(line, ": "+course.Blank) {
		return &Place{w.files.Review, number, end - 1, number, end}
	}
	return &Place{w.files.Review, number, 1, number, 1}
}

// CourseNote files a note in the review at once. Without request.Text, what happened is the failure at hand, if any.
func (c *Coach) CourseNote(_ context.Context, request Request) (CourseResult, error) {
	kind, err := course.KindNamed(request.Kind)
	if err != nil {
		return nil, err
	}
	w, err := c.resumeCourse(request)
	if err != nil {
		return nil, err
	}
	var note course.Note
	var text string
	err = w.change(func() (err error) {
		if note, err = w.noteAtHand(kind); err == nil {
			text, err = w.review(func(review *course.Review) { review.Add(note) })
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	filed := &filedNote{w.news("Filed in %s: %s, lines %d-%d.", filepath.Base(w.files.Review), kind, note.Start, note.End), note}
	if request.Text == "" {
		filed.Cursor = w.placeIn(text, strings.LastIndex(text, map[bool]string{true: "- What happened:", false: "- Suggested fix:"}[note.What == ""]))
	}
	return filed, nil
}

func (w *walk) noteAtHand(kind string) (course.Note, error) {
	request := w.request
	note := course.Note{Kind: kind, What: request.Text, Fix: request.Fix}
	if request.Line > 0 && request.File == w.files.Instructions {
		section := w.course.SectionAt(request.Line)
		if request.Line > section.End {
			return note, fmt.Errorf("there is no line %d; the instructions have %d", request.Line, section.End)
		}
		note.Section, note.Start, note.End = section.Title, request.Line, request.Line
		return note, nil
	}
	section, err := w.asked()
	if err != nil {
		return note, err
	}
	note.Section, note.Start, note.End = section.Title, section.Start, section.End
	cells := w.answers.Of(section)
	if at := w.answers.At(request.Line); slices.Contains(cells, at) {
		cells = []*course.AnswerCell{at}
		note.Start, note.End = at.Source()
	}
	for _, cell := range cells {
		if kind == course.Bug {
			note.What = cmp.Or(note.What, course.Headline(w.state.Runs[cell.Key]))
		}
	}
	return note, nil
}

// CourseFinish puts a summary on top of the review, and stops the kernel. request.Text is the overall experience.
func (c *Coach) CourseFinish(ctx context.Context, request Request) (CourseResult, error) {
	w, err := c.resumeCourse(request)
	if err != nil {
		return nil, err
	}
	var summary course.Summary
	var text string
	err = w.change(func() (err error) {
		w.state.Tick(w.now())
		w.state.Experience = cmp.Or(request.Text, w.state.Experience)
		summary = course.Summary{
			Minutes: int(math.Round(w.state.Seconds / 60)), Experience: w.state.Experience, Reached: w.reached().Number, Sections: len(w.course.Sections),
			FoldsOpened: len(w.state.Opened), ReadAhead: append([]string{}, w.state.ReadAhead...),
		}
		text, err = w.review(func(review *course.Review) {
			summary.TopIssues = review.TopIssues()
			review.SetSummary(summary)
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	finished := &courseSummary{w.news("The summary is on top of %s: %d min, %s.", filepath.Base(w.files.Review), summary.Minutes, plural(len(summary.TopIssues), "top issue")), summary}
	finished.Cursor = w.placeIn(text, strings.Index(text, "- Overall experience:"))
	_, err = stopKernel(ctx, w.files.Folder())
	return finished, err
}
