package coach

import (
	"iter"
	"slices"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/route"
	"github.com/etude-lsp/etude-lsp/coach/internal/schedule"
)

const (
	// maxDrafts bounds the search for a variant's unseen instance. Drafting runs nothing.
	maxDrafts = 64
	// seedsPerVariant is how many of a variant's instances may prove unsound before the next variant has its turn.
	seedsPerVariant = 3
)

// seenDrills is what a learner has been handed.
type seenDrills struct {
	// variants counts issues by family and variant.
	variants  map[string]map[string]int
	instances map[string]bool
	// inHand holds the concepts of today's drills that are still open, or were skipped.
	inHand map[string]bool
	// openConcepts holds those of each open drill, by its id, if they were read.
	openConcepts map[string][]string
}

// seen reads a sealed file where the journal does not say. Whatever is shown must be made without the open drills.
func (g *gym) seen(withOpen bool) seenDrills {
	seen, today := seenDrills{map[string]map[string]int{}, map[string]bool{}, map[string]bool{}, map[string][]string{}}, schedule.DayOf(g.now())
	for _, story := range g.history.Drills {
		family, variant, identity := "", "", story.Issued.Instance
		var concepts []string
		if story.Closing != nil {
			family, variant, concepts = story.Closing.Family, story.Closing.Variant, story.Closing.Concepts
		}
		if withOpen && (story.Closing == nil || identity == "") {
			if frozen, err := g.unseal(story, 0); err == nil { // one damaged drill must not stop all others
				family, variant, identity, concepts = frozen.instance.Family, frozen.instance.Variant, frozen.instance.Identity(), frozen.instance.Concepts
				seen.openConcepts[story.ID()] = concepts
			}
		}
		if seen.variants[family] == nil {
			seen.variants[family] = map[string]int{}
		}
		seen.variants[family][variant]++
		seen.instances[identity] = true
		if (story.Closing == nil || story.Outcome() == progress.Incomplete || story.Issued.Replay) && schedule.DayOf(story.Issued.Time) == today {
			for _, concept := range concepts {
				seen.inHand[concept] = true
			}
		}
	}
	return seen
}

// metInAReplay reports whether this drill's variant was issued again, and worked on there, while this one waited.
func (s *sitting) metInAReplay() bool {
	later := s.history.Drills[slices.Index(s.history.Drills, s.story)+1:]
	return slices.ContainsFunc(later, func(other *progress.Drill) bool {
		if !other.Issued.Replay || (len(other.Commits)+other.Hints() == 0 && !other.Unsealed()) {
			return false
		}
		frozen, err := s.unseal(other, 0)
		return err == nil && frozen.instance.Family == s.instance.Family && frozen.instance.Variant == s.instance.Variant
	})
}

// freshDrafts yields each pick at a few seeds whose instances the learner has not met.
// A seen one comes only on request: for its seed, or for its family when that has no other.
func (g *gym) freshDrafts(picks []route.Pick) iter.Seq[route.Pick] {
	return func(yield func(route.Pick) bool) {
		seen := g.seen(true)
		for _, each := range picks {
			if g.request.Seed == nil && !seen.offer(each, yield) {
				return
			}
		}
		for _, each := range picks {
			if (g.request.Seed != nil || g.request.Drill != "" || each.Step != "") && !yield(each) {
				return
			}
		}
	}
}

// offer reports whether to go on. It keeps the variant, since seeds a whole number of rounds apart share one.
func (seen seenDrills) offer(each route.Pick, yield func(route.Pick) bool) bool {
	offered := 0
	for drafts := 0; drafts < maxDrafts && offered < seedsPerVariant; drafts++ {
		if draft, err := each.Source.Draft(each.Seed); err != nil || seen.isNew(draft) {
			if err == nil {
				each.Seen = seen.variants[draft.Family][draft.Variant]
			}
			if offered++; !yield(each) {
				return false
			}
		}
		each.Seed += uint64(len(each.Entry.Variants))
	}
	return true
}

// isNew also remembers the draft, so that an unsound one is not tried twice.
func (seen seenDrills) isNew(draft *drill.Instance) bool {
	identity := draft.Identity()
	defer func() { seen.instances[identity] = true }()
	return !seen.instances[identity]
}
