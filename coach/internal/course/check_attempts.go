package course

import (
	"regexp"
	"slices"

	"github.com/etude-lsp/etude-lsp/analysis"
)

// written returns the attempts' statements that are not the course's own, those of the section at hand last.
func (k *checker) written() (statements []analysis.Statement) {
	if k.Attempts == nil {
		return nil
	}
	given := map[string]bool{}
	for _, section := range k.course.Sections {
		for _, each := range section.statements() {
			given[each.Fingerprint] = given[each.Fingerprint] || !each.Imports
		}
	}
	for _, cell := range slices.Concat(k.Attempts.Cells, k.Attempts.Of(k.section)) {
		for _, each := range cell.script().Statements {
			if !given[each.Fingerprint] && len(each.Binds) > 0 && !cell.script().Broken {
				statements = append(statements, each)
			}
		}
	}
	return statements
}

// attemptFor finds what stands in for a stub, and runs the helpers and imports that it needs.
func (k *checker) attemptFor(stub analysis.Statement) (analysis.Statement, bool) {
	if stub.Stub {
		written := k.written()
		for _, attempt := range slices.Backward(written) {
			if slices.Equal(attempt.Binds, stub.Binds) && !attempt.Imports {
				k.supply(attempt.Reads, written)
				attempt.Stub = false
				return attempt, true
			}
		}
	}
	return stub, false
}

func (k *checker) supply(names []string, written []analysis.Statement) {
	for _, helper := range written {
		isWanted := slices.ContainsFunc(helper.Binds, func(name string) bool {
			_, isBound := k.needs.waits[name]
			return slices.Contains(names, name) && !isBound
		})
		if isWanted && !slices.Contains(k.supplied, helper.Fingerprint) {
			k.supplied = append(k.supplied, helper.Fingerprint)
			if k.supply(helper.Reads, written); k.run(helper.Text).Status == "ok" {
				k.needs.bind(helper, nil)
			}
		}
	}
}

var wordPattern = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// supplyLooseWork handles a TODO that asks for code from scratch.
func (k *checker) supplyLooseWork() {
	names := wordPattern.FindAllString(k.cell.script.Todo, -1)
	for _, statement := range k.section.statements() {
		names = append(names, statement.Reads...)
	}
	before := len(k.supplied)
	if k.supply(names, k.written()); len(k.supplied) == before {
		k.outcome.raise(cellStub)
		k.needs.unnamed = append(k.needs.unnamed, cause{stubCause, "the TODO of " + k.section.Title, k.section})
	}
}
