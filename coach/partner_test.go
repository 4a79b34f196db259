package coach

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/lesson"
	"github.com/etude-lsp/etude-lsp/coach/internal/roadmap"
	"github.com/etude-lsp/etude-lsp/coach/internal/wiki"
)

const simulatedPlan = "# Mine\r\n\r\n## Sums\r\n\r\n* [ ] First `A1-foundations-shop`\r\n  my note\r\n* [ ] Second `A2-foundations-shop`\r\n* [ ] Third `A3-foundations-shop`\r\n* [ ] teach-back\r\n"

func answering(text string) func(*Request) { return func(r *Request) { r.Answer = text } }

func (s *simulation) put(name, text string) {
	succeed(s.t, os.WriteFile(filepath.Join(s.request.Folder, name), []byte(text), 0o600))
}

func (s *simulation) read(name string) string {
	return textOf(s.t, filepath.Join(s.request.Folder, name))
}

// work lets active minutes pass, as typing does.
func (s *simulation) work(minutes int) *Result {
	for range minutes {
		s.clock = s.clock.Add(time.Minute)
		s.Worked(Request{File: s.file})
	}
	return must(s.View(Request{File: s.file}))(s.t)
}

func TestNextFollowsTheRoadmapAsItIsEdited(t *testing.T) {
	s := simulate(t)
	s.put(roadmapName, simulatedPlan)
	first := do(s, s.Next)
	if first.Drill.Module != "A1" || first.Ask != nil || strings.Contains(s.read(".etude/journal.jsonl"), "shop") {
		t.Errorf("the first step: %+v", first)
	}
	ahead := do(s, s.Next)
	expectIn(t, ahead.Message+ahead.Contract.Text+ahead.Ask.Question, "not finished “First”", "It builds on “First”", "Ready?")
	wrong := lesson.QuestionNamed(must(s.sit(Request{File: s.file}))(t).story.Issued.Question).Wrong[0]
	expectIn(t, do(s, s.Ready, answering(wrong)).Message, "No:", "Lesson A1")
	expectIn(t, fmt.Sprint(s.work(0).Display.Actions), "Read the lesson of A1 first")
	expect(t, "asked twice", do(s, s.Ready).Refused, true)

	s.onDay(1)
	expect(t, "the next day's drill", do(s, s.Next).Drill.File, first.Drill.File)
	s.put(roadmapName, "1. [X] A1-foundations-shop\n2. A3-foundations-shop\n3. A2-foundations-shop\n")
	third := do(s, s.Next)
	expect(t, "after a tick and a swap", third.Drill.Module, "A3")
	do(s, s.Ready, skipping)
	expectIn(t, do(s, s.Status).Roadmap.Text, "1 of 3", "Done: A1-foundations-shop (Roadmap: ticked by hand)", "Now:  A3-foundations-shop (Roadmap: under way)", "Next: A2-")

	expect(t, "off the plan", do(s, s.Next, in("C1", "foundations")).Offer.Command, "roadmap")
	expect(t, "off it again", do(s, s.Next, in("F1", "foundations")).Offer, nil)
	do(s, s.Roadmap, func(r *Request) { r.Add = true })
	expectIn(t, s.read(roadmapName), "shop\n\n## Added on the way\n\n- [ ] F1 foundations in python\n")
	expectIn(t, s.finish(3, "1").Message, "mastery gate")
}

func TestAGateThatIsMissedOrPutOffWaitsForAnotherSitting(t *testing.T) {
	s := simulate(t)
	s.put(roadmapName, simulatedPlan)
	do(s, s.Next)
	s.finish(3, "3")
	expect(t, "a gate after a reveal", do(s, s.Gate).Refused, true)
	expect(t, "the step after a reveal", do(s, s.Next).Drill.Module, "A1")
	s.finish(3, "1")
	if stop := do(s, s.Next); stop.Ask == nil || stop.Ask.Command != "gate" || stop.Feedback != nil || stop.Task != "" {
		t.Fatalf("next after a pass: %+v", stop)
	}
	expect(t, "too few words", do(s, s.Gate, answering("the sum")).Refused, true)
	expectIn(t, do(s, s.Gate, answering("the sum is one and not two")).Ask.Question, "Answering as if it were two", "score this yourself")
	expectIn(t, do(s, s.Gate, answering("N")).Message, "next sitting")
	expect(t, "the gate, just after its answer", do(s, s.Gate).Refused, true)
	expect(t, "meanwhile", do(s, s.Next).Drill.Module, "A2")

	s.onDay(1)
	expectIn(t, do(s, s.Next).Ask.Question, "From memory")
	do(s, s.Gate, answering("the sum is one and not two"))
	again := do(s, s.Gate, answering("yes"))
	s.file, s.starter = again.Drill.File, textOf(t, again.Drill.File)
	s.write("3")
	do(s, s.Hint, confirmed)
	s.finish(3, "1")
	expect(t, "the gate after a hinted pass", do(s, s.Gate).Contract.Purpose, "mastery")
	do(s, s.Gate, skipping)
	expect(t, "steps done", do(s, s.Status).Roadmap.Credit, 0)
}

