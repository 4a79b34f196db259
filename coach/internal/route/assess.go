package route

import (
	"fmt"
	"slices"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
)

// RoundToTake returns the round that assess works on: the one under way, or a new one if it is time.
func (s *Situation) RoundToTake(full bool) progress.Round {
	round := s.LastRound()
	allSkipped := round.Number > 0 && round.Tasks[len(round.Tasks)-1].Issued.Last &&
		!slices.ContainsFunc(round.Tasks, func(task *progress.Drill) bool { return task.Counts() || task.Answering() })
	if round.Number == 0 || allSkipped || s.today() >= round.Day().Plus(progress.RetestAfterDays) {
		round.Number, round.Tasks = round.Number+1, nil
	}
	round.Full = round.Full || full
	return round
}

// Assessment returns the tasks that a round still lacks. A module with no unseen variant is left out.
func (s *Situation) Assessment(round progress.Round) (picks []Pick) {
	var wanted [][]Pick
	for _, module := range round.Modules() {
		pick := Pick{Purpose: progress.Baseline, Round: round}
		if s.Standing(module).Baseline != nil {
			pick.Purpose = progress.Retest
		}
		tasks := s.best(pick, func(o Option) ([]int, bool) {
			return []int{penalty(!o.Entry.Assessment), distance(o.tier(), drill.Working), o.Entry.Minutes},
				o.Seen == 0 && o.Entry.Module == module && o.tier() <= drill.Advanced && o.Entry.Kind != drill.Judge
		})
		if round.Task(module) == nil && len(tasks) > 0 {
			wanted = append(wanted, tasks)
		}
	}
	for _, pick := range slices.Concat(wanted...) {
		pick.Reason = fmt.Sprintf("Assessment, task %d of %d. Only your first commit counts, and it locks nothing.", len(round.Tasks)+1, len(round.Tasks)+len(wanted))
		pick.Last = len(wanted) == 1
		picks = append(picks, pick)
	}
	return picks
}

// assessing goes on with a round, unless the learner has left it.
func (s *Situation) assessing() []Pick {
	round := s.LastRound()
	if round.Number == 0 {
		return nil
	}
	newest := round.Tasks[len(round.Tasks)-1]
	stopped := slices.ContainsFunc(s.Offers, func(offer progress.Sat) bool {
		return offer.Type == journal.Declined && offer.Offer == OfferAssess && offer.ID > newest.Issued.ID
	})
	if past := s.past(); stopped || len(past) == 0 || newest != past[len(past)-1] || s.today() >= round.Day().Plus(progress.RetestAfterDays) {
		return nil
	}
	return s.Assessment(round)
}
