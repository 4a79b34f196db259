package coach

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/bank"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
)

// A Pack is a row of `pack list`.
type Pack struct {
	Name string `json:"name"`
	// Origin is the path or URL that it was added from, if that was recorded.
	Origin   string   `json:"origin"`
	Families []Family `json:"families"`
	// Paths gives each ordered path's family ids.
	Paths map[string][]string `json:"paths,omitempty"`
	// Damage says what is passed over, and why.
	Damage []string `json:"damage,omitempty"`
}

// An addedPack is a stored pack, with those of its families that can still be read.
type addedPack struct {
	workspace.Pack
	families []*drill.Family
	damage   []string
}

func addedPacks(space workspace.Workspace) ([]addedPack, error) {
	stored, err := space.Packs()
	packs := make([]addedPack, len(stored))
	for i := range stored {
		pack := &packs[i]
		if pack.Pack = stored[i]; pack.Damage != nil {
			pack.damage = []string{pack.Damage.Error()}
		}
		for _, file := range pack.Drills {
			read := bank.FromText(file.Name, file.Text)
			pack.families = append(pack.families, read.Families...)
			for _, problem := range read.Problems { // its message could quote a solution
				pack.damage = append(pack.damage, fmt.Sprintf("%s is no longer valid [%s]; run pack check on the original", file.Name, problem.Rule))
			}
		}
	}
	return packs, err
}

func (p addedPack) row() Pack {
	return Pack{Name: p.Name, Origin: p.Origin, Families: catalogue(p.families), Paths: p.Paths, Damage: p.damage}
}

func damageWarning(packs []addedPack) string {
	var names []string
	for _, pack := range packs {
		if pack.damage != nil {
			names = append(names, pack.Name)
		}
	}
	if names == nil {
		return ""
	}
	return "Some added drills cannot be read, and are passed over. Add again, or `etude-lsp pack remove`: " + strings.Join(names, ", ")
}

// PackList returns the added packs, the earliest first, and then the imported tracks.
func (c *Coach) PackList(_ context.Context, request Request) ([]Pack, error) {
	space, err := c.findWorkspace(request)
	if err != nil {
		return nil, err
	}
	added, err := addedPacks(space)
	rows := make([]Pack, len(added))
	for i, pack := range added {
		rows[i] = pack.row()
	}
	tracks, importsErr := importedPacks(space)
	return append(rows, tracks...), errors.Join(err, importsErr)
}

// PackRemove deletes the workspace's copy of a pack, or of an imported track or exercise. Issued drills are frozen, so they stay.
func (c *Coach) PackRemove(_ context.Context, request Request, name string) (*PackReport, error) {
	space, err := c.findWorkspace(request)
	if err != nil {
		return nil, err
	}
	added, err := addedPacks(space)
	if err != nil {
		return nil, err
	}
	var report *PackReport
	// Several can match, since a damaged update stands beside what an earlier release stored.
	for _, pack := range slices.DeleteFunc(added, func(pack addedPack) bool { return !pack.Is(name) }) {
		if err := space.RemovePack(pack.Pack); err != nil {
			return nil, err
		}
		report = reportOn(&bank.Pack{Name: name, Families: pack.families})
	}
	if report == nil {
		if report, err = removeImports(space, name); err != nil {
			return nil, err
		}
	}
	if report == nil {
		return nil, fmt.Errorf("there is no pack %q; pack list shows them all", name)
	}
	report.OK, report.Message = true, "Removed "+name+". Your open drills and your progress are kept."
	return report, nil
}
