// Package progress folds the journal into what it means. It never reads the clock.
package progress

import (
	"cmp"
	"slices"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
)

// The phases of a drill.
const (
	Working    = "working"
	Revising   = "revising"
	Explaining = "explaining"
	Done       = "done"
)

// The outcomes of a drill.
const (
	Independent     = "independent"
	SelfCorrected   = "self_corrected"
	LightlyAssisted = "lightly_assisted"
	HeavilyAssisted = "heavily_assisted"
	WalkedThrough   = "walked_through"
	Incomplete      = "incomplete"
)

const (
	// IdleAfter is the longest silence that still counts as work.
	IdleAfter = 5 * time.Minute
	// SittingGap is the silence that ends a sitting.
	SittingGap = 2 * time.Hour
)

// A History is every drill that was issued, oldest first, and what follows from them.
type History struct {
	Drills []*Drill
	// Current is the drill last issued or resumed, or nil.
	Current *Drill
	Commits int
	// Last is the newest event, or nil.
	Last *journal.Event
	// Offers holds each offer that was made or declined, and Reflections each self-report.
	Offers      []Sat
	Reflections []*journal.Event
	// TeachBacks holds each answer to a criterion of a topic's teach-back.
	TeachBacks []*journal.Event
	logbook

	events []journal.Event
	// sittingStarts and sittingEnds have an element for each sitting.
	sittingStarts, sittingEnds []time.Time
	byID                       map[string]*Drill
	concepts                   map[string]*Concept
	standings                  map[string]*Standing
}

// A Sat event is one with its sitting.
type Sat struct {
	*journal.Event
	Sitting int
}

// A Drill is the story of one issued drill. Where two machines tell it
// differently, everything that either one saw counts, so the more assisted wins.
type Drill struct {
	Issued  *journal.Event
	Commits []*journal.Event
	// Stage counts the stages that were passed.
	Stage int
	// Rungs holds the highest hint that was opened in each stage.
	Rungs map[int]int
	// Planned is the event that took the learner's plan.
	Planned *journal.Event
	// Scores holds the learner's last answer to each criterion, which count from 1.
	Scores map[int]bool
	// HintMarks are the attempts that hints were opened with.
	HintMarks []string
	// Passing is the first commit that passed, and Closing the first event that closed it.
	Passing, Closing *journal.Event

	// Predicted answers the explain-back's question, and SelfScore is the learner's score for their explanation.
	Predicted *journal.Event
	SelfScore *int
	// Offer is what was offered at its close, until that is declined.
	Offer *journal.Event
	// Active is the time that went into answering, less every idle spell.
	Active time.Duration
	// Touched is the time of its newest event.
	Touched time.Time
	// Sitting is that of its first commit, or else of its issue.
	Sitting int
	// Retention says that it checked what was passed a week or more before. DaysSincePractice is 0 while unknown.
	Retention         bool
	DaysSincePractice int
	Partnered

	lastHint                                                  *journal.Event
	unhintedCommits                                           int
	declared                                                  string
	revealed, explained, beganWithAI, usedAI, promisedUnaided bool
}

// Fold reads events that are in order. The history points into them.
func Fold(events []journal.Event) *History { return fold(events, nil) }

// Knowing returns the history with open drills on the schedule too, so that leaving one open loses no miss.
// Their concepts are sealed, so nothing that is shown may come from it.
func (h *History) Knowing(conceptsOf map[string][]string) *History {
	if len(conceptsOf) == 0 || !slices.ContainsFunc(h.Open(), (*Drill).Decided) {
		return h
	}
	return fold(h.events, conceptsOf)
}

func fold(events []journal.Event, conceptsOf map[string][]string) *History {
	history := &History{events: events, byID: map[string]*Drill{}, concepts: map[string]*Concept{}, standings: map[string]*Standing{}, logbook: newLogbook()}
	for index := range events {
		if event := &events[index]; event.Type == journal.Issued && history.byID[event.Drill] == nil {
			issued := &Drill{Issued: event, Rungs: map[int]int{}, Scores: map[int]bool{}, Retention: event.Purpose == Review || event.Retention}
			history.byID[event.Drill], history.Drills = issued, append(history.Drills, issued)
		}
	}
	currentSince := ""
	for index := range events {
		event := &events[index]
		if history.Last == nil || history.Last.Type == journal.Wrapped || event.Time.Sub(history.Last.Time) > SittingGap {
			history.sittingStarts, history.sittingEnds = append(history.sittingStarts, event.Time), append(history.sittingEnds, event.Time)
		}
		history.sittingEnds[len(history.sittingEnds)-1] = event.Time
		history.apply(event)
		// By id, which grows even when the clock was set back.
		if drill := history.byID[event.Drill]; drill != nil && (event.Type == journal.Issued || event.Type == journal.Resumed) && event.ID > currentSince {
			history.Current, currentSince = drill, event.ID
		}
		history.Last = event
	}
	history.schedule(conceptsOf)
	history.rank()
	return history
}

// SittingAt numbers, from 1, the sitting that something done at that time would join. It is 0 for a new one.
// That need not be the last, since a wrong clock can leave events in the future.
func (h *History) SittingAt(at time.Time) int {
	if h.Last != nil && h.Last.Type == journal.Wrapped && !at.Before(h.Last.Time) {
		return 0
	}
	for index, start := range slices.Backward(h.sittingStarts) {
		if !at.Before(start.Add(-SittingGap)) && !at.After(h.sittingEnds[index].Add(SittingGap)) {
			return index + 1
		}
	}
	return 0
}

