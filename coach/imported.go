package coach

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/exercism"
	"github.com/etude-lsp/etude-lsp/coach/internal/schedule"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
)

// A storedImport is an imported drill. Its JSON keys are a format.
type storedImport struct {
	exercism.Source
	Origin string `json:"origin"`
	// Digest is of the draft, and shows whether a later import has anything new.
	Digest string `json:"digest"`
}

func trackOf(id string) string { return path.Dir(id) }

func readImport(space workspace.Workspace, id string) (*storedImport, error) {
	var stored storedImport
	if err := space.ReadImport(id, &stored); err != nil {
		return nil, err
	}
	if stored.Drill == nil || stored.Drill.Family != id {
		return nil, fmt.Errorf("the file of %s holds something else", id)
	}
	return &stored, nil
}

// isUnder reports whether an id is the one that was asked for, or of the track that was.
func isUnder(id, asked string) bool {
	return asked != "" && strings.HasPrefix(id+"/", strings.TrimSuffix(strings.ToLower(asked), "/")+"/")
}

// importedSources returns the imported drill that was asked for, or else those that have
// reviews. The rest stay unread, since a track has hundreds, and would crowd out all other practice.
func (g *gym) importedSources(seen seenDrills) ([]drill.Source, error) {
	ids, err := g.space.Imports()
	if err != nil {
		return nil, err
	}
	asked, today := g.request.Drill, schedule.DayOf(g.now())
	known := g.history.Knowing(seen.openConcepts)
	ids = slices.DeleteFunc(ids, func(id string) bool { return !isUnder(id, asked) && (asked != "" || known.Concept(id) == nil) })
	var found []exercism.Source
	for _, id := range ids {
		stored, err := readImport(g.space, id)
		if err != nil && strings.EqualFold(id, asked) {
			return nil, fmt.Errorf("import %s again: %w", id, err)
		} else if err != nil {
			g.warnOnce("Some imported drills cannot be read, and are passed over. `etude-lsp pack list` names them.")
			continue
		}
		// An exercise has no other variant, so it counts again once it is due. Before that it is a replay.
		stored.Round = len(seen.variants[id])
		if card := known.Concept(id); stored.Round > 0 && asked != "" && (seen.inHand[id] || (card != nil && card.Due > today)) {
			stored.Round--
		}
		found = append(found, stored.Source)
	}
	if asked != "" && len(found) > 0 && !strings.EqualFold(found[0].Drill.Family, asked) {
		if found, err = nextOfTrack(found, seen, g.request); err != nil {
			return nil, err
		}
	}
	sources := make([]drill.Source, len(found))
	for index, source := range found {
		sources[index] = source
	}
	return sources, nil
}

// nextOfTrack returns the first exercise that fits the request and was never issued.
func nextOfTrack(exercises []exercism.Source, seen seenDrills, request Request) ([]exercism.Source, error) {
	exercises = slices.DeleteFunc(exercises, func(each exercism.Source) bool {
		d := each.Drill
		return len(seen.variants[d.Family]) > 0 || !strings.EqualFold(d.Tier, cmp.Or(request.Tier, d.Tier)) || !strings.EqualFold(d.Language, cmp.Or(request.Language, d.Language))
	})
	if len(exercises) == 0 {
		return nil, refusal("You have met every exercise of %s that fits. Name one to play it again; their reviews come by themselves.", request.Drill)
	}
	return []exercism.Source{slices.MinFunc(exercises, func(a, b exercism.Source) int { return cmp.Compare(a.Place, b.Place) })}, nil
}

// importedPacks lists each track as a pack.
func importedPacks(space workspace.Workspace) (packs []Pack, err error) {
	ids, err := space.Imports()
	for _, id := range ids {
		if len(packs) == 0 || packs[len(packs)-1].Name != trackOf(id) {
			packs = append(packs, Pack{Name: trackOf(id), Families: []Family{}})
		}
		pack := &packs[len(packs)-1]
		if stored, err := readImport(space, id); err != nil {
			pack.Damage = append(pack.Damage, err.Error())
		} else {
			pack.Families, pack.Origin = append(pack.Families, familyOf(stored.Source)), cmp.Or(pack.Origin, stored.Origin)
		}
	}
	return packs, err
}

// removeImports deletes one imported drill, or a whole track's. The report is nil if the name is neither.
func removeImports(space workspace.Workspace, name string) (report *PackReport, err error) {
	ids, err := space.Imports()
	if ids = slices.DeleteFunc(ids, func(id string) bool { return !isUnder(id, name) }); len(ids) == 0 {
		return nil, err
	}
	report = &PackReport{Name: name, Families: []Family{}, Problems: []PackProblem{}}
	for _, id := range ids {
		if stored, err := readImport(space, id); err == nil {
			report.Families = append(report.Families, familyOf(stored.Source))
		}
		if err := space.RemoveImport(id); err != nil {
			return nil, err
		}
	}
	return report, nil
}
