package coach

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/course"
	"github.com/etude-lsp/etude-lsp/runner"
)

const (
	usualCellDeadline   = 2 * time.Minute
	longestCellDeadline = 24 * time.Hour
)

func (f CourseFlags) deadline() (time.Duration, error) {
	if f.Timeout == 0 {
		return usualCellDeadline, nil
	}
	if f.Timeout > 0 && f.Timeout <= longestCellDeadline.Seconds() {
		return time.Duration(f.Timeout * float64(time.Second)), nil
	}
	return 0, fmt.Errorf("a timeout is in seconds, above 0 and at most %.0f", longestCellDeadline.Seconds())
}

// CourseRun runs cells of the answers file in the folder's kernel: by default, those of the current section.
func (c *Coach) CourseRun(ctx context.Context, request Request) (CourseResult, error) {
	deadline, err := request.deadline()
	if err != nil {
		return nil, err
	}
	w, err := c.resumeCourse(request)
	if err != nil {
		return nil, err
	}
	cells, err := w.askedCells()
	if err != nil {
		return nil, err
	}
	if err := c.requireCourseTrust(w.files.Folder(), request.Yes); err != nil {
		return nil, err
	}
	kernel, all := kernelOf(w.files.Folder()), w.answers.Cells
	if _, err := kernel.Status(ctx); err != nil {
		request.step("Starting the kernel")
	}
	status, err := c.startKernel(ctx, kernel, request.Resident)
	if err != nil {
		return nil, err
	}
	result := &courseRun{}
	var run runner.CellRun
	var lacksAName bool
	for _, cell := range cells {
		request.step(fmt.Sprintf("Running cell %d", cell.Number))
		if run, err = kernel.Run(ctx, cell.Code(), w.files.Answers, deadline); err != nil {
			return nil, err
		} else if run.Status == "busy" {
			return nil, refusal("The kernel is running another cell. Wait for it, or interrupt it.")
		}
		if run.Output = course.Readable(run.Output); run.Failure != nil {
			run.Failure.Line -= cell.Start
			lacksAName = lacksAName || run.Failure.Type == "NameError"
		}
		if err := w.change(func() error { w.keepRun(status.ID, cell, run, all); return nil }); err != nil {
			return nil, err
		}
		// An error stops nothing, since an untried stub's test would then keep every later cell from running.
		if result.Cells = append(result.Cells, resultOf(cell, run)); run.Status != "ok" && run.Status != "error" {
			break
		}
	}
	result.tell(w)
	if lacksAName && slices.ContainsFunc(all[:cells[0].Number-1], func(cell *course.AnswerCell) bool { return cell.HasCode() && w.state.Runs[cell.Key].Status == "" }) {
		result.Message += " Cells above have not run in this kernel; `run --above` runs them."
	}
	return result, nil
}

func (w *walk) keepRun(kernel string, cell *course.AnswerCell, run runner.CellRun, all []*course.AnswerCell) {
	if w.state.Kernel != kernel || w.state.Runs == nil {
		w.state.Kernel, w.state.Runs = kernel, map[string]runner.CellRun{}
	}
	maps.DeleteFunc(w.state.Runs, func(key string, _ runner.CellRun) bool {
		return !slices.ContainsFunc(all, func(each *course.AnswerCell) bool { return each.Key == key })
	})
	w.state.Runs[cell.Key] = run
}

func (w *walk) askedCells() ([]*course.AnswerCell, error) {
	all, request := w.answers.Cells, w.request
	var cells []*course.AnswerCell
	switch at := w.answers.At(request.Line); {
	case request.Cell < 0 || request.Cell > len(all):
		return nil, fmt.Errorf("there is no cell %d; the answers file has %d", request.Cell, len(all))
	case request.Line < 0 || request.Line > w.answers.Lines()+1:
		return nil, fmt.Errorf("there is no line %d; the answers file has %d", request.Line, w.answers.Lines())
	case request.All:
		cells = all
	case request.Cell > 0:
		cells = all[request.Cell-1 : request.Cell]
	case at != nil:
		cells = []*course.AnswerCell{at}
	default:
		section, err := w.asked()
		if err != nil {
			return nil, err
		}
		cells = w.answers.Of(section)
	}
	if request.Above && len(cells) > 0 {
		cells = all[:cells[len(cells)-1].Number]
	}
	if cells = slices.DeleteFunc(slices.Clone(cells), func(cell *course.AnswerCell) bool { return !cell.HasCode() }); len(cells) == 0 {
		return nil, refusal("There is no code to run here.")
	}
	return cells, nil
}

func (r *courseRun) tell(w *walk) {
	var parts []string
	failures := 0
	for _, cell := range r.Cells {
		text := strings.TrimRight(cell.Output, "\n")
		if cell.Error != "" {
			text, failures = strings.TrimLeft(text+"\n"+cell.Error, "\n"), failures+1
		}
		if text != "" && len(r.Cells) > 1 {
			text = fmt.Sprintf("── Cell %d, line %d\n%s", cell.Number, cell.Start, text)
		}
		if text != "" {
			parts = append(parts, text+"\n")
		}
	}
	switch only := r.Cells[0]; {
	case len(r.Cells) > 1:
		r.CourseNews = w.news("Ran %d cells; %d failed.", len(r.Cells), failures)
	case failures > 0:
		r.CourseNews = w.news("Cell %d failed at line %d.", only.Number, only.Line)
	default:
		r.CourseNews = w.news("Cell %d ran.", only.Number)
	}
	r.Text, r.Failed = strings.Join(parts, ""), failures > 0
}
