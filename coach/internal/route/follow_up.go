package route

import (
	"slices"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
)

// Transfer returns the unseen variants of a closed drill's concepts, those of other families first.
func (s *Situation) Transfer(from *progress.Drill) []Pick {
	pick := Pick{Purpose: progress.Transfer, From: from.ID(), Reason: "Transfer: the idea of the drill that you just finished, in a form that you have not seen."}
	return s.best(pick, func(o Option) ([]int, bool) {
		order := []int{penalty(o.Entry.ID == from.Closing.Family), distance(o.tier(), drill.TierRank(from.Issued.Tier)), o.FamilySeen}
		return order, s.isFresh(o) && overlaps(o.Concepts, from.Closing.Concepts)
	})
}

// transferring follows a practice drill that was solved, until its concept has been carried over once. On the roadmap, the gate does.
func (s *Situation) transferring() []Pick {
	last := s.lastInSitting(1)
	if len(last) == 0 || last[0].Closing == nil || last[0].Issued.Purpose != "" || last[0].Step != "" || !last[0].Solved() || !last[0].Counts() {
		return nil
	}
	from, unseen := last[0], s.unseenOf()
	if drill.TierRank(from.Issued.Tier) > drill.Advanced {
		return nil // it had no one concept
	}
	worthIt := func(name string) bool {
		concept := s.Concept(name)
		return concept != nil && !concept.Transferred && unseen[name] > concept.ChecksLeft() // its reviews come first
	}
	// After an unaided pass, only another setting would show anything new.
	return slices.DeleteFunc(s.Transfer(from), func(pick Pick) bool {
		return !slices.ContainsFunc(from.Closing.Concepts, func(name string) bool { return worthIt(name) && slices.Contains(pick.Concepts, name) }) ||
			pick.tier() > s.reach(pick.Entry.Module) || (from.RightUnaided() && pick.Entry.ID == from.Closing.Family)
	})
}

// targeted aims one drill a sitting at a pattern: a variant that can show the misconception, or else one of its concept.
func (s *Situation) targeted() (picks []Pick) {
	if slices.ContainsFunc(s.lastInSitting(len(s.Drills)), func(story *progress.Drill) bool { return story.Issued.Purpose == progress.Targeted }) {
		return nil
	}
	for _, pattern := range slices.DeleteFunc(s.Patterns(), func(pattern *progress.Pattern) bool { return pattern.Targeted }) {
		pick := Pick{Purpose: progress.Targeted, From: pattern.Last.ID(), Reason: "One mistake has come up in more than one sitting, and this drill aims at it."}
		picks = append(picks, s.best(pick, func(o Option) ([]int, bool) {
			shows := o.Entry.Module == pattern.Module && slices.Contains(o.Misconceptions, pattern.Misconception)
			order := []int{o.Seen, penalty(!shows), distance(o.tier(), drill.TierRank(pattern.Last.Issued.Tier))}
			if o.Seen > 0 {
				return order, shows && !o.Entry.Assessment
			}
			return order, s.isFresh(o) && (shows || overlaps(o.Concepts, pattern.Last.Closing.Concepts))
		})...)
	}
	return picks
}
