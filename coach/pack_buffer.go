package coach

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/etude-lsp/etude-lsp/coach/internal/bank"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
)

// seedsOnSave keeps an author's wait short.
const seedsOnSave = 2

// IsDrillFile reports whether the buffer of request.File is an author's drill file within a workspace.
func (c *Coach) IsDrillFile(request Request) bool {
	_, _, inWorkspace := workspace.Around(request.File)
	return inWorkspace && bank.LooksLikeADrill(request.File, request.Buffers[request.File])
}

// CheckDrillFile holds the buffer of request.File to the rules of PackCheck.
// It finds nothing unless IsDrillFile, and its only error is ctx's.
func (c *Coach) CheckDrillFile(ctx context.Context, request Request) ([]Finding, error) {
	if !c.IsDrillFile(request) {
		return nil, nil
	}
	raw := request.Buffers[request.File]
	lines := strings.Split(textfile.Clean(raw), "\n")
	var findings []Finding
	find := func(line int, code, severity, message string) {
		line = min(max(line, 1), len(lines))
		place := Place{File: request.File, Line: line, Column: 1, EndLine: line, EndColumn: utf8.RuneCountInString(lines[line-1]) + 1}
		findings = append(findings, Finding{place, code, severity, message})
	}
	report, err := c.checkText(ctx, request, raw)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		code := "fault"
		if _, refused := errors.AsType[RefusalError](err); refused {
			code = "untrusted"
		}
		find(1, code, grade.Warning, "Not checked: "+err.Error())
		return findings, nil
	}
	for _, problem := range report.Problems {
		find(problem.Line, problem.Rule, grade.Error, problem.Message)
	}
	for _, note := range report.Notes {
		find(note.Line, note.Rule, grade.Info, note.Message)
	}
	if report.OK {
		find(1, "passed", grade.Info, fmt.Sprintf("No problems at the last save: %s, %d seeds each.", plural(len(report.Families[0].Variants), "variant"), seedsOnSave))
	}
	return findings, nil
}

func (c *Coach) checkText(ctx context.Context, request Request, raw string) (*PackReport, error) {
	g, err := c.enterToWork(request)
	if err != nil {
		return nil, err
	}
	pack := bank.FromText(request.File, raw)
	report := reportOn(pack)
	return report, g.checkPack(ctx, g.run, pack, report, seedsOnSave)
}
