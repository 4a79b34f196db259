package coach

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/etude-lsp/etude-lsp/runner"
)

// An owner is a pupil with a project of their own.
type owner struct {
	*pupil
	root, source string
	// assertion is a line that catches every bug that the project's tests do.
	assertion string
}

// newOwner changes the project's files by old and new pairs.
func newOwner(t *testing.T, language string, pairs ...string) *owner {
	o := &owner{pupil: newPupil(t, language), root: must(filepath.EvalSymlinks(t.TempDir()))(t)}
	for _, file := range must(txtar.ParseFile("testdata/projects/" + language + ".txtar"))(t).Files {
		if file.Name == "assertion" {
			o.assertion = string(file.Data)
			continue
		}
		o.put(t, file.Name, edited(string(file.Data), pairs...))
		if strings.Contains(string(file.Data), "vouchers") {
			o.source = filepath.Join(o.root, file.Name)
		}
	}
	return o
}

func (o *owner) put(t *testing.T, name, text string) {
	succeed(t, os.MkdirAll(filepath.Dir(filepath.Join(o.root, name)), 0o700))
	o.writeFile(t, filepath.Join(o.root, name), text)
}

func textOf(t *testing.T, path string) string { return string(must(os.ReadFile(path))(t)) }

func lineOf(t *testing.T, path, text string) int {
	t.Helper()
	before, _, found := strings.Cut(textOf(t, path), text)
	if !found {
		t.Fatalf("%s lacks %q:\n%s", path, text, before)
	}
	return strings.Count(before, "\n") + 1
}

func (o *owner) order(t *testing.T, function, kind string) Request {
	return Request{Folder: o.request.Folder, File: o.source, Line: lineOf(t, o.source, " "+function+"("), Kind: kind, Yes: true, Seed: new(uint64(1))}
}

func (o *owner) take(t *testing.T, request Request) *Result {
	t.Helper()
	issued := must(o.Own(t.Context(), request))(t)
	o.request.File = issued.Drill.File
	return issued
}

func (o *owner) isRefused(t *testing.T, request Request, reason string) {
	t.Helper()
	_, err := o.Own(t.Context(), request)
	if why, refused := errors.AsType[RefusalError](err); !refused || !strings.Contains(why.Message, reason) {
		t.Errorf("got %v, want a refusal with %q", err, reason)
	}
}

func filesUnder(t *testing.T, root string) map[string]string {
	files := map[string]string{}
	succeed(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path)
		files[path] = entry.Type().String() + string(content)
		return err
	}))
	return files
}

// installEditable makes an environment in which a finder, ahead of sys.path, leads to the original.
func (o *owner) installEditable(t *testing.T) {
	environment := filepath.Join(o.root, ".venv")
	succeed(t, exec.CommandContext(t.Context(), needToolchain(t, o.Coach, "python").Path, "-m", "venv", "--without-pip", environment).Run())
	packages := must(filepath.Rel(o.root, must(filepath.Glob(environment + "/lib/*/site-packages"))(t)[0]))(t)
	o.put(t, packages+"/editable.pth", o.root+"/src\nimport editable\n")
	o.put(t, packages+"/editable.py", fmt.Sprintf(`import importlib.machinery, sys
class Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        return importlib.machinery.PathFinder.find_spec(name, [%q]) if name == "till" else None
sys.meta_path.insert(0, Finder)
`, o.root+"/src"))
}

// answerWrongly commits what only looks like an answer.
func (o *owner) answerWrongly(t *testing.T, kind string) *Result {
	s := must(o.sit(o.request))(t)
	text, marked := textOf(t, o.request.File), ""
	switch kind {
	case "trace":
		text = strings.ReplaceAll(text, " = ?\n", " = 1234\n")
	case "fix", "implement":
		text = edited(s.instance.Solution[s.instance.Main], "amount + 1", "amount + 70") + map[bool]string{true: "#", false: "//"}[o.language == "python"] + " why: one line was not as I wrote it\n"
	case "test":
		text = edited(text, "TODO", "Done", "assertIsNotNone", "assertTrue", "assert.ok", "assert", "{\n\t//", "{\n\tt.Log()\n\t//")
	default:
		marked = "return doubled"
	}
	o.writeFile(t, o.request.File, text)
	if marked != "" {
		must(o.Mark(t.Context(), Request{File: o.request.File, Line: lineOf(t, o.request.File, marked), Text: "this one"}))(t)
	}
	return o.submit(t)
}

var todoLinePattern = regexp.MustCompile(`.*TODO: pin.*\n`)

