package coach

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/roadmap"
	"github.com/etude-lsp/etude-lsp/coach/internal/route"
)

// gatesLeft returns the solved drill of each exercise that awaits its gate.
func gatesLeft(course *roadmap.Course) (solved []*progress.Drill) {
	for _, step := range course.Exercises() {
		if standing := course.Of(step); standing.AwaitsGate() {
			solved = append(solved, standing.Solved)
		}
	}
	return solved
}

// recallsNow returns the events of a gate that lie in this sitting.
func (g *gym) recallsNow(solved *progress.Drill) []progress.Sat {
	sitting := g.history.SittingAt(g.now())
	return slices.DeleteFunc(slices.Clone(solved.Recalls), func(each progress.Sat) bool { return each.Sitting != sitting })
}

// lastAgain returns the newest drill of a gate, or nil.
func (g *gym) lastAgain(solved *progress.Drill) *progress.Drill {
	for _, story := range slices.Backward(g.history.Drills) {
		if story.Issued.Purpose == progress.Mastery && story.Issued.From == solved.ID() {
			return story
		}
	}
	return nil
}

func passesAgain(again *progress.Drill) bool {
	return again != nil && again.Solved() && again.Hints() == 0 && again.Policy() != progress.ConventionalAI
}

// awaitsOnlyTheGate reports whether a gate's drill is passed. Its exercise was explained already, so the gate closes it.
func (g *gym) awaitsOnlyTheGate(story *progress.Drill) bool {
	course, step := g.stepOf(story)
	return story.Issued.Purpose == progress.Mastery && isExplaining(story) && passesAgain(story) && step != nil && course.Of(step).AwaitsGate()
}

// gateDue returns the drill whose gate next should stop at, or nil. One that was put off, missed or left waits for another sitting.
func (g *gym) gateDue(course *roadmap.Course) *progress.Drill {
	for _, solved := range gatesLeft(course) {
		recalls, again := g.recallsNow(solved), g.lastAgain(solved)
		isPutOff := len(recalls) > 0 && recalls[len(recalls)-1].Part == progress.PutOff
		isLeft := again != nil && !passesAgain(again) && again.LastSitting == g.history.SittingAt(g.now())
		if !isPutOff && !isLeft {
			return solved
		}
	}
	return nil
}

// gateAtHand is the one that is due, or else the one last worked on. It may be nil.
func (g *gym) gateAtHand(course *roadmap.Course) *progress.Drill {
	left := gatesLeft(course)
	if due := g.gateDue(course); due != nil || len(left) == 0 {
		return due
	}
	return slices.MaxFunc(left, func(a, b *progress.Drill) int { return a.Touched.Compare(b.Touched) })
}

// Gate takes a solved roadmap exercise through recall, a part at a time. request.Skip puts it off for this sitting.
func (c *Coach) Gate(ctx context.Context, request Request) (*Turn, error) {
	g, err := c.enterToTalk(request)
	if err != nil {
		return nil, err
	}
	course, err := g.readCourse()
	if err != nil {
		return nil, err
	}
	if course == nil || g.gateAtHand(course) == nil {
		return refusedTurn("No mastery gate is waiting. One follows each exercise of a roadmap, once you have solved it and reached its feedback."), nil
	}
	solved := g.gateAtHand(course)
	s, err := g.sitAt(solved)
	if err != nil {
		return nil, err
	}
	switch {
	case request.Skip:
		return &Turn{Message: "The gate is put off until your next sitting. Next gives a new drill."}, s.recall(journal.Event{Part: progress.PutOff})
	case slices.ContainsFunc(s.recallsNow(solved), func(each progress.Sat) bool { return each.Part == progress.PutOff && each.Declined }):
		return refusedTurn("You have just seen the answer, so this gate opens again in your next sitting. Next goes on."), nil
	case s.request.Answer != "":
		return s.answerGate(ctx)
	}
	return s.gateTurn(ctx, "")
}

func (s *sitting) recall(event journal.Event) error {
	event.Type = journal.Recalled
	_, err := s.recordIf(always, event)
	return err
}

