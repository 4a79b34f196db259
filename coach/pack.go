package coach

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/bank"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
)

// A Family is a row of the author's catalogue.
type Family struct {
	ID       string   `json:"id"`
	Module   string   `json:"module"`
	Tier     string   `json:"tier"`
	Kind     string   `json:"kind"`
	Language string   `json:"language"`
	Concepts []string `json:"concepts"`
	Variants []string `json:"variants"`
}

func familyOf(source drill.Source) Family {
	e := source.Catalogue()
	return Family{e.ID, e.Module, e.Tier, e.Kind, e.Language, e.Concepts, e.Variants}
}

// allSources returns the built-in families and those of the added packs. An
// added family replaces an earlier one with its id.
func allSources(added []addedPack) ([]drill.Source, error) {
	builtIn, err := bank.BuiltIn()
	if err != nil {
		return nil, err
	}
	byID := map[string]drill.Source{}
	for _, family := range builtIn.Families {
		byID[family.Catalogue().ID] = family
	}
	for _, pack := range added {
		for _, family := range pack.families {
			id := family.Catalogue().ID
			maps.DeleteFunc(byID, func(other string, _ drill.Source) bool { return strings.EqualFold(other, id) })
			byID[id] = family
		}
	}
	var sources []drill.Source
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		sources = append(sources, byID[id])
	}
	return sources, nil
}

// sources is allSources for this workspace.
func (g *gym) sources() ([]drill.Source, error) {
	added, err := addedPacks(g.space)
	if err != nil {
		return nil, err
	}
	g.warnOnce(damageWarning(added))
	return g.catalogue(added)
}

// List returns every family. It needs no workspace.
func (c *Coach) List(_ context.Context, request Request) ([]Family, error) {
	var added []addedPack
	var tracks []Pack
	space, err := c.findWorkspace(request)
	if err == nil {
		added, err = addedPacks(space)
	}
	if err == nil {
		tracks, err = importedPacks(space)
	}
	if err != nil && !errors.Is(err, errNoWorkspace) {
		return nil, err
	}
	if warning := damageWarning(added); warning != "" {
		request.notify(warning)
	}
	sources, err := allSources(added)
	sources = append(sources, generators(1, sources, nil)...)
	families := make([]Family, len(sources))
	for i, source := range sources {
		families[i] = familyOf(source)
	}
	for _, track := range tracks {
		families = append(families, track.Families...)
	}
	return families, err
}

// loadPack reads the pack at path, or with no path the built-in one. The
// report starts with the problems that reading it found.
func loadPack(path string) (*bank.Pack, *PackReport, error) {
	load := bank.BuiltIn
	if path != "" {
		load = func() (*bank.Pack, error) { return bank.Load(path) }
	}
	pack, err := load()
	if err != nil {
		return nil, nil, err
	}
	return pack, reportOn(pack), nil
}

func reportOn(pack *bank.Pack) *PackReport {
	report := &PackReport{Name: pack.Name, Families: catalogue(pack.Families), Problems: []PackProblem{}}
	for _, problem := range pack.Problems {
		report.Problems = append(report.Problems, PackProblem{File: problem.File, Line: problem.Line, Rule: problem.Rule, Message: problem.Message})
	}
	return report
}

func catalogue(families []*drill.Family) []Family {
	rows := make([]Family, len(families))
	for i, family := range families {
		rows[i] = familyOf(family)
	}
	return rows
}

// PackNew makes a folder that holds a pack of one working drill.
func (c *Coach) PackNew(_ context.Context, path string) (*PackReport, error) {
	entries, _ := os.ReadDir(path)
	if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return !strings.HasPrefix(entry.Name(), ".") }) { // .git may be there
		return nil, refusal("%s is not empty, so nothing was written.", path)
	}
	if err := workspace.WriteNew(filepath.Join(path, "my-first-drill.txtar"), bank.Scaffold); err != nil {
		return nil, err
	}
	if err := workspace.WriteNew(filepath.Join(path, "pack.toml"), bank.ScaffoldManifest(filepath.Base(path))); err != nil {
		return nil, err
	}
	_, report, err := loadPack(path)
	if err == nil {
		report.OK, report.Message = true, "Made a pack in "+path+". Edit my-first-drill.txtar there, then run pack check on the folder."
	}
	return report, err
}
