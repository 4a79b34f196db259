package coach

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/roadmap"
)

const maxLabelCharacters = 70

// A Roadmap is where the learner stands on their plan.
type Roadmap struct {
	File string `json:"file"`
	// Credit counts the steps that are done, out of Total. A late teach-back is half of one.
	Credit float64 `json:"credit"`
	Total  int     `json:"total"`
	// Done is the step last finished. Any of these three may be nil.
	Done     *RoadmapStep   `json:"done"`
	Now      *RoadmapStep   `json:"now"`
	Next     *RoadmapStep   `json:"next"`
	Topics   []RoadmapTopic `json:"topics"`
	Problems []string       `json:"problems"`
	// Text says done, now and next in a few lines.
	Text string `json:"text"`
}

// A RoadmapTopic is a heading, and its steps.
type RoadmapTopic struct {
	Title string        `json:"title"`
	Steps []RoadmapStep `json:"steps"`
}

// A RoadmapStep is one line of the plan.
type RoadmapStep struct {
	Label string `json:"label"`
	Topic string `json:"topic"`
	Line  int    `json:"line"`
	// Kind is exercise, teach_back, tier or own.
	Kind string `json:"kind"`
	// State is to_do, under_way, awaits_gate, done, done_late or ticked.
	State string `json:"state"`
}

var stateWords = map[string]string{
	"under_way": "under way", "awaits_gate": "solved; its mastery gate is left", "done_late": "late, so it counts half", "ticked": "ticked by hand",
}

func shownStep(course *roadmap.Course, step *roadmap.Step) *RoadmapStep {
	if step == nil {
		return nil
	}
	shown := &RoadmapStep{grade.Shorten(step.Label, maxLabelCharacters), grade.Shorten(step.Topic.Title, maxLabelCharacters), step.Line, step.Kind, "to_do"}
	switch standing := course.Of(step); {
	case standing.ByHand:
		shown.State = "ticked"
	case standing.Half:
		shown.State = "done_late"
	case standing.Done:
		shown.State = "done"
	case standing.AwaitsGate():
		shown.State = "awaits_gate"
	case standing.Last != nil && standing.Last.Closing == nil:
		shown.State = "under_way"
	}
	return shown
}

// roadmap returns nil if there is none.
func (g *gym) roadmap() *Roadmap {
	course := g.course()
	if course == nil {
		return nil
	}
	shown := &Roadmap{
		File: filepath.Join(g.space.Root, roadmapName), Credit: course.Credit(), Total: len(course.Steps()),
		Topics: []RoadmapTopic{}, Problems: append([]string{}, course.Problems...),
	}
	var done *roadmap.Step
	for _, topic := range course.Topics {
		listed := RoadmapTopic{Title: topic.Title}
		for _, step := range topic.Steps {
			listed.Steps = append(listed.Steps, *shownStep(course, step))
			if course.Of(step).Done && !course.Of(step).At.Before(course.Of(done).At) {
				done = step
			}
		}
		shown.Topics = append(shown.Topics, listed)
	}
	left := append(course.Left(course.Steps()), nil, nil)
	// A line that only the learner can tick must not stand in front of the work for ever.
	now := left[max(slices.IndexFunc(left, func(step *roadmap.Step) bool {
		return step != nil && step.Kind != roadmap.Own && step.Kind != roadmap.Tier
	}), 0)]
	if _, step := g.stepOf(g.history.Current); step != nil && !course.Of(step).Done && (g.history.Current.Closing == nil || course.Of(step).AwaitsGate()) {
		now = step
	}
	shown.Done, shown.Now, shown.Next = shownStep(course, done), shownStep(course, now), shownStep(course, left[slices.Index(left, now)+1])
	if shown.Next == nil && left[0] != now {
		shown.Next = shownStep(course, left[0])
	}
	shown.Text = shown.lines(g.teachBackNews(course))
	return shown
}

func (s *RoadmapStep) words(otherwise string) string {
	if s == nil {
		return otherwise
	}
	return s.Label + " (" + strings.TrimSuffix(s.Topic+": "+stateWords[s.State], ": ") + ")"
}

func (r *Roadmap) lines(news string) string {
	lines := []string{
		fmt.Sprintf("Roadmap: %v of %s done", r.Credit, plural(r.Total, "step")),
		"Done: " + r.Done.words("nothing yet"),
		"Now:  " + r.Now.words(cmp.Or(map[int]string{0: "no line of it names a drill or a module, as in \"- [ ] C1 working\""}[r.Total], "it is finished")),
		"Next: " + r.Next.words("nothing more"),
	}
	for _, problem := range r.Problems {
		lines = append(lines, roadmapName+", "+problem+".")
	}
	return strings.TrimSpace(strings.Join(append(lines, news), "\n"))
}
