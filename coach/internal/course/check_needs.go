package course

import (
	"slices"

	"github.com/etude-lsp/etude-lsp/analysis"
)

type causeKind int

const (
	stubCause causeKind = iota
	blockerCause
	failureCause
)

// A cause is why a name is missing, or does not hold what the course means it to.
type cause struct {
	kind    causeKind
	name    string
	section *Section
}

// needs follows which names wait for which causes.
type needs struct {
	waits map[string][]cause
	// uses holds the names that each function or class reads.
	uses map[string][]string
	// unnamed may explain any missing name: a failed `import *`, or a TODO that stands in no stub.
	unnamed []cause
	// attempted are the stubs that an attempt has replaced.
	attempted []string
}

func newNeeds() needs { return needs{waits: map[string][]cause{}, uses: map[string][]string{}} }

// reach returns the names that a statement reads, also through what it calls.
func (n needs) reach(statement analysis.Statement) []string {
	names := slices.Clone(statement.Reads)
	for index := 0; index < len(names); index++ {
		for _, name := range n.uses[names[index]] {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func (n needs) of(statement analysis.Statement) (causes []cause) {
	for _, name := range n.reach(statement) {
		causes = union(causes, n.waits[name])
	}
	return causes
}

func (n needs) bind(statement analysis.Statement, causes []cause) {
	for _, name := range statement.Binds {
		if n.waits[name], n.uses[name] = union(nil, causes), nil; statement.Defines {
			n.uses[name] = statement.Reads
		}
	}
	for _, name := range statement.Changes {
		if name != "os" && name != "sys" { // or a skipped os.environ[…] = … would block every later use of os
			n.waits[name] = union(n.waits[name], causes)
		}
	}
}

func union(causes, more []cause) []cause {
	for _, each := range more {
		if !slices.Contains(causes, each) {
			causes = append(causes, each)
		}
	}
	return causes
}
