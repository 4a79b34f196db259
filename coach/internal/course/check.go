package course

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/runner"
)

// A Check goes through a course as a first-time student would.
type Check struct {
	Files Files
	// Attempts stand in for the stubs. It may be nil.
	Attempts *Answers
	// Run runs code in a fresh kernel, which it starts again if it was lost.
	Run      func(code string) (runner.CellRun, error)
	Progress func(step string)
}

// A checker runs one statement at a time, so that it can tell a stub's failure from the course's.
type checker struct {
	Check
	course *Course
	report Report
	needs  needs
	// err is the first fault of Run, after which nothing is run.
	err error

	section *Section
	cell    *Cell
	outcome *CheckedCell
	// stoppedBy is why a student's run of this cell would have ended before the statement at hand.
	stoppedBy []cause
	// ranWell holds what a new kernel needs to be as a lost one was.
	ranWell []string
	// supplied holds the fingerprints of the attempts' helpers that have run.
	supplied []string
	// testNames were imported from a test file.
	testNames []string
	// testedIn holds the section in which each stub was first tested.
	testedIn map[cause]*Section
	// asserted counts the cell's assertions on a stub that held, and is negative once one has failed.
	asserted int
}

// Check runs every cell that can be run.
func (c *Course) Check(check Check) (*Report, error) {
	k := &checker{Check: check, course: c, needs: newNeeds(), testedIn: map[cause]*Section{}}
	k.report = Report{Findings: append(append([]Note{}, c.faults...), c.brokenLinks(check.Files)...), Blockers: []Note{}, Cells: []CheckedCell{}, Illustrations: []int{}}
	for _, k.section = range c.Sections {
		for _, each := range k.section.illustrations {
			k.report.Illustrations = append(k.report.Illustrations, c.lineAt(each.start))
		}
		for _, k.cell = range k.section.Cells {
			check.Progress(fmt.Sprintf("Checking section %d of %d", k.section.Number, len(c.Sections)))
			if k.checkCell(); k.err != nil {
				return nil, k.err
			}
		}
	}
	k.report.conclude(c)
	return &k.report, nil
}

func (k *checker) checkCell() {
	k.outcome = &CheckedCell{Section: k.section.Title, Start: k.cell.Start, End: k.cell.End, Status: cellRan}
	k.stoppedBy, k.asserted = nil, 0
	if k.cell.script.Todo != "" {
		k.supplyLooseWork()
	}
	for _, statement := range k.cell.script.Statements {
		k.checkStatement(statement)
	}
	if k.asserted > 0 {
		k.find(Bug, "passes_on_stub", k.cell.Start, k.cell.End, "This cell's assertions all hold on the untouched stub.", "Assert something that only a real solution does.")
	}
	k.report.Cells = append(k.report.Cells, *k.outcome)
}

func (k *checker) checkStatement(statement analysis.Statement) {
	line, end := k.cell.Start+statement.Line-1, k.cell.Start+statement.EndLine-1
	var own []cause
	if attempt, found := k.attemptFor(statement); found {
		statement = attempt
		k.needs.attempted = append(k.needs.attempted, statement.Binds...)
	} else if statement.Stub {
		own = []cause{{stubCause, "the stub " + strings.Join(statement.Binds, ", "), k.section}}
		k.outcome.raise(cellStub)
	}
	waits := k.needs.of(statement)
	k.noteTest(statement)
	if key := k.unsetKey(statement); key != "" {
		blocker := k.blocker(line, end, "the key "+key, "Say before this cell how to get "+key+" and where to put it.")
		if own = append(own, blocker); !statement.Defines {
			k.stop(statement, own)
			return
		}
	}
	// After a failure, what cannot depend on it still runs: later cells need those names.
	isSafe := len(statement.Calls) == 0 && len(statement.Changes) == 0 || statement.Defines || k.isTest(statement) || strings.Contains(statement.Text, "sys.path")
	if !isSafe && len(k.stoppedBy) > 0 {
		k.needs.bind(statement, slices.Concat(own, waits, k.stoppedBy))
		return
	}
	foreign := slices.DeleteFunc(slices.Clone(waits), k.isOwnStub)
	triesOwnStub := k.isTest(statement) && len(foreign) < len(waits) && !slices.ContainsFunc(foreign, func(each cause) bool { return each.kind != stubCause })
	if len(foreign) > 0 && !statement.Defines && !triesOwnStub {
		k.block(foreign)
		k.findEarlyUse(statement, line, end)
		k.stop(statement, slices.Concat(own, waits))
		return
	}
	run := k.run(statement.Text)
	if k.outcome.Output += Readable(run.Output); run.Status != "ok" {
		k.stop(statement, append(k.explain(failed{statement, run, line, end, slices.Concat(own, waits)}), own...))
		return
	}
	if k.isTest(statement) && len(foreign) < len(waits) {
		k.passedOnStub(statement, run, line, end, waits)
	}
	if statement.Defines {
		waits = nil // a body's names are looked up when it is called
	}
	k.needs.bind(statement, append(own, waits...))
}

