package coach

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/project"
	"github.com/etude-lsp/etude-lsp/coach/internal/report"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
)

const maxShownOutput = 64 << 10

// View shows the drill that request.File belongs to, and runs nothing. For a
// file that belongs to no drill, it returns nil.
func (c *Coach) View(request Request) (*Result, error) {
	s, err := c.sitIfDrill(request)
	if s == nil || err != nil {
		return nil, err
	}
	return s.show(""), nil
}

func (c *Coach) sitIfDrill(request Request) (*sitting, error) {
	_, relative, found := workspace.Around(request.File)
	if !found || !strings.HasPrefix(relative, workspace.DrillsFolder+"/") {
		return nil, nil
	}
	g, err := c.enter(request)
	if err != nil {
		return nil, err
	}
	if story := g.drillOfFile(); story != nil {
		return g.sitAt(story)
	}
	return nil, nil
}

// show builds every Result, and so is the one place that decides what is
// shown. Sealed material is read only for an opened rung, for the last
// commit's gap, for the rubric after a judge drill's commit, for a predicted change, and in addFeedback
// once the drill is unsealed.
func (s *sitting) show(news string) *Result {
	d := s.instance
	result := &Result{
		Drill: Drill{File: s.path(d.Main), Title: d.Title, Module: d.Module, Tier: d.Tier, Kind: d.Kind, Language: d.Language},
		Phase: s.story.Phase(), Verdict: s.verdict(), Task: d.Task,
		Hints: append([]string{}, d.Hints[:min(s.story.Rung(), len(d.Hints))]...), Rungs: len(d.Hints),
		Findings: []Finding{}, Contract: s.contract(), ExplainBack: s.explainBack(), Offer: s.offer(), Cycle: s.cycle(),
		Message: strings.TrimSpace(news + " " + s.nextStep() + " " + s.assessmentNews()),
	}
	if d.Project != nil {
		result.Drill.Folder = s.path("")
	}
	if s.story.Issued.Lesson && s.story.Answering() {
		result.Lesson = s.lessonFor(d.Module, drill.TierRank(d.Tier), d.Language)
	}
	if outcome := s.story.Outcome(); outcome != "" {
		result.Outcome = &outcome
	}
	if len(s.stages) > 1 {
		result.Stage, result.Stages = s.stage+1, len(s.stages)
	}
	for _, each := range project.Evidence(d) {
		result.Evidence = append(result.Evidence, Evidence{each.Title, s.path(each.File), each.Text})
	}
	if s.story.SelfScored() && d.Rubric != nil {
		result.Rubric = s.rubric()
	}
	examples, findings := s.grader.Report(s.trial, s.answer)
	for _, example := range examples {
		result.Examples = append(result.Examples, Example(example))
	}
	if s.trial != nil {
		result.Output = grade.Shorten(s.trial.Report.Stdout+s.trial.Report.Stderr, maxShownOutput)
		if d.Project != nil && strings.TrimSpace(result.Output) == "" { // a test runner's own line break
			result.Output = ""
		}
	}
	for _, finding := range append(findings, s.phaseFindings(result)...) {
		s.addFinding(result, finding)
	}
	result.Display = s.display(result)
	if s.story.Unsealed() {
		s.addFeedback(result)
	}
	s.narrowToOneStep(result, news)
	slices.SortStableFunc(result.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return result
}

func (s *sitting) refuse(why string) *Result {
	result := s.show("")
	result.Refused, result.Message = true, why
	return result
}

func (s *sitting) addFinding(result *Result, finding grade.Finding) {
	result.Findings = append(result.Findings, Finding{s.place(finding.Place), finding.Code, finding.Severity, finding.Message})
}

func (s *sitting) place(at grade.Place) Place {
	return Place{s.path(at.File), at.Start.Line, at.Start.Column, at.End.Line, at.End.Column}
}

func (s *sitting) verdict() string {
	switch {
	case s.story.SelfScored() && s.instance.Rubric != nil && len(s.story.Scores) < len(s.instance.Rubric.Criteria):
		return "none"
	case s.story.SelfScored() && !s.story.Solved():
		return "fail"
	case s.story.Passing != nil || (s.stage > 0 && len(s.story.CommitsIn(s.stage)) == 0):
		return "pass"
	case len(s.story.Commits) > 0:
		return "fail"
	}
	return "none"
}

func remark(at grade.Place, code, severity, message string) grade.Finding {
	return grade.Finding{Place: at, Code: code, Severity: severity, Message: message}
}

func (s *sitting) phaseFindings(result *Result) (findings []grade.Finding) {
	switch {
	case !s.trusted:
		return append(findings, remark(s.answer.Title, "untrusted", grade.Warning, s.nextStep()))
	case s.isScoring():
		return append(findings, remark(s.answer.ConfidenceAt, "score", grade.Info, s.nextStep()))
	case s.story.Phase() == progress.Explaining:
		return append(findings, remark(s.answer.ConfidenceAt, "passed", grade.Info, "Passed. "+s.nextStep()))
	case s.story.Phase() == progress.Done && s.story.Solved():
		return append(findings, remark(s.answer.ConfidenceAt, "passed", grade.Faint, s.nextStep()))
	case s.story.Phase() == progress.Done:
		return nil
	}
	findings = slices.Concat(s.stageFinding(), s.planFinding(), s.answer.Findings, s.testFirstFindings(), s.gapFinding(), s.readiness())
	if result.Offer != nil && !result.Offer.Add {
		findings = append(findings, remark(s.answer.Title, "offer", grade.Faint, result.Offer.Text))
	}
	for i, hint := range result.Hints {
		findings = append(findings, remark(s.answer.Title, "hint", grade.Info, fmt.Sprintf("Hint %d of %d: %s", i+1, result.Rungs, hint)))
	}
	return findings
}

// gapFinding depends on the last commit, and on whether the answer has changed
// since. It never depends on whether the change is right.
func (s *sitting) gapFinding() []grade.Finding {
	commits := s.story.CommitsIn(s.stage)
	if len(commits) == 0 {
		return nil
	}
	last := commits[len(commits)-1]
	gap, sealed := s.grader.Gap(s.answer, last.Gap)
	if !sealed && s.trial != nil {
		return nil // the example's own finding says more
	}
	findings := []grade.Finding{gap}
	if last.Limit != "" && sealed {
		findings = append(findings, remark(gap.Place, "limit", grade.Error, "That case ran into the "+last.Limit+" limit."))
	}
	if last.Answer != s.digest() {
		for i := range findings {
			findings[i].Severity = grade.Warning
			findings[i].Message += " Your change is not graded until you commit it."
		}
	}
	return findings
}

// readiness says whether a save would commit, and if not, why.
func (s *sitting) readiness() []grade.Finding {
	at, hasDigit := s.answer.ConfidenceAt, s.answer.Confidence != 0
	var autoSaved bool
	s.remember(func(memory *drillMemory) { autoSaved = memory.autoSaved == s.answer.Fingerprint })
	held := s.saveObstacle()
	ready := func(message string) []grade.Finding { return []grade.Finding{remark(at, "ready", grade.Info, message)} }
	switch {
	case hasDigit && s.story.Committed(s.digest()):
		return []grade.Finding{remark(at, "held", grade.Info, "This answer is already committed. Change it, and saving commits again.")}
	case held != "" && hasDigit:
		return []grade.Finding{remark(at, "held", grade.Info, "Saving does not commit: "+held+".")}
	case held != "":
		return nil
	case !s.settings.CommitOnSave:
		return ready("Ready. Submit commits; saving does not, since commit_on_save is off.")
	case hasDigit && autoSaved:
		return ready("That save was automatic, so it did not commit. Save by hand, or Submit.")
	case hasDigit:
		return ready(fmt.Sprintf("Saving commits this answer with confidence %d%s.", s.answer.Confidence, s.proviso()))
	case s.proviso() != "":
		return nil
	}
	return ready("Ready. Type your confidence here and save, or Submit.")
}

func (s *sitting) nextStep() string {
	switch {
	case !s.trusted:
		return "This workspace was not made on this machine, so nothing runs until you Trust it."
	case s.isScoring():
		return s.scoringStep()
	case s.story.Phase() == progress.Explaining && s.story.Issued.Purpose == progress.Mastery:
		return "Next goes on with the mastery gate."
	case s.story.Phase() == progress.Explaining && s.story.Predicted == nil && s.instance.Kind != drill.Locate && s.instance.Project == nil:
		return "Explain asks why it works, and may first ask what one changed line would break. You may skip that; the feedback follows either way."
	case s.story.Phase() == progress.Explaining:
		return s.explainQuestion() + " Explain in a sentence or two, or skip that; the feedback follows either way."
	case s.story.Unsealed() && s.awaitsGate():
		return "Done: " + report.OutcomeWords(s.story) + ". Next opens the mastery gate, which completes this exercise."
	case awaitsSelfScore(s.story):
		return "Done: " + report.OutcomeWords(s.story) + ". Score your explanation from 0 to 4, if you like. Next gives a new drill when you want one."
	case s.story.Unsealed():
		return "Done: " + report.OutcomeWords(s.story) + ". Next gives a new drill when you want one."
	case s.story.Phase() == progress.Done:
		return "This drill was skipped, and stays sealed. Next gives a new one."
	case s.awaitsPlan():
		return planFirst
	case s.stage > 0 && s.story.Committed(s.digestIn(s.stage-1)):
		return s.stageRequest()
	case s.cycle() == red && (s.answer.Untouched || s.story.Cycle == red) && !s.story.Committed(s.digest()):
		return "Go for red: write one test in " + s.instance.OwnTests + ", save, and see it fail."
	case s.cycle() == green && !s.story.Committed(s.digest()):
		return "Go for green: write just enough to make your failing test pass."
	case s.cycle() == refactor && s.saveObstacle() == "":
		return "Refactor while your tests pass, or add another. Then commit, with a confidence from 1 to 5."
	case s.story.Committed(s.digest()) && s.story.Issued.Purpose == progress.Mastery:
		return "Revise and commit again."
	case s.story.Committed(s.digest()) && progress.ForbidsHints(s.story.Policy()):
		return "Your first commit is what counts here. Revise and commit again, or Reveal the answer."
	case s.story.Committed(s.digest()) && len(s.instance.Hints) == 0:
		return "Revise and commit again."
	case s.story.Committed(s.digest()) && s.instance.Kind != drill.Trace:
		return "Revise and commit again, or ask for a hint."
	case s.story.Committed(s.digest()):
		return "Revise at the mark and commit again, or ask for a hint."
	case s.saveObstacle() != "":
		return "To do: " + s.saveObstacle() + "."
	}
	return "Commit with a confidence from 1 (guessing) to 5 (certain)."
}

func (s *sitting) proviso() string {
	if s.instance.Kind == drill.Test && !s.trialIsCurrent() {
		return ", if your tests pass"
	}
	if len(s.instance.Examples)+len(s.instance.Measures) > 0 && !s.trialIsCurrent() {
		return ", if the examples pass"
	}
	return ""
}
