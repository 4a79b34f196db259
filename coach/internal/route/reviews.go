package route

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/schedule"
)

const (
	// DailyReviews caps the queue, so that a long break leaves no pile.
	DailyReviews = 5
	// awayDays without practice make a returning learner.
	awayDays = 3
	// shortMinutes bounds a check-in, where there is a choice.
	shortMinutes = 5
)

// A Due is a concept, and the day on which its turn comes.
type Due struct {
	*progress.Concept
	Day schedule.Day
	// Waiting says that there is no unseen variant to review it on.
	Waiting bool
}

// roomToday counts an open drill only on request, since a queue that moved with it would tell its concept.
func (s *Situation) roomToday(withOpen bool) int {
	room := DailyReviews
	for _, story := range s.Drills {
		if story.LooksBack() && (withOpen || story.Closing != nil) && schedule.DayOf(story.Issued.Time) == s.today() {
			room--
		}
	}
	return max(room, 0)
}

// unseenOf counts the fresh variants of each concept.
func (s *Situation) unseenOf() map[string]int {
	counts := map[string]int{}
	for _, option := range s.Options {
		if s.isFresh(option) {
			for _, concept := range option.Concepts {
				counts[concept]++
			}
		}
	}
	for _, option := range s.Repeats {
		counts[option.Entry.ID]++
	}
	return counts
}

// Queue returns every concept by its day. What does not fit into today is spread over the days that follow.
func (s *Situation) Queue() (queue []Due) {
	unseen := s.unseenOf()
	for _, concept := range s.Concepts() {
		queue = append(queue, Due{concept, concept.Due, unseen[concept.Name] == 0})
	}
	urgency := func(d Due) []int {
		return []int{penalty(d.Due > s.today()), penalty(d.Waiting), penalty(d.Calibration != schedule.ConfidentWrong)}
	}
	slices.SortStableFunc(queue, func(a, b Due) int { return slices.Compare(urgency(a), urgency(b)) })
	room := s.roomToday(false)
	for index := range queue {
		if index >= room && queue[index].Due <= s.today() {
			queue[index].Day = s.today().Plus(1 + (index-room)/DailyReviews)
		}
	}
	slices.SortStableFunc(queue, func(a, b Due) int { return cmp.Compare(max(a.Day, s.today()), max(b.Day, s.today())) })
	return queue
}

// about returns the fresh variants of a concept, nearest to the tier that it was last met at.
func (s *Situation) about(concept *progress.Concept, pick Pick) []Pick {
	if at := slices.IndexFunc(s.Repeats, func(o Option) bool { return o.Entry.ID == concept.Name }); at >= 0 {
		pick.Option, pick.Reason = s.Repeats[at], "An exercise that you imported is due again: write it afresh, from its stub."
		return []Pick{pick}
	}
	return s.best(pick, func(o Option) ([]int, bool) {
		return []int{distance(o.tier(), drill.TierRank(concept.Tier)), o.FamilySeen}, s.isFresh(o) && slices.Contains(o.Concepts, concept.Name)
	})
}

func (s *Situation) reviews() (picks []Pick) {
	if s.roomToday(true) == 0 {
		return nil
	}
	for _, due := range s.Queue() {
		if due.Day <= s.today() && !s.InHand[due.Name] {
			picks = append(picks, s.about(due.Concept, s.reasonToReview(due.Concept))...)
		}
	}
	return picks
}

func (s *Situation) reasonToReview(c *progress.Concept) Pick {
	justMissed := c.LastRecall == schedule.Again && s.today() < c.LastPractised.Plus(schedule.AssistedDays)
	switch {
	case c.Calibration == schedule.ConfidentWrong:
		return Pick{Purpose: progress.Retry, Reason: "You were sure of a wrong answer, so its idea comes back in a new form."}
	case justMissed || !c.IsRetained(s.today()):
		return Pick{Purpose: progress.Retry, Reason: "An idea that you missed is due again, in a new form."}
	}
	return Pick{Purpose: progress.Review, Reason: "A review is due: something that you passed earlier, in a form that you have not seen."}
}

// checkIn asks a returning learner for one thing that they once passed.
func (s *Situation) checkIn() []Pick {
	var lastDay schedule.Day
	for _, story := range s.past() {
		lastDay = max(lastDay, story.Day(), schedule.DayOf(story.Issued.Time))
	}
	if lastDay == "" || s.today() < lastDay.Plus(awayDays) {
		return nil
	}
	passed := slices.DeleteFunc(s.Concepts(), func(c *progress.Concept) bool { return c.FirstPass == "" })
	pick := Pick{Purpose: progress.CheckIn, Reason: "Welcome back. One check-in first, on something that you passed before."}
	picks := s.best(pick, func(o Option) ([]int, bool) {
		at := slices.IndexFunc(passed, func(c *progress.Concept) bool { return slices.Contains(o.Concepts, c.Name) })
		if at < 0 || o.Entry.Assessment || (o.Seen == 0 && !s.isFresh(o)) {
			return nil, false
		}
		return []int{o.Seen, penalty(o.Entry.Minutes > shortMinutes), penalty(passed[at].Due > s.today()), distance(o.tier(), drill.TierRank(passed[at].Tier)), o.Entry.Minutes, at}, true
	})
	for index, each := range picks {
		picks[index].Retention = slices.ContainsFunc(passed, func(c *progress.Concept) bool {
			return c.IsRetained(s.today()) && slices.Contains(each.Concepts, c.Name)
		})
	}
	return picks
}

// confirming checks a provisional tier that no review has come to, once a week at most.
func (s *Situation) confirming() (picks []Pick) {
	if s.roomToday(true) == 0 {
		return nil
	}
	weekAgo := s.today().Plus(-progress.ConfirmAfterDays)
	for _, module := range drill.Modules {
		standing := s.Standing(module)
		checkedLately := func(story *progress.Drill) bool {
			return story.IsReview() && story.Issued.Module == module && drill.TierRank(story.Issued.Tier) >= standing.Won && story.Day() > weekAgo
		}
		if standing.Won < 0 || standing.Confirmed || standing.WonOn > weekAgo || slices.ContainsFunc(s.Drills, checkedLately) {
			continue
		}
		reason := fmt.Sprintf("You won %s in %s a week or more ago. An unaided pass now confirms it.", drill.TierName(standing.Won), module)
		picks = append(picks, s.best(Pick{Purpose: progress.Review, Reason: reason}, func(o Option) ([]int, bool) {
			return []int{o.tier(), o.FamilySeen}, s.isFresh(o) && o.Entry.Module == module && o.tier() >= standing.Won && o.tier() <= standing.Won+1
		})...)
	}
	return picks
}
