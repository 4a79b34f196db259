package grade

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/runner"
)

// An OwnTrial is a run of the tests that a learner wrote for their own answer. No verdict depends on it.
type OwnTrial struct {
	// Tests is the text that was run.
	Tests    string
	Findings []Finding
	// Red says that a test ran and failed, and Green that there are tests and all passed.
	Red, Green bool
}

// TryOwnTests runs the text of a drill's OwnTests on some version of its files.
func TryOwnTests(ctx context.Context, run Run, instance *drill.Instance, files drill.Files, tests string) (*OwnTrial, error) {
	name := instance.OwnTests
	own := drill.Files{name: tests}
	report, err := run(ctx, runner.Job{Language: instance.Language, Files: instance.Runnable(files).With(own), Main: instance.Main, Tests: []string{name}})
	if err != nil {
		return nil, err
	}
	trial := &OwnTrial{Tests: tests, Green: allPass(report)}
	add := func(raised *runner.Exception, severity, message string) {
		line := 1
		if raised != nil {
			if at := slices.IndexFunc(raised.Frames, func(frame runner.Frame) bool { return frame.File == name }); at >= 0 {
				line = raised.Frames[at].Line
			} else if _, place, named := strings.Cut(raised.Message, path.Base(name)+":"); named { // as Go's testing says it
				_, _ = fmt.Sscanf(place, "%d", &line)
			}
		}
		trial.Findings = append(trial.Findings, Finding{linePlace(own, name, line), "own_test", severity, message})
	}
	for _, test := range report.Cases {
		if test.Raised != nil {
			trial.Red = true
			add(test.Raised, Warning, "Your test "+test.Name+" fails: "+strings.TrimPrefix(Symptom(test.Raised), "FAIL: "))
		}
	}
	switch {
	case report.Syntax != nil && report.Syntax.File == name:
		trial.Findings = []Finding{{linePlace(own, name, report.Syntax.Line), "syntax", Warning, report.Syntax.Message}}
	case report.Syntax == nil && !trial.Red && (report.Raised != nil || report.Limit != ""):
		add(report.Raised, Warning, "Your tests did not run: the file "+howItStopped(report)+".")
	}
	return trial, nil
}

// Work is the name of what the task asks for, or else the title.
func Work(grader Grader, answer *Answer) Place {
	if code, isCode := grader.(*codeGrader); isCode {
		return code.anchor(answer, 0)
	}
	return answer.Title
}
