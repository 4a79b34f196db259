package coach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
)

// Check runs what is public, and never commits.
func (c *Coach) Check(ctx context.Context, request Request) (*Result, error) {
	s, err := c.sitToAnswer(request)
	if err != nil {
		return nil, err
	}
	s.noteWork(s.story)
	news, err := s.takePlan()
	if err != nil {
		return nil, err
	}
	if s.awaitsPlan() {
		return s.refuse(s.nextStep()), nil
	}
	if err := s.try(ctx); err != nil {
		return nil, err
	}
	result := s.show(news)
	result.Failed = !s.trial.Passed || slices.ContainsFunc(s.answer.Findings, func(f grade.Finding) bool { return f.Severity == grade.Error })
	return result, nil
}

// Save runs a file that an editor has saved, and commits it if the learner
// asked for that. For a file that is no part of an answer, it returns nil.
func (c *Coach) Save(ctx context.Context, request Request, automatic bool) (*Result, error) {
	s, err := c.sitIfDrill(request)
	if s == nil || err != nil {
		return nil, err
	}
	isSaved := func(name string) bool { return workspace.RealPath(s.path(name)) == workspace.RealPath(request.File) }
	if !slices.ContainsFunc(append(s.instance.Starter.Names(), cmp.Or(s.instance.OwnTests, s.instance.Main)), isSaved) {
		return nil, nil
	}
	if !s.trusted || len(s.missing) > 0 {
		return s.show(""), nil
	}
	s.remember(func(memory *drillMemory) {
		if memory.autoSaved = ""; automatic {
			memory.autoSaved = s.answer.Fingerprint
		}
	})
	news := ""
	if !automatic {
		if news, err = s.takePlan(); err != nil {
			return nil, err
		}
	}
	if err := s.try(ctx); err != nil {
		return nil, err
	}
	if automatic || isSaved(s.instance.OwnTests) || !s.settings.CommitOnSave || s.answer.Confidence == 0 || !s.story.Answering() || s.saveObstacle() != "" {
		return s.show(news), nil
	}
	return s.commit(ctx, s.answer.Confidence)
}

// Submit commits the answer, with the request's confidence or else the file's.
func (c *Coach) Submit(ctx context.Context, request Request) (*Result, error) {
	s, err := c.sitToAnswer(request)
	if err != nil {
		return nil, err
	}
	confidence := s.answer.Confidence
	if request.Confidence != nil {
		confidence = *request.Confidence
	}
	if !s.story.Answering() {
		return s.refuseAsOver(), nil
	}
	if confidence < 1 || confidence > len(confidenceWords) {
		return nil, errors.New("a commit needs a confidence from 1 (guessing) to 5 (certain): type it on the confidence line, or give it to submit")
	}
	if _, err := s.takePlan(); err != nil {
		return nil, err
	}
	if err := s.try(ctx); err != nil {
		return nil, err
	}
	if obstacle := s.commitObstacle(); obstacle != "" {
		return s.refuse("Not committed: " + obstacle + "."), nil
	}
	return s.commit(ctx, confidence)
}

func (s *sitting) refuseAsOver() *Result {
	switch {
	case s.story.Answering():
		return s.refuse("Another editor has moved this drill on. " + s.nextStep())
	case s.isScoring():
		return s.refuse("Your answer is committed. " + s.nextStep())
	case s.story.Phase() == progress.Explaining:
		return s.refuse("You have passed this drill. " + s.nextStep())
	}
	return s.refuse("This drill is closed. " + s.nextStep())
}

func (s *sitting) try(ctx context.Context) (err error) {
	if s.awaitsPlan() {
		return nil
	}
	var run int
	s.remember(func(memory *drillMemory) { memory.runs++; run = memory.runs })
	keep := func(memory *drillMemory) {
		if run >= memory.trialRun {
			memory.trial, memory.trialRun = s.trial, run
		}
	}
	if s.trial, err = s.grader.Try(ctx, s.run, s.answer); err != nil {
		return err
	}
	s.remember(keep)
	if err := s.tryOwnTests(ctx); err != nil {
		return err
	}
	if !grade.AwaitsTypes(s.instance, s.trial) {
		return nil
	}
	if s.request.Interim != nil {
		s.request.Interim()
	}
	if s.trial, err = grade.CheckTypes(ctx, s.run, s.instance, s.trial); err != nil {
		return err
	}
	s.remember(keep)
	return nil
}

