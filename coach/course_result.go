package coach

import (
	"fmt"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/course"
	"github.com/etude-lsp/etude-lsp/runner"
)

// A CourseResult is what any course command gives.
type CourseResult interface {
	// Told returns the part that they all share.
	Told() *CourseNews
}

// CourseNews says what to put on screen after a course command.
type CourseNews struct {
	Course  *course.Files `json:"course,omitempty"`
	Message string        `json:"message"`
	// Text is the plan, the section, the fold's body, the cells' output or the findings.
	Text string `json:"text"`
	// Refused says that a fold stays closed for want of an attempt.
	Refused bool `json:"refused,omitempty"`
	// ShowPage says that Course.Page is to be read, from PageLine.
	ShowPage bool `json:"show_page,omitempty"`
	PageLine int  `json:"page_line,omitempty"`
	// Cursor is where the learner's next keystroke belongs, in the answers or the review.
	Cursor *Place `json:"cursor,omitempty"`
	// Edited are the editor's buffers that were changed, and are not yet saved.
	Edited []string `json:"edited,omitempty"`

	// Failed says that a cell failed, or that a check found something.
	Failed bool `json:"-"`
}

// Told makes it a CourseResult.
func (n *CourseNews) Told() *CourseNews { return n }

func (w *walk) news(format string, args ...any) CourseNews {
	return CourseNews{Course: &w.files, Message: fmt.Sprintf(format, args...), Edited: w.edited}
}

type coursePlan struct {
	CourseNews
	Sections []*course.Section `json:"sections"`
}

type courseStep struct {
	CourseNews
	Section   *course.Section `json:"section"`
	Sections  int             `json:"sections"`
	Opened    []int           `json:"opened"`
	ReadAhead []string        `json:"read_ahead"`
}

type courseRun struct {
	CourseNews
	Cells []cellResult `json:"cells"`
}

type cellResult struct {
	Number int    `json:"number"`
	Start  int    `json:"start"`
	End    int    `json:"end"`
	Status string `json:"status"`
	Output string `json:"output"`
	// Error is the failure, with its traceback through the learner's cells. Line is where it belongs.
	Error string `json:"error,omitempty"`
	Line  int    `json:"line,omitempty"`
}

func resultOf(cell *course.AnswerCell, run runner.CellRun) cellResult {
	result := cellResult{Number: cell.Number, Start: cell.Start, End: cell.End, Status: run.Status, Output: run.Output, Error: course.Headline(run)}
	if result.Error != "" {
		result.Line = cell.Start
	}
	if failure := run.Failure; failure != nil {
		result.Line = min(cell.Start+max(failure.Line, 0), cell.End)
		if len(failure.Trace) > 1 {
			result.Error += course.Readable("\n  " + strings.Join(failure.Trace, "\n  "))
		}
	}
	return result
}

type kernelReport struct {
	CourseNews
	Running bool `json:"running"`
	*runner.KernelStatus
}

type filedNote struct {
	CourseNews
	Note course.Note `json:"note"`
}

type courseSummary struct {
	CourseNews
	Summary course.Summary `json:"summary"`
}

type courseCheck struct {
	CourseNews
	*course.Report
}
