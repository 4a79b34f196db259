package roadmap

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
)

var known = Catalogue{
	"shared-rows": {ID: "shared-rows", Module: "A1"}, "late-names": {ID: "late-names", Module: "A1"}, "redelivery": {ID: "redelivery", Module: "C1"},
}

func describe(plan *Plan) (lines []string) {
	for _, step := range plan.Steps() {
		lines = append(lines, strings.Join(strings.Fields(fmt.Sprint(step.Topic.Title, ": ", step.Kind, " ", step.Family, " ", step.Module, " ", step.Tier, " ", step.Language, " ", step.Ticked)), " "))
	}
	return append(lines, plan.Problems...)
}

func TestWhatIsAStepAndWhatIsANote(t *testing.T) {
	plan, err := Parse(`Before I start: shared-rows looks hard.

Week one
========
1) [X] SHARED-ROWS
   - I found `+"`late-names`"+` similar
   - [ ] then `+"`redelivery`"+`
2) C1 Working, in Go
* my thoughts on redelivery and on A1
* [the docs](https://example.com/a1)

**Week two:**
• ~~late-names~~
[] B2 bucket cleanup at work
[ ] Milestone: win C1 working
- Teach-back

`+"```\n- [ ] shared-rows\n# no heading\n```"+`
<!-- - [ ] shared-rows -->
###### Later
    - [ ] shared-rowz
+ [ ] again: shared-rows (builds on nothing-known) ✅
`, known)
	want := []string{
		"Week one: exercise shared-rows A1 true", "Week one: exercise redelivery C1 false", "Week one: exercise C1 working go false",
		"Week two: exercise late-names A1 true", "Week two: own false", "Week two: tier C1 working false", "Week two: teach_back false",
		"Later: own false", "Later: exercise shared-rows A1 true",
		`line 24: there is no drill "shared-rowz"; list shows them all`, `line 25: it builds on "nothing-known", which is no other step`,
	}
	if got := describe(plan); err != nil || !slices.Equal(got, want) {
		t.Errorf("%v\n%s", err, strings.Join(got, "\n"))
	}
	if steps := plan.Exercises(); steps[0].Key == steps[4].Key {
		t.Error("a drill that is listed twice is one step")
	}
}

func TestARoadmapPastItsLimitsIsRefused(t *testing.T) {
	for _, source := range []string{"<!-- etude roadmap, format 2 -->", strings.Repeat("- x\n", maxBytes)} {
		if _, err := Parse(source, known); err == nil {
			t.Errorf("took %.40q", source)
		}
	}
}

func isSubsequence(part, whole string) bool {
	for _, char := range part {
		var found bool
		if _, whole, found = strings.Cut(whole, string(char)); !found {
			return false
		}
	}
	return true
}

func TestAnyLayoutKeepsItsStepsAndOurEditsLoseNoText(t *testing.T) {
	plain, _ := Parse("- shared-rows\n- late-names\n- redelivery\n", known)
	keyOf := map[string]string{}
	for _, step := range plain.Exercises() {
		keyOf[step.Family] = step.Key
	}
	rapid.Check(t, func(t *rapid.T) {
		pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "") }
		order, source := rapid.Permutation([]string{"shared-rows", "late-names", "redelivery"}).Draw(t, "order"), ""
		for _, family := range order {
			source += pick("", "\n", "\n# Tôpic\n", "\n#### Topic ##\n\n", "\nA note on [x] and `late-names`.\n\n", "\n> quoted\n\n", "- a plain note\n")
			source += pick("", " ", "  ", "\t") + pick("- ", "* ", "+   ", "1. ", "12) ", "• ") + pick("[ ] ", "[] ", "[  ]  ") +
				fmt.Sprintf(pick("%s", "`%s`", "Do `%s` well", "**%s**  ", "%s: my reason"), pick(family, strings.ToUpper(family))) + "\n"
		}
		plan, _ := Parse(source, known)
		steps := plan.Exercises()
		if !slices.EqualFunc(steps, order, func(step *Step, family string) bool { return step.Key == keyOf[family] && !step.Ticked }) {
			t.Fatalf("%q in:\n%s", describe(plan), source)
		}
		at := rapid.IntRange(0, 2).Draw(t, "at")
		course := Follow(plan, progress.Fold(nil))
		course.settle(steps[at], Standing{Done: true})
		ticked, inserted := course.Tick(source), plan.Add(source, "C2 working")
		afterTick, _ := Parse(ticked, known)
		afterInsert, _ := Parse(inserted, known)
		if left := Follow(afterTick, progress.Fold(nil)).Left(afterTick.Exercises()); len(left) != 2 || !afterTick.Exercises()[at].Ticked || !isSubsequence(strings.ReplaceAll(source, " ", ""), ticked) {
			t.Fatalf("ticked:\n%s", ticked)
		}
		if after := afterInsert.Exercises(); len(after) != 4 || after[3].Module != "C2" || !isSubsequence(source, inserted) {
			t.Fatalf("inserted:\n%s", inserted)
		}
	})
}
