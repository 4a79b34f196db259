// Package bank holds the built-in curriculum, and reads packs.
package bank

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
)

// The folder may also hold a pack.toml.
//
//go:embed drills
var embedded embed.FS

// Scaffold is the family that `pack new` starts from.
//
//go:embed scaffold.txtar
var Scaffold string

// ScaffoldManifest is the pack.toml beside it.
func ScaffoldManifest(name string) string { return fmt.Sprintf(scaffoldManifest, quoteTOML(name)) }

const scaffoldManifest = `# Learners see this name. Adding a pack with the same name again updates it.
name = %s

# Each path is drill ids in the order to practise them. A step may bring in one
# new concept, and may not go down a tier.
[paths]
start = ["my-first-drill"]
`

// A Pack is a set of families.
type Pack struct {
	Name     string
	Families []*drill.Family
	// Paths gives each ordered path's family ids.
	Paths map[string][]string
	// Problems are what can be found without running anything. A file that has one is not in Families.
	Problems []Problem
}

// A Problem is a rule that one of a pack's files breaks. Line is 0 if unknown.
type Problem struct {
	File    string
	Line    int
	Rule    string
	Message string
}

// BuiltIn returns the embedded curriculum.
var BuiltIn = sync.OnceValues(func() (*Pack, error) {
	drills, err := fs.Sub(embedded, "drills")
	if err != nil {
		return nil, err
	}
	return folder{drills, "drills"}.load("built-in", drill.Skim)
})

type parser func(path, text string) (*drill.Family, error)

// add parses one drill file into the pack.
func (p *Pack) add(path, text string, parse parser) bool {
	family, err := parse(path, text)
	if err != nil {
		found, _ := errors.AsType[drill.FormatError](err) // Parse gives no other
		p.Problems = append(p.Problems, Problem{path, found.Line, found.Rule, found.Message})
		return false
	}
	id := family.Catalogue().ID
	if other := p.family(id); other != nil {
		p.Problems = append(p.Problems, Problem{path, idLine(text), "header", fmt.Sprintf("the id %q is also that of %s", id, other.Path)})
		return false
	}
	p.Families = append(p.Families, family)
	return true
}