func (s *sitting) gatePart() string {
	switch {
	case len(s.signaturesLeft()) > 0:
		return progress.Signatures
	case s.story.Recalled(progress.EdgeScore) != nil && passesAgain(s.lastAgain(s.story)):
		return progress.Production
	case s.story.Recalled(progress.EdgeScore) != nil:
		return progress.Again
	}
	// Words that are on record wait for their score, also over a break.
	if last := len(s.story.Recalls) - 1; last >= 0 && s.story.Recalls[last].Part == progress.EdgeCase {
		return progress.EdgeScore
	}
	return progress.EdgeCase
}

// gateTurn puts the roadmap on screen in place of the drill, since recall is from memory.
func (s *sitting) gateTurn(ctx context.Context, news string) (*Turn, error) {
	part := s.gatePart()
	if again := s.lastAgain(s.story); again != nil && s.awaitsOnlyTheGate(again) {
		passed, err := s.sitAt(again)
		if err == nil {
			_, err = passed.declineToExplain()
		}
		if err != nil {
			return nil, err
		}
	}
	if part != progress.Again {
		turn := &Turn{Message: news, Ask: s.gateAsk(part)}
		if part != progress.Production && s.request.Answer == "" {
			turn.Page = filepath.Join(s.space.Root, roadmapName)
		}
		return turn, nil
	}
	result, err := s.again(ctx)
	if err != nil {
		return nil, err
	}
	result.Message = sentences(news, result.Message)
	return &Turn{Result: result, Message: result.Message}, nil
}

// again issues the same variant with other data where the answer is code. Any other answer could be
// remembered, so there an unseen variant comes first. The last resort is the very same drill.
func (s *sitting) again(ctx context.Context) (*Result, error) {
	if last := s.lastAgain(s.story); slices.Contains(s.openHere(), last) && last.Hints() == 0 {
		return s.resume(last)
	}
	picks, err := s.picksFor(&roadmap.Step{Family: s.instance.Family, Key: s.story.Step})
	if err != nil {
		return nil, err
	}
	isSame := func(pick route.Pick) bool { return pick.Source.VariantOf(pick.Seed) == s.instance.Variant }
	rank := func(pick route.Pick) int {
		switch {
		case pick.Seen == 0 && !s.instance.RunsOnSave():
			return 0
		case isSame(pick):
			return 1
		}
		return 2
	}
	slices.SortStableFunc(picks, func(a, b route.Pick) int { return cmp.Compare(rank(a), rank(b)) })
	for index, pick := range picks {
		task := "the same idea in another program"
		if isSame(pick) {
			task = "the same task on other data, from memory"
		}
		picks[index].Purpose, picks[index].From = progress.Mastery, s.story.ID()
		picks[index].Reason = "The mastery gate: " + task + ". Any pass without a hint will do."
	}
	return s.issueFirstSound(ctx, picks)
}

// stopAtGate answers a next with the gate's question, and with nothing of the drill that is to be recalled.
func (g *gym) stopAtGate(ctx context.Context, solved *progress.Drill) (*Result, error) {
	s, err := g.sitAt(solved)
	if err != nil {
		return nil, err
	}
	turn, err := s.gateTurn(ctx, "")
	if err != nil || turn.Result != nil {
		return cmp.Or(turn, &Turn{}).Result, err
	}
	shown := s.show("")
	_, step := s.stepOf(solved)
	return &Result{
		Drill: shown.Drill, Phase: shown.Phase, Verdict: shown.Verdict, Outcome: shown.Outcome, Hints: []string{}, Findings: []Finding{}, Ask: turn.Ask,
		Message: "The mastery gate comes first. Answer its question, or skip to put it off.",
		Display: Display{Cursor: Place{filepath.Join(g.space.Root, roadmapName), step.Line, 1, step.Line, 1}},
	}, nil
}

// awaitsGate reports whether this drill is finished, and its exercise's gate is not.
func (s *sitting) awaitsGate() bool {
	if s.story.Closing == nil {
		return false
	}
	course, step := s.stepOf(s.story)
	return step != nil && course.Of(step).AwaitsGate()
}
