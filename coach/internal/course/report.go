package course

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// What came of a cell in a check, each outranking those before it.
const (
	cellRan     = "ok"
	cellStub    = "stub"
	cellBlocked = "blocked"
	cellBlocker = "blocker"
	cellFailed  = "failed"
)

var cellRanks = []string{cellRan, cellStub, cellBlocked, cellBlocker, cellFailed}

// A Report is what a check found.
type Report struct {
	// OK says that there is no finding. Blockers are none.
	OK       bool          `json:"ok"`
	Findings []Note        `json:"findings"`
	Blockers []Note        `json:"blockers"`
	Cells    []CheckedCell `json:"cells"`
	// Illustrations are the first lines of the Python fences that were not run.
	Illustrations []int  `json:"illustrations"`
	Tally         string `json:"-"`
}

// A CheckedCell is what came of one cell.
type CheckedCell struct {
	Section string `json:"section"`
	Start   int    `json:"start"`
	End     int    `json:"end"`
	Status  string `json:"status"`
	// BlockedBy names the stubs, packages, keys or failures that it waits for.
	BlockedBy []string `json:"blocked_by,omitempty"`
	Output    string   `json:"output"`
}

// IsBlocked says that it waits for something in an earlier cell.
func (cell *CheckedCell) IsBlocked() bool { return cell.Status == cellBlocked }

func (cell *CheckedCell) raise(status string) {
	if slices.Index(cellRanks, status) > slices.Index(cellRanks, cell.Status) {
		cell.Status = status
	}
}

func (r *Report) conclude(c *Course) {
	for _, notes := range [][]Note{r.Findings, r.Blockers} {
		for index := range notes {
			notes[index].Section = c.SectionAt(notes[index].Start).Title
		}
		slices.SortStableFunc(notes, func(a, b Note) int { return cmp.Compare(a.Start, b.Start) })
	}
	counts := map[string]int{}
	for _, cell := range r.Cells {
		counts[cell.Status]++
	}
	r.OK = len(r.Findings) == 0
	r.Tally = fmt.Sprintf("Findings: %d. Cells: %d, of which %d ran, %d hold an untouched stub, %d blocked, %d skipped as blockers, %d failed.",
		len(r.Findings), len(r.Cells), counts[cellRan], counts[cellStub], counts[cellBlocked], counts[cellBlocker], counts[cellFailed])
}

func (r *Report) markdown(files Files) string {
	parts := []string{fmt.Sprintf("## Check of %s\n\n%s\n", literal(filepath.Base(files.Instructions)), r.Tally)}
	for _, note := range slices.Concat(r.Findings, r.Blockers) {
		parts = append(parts, note.markdown(files))
	}
	var blocked string
	for _, cell := range r.Cells {
		if cell.IsBlocked() {
			blocked += fmt.Sprintf("- Lines %d-%d, in %s: blocked by %s\n", cell.Start, cell.End, literal(cell.Section), literal(strings.Join(cell.BlockedBy, ", ")))
		}
	}
	if blocked != "" {
		parts = append(parts, "### Cells that could not be checked\n\n"+blocked)
	}
	return strings.Join(parts, "\n")
}
