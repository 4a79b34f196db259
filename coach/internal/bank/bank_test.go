package bank

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
	"golang.org/x/text/encoding/unicode"
)

func drillFile(id, tier string, concepts ...string) string {
	return fmt.Sprintf(`id = %q
title = "The Sum"
module = "A1"
tier = %q
kind = "trace"
language = "python"
concepts = ["%s"]
minutes = 1
[params]
variant = ["left", "right"]
-- task.md --
Predict.
-- starter/sum.py --
n = 1 + 2  # trace: n = ?
-- hints.md --
## 1
Which is first?
-- walkthrough.md --
They add up.
`, id, tier, strings.Join(concepts, `", "`))
}

func writePack(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "pack")
	for name, text := range files {
		if err := workspace.WriteNew(filepath.Join(folder, name), text); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func load(t *testing.T, path string) *Pack {
	t.Helper()
	pack, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return pack
}

func wantProblems(t *testing.T, pack *Pack, wanted ...string) {
	t.Helper()
	if len(pack.Problems) != len(wanted) {
		t.Fatalf("got %+v, want %q", pack.Problems, wanted)
	}
	for i, problem := range pack.Problems {
		if got := fmt.Sprintf("%s:%d %s: %s", filepath.Base(problem.File), problem.Line, problem.Rule, problem.Message); !strings.HasPrefix(got, wanted[i]) {
			t.Errorf("got %s\nwant %s", got, wanted[i])
		}
	}
}

func TestTheBuiltInPackIsWellFormed(t *testing.T) {
	pack, err := BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	wantProblems(t, pack)
}

func course(manifest string) map[string]string {
	return map[string]string{
		"pack.toml":      manifest,
		"one.txtar":      drillFile("one", "foundations", "a"),
		"more/two.txtar": drillFile("two", "working", "a", "b"),
		"three.txtar":    drillFile("three", "advanced", "b", "c"),
		"either.txtar":   drillFile("either", "working", "a", "<% .variant %>"),
		"near.txtar":     drillFile("near", "frontier-9", "a"),
		"far.txtar":      drillFile("far", "frontier-10", "a"),
	}
}

func TestEachShapeOfPath(t *testing.T) {
	for manifest, want := range map[string]map[string][]string{
		"[paths]\nall = ['one', 'two', 'three', 'near', 'far']\nlate = ['three']": {"all": {"one", "two", "three", "near", "far"}, "late": {"three"}},
		`paths = ["ONE", "./more/two.txtar", 'more\two.txtar']`:                   {"main": {"one", "two", "two"}},
		`paths = { "by variant" = ["one", "either"] }`:                            {"by variant": {"one", "either"}},
	} {
		pack := load(t, writePack(t, course(manifest)))
		if wantProblems(t, pack); !reflect.DeepEqual(pack.Paths, want) {
			t.Errorf("%s gave %v", manifest, pack.Paths)
		}
	}
}

func TestEachRuleOfAManifest(t *testing.T) {
	for manifest, want := range map[string][]string{
		"[paths]\n# 'tow'\nstart = [\n'one',\n'tow',\n]": {`pack.toml:5 path: path "start", step 2 (tow): no drill of this pack`},
		"\npaths = ['one', 'three']":                     {`pack.toml:2 path: path "main", step 2 (three): it adds 2 new concepts (b, c)`},
		"paths.start = ['two',\n'one']":                  {`pack.toml:2 path: path "start", step 2 (one): it steps down from working to foundations`},
		"paths = { x = ['far', 'near'] }":                {`pack.toml:1 path: path "x", step 2 (near): it steps down from frontier-10 to frontier-9`},
		"[paths]\nstart = 'one'":                         {"pack.toml:2 path: a path is a list"},
		"\n[[paths]]\nname = 'x'":                        {"pack.toml:2 path: a path is a list"},
		"nane = 'x'\npaths = ['../one.txtar']":           {`pack.toml:1 header: unknown key "nane"`, "pack.toml:2 path: "},
		"\nname = ' '":                                   {"pack.toml:2 header: name must be"},
		"\npaths = ['one":                                {"pack.toml:2 header: "},
		"format = 2":                                     {"pack.toml:0 header: it has format version 2"},
	} {
		wantProblems(t, load(t, writePack(t, course(manifest))), want...)
	}
}

func TestABrokenFileHidesNoOtherProblem(t *testing.T) {
	files := course("paths = ['one', 'two', 'three', 'either']")
	files["more/two.txtar"] = strings.Replace(files["more/two.txtar"], "minutes", "minuets", 1)
	files["twin.txtar"] = "# A copy.\n" + drillFile("One", "working", "a")
	pack := load(t, writePack(t, files))
	wantProblems(t, pack, "two.txtar:", `twin.txtar:2 header: the id "One" is also that of`, `pack.toml:1 path: path "main", step 4 (either): it steps down`)
	if len(pack.Families) != 5 {
		t.Errorf("%d families are left to run", len(pack.Families))
	}
}

func TestNoLinkIsFollowedOutOfAPack(t *testing.T) {
	outside := writePack(t, course("name = 'private'"))
	folder := writePack(t, map[string]string{".kept/one.txtar": drillFile("one", "working", "a")})
	relative, _ := filepath.Rel(folder, outside)
	for name, target := range map[string]string{
		"inner.txtar": ".kept/one.txtar", "more": filepath.Join(outside, "more"),
		"far.txtar": filepath.Join(outside, "far.txtar"), "pack.toml": filepath.Join(relative, "pack.toml"),
	} {
		if err := os.Symlink(target, filepath.Join(folder, name)); err != nil {
			t.Fatal(err)
		}
	}
	pack := load(t, folder)
	if wantProblems(t, pack, "far.txtar:0 file-path: ", "pack.toml:0 file-path: "); pack.Name != "pack" || len(pack.Families) != 1 {
		t.Errorf("got %+v", pack)
	}
}

func TestAPackSavedOnWindowsGivesTheSameDrills(t *testing.T) {
	saveAs := func(encode func(string) string) *Pack {
		return load(t, writePack(t, map[string]string{"pack.toml": encode(ScaffoldManifest(`Zoë's "best"`)), "first.txtar": encode(Scaffold)}))
	}
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	plain := saveAs(func(text string) string { return text })
	for name, encode := range map[string]func(string) string{
		"CRLF":            crlf,
		"CRLF and a mark": func(text string) string { return "\uFEFF" + crlf(text) },
		"UTF-16": func(text string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf(text))
			return encoded
		},
	} {
		pack := saveAs(encode)
		if wantProblems(t, pack); pack.Name != `Zoë's "best"` || !reflect.DeepEqual(pack.Paths, plain.Paths) {
			t.Errorf("%s: got %+v", name, pack)
		}
		for seed := range uint64(4) {
			want, _ := plain.Families[0].Draft(seed)
			if got, err := pack.Families[0].Draft(seed); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s, seed %d: got %+v, %v", name, seed, got, err)
			}
		}
	}
}

