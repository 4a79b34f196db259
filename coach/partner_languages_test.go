package coach

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/etude-lsp/etude-lsp/analysis"
)

func hasFinding(result *Result, code string) bool {
	return slices.ContainsFunc(result.Findings, func(finding Finding) bool { return finding.Code == code })
}

func expectIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

// workWithThePartner writes the drill cases test first, and debugs it in a pair.
func (p *pupil) workWithThePartner(t *testing.T) {
	plan := filepath.Join(p.request.Folder, roadmapName)
	p.writeFile(t, plan, "- [ ] cases\n")
	defer func() { succeed(t, os.Remove(plan)) }()
	issued := p.issue(t, "cases")
	tests := issued.Display.Files[1]
	expect(t, "at first", issued.Cycle, red)
	p.writeFile(t, tests, textOf(t, tests)+"\n")
	if early := p.check(t, "stepped", "OFFSET", "99"); early.Cycle != red || !hasFinding(early, "test_first") || slices.ContainsFunc(early.Findings, func(f Finding) bool { return f.File == tests }) {
		t.Errorf("a body with only the scaffold's test: %s %+v", early.Cycle, early.Findings)
	}
	p.writeFile(t, tests, p.answers["own-test"])
	failing := p.check(t, "stepped", "OFFSET", "99")
	if failing.Cycle != green || hasFinding(failing, "test_first") || p.expect(t, failing, "own-test", "own_test").File != tests {
		t.Errorf("a failing test: %s %+v", failing.Cycle, failing.Findings)
	}
	expectIn(t, must(p.Status(t.Context(), p.request))(t).Text, "green: make it pass")

	pair := func(call, answer string) *Turn {
		return must(p.Pair(t.Context(), Request{File: p.request.File, Call: call, Answer: answer}))(t)
	}
	first := pair(strings.TrimSpace(p.answers["own-call"]), "")
	if first.Ask == nil || strings.Contains(first.Ask.Question+first.Message, "104") {
		t.Fatalf("the first stop: %+v", first)
	}
	expectIn(t, first.Ask.Question, "(1 of 2)", "+= amount")
	expectIn(t, pair("", "[").Message, "cannot read")
	second := pair("", "104")
	expectIn(t, second.Message+second.Ask.Question, "Yes", "on pass 2")
	expectIn(t, pair("", "9").Message, "No:", "is 109", "the call gives 10.")
	passing := p.check(t, "stepped", "OFFSET", "100")
	expect(t, "once it passes", passing.Cycle, map[bool]string{false: refactor, true: red}[passing.Failed])
	expect(t, "a warning then", hasFinding(passing, "test_first"), false)
}

// A learner who types a header exactly as it stands must never be told that it differs.
func TestEverySignatureOfTheBankIsAcceptedAsWritten(t *testing.T) {
	t.Parallel()
	count := 0
	for _, draft := range everyVariant(t) {
		stages := draft.Stages()
		s := &sitting{frozenDrill: &frozenDrill{instance: stages[len(stages)-1], stages: stages}}
		_, wanted := s.worked()
		for _, each := range wanted {
			typed, parses := analysis.ReadSignature(draft.Language, each.Text)
			if count++; !parses || each.Difference(typed) != "" {
				t.Errorf("%s: %s: parses: %v; %s", draft.Family, each.Text, parses, each.Difference(typed))
			}
		}
	}
	if count < 100 {
		t.Errorf("only %d signatures", count)
	}
}