func TestHelpGrowsWithActiveTimeAndIsOneOffer(t *testing.T) {
	s := simulate(t)
	do(s, s.Next, in("A1", "foundations"))
	expect(t, "a quick miss", s.commit("3", 3).Offer, nil)
	expectIn(t, s.work(3).Offer.Text, "write down")
	expectIn(t, do(s, s.Stuck).Ask.Question, "What have you tried")
	do(s, s.Hint)
	expect(t, "a second hint with no attempt", do(s, s.Hint).Refused, true)
	do(s, s.Stuck, answering("I tried three, and expected a pass"))
	expect(t, "once that is written", s.work(0).Offer, nil)
	s.clock = s.clock.Add(time.Hour) // idle
	expect(t, "after a break", s.work(1).Offer, nil)
	expectIn(t, s.work(5).Offer.Text, "trace by hand")
	expect(t, "the thing to trace", do(s, s.Stuck).Message, "Look at one line.")
	if late := s.work(10); late.Offer.Command != "hint" || len(late.Hints) != 1 || !hasFinding(late, "offer") {
		t.Errorf("at 20 minutes: %+v", late)
	}
	expect(t, "the hint that those words earned", len(do(s, s.Hint).Hints), 2)
	expect(t, "a pair, which would show the truth", do(s, s.Pair).Refused, true)
	expect(t, "offers", strings.Count(s.read(".etude/journal.jsonl"), `"offered"`), 1)

	expectIn(t, do(s, s.Focus).Message, "One step: Your last commit first goes wrong here")
	expect(t, "findings in focus, with the last hint", len(s.work(0).Findings), 2)
	do(s, s.Focus, func(r *Request) { r.Off = true })
	do(s, s.Decline)
	expect(t, "after a decline", s.work(1).Offer, nil)
	expectIn(t, s.finish(3, "1").Feedback.Text, "I tried three")
	do(s, s.Next, in("A2", "foundations"))
	expect(t, "in the same sitting", s.work(11).Offer, nil)
}

func TestTheWikiFollowsAPatternAndKeepsItsText(t *testing.T) {
	s := simulate(t)
	do(s, s.Next, in("A1", "foundations"))
	expect(t, "a note on an open drill", do(s, s.Note).Refused, true)
	s.finish(3, "2", "1")
	expectIn(t, do(s, s.Wrap, answering("one\nis not two")).Message, "1 drill (1 self-corrected)", "4 active minutes", "git init")
	expectIn(t, s.read("wiki/learned.md"), "- 2027-01-04: one is not two\n")
	do(s, s.Next, in("A1", "foundations"))
	expect(t, "the offer, in what is now a second sitting", s.finish(3, "2", "1").Offer.Command, "note")
	page := do(s, s.Note).Page
	expectIn(t, textOf(t, page), "https://docs.python.org/3/", "](../drills/2027-01-04-a-sum-")
	mine := edited(textOf(t, page), "words\n", "words\nA <b>sum</b> is one.\n", "\n", "\r\n") + "\r\nMy last line"
	succeed(t, os.WriteFile(page, []byte(edited(mine, "words\n", "words\r\n", ".\n", ".\r\n")), 0o600))
	if open := do(s, s.Next, in("A1", "foundations")); strings.Contains(fmt.Sprintf("%+v", open), "<b>") {
		t.Error("the note shows while the drill is open")
	}
	expectIn(t, s.finish(3, "1").Feedback.Text, "## From your wiki", "    A <b>sum</b> is one.")
	do(s, s.Note)
	if text := textOf(t, page); strings.Count(text, "../drills/") != 3 || !strings.HasSuffix(text, ")\r\n\r\nMy last line\r\n") {
		t.Errorf("the page is:\n%q", text)
	}
	expect(t, "a page outside the wiki", do(s, s.Note, func(r *Request) { r.Concept = "../../Big Idea" }).Page, filepath.Join(s.request.Folder, "wiki", "big-idea.md"))
}

