package coach

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
)

// A frozenDrill is one stage of an unsealed drill, with what this process has seen of it.
type frozenDrill struct {
	instance *drill.Instance
	// stages holds them all, and stage is this one's index.
	stages []*drill.Instance
	stage  int
	grader grade.Grader
	// memory is guarded by Coach.mu.
	memory drillMemory
}

type drillMemory struct {
	// answer is shared, and so never changed.
	answer   *grade.Answer
	trial    *grade.Trial
	ownTrial *grade.OwnTrial
	// runs counts the trials that were started, so that a slow old one never replaces a newer.
	runs, trialRun int
	// autoSaved is the fingerprint of the answer at the last save, if that was automatic.
	autoSaved string
	// unjudgeable says, by its fingerprint, why the last answer could not be judged.
	unjudgeable map[string]string
	// confirming is the command that was just refused for want of a yes.
	confirming string
	// replayed is the last replay, which is shown until the code changes.
	replayed *grade.Replay
	// stepAt is the step of the run that was last told, out of stepCount.
	stepAt, stepCount int
}

// A sitting is one drill and the learner's answer to it, for one command.
type sitting struct {
	*gym
	*frozenDrill
	story  *progress.Drill
	answer *grade.Answer
	trial  *grade.Trial
	// missing names the files that are gone. The starter stands in for them.
	missing []string
}

var errNoDrill = refusal("There is no drill yet. Ask for one with next.")

func (c *Coach) sit(request Request) (*sitting, error) {
	if request.File != "" {
		if _, _, found := workspace.Around(request.File); !found {
			return nil, notADrill(request.File)
		}
	}
	g, err := c.enter(request)
	if err != nil {
		return nil, err
	}
	story := g.drillOfFile()
	switch {
	case story != nil:
	case request.File != "":
		return nil, notADrill(request.File)
	case g.history.Current == nil:
		return nil, errNoDrill
	default:
		story = g.history.Current
	}
	return g.sitAt(story)
}

// sitToWork is sit for a command that runs code or records something.
func (c *Coach) sitToWork(request Request) (*sitting, error) {
	s, err := c.sit(request)
	if err != nil {
		return nil, err
	}
	s.remember(func(memory *drillMemory) { memory.confirming = "" })
	return s, s.requireTrust()
}

// sitToAnswer is sitToWork for a command that needs the learner's own text.
func (c *Coach) sitToAnswer(request Request) (*sitting, error) {
	s, err := c.sitToWork(request)
	if err == nil && len(s.missing) > 0 {
		err = fmt.Errorf("%s is missing; resume brings it back", s.path(s.missing[0]))
	}
	return s, err
}

func notADrill(path string) error {
	return fmt.Errorf("%s is not part of a drill; without a file, a command means your current drill", path)
}

func (g *gym) drillOfFile() *progress.Drill {
	if g.request.File == "" {
		return nil
	}
	_, relative, _ := workspace.Around(g.request.File)
	for _, story := range g.history.Drills {
		if strings.HasPrefix(relative+"/", story.Issued.Folder+"/") && story.Issued.Folder != "" {
			return story
		}
	}
	return nil
}

// drillAtHand is the file's drill, or else the current one. It may be nil.
func (g *gym) drillAtHand() *progress.Drill { return cmp.Or(g.drillOfFile(), g.history.Current) }

func (g *gym) sitAt(story *progress.Drill) (*sitting, error) {
	frozen, err := g.unseal(story, story.Stage)
	if err != nil {
		return nil, err
	}
	s := &sitting{gym: g, frozenDrill: frozen, story: story}
	s.remember(func(memory *drillMemory) { s.trial = memory.trial })
	files := drill.Files{}
	for name, starter := range s.instance.Starter {
		file, err := g.request.read(s.path(name))
		if err != nil {
			return nil, err
		}
		if !file.exists {
			file.raw, s.missing = starter, append(s.missing, name)
		}
		files[name] = file.text()
	}
	return s, s.read(files)
}