func (s *sitting) trialIsCurrent() bool {
	return s.trial != nil && maps.Equal(s.trial.Files, s.answer.Files)
}

// commitObstacle says why no commit is possible, as far as is known.
func (s *sitting) commitObstacle() string {
	var unjudgeable string
	s.remember(func(memory *drillMemory) { unjudgeable = memory.unjudgeable[s.answer.Fingerprint] })
	switch {
	case s.awaitsPlan():
		return "the plan comes first"
	case s.trialIsCurrent() && s.trial.Report.Syntax != nil:
		return "the code does not compile"
	case s.answer.Obstacle != "":
		return s.answer.Obstacle
	case unjudgeable != "":
		return unjudgeable
	case s.story.Committed(s.digest()):
		return "this answer was committed before"
	case s.stage > 0 && s.story.Committed(s.digestIn(s.stage-1)):
		return "the code is still that of the stage before"
	}
	return ""
}

// saveObstacle is stricter than commitObstacle: saving is also how one runs the examples.
func (s *sitting) saveObstacle() string {
	obstacle := s.commitObstacle()
	if obstacle == "" && s.trialIsCurrent() && !s.trial.Passed {
		return s.publicPart() + " do not pass yet"
	}
	return obstacle
}

// publicPart names what every save runs.
func (s *sitting) publicPart() string {
	switch {
	case s.instance.Kind == drill.Test:
		return "your tests"
	case len(s.instance.Measures) > 0:
		return "the public examples and bounds"
	}
	return "the public examples"
}

func (s *sitting) commit(ctx context.Context, confidence int) (*Result, error) {
	verdict, err := s.grader.Judge(ctx, s.run, s.answer, s.trial)
	if unjudgeable, cannotTell := errors.AsType[grade.UnjudgeableError](err); cannotTell {
		s.remember(func(memory *drillMemory) {
			memory.unjudgeable = map[string]string{s.answer.Fingerprint: unjudgeable.Reason}
		})
		return s.refuse("Not committed: " + s.commitObstacle() + "."), nil
	}
	if err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	digest := s.digest()
	event := journal.Event{Type: journal.Committed, Answer: digest, Confidence: confidence, Confidences: s.answer.OwnConfidences, Limit: verdict.Limit, Stage: s.stage, Soft: s.instance.Rubric != nil}
	event.Replay = len(s.story.Commits) == 0 && s.metInAReplay()
	if event.Pass = len(verdict.Missed) == 0; event.Pass {
		event.Advances = s.stage+1 < len(s.stages)
		event.Marks = gate.Attempt{Notes: s.answer.Attempt.Notes}.Marks(s.story.ID())
	} else {
		event.Gap = verdict.Gap
	}
	// The event goes last, so that whatever it refers to is already on disk.
	err = s.space.KeepAttempt(s.story.ID(), commitLabel(digest), s.answer.Files)
	if err == nil && len(s.story.CommitsIn(s.stage)) == 0 {
		err = s.space.Seal(verdictName(s.story.ID(), digest), verdict)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot store the commit, so it was not recorded: %w", err)
	}
	recorded, err := s.recordIf(func(story *progress.Drill) bool { return story.Answering() && !story.Committed(digest) }, event)
	if err != nil {
		return nil, err
	}
	if s.offerWhenStuck(s.story.ID()) == nil { // the commit is on record either way
		s.story = s.history.Find(s.story.ID())
	}
	news := "Passed."
	switch {
	case !recorded && s.story.Passing != nil && s.story.Passing.Answer == digest:
	case !recorded && !s.story.Committed(digest):
		return s.refuseAsOver(), nil
	case !event.Pass:
		news = "Not yet."
	case event.Advances:
		news = fmt.Sprintf("Stage %d passed.", s.stage)
	case event.Soft:
		news = "Committed."
	}
	result := s.show(news)
	result.Failed = !event.Pass
	if err := s.writeFeedback(result); err != nil {
		s.request.notify("The answer is committed, but a file could not be written: " + err.Error())
	}
	return result, nil
}

func commitLabel(digest string) string { return "commit-" + digest }

func verdictName(drillID, digest string) string { return drillID + "." + digest }
