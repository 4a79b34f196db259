package course

import (
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
)

// A Cell is a Python fence outside any fold, or a part of one between `# %%` lines.
type Cell struct {
	Start, End int
	Code       string
	script     analysis.Script
}

var (
	markerPattern = regexp.MustCompile(`^#[ \t]*%%(.*)`)
	pythonInfo    = regexp.MustCompile(`^[{.]*i?(python|py)3?\b`)
	notToRun      = regexp.MustCompile(`\b(no-?run|ignore|illustration|example)\b`)
	promptLine    = regexp.MustCompile(`\A(\s*#.*\n)*\s*>>>`)
	meantToRun    = regexp.MustCompile(`(?m)(?i:#\s*todo\b)|^#\s*%%|^(import |from \S+ import |test_\w+\(|[%!]\w)`)
	defines       = regexp.MustCompile(`(?m)^(def|class|async def) `)
)

func (c *Course) addFence(each fence, within *Fold) error {
	if !each.closed {
		c.fault("fence", span{each.start - 1, each.start}, "This code fence is never closed, so the text after it is taken for code.", "Close the fence.")
	}
	if !pythonInfo.MatchString(each.info) {
		return nil
	}
	if within != nil {
		within.code = append(within.code, each.code)
		return nil
	}
	whole, err := analysis.ParseScript(each.code)
	if err != nil {
		return err
	}
	section := c.SectionAt(c.lineAt(each.start))
	isAside := (whole.Broken || !each.topLevel) && !meantToRun.MatchString(each.code) && !defines.MatchString(each.code)
	if isAside || !each.closed || notToRun.MatchString(each.info) || promptLine.MatchString(each.code) {
		section.illustrations = append(section.illustrations, each)
		return nil
	}
	for _, piece := range splitCells(each.code) {
		lines := piece.body()
		code := strings.TrimRight(strings.Join(lines, "\n"), " \t\n")
		blank := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
		if blank < 0 {
			continue
		}
		cell := &Cell{Code: strings.SplitN(code, "\n", blank+1)[blank] + "\n"}
		cell.Start = c.lineAt(each.start) + piece.start - 1 + len(piece.lines) - len(lines) + blank
		cell.End = cell.Start + strings.Count(cell.Code, "\n") - 1
		if cell.script, err = analysis.ParseScript(cell.Code); err != nil {
			return err
		}
		section.Cells = append(section.Cells, cell)
	}
	return nil
}

// A piece is the lines from one `# %%` up to the next. Only the first piece of a text may lack the marker.
type piece struct {
	start int
	lines []string
}

func (p piece) body() []string {
	if markerPattern.MatchString(p.lines[0]) {
		return p.lines[1:]
	}
	return p.lines
}

func splitCells(code string) (pieces []piece) {
	for index, line := range strings.Split(code, "\n") {
		if index == 0 || markerPattern.MatchString(line) {
			pieces = append(pieces, piece{start: index + 1})
		}
		last := &pieces[len(pieces)-1]
		last.lines = append(last.lines, line)
	}
	return pieces
}

func (s *Section) statements() (all []analysis.Statement) {
	for _, cell := range s.Cells {
		all = append(all, cell.script.Statements...)
	}
	return all
}

func isTest(statement analysis.Statement) bool {
	return statement.Asserts || slices.ContainsFunc(statement.Calls, func(name string) bool {
		return name == "test" || strings.HasPrefix(name, "test_")
	})
}
