package coach

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

// enterStage moves the sitting to the stage that the journal has reached, and hands out that stage's files.
func (s *sitting) enterStage() error {
	next, err := s.unseal(s.story, s.story.Stage)
	if err != nil {
		return err
	}
	// The file of examples grows with the stage, unless the learner has made it their own.
	for name, old := range s.instance.Extras {
		if text, err := textfile.Read(s.path(name)); err == nil && text == old && next.instance.Extras[name] != old {
			if err := textfile.Replace(s.path(name), []byte(next.instance.Extras[name]), 0o644); err != nil {
				return err
			}
		}
	}
	if err := writeMissing(s.path("."), next.instance); err != nil {
		return err
	}
	entered, err := s.sitAt(s.story)
	if err == nil {
		*s = *entered
	}
	return err
}

func (s *sitting) stageRequest() string {
	request := fmt.Sprintf("Stage %d of %d: %s", s.stage+1, len(s.stages), strings.Join(strings.Fields(s.instance.Task), " "))
	if added := slices.DeleteFunc(s.instance.Starter.Names(), func(name string) bool { return s.stages[s.stage-1].Starter[name] != "" }); len(added) > 0 {
		request += " New in the folder: " + strings.Join(added, ", ") + "."
	}
	return request
}

// stageFinding keeps a later request in view, since the file's header still holds the first.
func (s *sitting) stageFinding() []grade.Finding {
	if s.stage == 0 {
		return nil
	}
	return []grade.Finding{remark(s.answer.Title, "stage", grade.Info, s.stageRequest())}
}

// passedIn returns the answer that passed a stage, if it is still at hand.
func (s *sitting) passedIn(stage int) (answer *grade.Answer, found bool) {
	commits := s.story.CommitsIn(stage)
	at := slices.IndexFunc(commits, func(commit *journal.Event) bool { return commit.Pass })
	if at < 0 {
		return nil, false
	}
	files, found := s.space.Attempt(s.story.ID(), commitLabel(commits[at].Answer), s.stages[stage].Starter.Names())
	if !found {
		return nil, false
	}
	answer, err := s.grader.Read(s.instance.Starter.With(files))
	return answer, err == nil
}

// stagesText tells how much each later request made the learner change, beside the model.
func (s *sitting) stagesText() (parts []string) {
	for stage := 1; stage <= s.stage; stage++ {
		before, hasBefore := s.passedIn(stage - 1)
		after, hasAfter := s.passedIn(stage)
		if !hasBefore || !hasAfter {
			continue
		}
		var yours, models change
		for _, name := range s.stages[stage].Solution.Names() {
			if !slices.Contains(s.instance.Given, name) {
				yours.add(before.Code(name), after.Code(name))
				models.add(s.stages[stage].Starter.With(s.stages[stage-1].Solution)[name], s.stages[stage].Solution[name])
			}
		}
		parts = append(parts, fmt.Sprintf("## What stage %d cost", stage+1),
			fmt.Sprintf("Its first commit was %s. You %s. The model solution %s. Rewritten lines show where the earlier design resisted the request.",
				map[bool]string{true: "right", false: "wrong"}[s.story.CommitsIn(stage)[0].Pass], yours, models))
	}
	return parts
}

// A change counts lines that are not empty.
type change struct{ removed, added int }

func (c *change) add(before, after string) {
	for _, edit := range udiff.Lines(before, after) {
		c.removed, c.added = c.removed+filledLines(before[edit.Start:edit.End]), c.added+filledLines(edit.New)
	}
}

func filledLines(text string) int {
	return len(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" }))
}

func (c change) String() string {
	return fmt.Sprintf("rewrote or removed %s and wrote %d", plural(c.removed, "line"), c.added)
}
