// Package route chooses what comes next. It is pure: it reads no clock, no file and no dice.
// docs/coaching.md states its rules.
package route

import (
	"slices"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/schedule"
)

// An Option is one variant that could be issued.
type Option struct {
	Source drill.Source
	Entry  *drill.Entry
	drill.Teaching
	Seed uint64
	// Seen counts the issues of this variant, and FamilySeen those of its family.
	Seen, FamilySeen int
	// Early says that the step before it on a path is still to be done.
	Early bool
	// Repeat marks an imported exercise that was met before. Having no other variant, it is its own review.
	Repeat bool
	// Luck settles a tie, lowest first.
	Luck int
}

func (o Option) tier() int { return drill.TierRank(o.Entry.Tier) }

// A Pick is an option, and why it would be issued.
type Pick struct {
	Option
	Purpose string
	// Reason is shown at once, so it never names a concept.
	Reason string
	From   string
	// Retention says that a check-in is of something that was passed a week or more before.
	Retention bool
	// Round is set for a task of the assessment, and Last for its final one.
	Round progress.Round
	Last  bool
	// Step is the roadmap's.
	Step string
}

// IsCheck reports whether the pick measures something, and so needs an unaided policy.
func (p Pick) IsCheck() bool {
	return slices.Contains([]string{progress.Baseline, progress.Retest, progress.Review, progress.CheckIn, progress.Transfer, progress.Mastery}, p.Purpose)
}

// A Situation is all that a choice depends on.
type Situation struct {
	*progress.History
	Now     time.Time
	Options []Option
	// Repeats serve only as reviews of themselves.
	Repeats []Option
	Goal    string
	// InHand holds the concepts of drills that were issued today, and are still open or were skipped.
	InHand map[string]bool
}

func (s *Situation) today() schedule.Day { return schedule.DayOf(s.Now) }

// Next returns every pick, best first. The later ones stand in if a drill proves unsound.
func (s *Situation) Next() []Pick {
	picks := slices.Concat(s.assessing(), s.checkIn(), s.transferring())
	// Two in a row are enough: a sitting should also bring something new.
	if last := s.lastInSitting(2); len(last) < 2 || last[0].Issued.Purpose == "" || last[1].Issued.Purpose == "" {
		picks = slices.Concat(picks, s.reviews(), s.targeted(), s.confirming())
	}
	return append(picks, s.Practice(false)...)
}

// best returns the options that rank accepts, lowest rank first, each made into a copy of pick.
func (s *Situation) best(pick Pick, rank func(Option) (order []int, fits bool)) (picks []Pick) {
	type ranked struct {
		Option
		order []int
	}
	var all []ranked
	for _, option := range s.Options {
		if order, fits := rank(option); fits {
			all = append(all, ranked{option, append(order, option.Luck)})
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return slices.Compare(a.order, b.order) })
	for _, each := range all {
		pick.Option = each.Option
		picks = append(picks, pick)
	}
	return picks
}

// reach is the highest tier that is no leap for the learner.
func (s *Situation) reach(module string) int {
	return max(s.Level(module), s.Standing(module).Best+1)
}

// isFresh reports whether an option can serve to come back to a concept: a frontier drill only at a level that was passed.
func (s *Situation) isFresh(o Option) bool {
	return o.Seen == 0 && !o.Early && !o.Entry.Assessment && (o.tier() <= drill.Advanced || o.tier() <= s.Standing(o.Entry.Module).Best)
}

// past leaves out the drills that a wrong clock has put in the future.
func (s *Situation) past() []*progress.Drill {
	end := len(s.Drills)
	for end > 0 && s.Drills[end-1].Issued.Time.After(s.Now.Add(progress.SittingGap)) {
		end--
	}
	return s.Drills[:end]
}

// lastInSitting returns the newest drills of this sitting, newest first.
func (s *Situation) lastInSitting(count int) (stories []*progress.Drill) {
	sitting := s.SittingAt(s.Now)
	for _, story := range slices.Backward(s.past()) {
		if len(stories) == count || story.Sitting != sitting {
			break
		}
		stories = append(stories, story)
	}
	return stories
}

func penalty(applies bool) int {
	if applies {
		return 1
	}
	return 0
}

func distance(a, b int) int { return max(a-b, b-a) }

func overlaps(a, b []string) bool {
	return slices.ContainsFunc(a, func(each string) bool { return slices.Contains(b, each) })
}