func (h *History) apply(event *journal.Event) {
	switch event.Type {
	case journal.Offered, journal.Declined:
		h.Offers = append(h.Offers, Sat{event, len(h.sittingEnds)})
	case journal.TaughtBack:
		h.TeachBacks = append(h.TeachBacks, event)
	case journal.Reflected:
		h.Reflections = append(h.Reflections, event)
	}
	drill := h.byID[event.Drill]
	if drill == nil {
		return
	}
	if h.Last != nil && h.Last.Drill == event.Drill && drill.Answering() && event.Time.Sub(h.Last.Time) <= IdleAfter {
		drill.Active += event.Time.Sub(h.Last.Time)
	}
	if event.Type == journal.Issued || (event.Type == journal.Committed && len(drill.Commits) == 0) {
		drill.Sitting = len(h.sittingEnds)
	}
	if event.Type == journal.Committed {
		h.Commits++
	}
	drill.Touched = event.Time
	drill.apply(event)
	drill.accompany(Sat{event, len(h.sittingEnds)}, drill.Active)
}

func (d *Drill) apply(event *journal.Event) {
	switch event.Type {
	case journal.Committed:
		if d.Commits = append(d.Commits, event); d.lastHint == nil {
			d.unhintedCommits++
		}
		if event.Pass && event.Advances {
			d.Stage = max(d.Stage, event.Stage+1)
		} else if event.Pass && d.Passing == nil {
			d.Passing = event
		}
	case journal.Hinted:
		d.Rungs[event.Stage], d.HintMarks = max(d.Rungs[event.Stage], event.Rung), append(d.HintMarks, event.Marks...)
		d.lastHint = event
	case journal.Declared:
		d.beganWithAI = d.beganWithAI || (event.Policy == ConventionalAI && len(d.Commits) == 0 && d.lastHint == nil)
		d.declared, d.usedAI = event.Policy, d.usedAI || event.Policy == ConventionalAI
		d.promisedUnaided = d.promisedUnaided || ForbidsHints(event.Policy)
	case journal.Offered:
		d.Offer = event
	case journal.Declined:
		d.Offer = nil
	case journal.Predicted:
		d.Predicted = cmp.Or(d.Predicted, event)
	case journal.SelfScored:
		d.SelfScore = cmp.Or(d.SelfScore, event.Score)
	case journal.Planned:
		d.Planned = cmp.Or(d.Planned, event)
	case journal.Scored:
		for offset, met := range event.Met {
			d.Scores[event.Criterion+offset] = met
		}
	case journal.Explained, journal.Revealed, journal.Skipped:
		d.revealed = d.revealed || event.Type == journal.Revealed
		d.explained = d.explained || event.Type == journal.Explained
		if d.Closing == nil {
			d.Closing = event
		}
	}
}

// Find returns the drill with this id, or nil.
func (h *History) Find(id string) *Drill { return h.byID[id] }

// Open returns the drills that are not done.
func (h *History) Open() []*Drill {
	return slices.DeleteFunc(slices.Clone(h.Drills), func(d *Drill) bool { return d.Closing != nil })
}

// ID is opaque: it says nothing of the drill's family.
func (d *Drill) ID() string { return d.Issued.Drill }

// Phase says where the drill stands.
func (d *Drill) Phase() string {
	switch {
	case d.Closing != nil:
		return Done
	case d.Passing != nil:
		return Explaining
	case len(d.CommitsIn(d.Stage)) > 0:
		return Revising
	}
	return Working
}

// CommitsIn returns the commits of one stage.
func (d *Drill) CommitsIn(stage int) []*journal.Event {
	return slices.DeleteFunc(slices.Clone(d.Commits), func(commit *journal.Event) bool { return commit.Stage != stage })
}

// Rung is the highest hint that is open in the current stage.
func (d *Drill) Rung() int { return d.Rungs[d.Stage] }

// Hints counts those that were opened, in all stages.
func (d *Drill) Hints() (count int) {
	for _, rung := range d.Rungs {
		count += rung
	}
	return count
}

// HighestRung is the highest hint that was opened, in any stage.
func (d *Drill) HighestRung() (highest int) {
	for _, rung := range d.Rungs {
		highest = max(highest, rung)
	}
	return highest
}

// SelfScored reports whether the verdict is the learner's own.
func (d *Drill) SelfScored() bool { return d.Passing != nil && d.Passing.Soft }

// Solved reports whether the answer passed: by a run, or by the learner's own score.
func (d *Drill) Solved() bool {
	return d.Passing != nil && !d.revealed && (!d.SelfScored() || (d.Closing != nil && d.Closing.Pass))
}

// Answering reports whether commits and hints are still taken.
func (d *Drill) Answering() bool { return d.Closing == nil && d.Passing == nil }

// Unsealed reports whether everything may be shown. A skip unseals nothing.
func (d *Drill) Unsealed() bool { return d.revealed || d.explained }

// Committed reports whether an answer with this digest was committed.
func (d *Drill) Committed(answer string) bool {
	return slices.ContainsFunc(d.Commits, func(commit *journal.Event) bool { return commit.Answer == answer })
}

// Outcome is empty while the drill is being answered.
func (d *Drill) Outcome() string {
	failures := 0
	for _, commit := range d.Commits {
		if !commit.Pass {
			failures++
		}
	}
	switch {
	case d.revealed:
		return WalkedThrough
	case d.Answering() || (d.SelfScored() && d.Closing == nil):
		return ""
	case !d.Solved():
		return Incomplete
	case d.HighestRung() > 3:
		return HeavilyAssisted
	case d.Hints() > 0 || failures > 2:
		return LightlyAssisted
	case failures > 0:
		return SelfCorrected
	}
	return Independent
}
