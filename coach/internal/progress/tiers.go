package progress

import (
	"slices"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/schedule"
)

// ConfirmAfterDays is how long a won tier must have lasted for a check to confirm it.
const ConfirmAfterDays = 7

// A Standing is where the learner is in one module. Its tiers are ranks, as drill.TierRank gives them.
type Standing struct {
	Module string
	// Won is the highest tier that was won, or -1.
	Won   int
	WonOn schedule.Day
	// Confirmed says that a delayed check or a drill on own code has upheld it, and Soft that it rests on a score of the learner's own.
	Confirmed, Soft bool
	// Best is the highest tier with an unaided pass, or -1.
	Best int
	// Baseline and Retest are the first and the newest answered task of the assessment.
	Baseline, Retest *Drill
	Passed           int
	// Last is the newest drill that was issued, LastReview the newest review that was answered.
	Last, LastReview *Drill
	// Opened says that it has had its first drill with a lesson.
	Opened bool

	// placed is the tier that the assessment suggests, or -1.
	placed int
	// recent holds each tier's last few unseen variants.
	recent map[int][]*Drill
	// misses counts those in a row at the tier missedAt.
	misses, missedAt  int
	qualified, taught bool
}

// TierRule returns how many of how many unseen variants win a tier.
func TierRule(module string) (passes, outOf int) {
	if module == "A1" || module == "C2" {
		return 4, 5
	}
	return 3, 4
}

// Standing returns a module's, also for one that was never practised.
func (h *History) Standing(module string) *Standing {
	if standing := h.standings[module]; standing != nil {
		return standing
	}
	return &Standing{Module: module, Won: -1, Best: -1, placed: -1, recent: map[int][]*Drill{}}
}

func (h *History) rank() {
	for _, story := range h.Drills {
		s := h.Standing(story.Issued.Module)
		h.standings[s.Module], s.Last = s, story
		s.Opened = s.Opened || story.Issued.Lesson
		if story.Solved() && story.Issued.Purpose != TeachBack {
			s.Passed++
		}
		if story.Decided() && !story.Issued.Repeat {
			s.take(story)
		}
	}
}

func (s *Standing) take(story *Drill) {
	tier, right := drill.TierRank(story.Issued.Tier), story.RightUnaided()
	switch {
	case story.Issued.Purpose == TeachBack:
		s.taught = s.taught || (story.Solved() && story.Policy() != ConventionalAI)
	case story.WithAI():
		return
	case story.Issued.Purpose == Own: // its tier is an estimate, good enough to confirm one and not to win one
		s.Confirmed = s.Confirmed || (right && s.Won >= 0 && tier >= s.Won)
		return
	case story.IsAssessment():
		s.place(story)
	default:
		s.count(story, tier, right)
	}
	if story.IsReview() {
		s.LastReview = story
	}
	if right && story.Issued.Purpose != TeachBack && ForbidsHints(story.Policy()) && s.Won >= 0 && tier >= s.Won && story.Day() >= s.WonOn.Plus(ConfirmAfterDays) {
		s.Confirmed = true
	}
	if s.qualified && s.taught {
		s.win(drill.Advanced, story, true)
	}
}

func (s *Standing) place(task *Drill) {
	switch {
	case s.Baseline == nil:
		s.Baseline, s.placed = task, task.Suggests()
	case task.Issued.Round > s.Baseline.Issued.Round: // two machines can each take the same round
		s.Retest, s.placed = task, task.Suggests()
	}
}

func (s *Standing) count(story *Drill, tier int, right bool) {
	if right || tier != s.missedAt {
		s.misses = 0
	}
	if s.missedAt = tier; right {
		s.Best = max(s.Best, tier)
	} else if s.misses++; s.misses == 2 && tier == s.placed {
		s.placed-- // one task was little to go on
	}
	if tier > drill.Advanced {
		return
	}
	needed, outOf := TierRule(s.Module)
	s.recent[tier] = append(s.recent[tier][max(0, len(s.recent[tier])+1-outOf):], story)
	passes := slices.DeleteFunc(slices.Clone(s.recent[tier]), func(each *Drill) bool { return !each.RightUnaided() })
	if len(passes) >= needed {
		s.qualified = s.qualified || tier == drill.Advanced // which a teach-back then wins
		s.win(min(tier, drill.Working), story, slices.ContainsFunc(passes, (*Drill).SelfScored))
	}
}

func (s *Standing) win(tier int, story *Drill, soft bool) {
	if tier > s.Won {
		s.Won, s.WonOn, s.Confirmed, s.Soft = tier, story.Day(), false, soft
	}
}

// AwaitsTeachBack reports whether only that stands between the learner and the advanced tier.
func (s *Standing) AwaitsTeachBack() bool { return s.qualified && !s.taught }

// Frontier is the highest level that was passed, or 0.
func (s *Standing) Frontier() int { return max(0, s.Best-drill.Advanced) }

// SteppingBack reports whether two misses in a row call for one easier drill.
func (s *Standing) SteppingBack() bool {
	return s.misses >= 2 && s.missedAt > 0 && s.missedAt >= s.aim(0)
}

func (s *Standing) aim(start int) int {
	if s.qualified {
		return drill.Advanced + s.Frontier() + 1
	}
	if s.Baseline != nil {
		start = s.placed
	}
	return max(s.Won+1, start)
}

// Level returns the tier to practise a module at.
func (h *History) Level(module string) int {
	s := h.Standing(module)
	if s.SteppingBack() {
		return min(s.missedAt-1, s.aim(h.start()), drill.Advanced)
	}
	return s.aim(h.start())
}

// start is the first tier of a module that was not assessed: working, if no task was placed below that.
func (h *History) start() int {
	assessed := 0
	for _, s := range h.standings {
		if s.Baseline == nil {
			continue
		}
		if assessed++; s.placed < drill.Working {
			return drill.Foundations
		}
	}
	if assessed < 3 {
		return drill.Foundations
	}
	return drill.Working
}
