package coach

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// importer is a pupil, and the folder of one track's downloads.
func importer(t *testing.T, language string) (*pupil, Request) {
	p, folder := newPupil(t, language), t.TempDir()
	downloads := must(txtar.FS(must(txtar.ParseFile("testdata/exercism/downloads.txtar"))(t)))(t)
	if err := os.CopyFS(folder, downloads); err != nil {
		t.Fatal(err)
	}
	return p, Request{Folder: p.request.Folder, Dir: filepath.Join(folder, language)}
}

func (p *pupil) importAndIssue(t *testing.T, request Request) {
	t.Helper()
	imported := must(p.Import(t.Context(), request))(t)
	if len(imported.Drills) != 1 {
		t.Fatal(imported.Message)
	}
	g := must(p.enter(Request{Folder: request.Folder, Language: p.language}))(t)
	for _, pick := range must(g.picks())(t) {
		if pick.Entry.ID == imported.Drills[0].ID {
			t.Fatal("an exercise that nobody asked for is among the picks")
		}
	}
	p.request.File = must(p.Next(t.Context(), Request{Folder: request.Folder, Drill: imported.Drills[0].ID}))(t).Drill.File
}

func expectMessage(t *testing.T, finding Finding, want string) {
	t.Helper()
	if !strings.Contains(finding.Message, want) {
		t.Errorf("got %q, want %q in it", finding.Message, want)
	}
}

func TestImportedGoTable(t *testing.T) {
	t.Parallel()
	p, request := importer(t, "go")
	p.importAndIssue(t, request)
	const start = "package shares\nfunc Rest(things, people int) int { return things % people }\n"
	p.answers = map[string]string{
		"wrong":  start + "func Each(things, people int) int { // HERE\nreturn 2\n}",
		"panics": start + "func Each(things, people int) int {\nreturn []int{2}[things%2] // HERE\n}",
		"naive":  start + "func Each(things, people int) int { // HERE\nreturn things / people\n}",
		"right":  start + "func Each(things, people int) int {\nif people == 0 { return 0 }\nreturn things / people\n}",
	}
	expectMessage(t, p.expect(t, p.check(t, "wrong"), "wrong", "example"), "TestEach fails\n[some_are_left] shares_test.go:9: got 2, want 3")
	result := p.check(t, "panics")
	expectMessage(t, p.expect(t, result, "panics", "example"), "[some_are_left] runtime error: index out of range")
	if !result.Examples[1].Passed {
		t.Errorf("a subtest's panic took the next test with it: %+v", result.Examples)
	}
	p.write(t, "naive")
	expectMessage(t, p.expect(t, p.submit(t), "naive", "withheld"), "a withheld case: nobody came.")
	p.write(t, "right")
	expectPass(t, p.submit(t))
}

func TestImportedSubtestsAndParameters(t *testing.T) {
	t.Parallel()
	p, request := importer(t, "python")
	if tools := needToolchain(t, p.Coach, "python"); tools.Notes[0] != "pytest is installed" {
		t.Skip(tools.Notes[0])
	}
	p.importAndIssue(t, request)
	p.answers = map[string]string{"square": "def double(n):\n    return n * n", "size": "def double(n):\n    return 2 * abs(n)", "right": "def double(n):\n    return n + n"}
	expectMessage(t, p.expect(t, p.check(t, "square"), "square", "example"), "9 != 6")
	p.write(t, "size")
	expectMessage(t, p.expect(t, p.submit(t), "size", "withheld"), "a withheld case: each.")
	p.write(t, "right")
	expectPass(t, p.submit(t))
}

func TestCancelledImport(t *testing.T) {
	t.Parallel()
	p, request := importer(t, "python")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Import(ctx, request); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if packs := must(p.PackList(t.Context(), request))(t); len(packs) > 0 {
		t.Errorf("stored %+v", packs)
	}
}