func TestAFileInAnotherEncodingLosesNoLetter(t *testing.T) {
	s := simulate(t)
	const plan, settings = "# Caf\xe9\n- [ ] A1-foundations-shop\n", "# caf\xe9\n"
	s.put(roadmapName, plan)
	s.put("etude.toml", settings)
	expect(t, "steps", do(s, s.Roadmap).Roadmap.Total, 1)
	request := Request{Folder: s.request.Folder, From: "reading", Goal: new("reading")}
	_, planErr := s.Roadmap(t.Context(), request)
	_, settingsErr := s.Profile(t.Context(), request)
	expectIn(t, fmt.Sprint(planErr, settingsErr), "ROADMAP.md is not UTF-8", "etude.toml is not UTF-8")
	expect(t, "the files", s.read(roadmapName)+s.read("etude.toml"), plan+settings)
}

func TestTheRoadmapSeesADrillThatWasJustImported(t *testing.T) {
	s := simulate(t)
	s.put(roadmapName, "- [ ] `exercism/python/two-fer`\n")
	expect(t, "problems before", len(do(s, s.Status).Roadmap.Problems), 1)
	succeed(t, must(s.findWorkspace(s.request))(t).AddImport("exercism/python/two-fer", storedImport{}))
	expect(t, "problems after", len(do(s, s.Status).Roadmap.Problems), 0)
}

func TestTheTrackerNamesNoConceptOfASkippedDrill(t *testing.T) {
	s := simulate(t)
	do(s, s.Next, in("A1", "foundations"))
	concept := must(s.sit(Request{File: s.file}))(t).instance.Concepts[0]
	do(s, s.Skip)
	if tracker := s.read("etude-progress.md"); !strings.Contains(tracker, "| skipped |") || strings.Contains(tracker, concept) {
		t.Errorf("the tracker lacks the drill, or names %s:\n%s", concept, tracker)
	}
}

func TestAProposalFollowsTheGoalAndTheAssessment(t *testing.T) {
	s := simulate(t)
	s.catalogue = allSources
	known := must(must(s.enter(s.request))(t).families())(t)
	for _, name := range roadmap.Shipped {
		s.put(roadmapName, "")
		shown := do(s, s.Roadmap, func(r *Request) { r.From = name }).Roadmap
		if shown.Total < 15 || len(shown.Problems) > 0 {
			t.Errorf("%s: %s", name, shown.Text)
		}
		for _, step := range must(must(s.enter(s.request))(t).readCourse())(t).Exercises()[1:] {
			if entry := known[step.BuildsOn.Family]; lesson.QuestionNamed(lesson.QuestionOn(entry, nil)).Language != entry.Language {
				t.Errorf("%s has no question of its own", entry.ID)
			}
		}
	}
	for goal, want := range map[string]string{
		"fix bugs faster": "# Debugging", "legacy code": "# Reading unfamiliar", "Learn Go": "# Go for a Python", "I want to go deeper into testing": "# Roadmap\n\n## Testing and",
	} {
		s.put(roadmapName, "")
		do(s, s.Profile, func(r *Request) { r.Goal, r.Languages = &goal, new("python") })
		do(s, s.Roadmap)
		expectIn(t, s.read(roadmapName), want)
	}
	before := s.read(roadmapName)
	for range 2 {
		do(s, s.Roadmap, func(r *Request) { r.From = "Debugging" })
	}
	if after := s.read(roadmapName); !strings.HasPrefix(after, before) || strings.Count(after, "# Debugging") != 1 {
		t.Errorf("after adding one twice:\n%s", after)
	}
	for _, entry := range known {
		if !strings.HasPrefix(wiki.Documentation(entry.Language, entry.Module, entry.Concepts[0]), "https://") {
			t.Errorf("%s has no documentation", entry.ID)
		}
	}

	s = simulate(t)
	for range simulatedModules {
		s.finish(5, map[bool]string{true: "3", false: "1"}[do(s, s.Assess).Drill.Module == "F1"])
	}
	s.catalogue = allSources
	do(s, s.Roadmap, func(r *Request) { r.From = "debugging" })
	expectIn(t, s.read(roadmapName), "(F1)\n\nThis comes first", "put you above it: stepwise-state")
}

// solve passes the drill at hand with its sealed answer, and closes it.
func (s *simulation) solve(issued *Result) {
	s.file, s.clock = issued.Drill.File, s.clock.Add(4*time.Minute)
	if answered := answerRightly(s.t, s.Coach, issued); answered.Verdict != "pass" {
		s.t.Fatalf("%s: %s %+v", issued.Drill.Title, answered.Message, answered.Findings)
	}
	do(s, s.Explain, skipping)
}