func (o *owner) play(t *testing.T, kind string) {
	issued := o.take(t, o.order(t, "canary_total", kind))
	starter := textOf(t, issued.Drill.File)
	if wrong := o.answerWrongly(t, kind); wrong.Verdict != "fail" {
		t.Errorf("%s: a wrong answer got %s: %s", kind, wrong.Verdict, wrong.Message)
	}
	if hint := must(o.Hint(t.Context(), o.request))(t); len(hint.Hints) != 1 {
		t.Errorf("%s: %s", kind, hint.Message)
	}
	var right *Result
	if kind == "test" {
		o.writeFile(t, issued.Drill.File, todoLinePattern.ReplaceAllLiteralString(starter, o.assertion))
		right = o.submit(t)
	} else {
		right = answerRightly(t, o.Coach, issued)
	}
	if right.Verdict != "pass" {
		t.Fatalf("%s: the right answer got: %s %+v", kind, right.Message, right.Findings)
	}
	if feedback := o.finish(t); filepath.Dir(feedback.File) != issued.Drill.Folder {
		t.Errorf("%s: the feedback is at %s, outside %s", kind, feedback.File, issued.Drill.Folder)
	}
}

func TestOwnCodeOfEveryKind(t *testing.T) {
	t.Parallel()
	for _, language := range []string{"python", "go", "typescript"} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			o := newOwner(t, language, "\n", "\r\n")
			if language == "python" {
				o.installEditable(t)
			}
			before := filesUnder(t, o.root)
			for _, kind := range []string{"trace", "fix", "locate", "test", "implement", "path"} {
				o.play(t, kind)
			}
			typed := o.order(t, "untested", "")
			o.isRefused(t, o.order(t, "untested", "fix"), "no test reaches `untested`")
			typed.Call = "untested(7)"
			issued := o.take(t, typed)
			if truth := fmt.Sprint(must(o.sit(o.request))(t).instance.Truth); !strings.Contains(truth, "21") || answerRightly(t, o.Coach, issued).Verdict != "pass" {
				t.Errorf("a typed call's truth is %s", truth)
			}
			if !maps.Equal(before, filesUnder(t, o.root)) {
				t.Error("the project has changed")
			}
			o.pushesNoCode(t)
		})
	}
}

func (o *owner) pushesNoCode(t *testing.T) {
	git := exec.CommandContext(t.Context(), "sh", "-c", "git init -q && git add -A && git ls-files")
	git.Dir = o.request.Folder
	for _, name := range strings.Fields(string(must(git.Output())(t))) {
		if text := textOf(t, filepath.Join(git.Dir, name)); strings.Contains(text, "canary") || strings.Contains(text, "basket") || strings.Contains(name, "drills/") || strings.HasSuffix(name, ".gz") {
			t.Errorf("git would take %s", name)
		}
	}
	for path, text := range filesUnder(t, git.Dir) {
		if strings.Contains(text, "canary-secret") {
			t.Errorf("%s holds a secret", path)
		}
	}
}

func TestOwnCodeUnderEachTestRunner(t *testing.T) {
	t.Parallel()
	const nodeTest = "import { test } from \"node:test\";"
	for tool, imports := range map[string]string{"vitest": `import { test } from "vitest";`, "jest": ""} {
		t.Run(tool, func(t *testing.T) {
			t.Parallel()
			program, err := exec.LookPath(tool)
			if err != nil {
				t.Skip(err)
			}
			o := newOwner(t, "typescript", nodeTest, imports, `"till"`, `"till", "devDependencies": {"`+tool+`": "*"}`)
			o.put(t, "babel.config.json", `{"presets": ["@babel/preset-typescript"], "plugins": ["@babel/plugin-transform-modules-commonjs"]}`)
			succeed(t, os.Symlink(filepath.Dir(filepath.Dir(program)), filepath.Join(o.root, "node_modules")))
			if right := answerRightly(t, o.Coach, o.take(t, o.order(t, "canary_total", "fix"))); right.Verdict != "pass" {
				t.Errorf("%s %+v", right.Message, right.Findings)
			}
		})
	}
}

func TestWhyOwnCodeYieldsNoDrill(t *testing.T) {
	t.Parallel()
	const start = "    amount = 0\n"
	for name, each := range map[string]struct{ old, now, kind, reason string }{
		"failing":   {start, "    amount = 100\n", "fix", "fails as it is"},
		"no module": {"import unittest", "import unittest, not_installed", "fix", "dependencies installed"},
		"clock":     {start, start + "    import time; time.time()\n", "trace", "depends on the time"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := newOwner(t, "python", each.old, each.now)
			o.isRefused(t, o.order(t, "canary_total", each.kind), each.reason)
		})
	}
}

func TestOwnCodeThatIsFlaky(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "python")
	// The tests pass until the drill is being checked.
	flag := filepath.Join(t.TempDir(), "flag")
	o.put(t, "src/till/__init__.py", fmt.Sprintf("import os\nassert not os.path.exists(%q)\n", flag))
	request := o.order(t, "canary_total", "trace")
	request.Progress = func(step string) {
		if step == "Checking the drill" {
			o.writeFile(t, flag, "")
		}
	}
	o.isRefused(t, request, "flaky")
}

