package progress

import (
	"cmp"
	"slices"

	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/schedule"
)

// Why a drill was issued. Ordinary practice has no purpose in the journal.
const (
	Baseline  = "baseline"
	Retest    = "retest"
	Review    = "review"
	CheckIn   = "check_in"
	Transfer  = "transfer"
	Retry     = "retry"
	Targeted  = "targeted"
	TeachBack = "teach_back"
	Own       = "own"
	Mastery   = "mastery"
)

// What help a drill allows.
const (
	Coached         = "coached"
	StandardUnaided = "standard_unaided"
	StrictUnaided   = "strict_unaided"
	ConventionalAI  = "conventional_ai"
)

// Policies lists them all.
var Policies = []string{Coached, StandardUnaided, StrictUnaided, ConventionalAI}

// BestExplanation is the top of the explain-back scale, which starts at 0.
const BestExplanation = 4

// ForbidsHints reports whether a policy is an unaided one.
func ForbidsHints(policy string) bool { return policy == StandardUnaided || policy == StrictUnaided }

// Policy is the one that the attempt is labelled with now. Help that was taken or declared is never unsaid.
func (d *Drill) Policy() string {
	policy := cmp.Or(d.declared, d.Issued.Policy, Coached)
	switch {
	case d.usedAI || d.Issued.Policy == ConventionalAI:
		return ConventionalAI
	case ForbidsHints(policy) && d.Hints() > 0:
		return Coached
	}
	return policy
}

// Deviated reports whether help was used in a drill that began as unaided.
func (d *Drill) Deviated() bool {
	return (ForbidsHints(d.Issued.Policy) || d.promisedUnaided) && (d.Hints() > 0 || d.usedAI)
}

// WithAI reports whether the drill is set aside as work with AI. Declaring that afterwards takes back a pass, but no miss.
func (d *Drill) WithAI() bool {
	return d.Issued.Policy == ConventionalAI || d.beganWithAI || (d.usedAI && d.Right() && d.Hints() == 0)
}

// FirstAnswer is the first commit or, if a later stage's first commit failed, that one. It is nil if there is none.
func (d *Drill) FirstAnswer() *journal.Event {
	if len(d.Commits) == 0 {
		return nil
	}
	for index, commit := range d.Commits {
		if !commit.Pass && (index == 0 || d.Commits[index-1].Stage < commit.Stage) {
			return commit
		}
	}
	return d.Commits[0]
}

// IsReplay reports whether its variant was met before it was first answered.
func (d *Drill) IsReplay() bool {
	return d.Issued.Replay || (len(d.Commits) > 0 && d.Commits[0].Replay)
}

// Day is that of the first commit, or else of the issue.
func (d *Drill) Day() schedule.Day { return schedule.DayOf(cmp.Or(d.FirstAnswer(), d.Issued).Time) }

// Explained reports whether the learner wrote an explanation.
func (d *Drill) Explained() bool {
	return d.Closing != nil && d.Closing.Type == journal.Explained && !d.Closing.Declined && !d.SelfScored()
}

// Right reports whether the first commit was right: by a run, or by the learner's own score.
func (d *Drill) Right() bool {
	first := d.FirstAnswer()
	return first != nil && first.Pass && (!first.Soft || d.Solved())
}

// Unaided reports whether the first commit, right or wrong, was made with no help.
// A pass is not, if a later stage or another machine's history shows help.
func (d *Drill) Unaided() bool {
	return slices.Contains(d.Commits[:d.unhintedCommits], d.FirstAnswer()) && !d.WithAI() && !d.awaitsScore() && (!d.Right() || d.Outcome() == Independent)
}

// RightUnaided reports whether this is an unaided pass.
func (d *Drill) RightUnaided() bool { return d.Unaided() && d.Right() }

func (d *Drill) awaitsScore() bool { return d.SelfScored() && (d.Closing == nil || d.Closing.Declined) }

// Counts reports whether the drill is evidence of anything: a replay is not, and nor is one that was never tried.
func (d *Drill) Counts() bool {
	return !d.IsReplay() && (len(d.Commits) > 0 || d.Hints() > 0 || d.revealed) && !d.awaitsScore()
}

// Decided reports whether it counts, and nothing still to come can make it an unaided pass.
func (d *Drill) Decided() bool {
	return d.Counts() && (!d.Answering() || d.Hints() > 0 || slices.ContainsFunc(d.Commits, func(commit *journal.Event) bool { return !commit.Pass }))
}

// IsReview reports whether the drill was issued to check an earlier concept.
func (d *Drill) IsReview() bool { return d.Issued.Purpose == Review || d.Issued.Purpose == CheckIn }

// LooksBack reports whether the drill is one of a day's reviews: a check, or another try.
func (d *Drill) LooksBack() bool { return d.IsReview() || d.Issued.Purpose == Retry }

// IsAssessment reports whether the drill is a task of the assessment.
func (d *Drill) IsAssessment() bool {
	return d.Issued.Purpose == Baseline || d.Issued.Purpose == Retest
}
