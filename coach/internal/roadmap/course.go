package roadmap

import (
	"slices"
	"strings"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
)

// TeachWithin is how soon after a topic's last exercise its teach-back counts in full.
const TeachWithin = 48 * time.Hour

// A Course is a plan, and how far a history has come on it.
type Course struct {
	*Plan
	standings map[*Step]Standing
}

// A Standing is where one step stands.
type Standing struct {
	Done bool
	// ByHand says that only a tick makes it done, and Half that it is a late teach-back.
	ByHand, Half bool
	// At is when the journal shows it done.
	At time.Time
	// Last is an exercise's newest drill, and Solved the one whose mastery gate counts. Either may be nil.
	Last, Solved *progress.Drill
}

// AwaitsGate reports whether only the mastery gate is left.
func (s Standing) AwaitsGate() bool { return !s.Done && s.Solved != nil }

// Follow folds a history over a plan.
func Follow(plan *Plan, history *progress.History) *Course {
	course, byKey := &Course{plan, map[*Step]Standing{}}, map[string]Standing{}
	for _, story := range history.Drills {
		if standing := byKey[story.Step]; story.Step != "" && story.Issued.Purpose != progress.Mastery && !standing.Done {
			if standing.Last = story; story.Solved() && story.Closing != nil && (standing.Solved == nil || len(story.Recalls) > 0) {
				standing.Solved = story
			}
			if passed := story.Recalled(progress.Production); passed != nil {
				standing.Done, standing.At = true, passed.Time
			}
			byKey[story.Step] = standing
		}
	}
	for _, step := range plan.Exercises() {
		course.settle(step, byKey[step.Key])
	}
	for _, step := range plan.Steps() {
		switch step.Kind {
		case TeachBack:
			course.settle(step, course.taught(step.Topic, history))
		case Tier:
			course.settle(step, Standing{Done: history.Standing(step.Module).Won+history.Standing(step.Module).Frontier() >= drill.TierRank(step.Tier)})
		case Own:
			course.settle(step, Standing{})
		}
	}
	return course
}

func (c *Course) settle(step *Step, standing Standing) {
	standing.ByHand = step.Ticked && !standing.Done
	standing.Done = standing.Done || step.Ticked
	c.standings[step] = standing
}

// taught knows a topic by its title or, once that is reworded, by most of its exercises.
func (c *Course) taught(topic *Topic, history *progress.History) Standing {
	at := slices.IndexFunc(history.TeachBacks, func(event *journal.Event) bool {
		shared := slices.DeleteFunc(topic.Keys(), func(key string) bool { return !slices.Contains(event.Marks, key) })
		return event.Pass && (event.Step == topic.Key() || 2*len(shared) > len(topic.Keys()))
	})
	if at < 0 {
		return Standing{}
	}
	return Standing{Done: true, At: history.TeachBacks[at].Time, Half: history.TeachBacks[at].Late}
}

// Key names a topic in the journal.
func (t *Topic) Key() string { return gate.Digest("topic", strings.Join(gate.Words(t.Title), " ")) }

// Keys returns those of its exercises.
func (t *Topic) Keys() (keys []string) {
	for _, step := range t.Exercises() {
		keys = append(keys, step.Key)
	}
	return keys
}

// Of returns a step's standing.
func (c *Course) Of(step *Step) Standing { return c.standings[step] }

// Find returns the exercise with a key, or nil.
func (c *Course) Find(key string) *Step {
	for _, step := range c.Exercises() {
		if step.Key == key {
			return step
		}
	}
	return nil
}

// Left returns those of some steps that are not done.
func (c *Course) Left(steps []*Step) []*Step {
	return slices.DeleteFunc(slices.Clone(steps), func(step *Step) bool { return c.Of(step).Done })
}

// TeachBy returns when a topic's teach-back starts to count half. It is zero if no exercise was finished here.
func (c *Course) TeachBy(topic *Topic) (by time.Time) {
	for _, step := range topic.Exercises() {
		if at := c.Of(step).At; !at.IsZero() && at.Add(TeachWithin).After(by) {
			by = at.Add(TeachWithin)
		}
	}
	return by
}

// AwaitingTeachBack returns the topics in which only that is left of what the partner can check.
func (c *Course) AwaitingTeachBack() (topics []*Topic) {
	for _, step := range c.Left(c.Steps()) {
		if step.Kind == TeachBack && len(c.Left(step.Topic.Exercises())) == 0 {
			topics = append(topics, step.Topic)
		}
	}
	return topics
}

// Credit counts the steps that are done.
func (c *Course) Credit() (credit float64) {
	for _, standing := range c.standings {
		if standing.Half {
			credit += 0.5
		} else if standing.Done {
			credit++
		}
	}
	return credit
}
