package coach

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/exercism"
	"github.com/etude-lsp/etude-lsp/coach/internal/frontier"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/report"
	"github.com/etude-lsp/etude-lsp/coach/internal/route"
)

// seedRange keeps drawn seeds short enough to type.
const seedRange = 1_000_000

// picks returns what next could issue, best first.
func (g *gym) picks() ([]route.Pick, error) {
	situation, err := g.situation(g.seen(true))
	if err != nil {
		return nil, err
	}
	// Whoever narrows the choice, or means to use help, has asked for practice and not for a check.
	r, planned := g.request, g.plannedPicks()
	if r.Module+r.Tier+r.Drill == "" && r.Seed == nil && r.Policy != progress.Coached && g.practicePolicy() != progress.ConventionalAI {
		// A roadmap takes the place of ordinary practice, and leaves the reviews as they are.
		return append(slices.DeleteFunc(situation.Next(), func(pick route.Pick) bool { return planned != nil && pick.Purpose == "" }), planned...), nil
	}
	if planned != nil {
		return planned, nil
	}
	picks := situation.Practice(true)
	for index := range picks {
		if r.Tier+r.Drill != "" || r.Seed != nil {
			picks[index].Reason = "You chose this one."
		}
	}
	return picks, nil
}

func (g *gym) practicePolicy() string { return cmp.Or(g.request.Policy, g.settings.Policy) }

// random gives the same numbers again for a seed that was asked for.
func (g *gym) random() *rand.Rand {
	if g.request.Seed != nil {
		return rand.New(rand.NewPCG(*g.request.Seed, 0))
	}
	return g.dice()
}

// situation offers the router every variant that fits the request.
func (g *gym) situation(seen seenDrills) (*route.Situation, error) {
	sources, err := g.matchingSources(seen)
	if err != nil {
		return nil, err
	}
	early, err := g.tooEarly()
	if err != nil {
		return nil, err
	}
	record := sync.OnceValue(func() string { return report.Record(g.history) })
	random := g.random()
	situation := &route.Situation{History: g.history.Knowing(seen.openConcepts), Now: g.now(), Goal: g.settings.Goal, InHand: seen.inHand}
	for _, source := range sources {
		if family, isFile := source.(*drill.Family); isFile {
			source = family.WithJournal(record)
		}
		entry, familySeen := source.Catalogue(), 0
		entry.Assessment = entry.Assessment && g.request.Drill == ""
		for _, times := range seen.variants[entry.ID] {
			familySeen += times
		}
		for _, seed := range g.seedsFor(entry, random) {
			option := route.Option{
				Source: source, Entry: &entry, Teaching: entry.Teaches[seed%uint64(len(entry.Variants))], Seed: seed,
				FamilySeen: familySeen, Early: early[strings.ToLower(entry.ID)], Luck: random.IntN(seedRange),
			}
			if familySeen > 0 { // a generator takes a while to name a variant
				option.Seen = seen.variants[entry.ID][source.VariantOf(seed)]
			}
			if slices.Contains(g.ahead.seedsOf(entry.ID), seed) {
				option.Luck = -1
			}
			_, isImported := source.(exercism.Source)
			if option.Repeat = isImported && familySeen > 0; isImported && g.request.Drill == "" {
				situation.Repeats = append(situation.Repeats, option)
			} else {
				situation.Options = append(situation.Options, option)
			}
		}
	}
	return situation, nil
}

// seedsFor returns the seed that was asked for, or else one for each variant: the prepared one, or a new one.
func (g *gym) seedsFor(entry drill.Entry, random *rand.Rand) (seeds []uint64) {
	if g.request.Seed != nil {
		return []uint64{*g.request.Seed}
	}
	count := uint64(len(entry.Variants))
	for variant := range count {
		seeds = append(seeds, random.Uint64N(seedRange)*count+variant)
	}
	for _, prepared := range g.ahead.seedsOf(entry.ID) {
		seeds[prepared%count] = prepared
	}
	return seeds
}

func (g *gym) matchingSources(seen seenDrills) ([]drill.Source, error) {
	wanted := g.request
	var problems []error
	if wanted.Module != "" {
		problems = append(problems, drill.Choose("module", &wanted.Module, drill.Modules))
	}
	if wanted.Tier != "" {
		problems = append(problems, drill.ChooseTier(&wanted.Tier))
	}
	level := drill.TierRank(wanted.Tier) - drill.Advanced
	if level > 0 {
		problems = append(problems, frontier.CheckLevel(level))
	}
	if wanted.Language != "" {
		problems = append(problems, drill.Choose("language", &wanted.Language, drill.Languages))
	}
	sources, err := g.sources()
	if err := errors.Join(append(problems, err)...); err != nil {
		return nil, err
	}
	sources = append(sources, generators(max(level, 0), sources, g.history)...)
	imported, err := g.importedSources(seen)
	if err != nil {
		return nil, err
	}
	sources = append(sources, imported...)
	named := func(source drill.Source) bool {
		_, isImported := source.(exercism.Source)
		return wanted.Drill == "" || isImported || strings.EqualFold(source.Catalogue().ID, wanted.Drill)
	}
	if !slices.ContainsFunc(sources, named) {
		return nil, fmt.Errorf("there is no drill %q; list shows them all", wanted.Drill)
	}
	sources = slices.DeleteFunc(sources, func(source drill.Source) bool {
		entry := source.Catalogue()
		return !named(source) || entry.Module != cmp.Or(wanted.Module, entry.Module) || entry.Tier != cmp.Or(wanted.Tier, entry.Tier)
	})
	if len(sources) == 0 {
		return nil, errNothingFits
	}
	if sources, err = g.startingFromKnown(sources); err != nil {
		return nil, err
	}
	return g.inLanguageInUse(sources, wanted.Language)
}

var errNothingFits = refusal("No drill fits that choice. `etude-lsp list` shows what there is.")

// generators returns each at the level that was asked for, or with 0 at one past
// the highest that was passed in its module, and then also at the first, for reviews. A pack's family can replace one.
func generators(level int, written []drill.Source, history *progress.History) (sources []drill.Source) {
	for index, first := range frontier.Sources(1) {
		entry := first.Catalogue()
		if slices.ContainsFunc(written, func(other drill.Source) bool { return strings.EqualFold(other.Catalogue().ID, entry.ID) }) {
			continue
		}
		own := level
		if level == 0 {
			if own = min(history.Standing(entry.Module).Frontier()+1, frontier.HighestLevel); own > 1 {
				sources = append(sources, first)
			}
		}
		sources = append(sources, frontier.Sources(own)[index])
	}
	return sources
}
