package route

import (
	"slices"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/schedule"
)

// What can be offered unasked. A teach-back's offer also has a module.
const (
	OfferAssess    = "assess"
	OfferRetest    = "retest"
	OfferProfile   = "profile"
	OfferTeachBack = "teach_back"
	OfferStuck     = "stuck"
	OfferOffPlan   = "off_plan"
	OfferNote      = "note"
)

const offersPerSitting = 2

func offersNow(history *progress.History, now time.Time) []progress.Sat {
	sitting := history.SittingAt(now)
	return slices.DeleteFunc(slices.Clone(history.Offers), func(offer progress.Sat) bool { return offer.Sitting != sitting })
}

// HasDeclined reports whether the learner has asked for quiet in this sitting.
func HasDeclined(history *progress.History, now time.Time) bool {
	return slices.ContainsFunc(offersNow(history, now), func(offer progress.Sat) bool { return offer.Type == journal.Declined })
}

// HasRoom reports whether the sitting may have another unasked offer. Each of them passes through here.
func HasRoom(history *progress.History, now time.Time) bool {
	return len(offersNow(history, now)) < offersPerSitting && !HasDeclined(history, now)
}

// Offer returns the event of what is worth offering at the end of a drill, or nil.
func Offer(history *progress.History, now time.Time, hasProfile bool) *journal.Event {
	today := schedule.DayOf(now)
	cameUp := func(name, module string, since schedule.Day) bool {
		return slices.ContainsFunc(history.Offers, func(offer progress.Sat) bool {
			return offer.Offer == name && offer.Module == module && schedule.DayOf(offer.Time) >= since
		})
	}
	switch round := history.LastRound(); {
	case round.Number == 0 && !cameUp(OfferAssess, "", ""):
		return &journal.Event{Type: journal.Offered, Offer: OfferAssess}
	case round.Number > 0 && today >= round.Day().Plus(progress.RetestAfterDays) && !cameUp(OfferRetest, "", today.Plus(-progress.RetestAfterDays)):
		return &journal.Event{Type: journal.Offered, Offer: OfferRetest}
	case !hasProfile && !cameUp(OfferProfile, "", ""):
		return &journal.Event{Type: journal.Offered, Offer: OfferProfile}
	}
	for _, module := range drill.Modules {
		if history.Standing(module).AwaitsTeachBack() && !cameUp(OfferTeachBack, module, today.Plus(-progress.RetestAfterDays)) {
			return &journal.Event{Type: journal.Offered, Offer: OfferTeachBack, Module: module}
		}
	}
	return nil
}