func TestAPackPastALimitIsRefused(t *testing.T) {
	many, large := map[string]string{}, map[string]string{}
	for i := range maxFiles + 1 {
		many[fmt.Sprint(i, ".txtar")] = ""
	}
	for i := range 9 {
		large[fmt.Sprint(i, ".txtar")] = "#" + strings.Repeat("x", 1_000_000)
	}
	for want, files := range map[string]map[string]string{"1000 drill files": many, "8 MiB": large} {
		if _, err := Load(writePack(t, files)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	folder := writePack(t, map[string]string{"huge.txtar": strings.Repeat("#", 2<<20)})
	for _, path := range []string{folder, filepath.Join(folder, "huge.txtar")} {
		wantProblems(t, load(t, path), "huge.txtar:0 format: the file is larger than the limit")
	}
}

func TestWhatLooksLikeADrill(t *testing.T) {
	for text, want := range map[string]bool{
		Scaffold:                                 true,
		"\uFEFFid = 'x'\r\ntitle = \r\nkind = [": true,
		"kind = 'trace'\n-- task.md --\n-- starter/a.py --\n":                          true,
		"exec go build\n-- go.mod --\nmodule = x\n-- a.toml --\nid=1\ntitle=2\nkind=3": false,
		"exec site\n-- task.md --\n-- starter/a --\n-- starter/b --\n":                 false,
		"": false,
	} {
		if LooksLikeADrill("a.txtar", text) != want || LooksLikeADrill("a.toml", text) {
			t.Errorf("%.60q should give %v, and only as a .txtar", text, want)
		}
	}
}