// passGate answers each part rightly, once it has got a signature wrong.
func (s *simulation) passGate() (last *Turn) {
	solved := must(s.sit(Request{File: s.file}))(s.t)
	for index, signature := range solved.signaturesLeft() {
		if index == 0 {
			expectIn(s.t, do(s, s.Gate, answering(signature.Name+"()")).Message, "Not yet: the number of parameters differs")
		}
		expectIn(s.t, do(s, s.Gate, answering(signature.Text)).Message, "Right.")
	}
	do(s, s.Gate, answering("nothing is left, and it must still end"))
	again := do(s, s.Gate, answering("yes"))
	if other := must(s.sit(Request{File: again.Drill.File}))(s.t).instance; (other.Variant == solved.instance.Variant) != other.IsCode() || other.Identity() == solved.instance.Identity() {
		s.t.Errorf("%s came again as %s, wrongly or with the same data", solved.instance.Variant, other.Variant)
	}
	s.file = again.Drill.File
	expectIn(s.t, answerRightly(s.t, s.Coach, again.Result).Message, "Next goes on with the mastery gate")
	expectIn(s.t, do(s, s.Next).Ask.Question, "in production")
	return do(s, s.Gate, answering("the sort grows fastest, and memory goes first"))
}

func TestALearnerFinishesATopicOfTheBankOverDays(t *testing.T) {
	t.Parallel()
	for hours, credit := range map[time.Duration]float64{47: 4, 49: 3.5} {
		s := simulate(t)
		s.catalogue, s.freeze = allSources, freeze
		s.put(roadmapName, "## Causes\r\n- [ ] stepwise-state\r\n- [ ] page-boundary-errors\r\nA note.\r\n- [ ] whole-cent-allocation\r\n- [ ] Teach it back\r\n")
		for day, kind := range []string{drill.Trace, drill.Fix, drill.Implement} {
			s.onDay(day)
			expect(t, "an early teach-back", do(s, s.TeachBack).Refused, true)
			issued := do(s, s.Next)
			if issued.Drill.Kind != kind || (issued.Ask != nil) != (day > 0) || (issued.Cycle == red) != (day == 2) {
				t.Fatalf("day %d: %+v", day, issued)
			}
			s.solve(issued)
			expect(t, "before the gate", do(s, s.Status).Roadmap.Credit, float64(day))
			expect(t, "after it", s.passGate().Roadmap.Credit, float64(day+1))
			expectIn(t, do(s, s.Wrap, skipping).Message, "2 drills (2 independent), for 4 active minutes")
		}
		expectIn(t, do(s, s.Roadmap).Message, "Now:  Teach it back", "counts in full until Friday")
		s.clock = s.clock.Add(hours * time.Hour)
		page := do(s, s.TeachBack, answering("2")).Page
		expectIn(t, do(s, s.TeachBack).Message, "Not yet")
		written := "[me](talk.mp4)\n"
		for _, heading := range []string{"Why", "Analogy", "Pitfalls", "Unclear"} {
			written += "# " + heading + "\n" + strings.ReplaceAll("My X is that X has another X, and X is X for X.\n", "X", heading)
		}
		s.put("teach/"+filepath.Base(page), written)
		expect(t, "a no", do(s, s.TeachBack, answering("no")).Refused, true)
		expect(t, "a yes to the same words", do(s, s.TeachBack, answering("yes")).Refused, true)
		s.put("teach/"+filepath.Base(page), written+"And more.\n")
		for range 4 {
			expectIn(t, do(s, s.TeachBack, answering("y")).Ask.Question, "self-scored")
		}
		expect(t, "credit", do(s, s.TeachBack, answering("y")).Roadmap.Credit, credit)
		expect(t, "the file", s.read(roadmapName), "## Causes\r\n- [x] stepwise-state\r\n- [x] page-boundary-errors\r\nA note.\r\n- [x] whole-cent-allocation\r\n- [x] Teach it back\r\n")
		s.put(roadmapName, "### Renamed\n* teach-back\n* whole-cent-allocation\n* stepwise-state\n")
		expect(t, "once it is reworded", do(s, s.Status).Roadmap.Credit, credit-1)
	}
}

func TestAThirdWrongSignatureShowsItAndPairingIsOfferedAtThirty(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	s.catalogue, s.freeze = allSources, freeze
	s.put(roadmapName, "- whole-cent-allocation\n")
	s.put("etude.toml", "test_first = false\n")
	issued := do(s, s.Next)
	expect(t, "files without test-first", len(issued.Display.Files), 1)
	expectIn(t, s.work(10).Offer.Text+do(s, s.Stuck).Message, "Follow your code by hand", issued.Examples[0].Call[:8])
	expect(t, "at 30 minutes", s.work(20).Offer.Command, "pair")
	expectIn(t, do(s, s.Pair).Message, "raises NotImplementedError")
	s.solve(issued)
	expectIn(t, do(s, s.Gate, answering("def (")).Message, "does not parse")
	for range signatureMisses - 1 {
		expectIn(t, do(s, s.Gate, answering("def other(a)")).Message, "the name differs")
	}
	expectIn(t, do(s, s.Gate, answering("def other(a)")).Message, "It is: def ", "next sitting")
}
