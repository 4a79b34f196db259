package check

import (
	"cmp"
	"context"
	"reflect"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
)

// Options say how much Sources does.
type Options struct {
	// Seeds is how many to try for each variant.
	Seeds   int
	Mutants bool
	// Progress, if set, is told how many seeds are done. Its calls do not overlap.
	Progress func(done, total int)
}

// A Finding is a broken rule or a note, with where it was seen.
type Finding struct {
	Family  string
	Variant string
	Seed    uint64
	Rule    string
	Message string
	// File is empty for a generated drill, and Line is 0 if it is not known.
	File string
	Line int
	// Survivors belong to a note on mutants.
	Survivors []Survivor
}

// A Report is in the order of the sources and their variants, however the work was shared out.
type Report struct {
	// Problems are those of the first seed at which each variant fails.
	Problems []Finding
	Notes    []Finding
	// Drills counts the different drafts that were checked.
	Drills int
	// Mutants counts those that compiled, and Survivors those of them that no case caught.
	Mutants, Survivors int
}

// A variant collects what its seeds showed.
type variant struct {
	source drill.Source
	name   string
	// seeds each give a draft of their own, and rounds has a place for each.
	seeds  []uint64
	rounds []round
}

type round struct {
	faults []fault
	// The rest is kept for a variant's first seed alone.
	outline   outline
	mutations []mutation
}

func (v *variant) finding(round int, rule, message, part string) Finding {
	found := Finding{Family: v.source.Catalogue().ID, Variant: v.name, Seed: v.seeds[round], Rule: rule, Message: message}
	if family, isFile := v.source.(*drill.Family); isFile {
		found.File, found.Line = family.Path, family.LineOf(part)
	}
	return found
}

// firstFailure is the index of the first round with a fault, or -1.
func (v *variant) firstFailure() int {
	return slices.IndexFunc(v.rounds, func(each round) bool { return len(each.faults) > 0 })
}

// Sources checks every variant of each source, on all cores.
func Sources(ctx context.Context, run grade.Run, sources []drill.Source, options Options) (*Report, error) {
	run = run.InBatch()
	families := make([][]*variant, len(sources))
	for index, source := range sources {
		names := source.Catalogue().Variants
		for first, name := range names {
			seeds, err := distinctSeeds(ctx, source, first, len(names), options.Seeds)
			if err != nil {
				return nil, err
			}
			families[index] = append(families[index], &variant{source, name, seeds, make([]round, len(seeds))})
		}
	}
	if err := playAll(ctx, run, slices.Concat(families...), options); err != nil {
		return nil, err
	}
	report := &Report{}
	for _, family := range families {
		for index, each := range family {
			report.add(each, family[:index])
		}
	}
	return report, nil
}

// distinctSeeds leaves out each of a variant's seeds whose draft an earlier one gave.
func distinctSeeds(ctx context.Context, source drill.Source, first, step, count int) (seeds []uint64, err error) {
	var drafts []*drill.Instance
	for index := 0; index < count && ctx.Err() == nil; index++ {
		seed := uint64(first + index*step)
		draft, err := source.Draft(seed)
		if err != nil {
			return append(seeds, seed), nil //nolint:nilerr // checking this seed reports it
		}
		draft.Seed = 0
		if !slices.ContainsFunc(drafts, func(earlier *drill.Instance) bool { return reflect.DeepEqual(earlier, draft) }) {
			drafts, seeds = append(drafts, draft), append(seeds, seed)
		}
	}
	return seeds, ctx.Err()
}

func playAll(parent context.Context, run grade.Run, variants []*variant, options Options) error {
	var mu sync.Mutex // guards done, and each variant's rounds
	done, total := 0, 0
	for _, each := range variants {
		total += len(each.seeds)
	}
	group, ctx := errgroup.WithContext(parent)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, each := range variants {
		for index, seed := range each.seeds {
			if ctx.Err() != nil {
				break
			}
			group.Go(func() (err error) {
				mu.Lock()
				failed := each.firstFailure()
				mu.Unlock()
				var played round
				if failed < 0 || failed > index {
					if played, err = play(ctx, run, each.source, seed, index == 0, options); err != nil {
						return err
					}
				}
				mu.Lock()
				defer mu.Unlock()
				each.rounds[index] = played
				if done++; options.Progress != nil {
					options.Progress(done, total)
				}
				return nil
			})
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return parent.Err()
}

func play(ctx context.Context, run grade.Run, source drill.Source, seed uint64, isFirst bool, options Options) (played round, err error) {
	instance, faults, err := examine(ctx, run, source, seed)
	if err != nil || len(faults) > 0 || !isFirst {
		return round{faults: faults}, err
	}
	if played.outline, err = outlineOf(instance); err != nil || !options.Mutants {
		return played, err
	}
	for _, stage := range instance.Stages() {
		result, err := mutate(ctx, run, stage)
		if err != nil {
			return played, err
		}
		played.mutations = append(played.mutations, result)
	}
	return played, nil
}

// add reports on a variant, given those that come before it in its family.
func (r *Report) add(v *variant, earlier []*variant) {
	if failed := v.firstFailure(); failed >= 0 {
		r.Drills += failed + 1
		for _, each := range v.rounds[failed].faults {
			found := v.finding(failed, each.Rule, each.Reason, each.Part)
			found.Line = cmp.Or(each.line, found.Line)
			r.Problems = append(r.Problems, found)
		}
		return
	}
	r.Drills += len(v.rounds)
	r.addMutants(v)
	r.Notes = append(r.Notes, v.alikeNotes(earlier)...)
}
