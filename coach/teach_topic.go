package coach

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/roadmap"
	"github.com/etude-lsp/etude-lsp/coach/internal/teachback"
)

const teachFolder = "teach"

var formAsk = &Ask{Command: "teachback", Question: "How do you want to teach it back?", Choices: []string{
	"a post of 1,500 words", "a recording", "answers to a sceptical beginner's questions",
}}

func (g *gym) teachBackNews(course *roadmap.Course) string {
	topics := course.AwaitingTeachBack()
	topics = slices.DeleteFunc(topics, func(topic *roadmap.Topic) bool { return course.TeachBy(topic).IsZero() }) // all ticked by hand
	if len(topics) == 0 {
		return ""
	}
	news := "A teach-back closes “" + topics[0].Title + "”, and Teachback starts it."
	if by := course.TeachBy(topics[0]); by.After(g.now()) {
		news += " It counts in full until " + by.In(g.now().Location()).Format("Monday 15:04") + ", and half after that."
	}
	return news
}

// TeachBack closes a topic of the roadmap: it starts the page, checks what a program can, and then takes the learner's own score.
func (c *Coach) TeachBack(_ context.Context, request Request) (*Turn, error) {
	if request.Form != "" {
		if err := drill.Choose("form", &request.Form, teachback.Forms); err != nil {
			return nil, err
		}
	}
	g, err := c.enterToTalk(request)
	if err != nil {
		return nil, err
	}
	course, err := g.readCourse()
	if err != nil {
		return nil, err
	}
	topic := g.topicToTeach(course)
	if topic == nil {
		return refusedTurn("%s", g.whyNoTeachBack(course)), nil
	}
	brief := teachback.Brief{Topic: topic.Title, Form: request.Form, Field: g.settings.Field}
	for _, step := range topic.Exercises() {
		if !slices.Contains(brief.Modules, step.Module) {
			brief.Modules = append(brief.Modules, step.Module)
		}
	}
	written, err := g.teachingPage(&brief)
	if err != nil {
		return nil, err
	}
	if !written.exists {
		return g.startTeaching(brief)
	}
	if lacks := brief.Check(written.text()); len(lacks) > 0 {
		return &Turn{Message: "Not yet:\n- " + strings.Join(lacks, "\n- "), Page: written.path, Refused: true}, nil
	}
	return g.scoreTeaching(course, topic, written)
}

func (g *gym) whyNoTeachBack(course *roadmap.Course) string {
	var nearest []*roadmap.Step
	if course != nil {
		for _, step := range course.Left(course.Steps()) {
			left := course.Left(step.Topic.Exercises())
			if step.Kind == roadmap.TeachBack && strings.Contains(slug(step.Topic.Title), slug(g.request.Topic)) && (nearest == nil || len(left) < len(nearest)) {
				nearest = left
			}
		}
	}
	if len(nearest) == 0 {
		return "The roadmap has no such teach-back left. A line “- [ ] Teach it back” under a topic adds one."
	}
	return fmt.Sprintf("A teach-back follows a topic's exercises. “%s” still has “%s”, on line %d.", nearest[0].Topic.Title, nearest[0].Label, nearest[0].Line)
}

func teachingName(title, form string) string {
	return cmp.Or(slug(title), "topic") + "-" + form + ".md"
}

// topicToTeach is the one that was named, or whose page is at hand, or else the first that waits. It may be nil.
func (g *gym) topicToTeach(course *roadmap.Course) *roadmap.Topic {
	if course == nil {
		return nil
	}
	topics := slices.DeleteFunc(course.AwaitingTeachBack(), func(topic *roadmap.Topic) bool { return !strings.Contains(slug(topic.Title), slug(g.request.Topic)) })
	at := slices.IndexFunc(topics, func(topic *roadmap.Topic) bool { return g.formAtHand(topic.Title) != "" })
	return append(topics, nil)[max(at, 0)]
}

func (g *gym) formAtHand(title string) string {
	for _, form := range teachback.Forms {
		if strings.HasSuffix(g.request.File, "/"+teachFolder+"/"+teachingName(title, form)) {
			return form
		}
	}
	return ""
}

// teachingPage is that of the brief's form. Without one it takes the longest page there is, and sets its form.
func (g *gym) teachingPage(brief *teachback.Brief) (longest document, err error) {
	wanted := cmp.Or(brief.Form, g.formAtHand(brief.Topic))
	for _, form := range teachback.Forms {
		found, err := g.readPage(teachFolder, teachingName(brief.Topic, form))
		if err != nil {
			return found, err
		}
		if form == wanted || (wanted == "" && len(found.raw) > len(longest.raw)) {
			longest, brief.Form = found, form
		}
	}
	return longest, nil
}

func (g *gym) startTeaching(brief teachback.Brief) (*Turn, error) {
	if brief.Form == "" && g.request.Answer == "" {
		return &Turn{Message: "The topic is “" + brief.Topic + "”.", Ask: formAsk}, nil
	}
	if brief.Form == "" {
		chosen, err := formAsk.choice(g.request.Answer)
		if brief.Form = teachback.Forms[chosen]; err != nil {
			return nil, err
		}
	}
	started, err := g.teachingPage(&brief)
	if err == nil {
		err = g.writePage(started, brief.Scaffold())
	}
	return &Turn{Message: "The page has the headings, and the words are yours. When it is written, Teachback checks it.", Page: started.path}, err
}

// scoreTeaching starts again whenever the words change, and only then after a no.
func (g *gym) scoreTeaching(course *roadmap.Course, topic *roadmap.Topic, written document) (*Turn, error) {
	digest := gate.Digest(topic.Key(), strings.Join(gate.Words(written.text()), " "))
	scored := slices.DeleteFunc(slices.Clone(g.history.TeachBacks), func(event *journal.Event) bool { return event.Answer != digest })
	if at := slices.IndexFunc(scored, func(event *journal.Event) bool { return event.Declined }); at >= 0 {
		return &Turn{Message: fmt.Sprintf("All five criteria are needed, and you said no to number %d. Work on that, and ask again.", scored[at].Criterion), Page: written.path, Refused: true}, nil
	}
	met := min(len(scored), len(teachback.Criteria)-1)
	ask := &Ask{Command: "teachback", Question: fmt.Sprintf("%d of %d, self-scored: %s", met+1, len(teachback.Criteria), teachback.Criteria[met]), Choices: yesOrNo}
	if g.request.Answer == "" {
		return &Turn{Message: map[int]string{0: "Its length and sections are in order, and nothing is lifted from a lesson. No program can judge the rest."}[met], Ask: ask}, nil
	}
	chosen, err := ask.choice(g.request.Answer)
	if err != nil {
		return nil, err
	}
	event := journal.Event{Type: journal.TaughtBack, Step: topic.Key(), Answer: digest, Criterion: met + 1, Declined: chosen != 0, Soft: true}
	if event.Pass = !event.Declined && event.Criterion == len(teachback.Criteria); event.Pass {
		by := course.TeachBy(topic)
		event.Marks, event.Late = topic.Keys(), !by.IsZero() && g.now().After(by)
	}
	if err := g.recordAlways(event); err != nil {
		return nil, err
	}
	if g.request.Answer = ""; !event.Pass {
		return g.scoreTeaching(course, topic, written)
	}
	worth := map[bool]string{true: " It came over 48 hours after the last exercise, so it counts half."}[event.Late]
	return g.tickAndShow("“" + topic.Title + "” is closed, self-scored." + worth), nil
}
