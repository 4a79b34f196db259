package progress

import (
	"cmp"
	"slices"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
)

// The parts of the mastery gate, in order. Again has a drill in place of an event, and PutOff is no part.
const (
	Signatures = "signatures"
	EdgeCase   = "edge_case"
	EdgeScore  = "edge_score"
	Again      = "again"
	Production = "production"
	PutOff     = "put_off"
)

// Partnered is the partner's part of a drill's story.
type Partnered struct {
	// Step is the roadmap's, or empty.
	Step string
	// LastSitting is the newest in which the drill itself was worked on, and ActiveBefore the time that earlier ones took.
	LastSitting  int
	ActiveBefore time.Duration
	// Readied answers the question before it, and Paired is the newest step of pair debugging.
	Readied, Paired *journal.Event
	// Cycle is the test-first phase. It is empty until a test of the learner's own has failed.
	Cycle string
	// TriedMarks are digests of what the learner wrote down when stuck.
	TriedMarks []string
	Focused    bool
	// Recalls holds its mastery gate's events.
	Recalls []Sat
}

func (p *Partnered) accompany(event Sat, active time.Duration) {
	if event.Type != journal.Recalled && event.Sitting != p.LastSitting {
		p.LastSitting, p.ActiveBefore = event.Sitting, active
	}
	switch event.Type {
	case journal.Issued, journal.Adopted:
		p.Step = event.Step
	case journal.Readied:
		p.Readied = cmp.Or(p.Readied, event.Event)
	case journal.Paired:
		p.Paired = event.Event
	case journal.Cycled:
		p.Cycle = event.Part
	case journal.Tried:
		p.TriedMarks = append(p.TriedMarks, event.Marks...)
	case journal.Focused:
		p.Focused = !event.Declined
	case journal.Recalled:
		p.Recalls = append(p.Recalls, event)
	}
}

// Recalled returns the event that passed a part of the gate, or nil.
func (p *Partnered) Recalled(part string) *journal.Event {
	if at := slices.IndexFunc(p.Recalls, func(each Sat) bool { return each.Part == part && each.Pass }); at >= 0 {
		return p.Recalls[at].Event
	}
	return nil
}

// InSitting returns the drills that were last worked on in a sitting.
func (h *History) InSitting(sitting int) []*Drill {
	return slices.DeleteFunc(slices.Clone(h.Drills), func(d *Drill) bool { return d.LastSitting != sitting })
}
