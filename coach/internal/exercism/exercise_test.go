package exercism

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
)

const plainTests = "import unittest\n\nclass T(unittest.TestCase):\n    def test_a(self):\n        f(1)\n\n    def test_b(self):\n        f(2)\n"

func configOf(solution, test string) string {
	return `{"files": {"solution": ["` + solution + `"], "test": ["` + test + `"]}}`
}

var pythonDownload = drill.Files{downloadConfig: configOf("sum.py", "sum_test.py"), "sum.py": "def f(n):\n    pass\n", "sum_test.py": plainTests}

func written(t *testing.T, files drill.Files) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "sum-up")
	for name, text := range files {
		if err := workspace.WriteNew(filepath.Join(folder, name), text); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func draftsOf(folder string) ([]Draft, error) {
	exercise, err := Read(folder)
	if err != nil {
		return nil, err
	}
	return exercise.Drafts(func(*drill.Instance) func(string) bool { return func(string) bool { return false } })
}

func firstDraft(t *testing.T, files drill.Files) Draft {
	t.Helper()
	drafts, err := draftsOf(written(t, files))
	if err != nil {
		t.Fatal(err)
	}
	return drafts[0]
}

func expect(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func TestBadFolders(t *testing.T) {
	for want, change := range map[string]drill.Files{
		"config.json is not the JSON":   {downloadConfig: `{"files": `},
		"metadata.json is not the JSON": {".exercism/metadata.json": `[]`},
		"lists no solution file":        {downloadConfig: `{}`},
		"leaves the exercise's folder":  {downloadConfig: configOf("../sum.py", "sum_test.py"), "../sum.py": ""},
		"gone.py: file does not exist":  {downloadConfig: configOf("sum.py", "gone.py")},
		"which is hidden":               {downloadConfig: configOf("sum.py", ".meta/example.py"), ".meta/example.py": ""},
		"of the rust track":             {".exercism/metadata.json": `{"track": "rust", "exercise": "sum"}`},
		"of another track":              {downloadConfig: configOf("sum.rb", "sum_test.rb")},
		"is no exercise's slug":         {".exercism/metadata.json": `{"track": "python", "exercise": "../../up"}`},
		"larger than the limit":         {"sum.py": strings.Repeat("#", textfile.MaxBytes+1)},
		"it has no tests":               {"sum_test.py": "import unittest\n"},
		"cannot be listed":              {"sum_test.py": plainTests + "\nclass MoreTests(T):\n    pass\n"},
		"only the standard library":     {downloadConfig: configOf("a.go", "a_test.go"), "a.go": "package a", "a_test.go": `package a; import "example.org/b"`},
	} {
		if _, err := draftsOf(written(t, pythonDownload.With(change))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLinkOutOfTheFolder(t *testing.T) {
	folder := written(t, pythonDownload.With(drill.Files{"../private.md": "private"}))
	if err := os.Symlink("../private.md", filepath.Join(folder, "README.md")); err != nil {
		t.Fatal(err)
	}
	if _, err := draftsOf(folder); err == nil || !strings.Contains(err.Error(), "cannot read README.md") {
		t.Errorf("got %v", err)
	}
}

func TestSavedOnWindows(t *testing.T) {
	files := pythonDownload.With(drill.Files{"README.md": "# Sum\n\nAdd.\n", "HINTS.md": "# Hints\n\n- One\n- Two\n"})
	windows := drill.Files{}
	for name, text := range files {
		windows[name] = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
	}
	expect(t, "the drill", firstDraft(t, windows), firstDraft(t, files))
}

func TestWhichFilesAreTaken(t *testing.T) {
	d := firstDraft(t, pythonDownload.With(drill.Files{
		"sum_test.py": "import helper\nDATA = 'data.txt'\n" + plainTests, "helper.py": "", "data.txt": "", "my_answer.py": "", "HELP.md": "", "HINTS.md": "- One",
	})).Drill
	expect(t, "id", d.Family, "exercism/python/sum-up")
	expect(t, "Python's files", d.Starter.Names(), []string{"data.txt", "helper.py", "sum.py"})

	draft := firstDraft(t, drill.Files{
		downloadConfig: `{"files": {"solution": ["a.go"], "test": ["a_test.go", "bonus_test.go"], "editor": ["types.go"]}}`,
		"a.go":         "package a", "types.go": "package a", "my_answer.go": "package a", "cases_test.go": "package a", "go.mod": "module a\n\ngo 1.24\n",
		"a_test.go": "package a\nfunc TestA() {}", "my_test.go": "package a\nfunc TestMine() {}", "bonus_test.go": "//go:build bonus\n\npackage a\nfunc TestBonus() {}",
	})
	expect(t, "Go's given files", draft.Drill.Given, []string{"go.mod", "types.go"})
	expect(t, "Go's tests", slices.Sorted(maps.Keys(draft.Drill.Tests)), []string{"a_test.go", "cases_test.go"})
	expect(t, "needs", draft.Catalogue().Needs.Since, "1.24")
	expect(t, "missing", draft.Missing, []string{"no instructions", "no hints", "no model solution", "no tests withheld"})
}

func TestRungs(t *testing.T) {
	leaks := func(text string) bool { return strings.Contains(text, "ANSWER") }
	for markdown, want := range map[string][]string{
		"# Hints\n": nil,
		"# Hints\n\n## General\n\n- One\n  - within\n* Two, `a[b]` and [b]\n\n[B]: u\n":  {"One\n  - within", "Two, `a[b]` and [b](u)"},
		"## A\n\nProse\n```\n## code\n- code\n```\n## Empty\n## B\n- [`x`][b]\n[b]: u\n": {"A\nProse\n```\n## code\n- code\n```", "B\n- [`x`](u)"},
		"## A\n- One\n- ANSWER\n## B\n- ANSWER\n## C ANSWER\n- [b](v)\n[b]: u\n":         {"A\n- One", "- [b](v)"},
	} {
		rungs, _ := rungsOf(markdown, leaks)
		expect(t, markdown, rungs, want)
	}
}