func TestOwnCodeIsGradedByEverySteadyTestThatReachesIt(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "typescript", "function receipt(prices: number[]): string {\n", "class Till {\n  static receipt(prices: number[]): string {\n", "2));\n}", "2));\n}}", "return receipt", "return Till.receipt",
		`test("checkout"`, "test(`in ${process.cwd()}`, () => void canary_total([], 1));\ntest(\"checkout\"")
	o.put(t, "src/index.ts", `export { checkout as pay } from "./basket";`)
	o.put(t, "test/far.test.ts", `import { test } from "node:test"; import { pay } from "../src/index"; test("far", () => void pay([]));`)
	o.take(t, o.order(t, "canary_total", "implement"))
	instance := must(o.sit(o.request))(t).instance
	if tests := fmt.Sprint(instance.Examples, instance.Withheld); !strings.Contains(tests, "::far") || strings.Contains(tests, "::in ") {
		t.Errorf("it is graded by %s", tests)
	}
	// A mark on the header of a class's first method is the method's.
	expect(t, "the path", answerRightly(t, o.Coach, o.take(t, o.order(t, "canary_total", "path"))).Verdict, "pass")
}

func TestOwnCodeWhoseTestsStartProcesses(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "python", "import unittest", "import multiprocessing, unittest", "    def test_empty(self):\n", `    def test_empty(self):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            self.assertEqual(pool.apply_async(canary_total, ([], 3)).get(30), 1)
`)
	o.take(t, o.order(t, "canary_total", "locate"))
	expectIn(t, fmt.Sprint(must(o.sit(o.request))(t).instance.Project.Tests), "test_empty")
}

func TestOwnCodeHasOnlyItsOwnLoopback(t *testing.T) {
	t.Parallel()
	const start = "    amount = 0\n"
	o := newOwner(t, "python", start, start+"    import socket\n    with socket.create_server(('127.0.0.1', 0)) as server: socket.create_connection(server.getsockname()).close()\n")
	o.take(t, o.order(t, "canary_total", "implement"))
	if !strings.Contains(runner.ProjectNetwork(), "loopback") {
		return // this system has no network namespaces, as trust says
	}
	outside := must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))(t)
	defer func() { _ = outside.Close() }()
	o = newOwner(t, "python", start, start+fmt.Sprintf("    import socket; socket.create_connection(('127.0.0.1', %d))\n", outside.Addr().(*net.TCPAddr).Port))
	o.isRefused(t, o.order(t, "canary_total", "fix"), "need the network")
}

func TestOwnCodeRunsNothingUntrusted(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "python")
	request := o.order(t, "canary_total", "implement")
	request.Yes, request.Progress = false, func(step string) { t.Errorf("it began: %s", step) }
	o.isRefused(t, request, "etude-lsp trust "+o.root)
	must(o.Trust(t.Context(), Request{Folder: request.Folder, Dir: o.root}))(t)
	request.Progress = nil
	issued := o.take(t, request)

	// A clone of the workspace has the journal, and neither the folder nor the frozen drill.
	succeed(t, errors.Join(os.RemoveAll(issued.Drill.Folder), os.RemoveAll(filepath.Join(request.Folder, ".etude", "own"))))
	elsewhere, here := must(New(Options{ConfigFile: o.config.Path}))(t), Request{Folder: request.Folder}
	defer elsewhere.Close()
	expect(t, "open drills", len(must(elsewhere.Status(t.Context(), here))(t).Open), 0)
	if _, err := elsewhere.Resume(t.Context(), here); !errors.As(err, new(RefusalError)) {
		t.Errorf("resume: %v", err)
	}
	must(elsewhere.Next(t.Context(), here))(t)
}

func TestOwnCodeConfirmsATierAndWinsNone(t *testing.T) {
	t.Parallel()
	s, o := simulate(t), newOwner(t, "python")
	o.Coach, o.request = s.Coach, s.request
	standing := func() (won int, confirmed bool) {
		found := must(s.enter(s.request))(t).history.Standing("A3")
		return found.Won, found.Confirmed
	}
	trace := func(call string) {
		request := o.order(t, "untested", "trace")
		request.Call = call
		expect(t, "verdict", answerRightly(t, s.Coach, o.take(t, request)).Verdict, "pass")
	}
	for _, call := range []string{"untested(7)", "untested(8)", "untested(9)"} {
		trace(call)
	}
	expect(t, "own code alone", fmt.Sprint(standing()), "-1 false")
	s.drills("A3", "foundations", "rrr")
	expect(t, "the bank alone", fmt.Sprint(standing()), "0 false")
	s.onDay(1)
	trace("untested(7)")
	expect(t, "a replay", fmt.Sprint(standing()), "0 false")
	trace("untested(11)")
	expect(t, "both", fmt.Sprint(standing()), "0 true")
}
