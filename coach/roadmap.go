package coach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/frontier"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/roadmap"
)

const roadmapName = "ROADMAP.md"

// Roadmap says where the learner is on theirs, and proposes one if there is none.
// request.From appends one that is shipped, and request.Add puts the drill at hand on it.
func (c *Coach) Roadmap(_ context.Context, request Request) (*Turn, error) {
	if request.From != "" {
		if err := drill.Choose("from", &request.From, roadmap.Shipped); err != nil {
			return nil, err
		}
	}
	g, err := c.enterToWork(request)
	if err != nil {
		return nil, err
	}
	plan, err := g.readPage(roadmapName)
	if err != nil {
		return nil, err
	}
	news := ""
	if isEmpty := strings.TrimSpace(plan.text()) == ""; isEmpty || request.From != "" {
		news, err = g.propose(plan, isEmpty)
	} else if request.Add {
		news, err = g.adopt(plan)
	}
	if err == nil {
		err = g.tick()
	}
	if err != nil {
		return nil, err
	}
	shown := g.roadmap()
	return &Turn{Message: strings.TrimSpace(news + "\n" + shown.Text), Page: plan.path, Roadmap: shown}, nil
}

func (g *gym) propose(plan document, isNew bool) (news string, err error) {
	known, err := g.families()
	if err != nil {
		return "", err
	}
	// A proposal that named the family of an open drill would say what that drill is about.
	var sealed []string
	for _, story := range g.history.Open() {
		if frozen, err := g.unseal(story, 0); err == nil {
			sealed = append(sealed, frozen.instance.Family)
		}
	}
	learner := roadmap.Learner{Sealed: sealed, History: g.history, Goal: g.settings.Goal, Language: g.languageInUse(), Known: g.knownLanguages(), Catalogue: known}
	proposal := learner.Propose(cmp.Or(g.request.From, learner.Fitting()))
	if isNew {
		news = "I have proposed " + roadmapName + ". Edit it as you like: next follows it."
		if g.request.From+g.settings.Goal == "" && g.history.LastRound().Number == 0 {
			news += " For one that fits you better, delete it and ask again with a goal in your profile, or after the assessment. " +
				"`etude-lsp roadmap --from NAME` adds a ready-made one: " + strings.Join(roadmap.Shipped, ", ") + "."
		}
		return news, g.writePage(plan, roadmap.Preface+proposal)
	}
	if title, _, _ := strings.Cut(proposal, "\n"); slices.Contains(strings.Split(plan.text(), "\n"), title) {
		return "That one is in " + roadmapName + " already.", nil
	}
	return "It is added below what you have.", g.writePage(plan, roadmap.Append(plan.text(), proposal))
}

// adopt names an open drill by its module, since its family is sealed, unless the learner named that.
func (g *gym) adopt(plan document) (news string, err error) {
	story := g.drillAtHand()
	course, err := g.readCourse()
	switch {
	case err != nil:
		return "", err
	case story == nil || story.Issued.Purpose == progress.Own || story.Issued.Purpose == progress.TeachBack:
		return "", refusal("There is no drill at hand that a roadmap could hold.")
	case course.Find(story.Step) != nil:
		return "That drill is on it already.", nil
	}
	item := fmt.Sprintf("%s %s in %s", story.Issued.Module, story.Issued.Tier, story.Issued.Language)
	if story.Unsealed() || story.Issued.Named {
		frozen, err := g.unseal(story, 0)
		if err != nil {
			return "", err
		}
		item = "`" + frozen.instance.Family + "`"
	}
	before := len(course.Exercises())
	if err := g.writePage(plan, course.Add(plan.text(), item)); err != nil {
		return "", err
	}
	if course, err = g.readCourse(); err != nil {
		return "", err
	}
	steps := course.Exercises()
	if len(steps) == before {
		return "", errors.New("the line that was added to " + roadmapName + " is not read as a step; does a comment or a code block lack its end?")
	}
	err = g.recordAlways(journal.Event{Type: journal.Adopted, Drill: story.ID(), Step: steps[before].Key})
	return fmt.Sprintf("This drill is on the roadmap now, at line %d. Move it wherever it belongs.", steps[before].Line), err
}

// tick fills the boxes of what the journal shows to be done.
func (g *gym) tick() error {
	plan, err := g.readPage(roadmapName)
	course, unread := g.readCourse()
	if err = cmp.Or(err, unread); err != nil || course == nil {
		return err
	}
	return g.writePage(plan, course.Tick(plan.text()))
}

// tickAndShow follows a step that is on record already, so its failure must not look like the command's.
func (g *gym) tickAndShow(news string) *Turn {
	if err := g.tick(); err != nil {
		g.request.notify("That is on record, but the roadmap could not be ticked: " + err.Error())
	}
	turn := &Turn{Message: news, Roadmap: g.roadmap()}
	if turn.Roadmap != nil {
		turn.Message += "\n" + turn.Roadmap.Text
	}
	return turn
}

func (g *gym) families() (roadmap.Catalogue, error) {
	sources, err := g.sources()
	if err != nil {
		return nil, err
	}
	known := roadmap.Catalogue{}
	for _, source := range append(frontier.Sources(1), sources...) {
		known[strings.ToLower(source.Catalogue().ID)] = source.Catalogue()
	}
	imported, err := g.space.Imports()
	for _, id := range imported {
		known[id] = drill.Entry{ID: id, Module: "B2", Language: path.Base(trackOf(id))}
	}
	return known, err
}

// A plotting is the last course that was folded. Every keystroke in a roadmap's drill asks for it.
type plotting struct {
	history     *progress.History
	text, added string
	course      *roadmap.Course
}

// readCourse returns nil if there is no roadmap.
func (g *gym) readCourse() (*roadmap.Course, error) {
	plan, err := g.readPage(roadmapName)
	if err != nil || !plan.exists {
		return nil, err
	}
	added := g.space.AddedStamp()
	if last := g.plotted.Load(); last != nil && last.history == g.history && last.text == plan.raw && last.added == added {
		return last.course, nil
	}
	known, err := g.families()
	if err != nil {
		return nil, err
	}
	parsed, err := roadmap.Parse(plan.text(), known)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", plan.path, err)
	}
	course := roadmap.Follow(parsed, g.history)
	g.plotted.Store(&plotting{g.history, plan.raw, added, course})
	return course, nil
}

// course is nil for a roadmap that cannot be read too, which is no reason to stop practising.
func (g *gym) course() *roadmap.Course {
	course, err := g.readCourse()
	if err != nil {
		g.warnOnce("The roadmap is passed over: " + err.Error())
	}
	return course
}

// stepOf returns nil for a drill that is not on the roadmap, or no longer.
func (g *gym) stepOf(story *progress.Drill) (*roadmap.Course, *roadmap.Step) {
	if story == nil || story.Step == "" {
		return nil, nil
	}
	if course := g.course(); course != nil {
		return course, course.Find(story.Step)
	}
	return nil, nil
}