func (k *checker) isOwnStub(each cause) bool {
	return each.kind == stubCause && (each.section == k.section || k.testedIn[each] == k.section)
}

var importsTests = regexp.MustCompile(`^(from|import) +[\w.]*_tests?\b`)

func (k *checker) isTest(statement analysis.Statement) bool {
	return isTest(statement) || (len(statement.Calls) > 0 && !statement.Defines && slices.ContainsFunc(statement.Reads, func(name string) bool { return slices.Contains(k.testNames, name) }))
}

// noteTest lets a stub's first test count as its own, even under a later heading.
func (k *checker) noteTest(statement analysis.Statement) {
	if importsTests.MatchString(statement.Text) {
		k.testNames = append(k.testNames, statement.Binds...)
	}
	hasStubs := slices.ContainsFunc(k.section.statements(), func(each analysis.Statement) bool { return each.Stub })
	for _, name := range statement.Reads {
		for _, each := range k.needs.waits[name] {
			if k.isTest(statement) && each.name == "the stub "+name && k.testedIn[each] == nil && (each.section == k.section || !hasStubs) {
				k.testedIn[each] = k.section
			}
		}
	}
}

func (k *checker) stop(statement analysis.Statement, causes []cause) {
	if k.needs.bind(statement, causes); len(k.stoppedBy) == 0 {
		k.stoppedBy = causes
	}
	if statement.ImportsAll {
		k.needs.unnamed = append(k.needs.unnamed, causes...)
	}
}

var saysFailed = regexp.MustCompile(`(?i)\bfail(ed|s|ure)?\b|\bincorrect\b|\bwrong\b|not implemented|[✗✘❌]`)

func (k *checker) passedOnStub(statement analysis.Statement, run runner.CellRun, line, end int, waits []cause) {
	switch {
	case statement.Asserts && k.asserted >= 0:
		k.asserted++
	case statement.Asserts || saysFailed.MatchString(run.Output):
	default:
		own := waits[slices.IndexFunc(waits, k.isOwnStub)]
		k.find(Bug, "passes_on_stub", line, end, fmt.Sprintf("%s passes on %s, untouched.", firstLine(statement.Text), own.name), "Make the test fail until the stub is written.")
	}
}

func (k *checker) run(code string) runner.CellRun {
	var run runner.CellRun
	if k.err == nil {
		run, k.err = k.Run(code)
	}
	if run.Status == "ok" {
		k.ranWell = append(k.ranWell, code)
	}
	if run.Lost {
		for _, earlier := range k.ranWell {
			if k.err == nil {
				_, k.err = k.Run(earlier)
			}
		}
	}
	return run
}

func (k *checker) find(kind, code string, line, end int, what, fix string) {
	k.report.Findings = append(k.report.Findings, Note{Kind: kind, Code: code, Start: line, End: end, What: what, Fix: fix})
}

func (k *checker) block(causes []cause) {
	k.outcome.raise(cellBlocked)
	for _, each := range causes {
		if !slices.Contains(k.outcome.BlockedBy, each.name) {
			k.outcome.BlockedBy = append(k.outcome.BlockedBy, each.name)
		}
	}
}

// blocker files each missing thing once.
func (k *checker) blocker(line, end int, missing, fix string) cause {
	note := Note{Kind: Blocker, Code: "blocker", Start: line, End: end, What: "This needs " + missing + ", which is missing here, so the cell was skipped.", Fix: fix}
	if !slices.ContainsFunc(k.report.Blockers, func(filed Note) bool { return filed.What == note.What }) {
		k.report.Blockers = append(k.report.Blockers, note)
	}
	found := cause{blockerCause, missing, k.section}
	k.block([]cause{found})
	k.outcome.raise(cellBlocker)
	return found
}

func firstLine(text string) string {
	if line, _, more := strings.Cut(text, "\n"); more {
		return line + " …"
	}
	return text
}
