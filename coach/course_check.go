package coach

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/course"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
	"github.com/etude-lsp/etude-lsp/runner"
)

// CourseCheck goes through a course in a kernel of its own, and files what it finds in the review.
func (c *Coach) CourseCheck(ctx context.Context, request Request) (CourseResult, error) {
	deadline, err := request.deadline()
	if err != nil {
		return nil, err
	}
	w, err := c.openCourse(request)
	if err != nil {
		return nil, err
	}
	check := course.Check{Files: w.files, Progress: request.step}
	if check.Attempts, err = w.attempts(); err != nil {
		return nil, err
	}
	if err := c.requireCourseTrust(w.files.Folder(), request.Yes); err != nil {
		return nil, err
	}
	kernel := runner.Kernel{Folder: workspace.RealPath(w.files.Folder()), Name: "check " + workspace.NewID()}
	defer func() { _ = kernel.Stop(context.WithoutCancel(ctx)) }()
	running := false
	check.Run = func(code string) (run runner.CellRun, err error) {
		if !running {
			_, err = c.startKernel(ctx, kernel, true)
		}
		if err == nil {
			run, err = kernel.Run(ctx, code, w.files.Answers, deadline)
		}
		running = !run.Lost
		return run, err
	}
	report, err := w.course.Check(check)
	if err != nil {
		return nil, err
	}
	unlock, err := w.files.Lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	text, err := w.review(func(review *course.Review) { review.SetCheck(report) })
	if err != nil {
		return nil, err
	}
	checked := &courseCheck{w.news("%s Filed in %s.", report.Tally, filepath.Base(w.files.Review)), report}
	checked.Text, checked.Failed, checked.Cursor = w.checkText(report), !report.OK, w.placeIn(text, strings.LastIndex(text, "## Check of"))
	return checked, nil
}

func (w *walk) attempts() (*course.Answers, error) {
	path := w.request.Answers
	if path == "" {
		return nil, nil
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(w.files.Folder(), path)
	}
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	answers, err := w.readAnswers(path)
	if err == nil && answers.FirstBroken() > 0 {
		w.request.notify(fmt.Sprintf("%s:%d: this cell does not parse, so it supplies no attempt", path, answers.FirstBroken()))
	}
	return answers, err
}

func (w *walk) checkText(report *course.Report) string {
	var text strings.Builder
	name := filepath.Base(w.files.Instructions)
	for _, note := range slices.Concat(report.Findings, report.Blockers) {
		fmt.Fprintf(&text, "%s:%d: %s: %s\n", name, note.Start, note.Kind, strings.Join(strings.Fields(note.What), " "))
	}
	for _, cell := range report.Cells {
		if cell.IsBlocked() {
			fmt.Fprintf(&text, "%s:%d: blocked by %s\n", name, cell.Start, strings.Join(cell.BlockedBy, ", "))
		}
	}
	for _, line := range report.Illustrations {
		fmt.Fprintf(&text, "%s:%d: taken for an illustration, and not run\n", name, line)
	}
	return text.String()
}