// read parses each text once, though an editor asks several things about it.
func (s *sitting) read(files drill.Files) (err error) {
	s.remember(func(memory *drillMemory) { s.answer = memory.answer })
	if s.answer != nil && maps.Equal(s.answer.Files, files) {
		return nil
	}
	if s.answer, err = s.grader.Read(files); err == nil {
		s.remember(func(memory *drillMemory) { memory.answer = s.answer })
	}
	return err
}

func (g *gym) unseal(story *progress.Drill, stage int) (*frozenDrill, error) {
	key := fmt.Sprint(workspace.RealPath(g.space.Root), "\x00", story.ID(), "\x00", stage)
	g.mu.Lock()
	defer g.mu.Unlock()
	if frozen := g.drills[key]; frozen != nil {
		return frozen, nil
	}
	if g.space.Lacks(story.ID()) {
		return nil, refusal("That drill was made of your own code, which stays on the machine that made it. Next gives a new one.")
	}
	instance := &drill.Instance{}
	if err := g.space.Unseal(story.ID(), instance); err != nil {
		return nil, fmt.Errorf("cannot open the frozen drill (your files are untouched): %w", err)
	}
	stages := instance.Stages()
	if stage >= len(stages) {
		return nil, fmt.Errorf("the journal is past the last stage of the frozen drill in %s", story.Issued.Folder)
	}
	instance = stages[stage]
	for _, name := range slices.Concat(instance.Starter.Names(), instance.Extras.Names(), []string{story.Issued.Folder, instance.Main}) {
		if !filepath.IsLocal(name) {
			return nil, fmt.Errorf("the drill names the path %q, which leaves the workspace", name)
		}
	}
	grader, err := grade.For(instance)
	if err != nil {
		return nil, err
	}
	g.drills[key] = &frozenDrill{instance: instance, stages: stages, stage: stage, grader: grader}
	return g.drills[key], nil
}

func (s *sitting) remember(change func(*drillMemory)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.memory)
}

func (s *sitting) path(name string) string {
	return filepath.Join(s.space.Root, s.story.Issued.Folder, name)
}

// keepWords stores something that the learner wrote beside the answer, since the journal holds no words.
func (s *sitting) keepWords(label, name, text string) error {
	return s.space.KeepAttempt(s.story.ID(), label, map[string]string{name: text + "\n"})
}

func (s *sitting) keptWords(label, name string) (text string, found bool) {
	kept, found := s.space.Attempt(s.story.ID(), label, []string{name})
	return strings.TrimSpace(kept[name]), found
}

// digest names the answer in the journal, which never holds the answer itself.
func (s *sitting) digest() string { return s.digestIn(s.stage) }

func (s *sitting) digestIn(stage int) string {
	return gate.Digest(s.story.ID(), strings.Repeat("\x00", stage)+s.answer.Fingerprint)
}

// recordIf appends an event about this drill, if allowed still holds under the journal's lock.
func (s *sitting) recordIf(allowed func(*progress.Drill) bool, event journal.Event) (recorded bool, err error) {
	event.Drill = s.story.ID()
	recorded, err = s.record(func(history *progress.History) *journal.Event {
		if story := history.Find(event.Drill); story == nil || story.Stage != s.stage || !allowed(story) {
			return nil
		}
		return &event
	})
	if story := s.history.Find(event.Drill); story != nil {
		s.story = story
	}
	if err == nil && s.story.Stage != s.stage {
		err = s.enterStage()
	}
	return recorded, err
}

func always(*progress.Drill) bool { return true }

// ambiguity is the refusal of a command that ends or undoes work, when it is
// unclear which drill is meant.
func (s *sitting) ambiguity() string {
	open := s.openHere()
	if s.request.File != "" || len(open) < 2 {
		return ""
	}
	folders := make([]string, len(open))
	for i, story := range open {
		folders[i] = story.Issued.Folder
	}
	return "Several drills are open, so name the folder or file that you mean: " + strings.Join(folders, ", ")
}
