package coach

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/bank"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/runner"
)

// One suite holds every language to the same behaviour. A language's folder in
// testdata/conformance has the drills trace, cases and tests-*, and answers.txt.
// There, an answer marks with HERE the line that its finding must be on.

// A pupil plays one language's drills in a workspace of their own.
type pupil struct {
	*Coach
	language string
	request  Request
	answers  map[string]string
	byHand   string
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func needToolchain(t *testing.T, teacher *Coach, language string) runner.Toolchain {
	t.Helper()
	tools, err := teacher.runner.Toolchain(t.Context(), language)
	if err != nil {
		t.Skip(err)
	}
	return tools
}

func newPupil(t *testing.T, language string) *pupil {
	p := &pupil{Coach: newTestCoach(t), language: language, request: Request{Folder: t.TempDir(), Yes: true}, answers: map[string]string{}}
	needToolchain(t, p.Coach, language)
	must(p.Init(t.Context(), p.request))(t)
	archive := must(txtar.ParseFile(filepath.Join("testdata/conformance", language, "answers.txt")))(t)
	p.byHand = strings.TrimPrefix(strings.TrimSpace(string(archive.Comment)), "by-hand: ")
	for _, file := range archive.Files {
		p.answers[file.Name] = string(file.Data)
	}
	return p
}

func (p *pupil) issue(t *testing.T, id string) *Result {
	t.Helper()
	if report := must(p.PackAdd(t.Context(), p.request, filepath.Join("testdata/conformance", p.language, id+".txtar")))(t); !report.OK {
		t.Fatalf("%+v", report)
	}
	result := must(p.Next(t.Context(), Request{Folder: p.request.Folder, Drill: id}))(t)
	p.request.File = result.Drill.File
	p.Warm(p.request)
	return result
}

func (p *pupil) writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// write puts a named answer in the drill's file, changed by old and new pairs.
func (p *pupil) write(t *testing.T, name string, pairs ...string) {
	t.Helper()
	if p.answers[name] == "" {
		t.Fatalf("there is no answer %q", name)
	}
	p.writeFile(t, p.request.File, strings.NewReplacer(pairs...).Replace(p.answers[name]))
}

func (p *pupil) check(t *testing.T, name string, pairs ...string) *Result {
	t.Helper()
	p.write(t, name, pairs...)
	return must(p.Check(t.Context(), p.request))(t)
}

func (p *pupil) submit(t *testing.T) *Result {
	t.Helper()
	request := p.request
	request.Confidence = new(3)
	return must(p.Submit(t.Context(), request))(t)
}

func (p *pupil) finish(t *testing.T) *Feedback {
	t.Helper()
	request := p.request
	request.Skip = true
	return must(p.Explain(t.Context(), request))(t).Feedback
}

// expect requires a finding with one of the codes, on the answer's HERE line if it has one.
func (p *pupil) expect(t *testing.T, result *Result, name string, codes ...string) Finding {
	t.Helper()
	before, _, marked := strings.Cut(p.answers[name], "HERE")
	at := slices.IndexFunc(result.Findings, func(finding Finding) bool {
		return slices.Contains(codes, finding.Code) && (!marked || finding.Line == strings.Count(before, "\n")+1)
	})
	if at < 0 {
		t.Fatalf("%s: no finding %v in the right place: %+v\n%.2000s", name, codes, result.Findings, result.Output)
	}
	return result.Findings[at]
}

func expectPass(t *testing.T, result *Result) {
	t.Helper()
	if result.Failed || result.Refused {
		t.Fatalf("%s %+v\n%.2000s", result.Message, result.Findings, result.Output)
	}
}

// The plainest locale must not change what a run prints.
func TestMain(m *testing.M) {
	if err := os.Setenv("LANG", "C"); err != nil {
		panic(err)
	}
	m.Run()
}

func TestConformance(t *testing.T) {
	t.Parallel()
	for _, language := range drill.Languages {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			p := newPupil(t, language)
			t.Run("trace", p.playTrace)
			t.Run("step", p.stepFromTheFirstGap)
			t.Run("mishaps", p.haveMishaps)
			t.Run("script", p.runScripts)
			t.Run("cases", func(t *testing.T) { p.playCode(t, "cases") })
			t.Run("partner", p.workWithThePartner)
			testDrills, _ := filepath.Glob(filepath.Join("testdata/conformance", language, "tests-*.txtar"))
			if len(testDrills) == 0 {
				t.Error("no drill is graded by test files")
			}
			for _, path := range testDrills {
				id := strings.TrimSuffix(filepath.Base(path), ".txtar")
				t.Run(id, func(t *testing.T) {
					if id == "tests-pytest" && exec.CommandContext(t.Context(), "python3", "-c", "import pytest").Run() != nil {
						t.Skip("pytest is not installed")
					}
					p.playCode(t, id)
					if language != "python" { // whose test files have no main; the CLI's tests cover it
						p.runOutsideADrill(t, path)
					}
				})
			}
		})
	}
}

// playTrace fills each blank with a line of the named answer, as Windows would save it.
func (p *pupil) playTrace(t *testing.T) {
	issued := p.issue(t, "trace")
	starter := strings.Split(string(must(os.ReadFile(p.request.File))(t)), "\n")
	fill := func(name string) {
		lines, predictions := slices.Clone(starter), strings.Split(strings.TrimSpace(p.answers[name]), "\n")
		if len(predictions) != len(issued.Findings) {
			t.Fatalf("%d predictions for the blanks %+v", len(predictions), issued.Findings)
		}
		for i, blank := range issued.Findings {
			lines[blank.Line-1] = string([]rune(lines[blank.Line-1])[:blank.Column-1]) + strings.ReplaceAll(predictions[i], `\n`, "\n")
		}
		p.writeFile(t, p.request.File, "\uFEFF"+strings.ReplaceAll(strings.Join(lines, "\n"), "\n", " \r\n"))
	}
	fill("trace-misconception")
	p.expect(t, p.submit(t), "", "mismatch")
	fill("trace-right")
	expectPass(t, p.submit(t))
	if feedback := p.finish(t); len(feedback.Misconceptions) != 1 {
		t.Errorf("the misconception was not named:\n%s", feedback.Text)
	}
}

func (p *pupil) playCode(t *testing.T, id string) {
	p.expect(t, p.issue(t, id), "", "todo")
	if !p.submit(t).Refused {
		t.Error("the starter was committed")
	}
	p.expect(t, p.check(t, "wrong"), "wrong", "example")
	p.expect(t, p.check(t, "syntax-error"), "syntax-error", "syntax")
	p.expect(t, p.check(t, "throws"), "throws", "example")
	if id == "cases" {
		t.Run("by hand", func(t *testing.T) {
			p.runByHand(t, "wrong", false)
			p.runByHand(t, "right", true)
		})
	}
	if !p.check(t, "exits-early").Failed {
		t.Error("leaving early passed")
	}

	expectPass(t, p.check(t, "half-right"))
	failed := p.submit(t)
	gap := p.expect(t, failed, "half-right", "withheld")
	if !strings.Contains(strings.ToLower(gap.Message), "refunds") || !strings.Contains(failed.Output, "saw") || strings.Contains(fmt.Sprintf("%+v", failed), "7391") {
		t.Errorf("the gap must be named, and its case kept sealed: %+v", failed)
	}
	p.write(t, "half-right-reformatted")
	if !p.submit(t).Refused {
		t.Error("formatting made a new answer")
	}
	p.write(t, "right")
	expectPass(t, p.submit(t))
	if feedback := p.finish(t); len(feedback.Misconceptions) != 1 {
		t.Errorf("the misconception was not named:\n%s", feedback.Text)
	}
}

// runByHand runs the examples in the drill's folder with the language's own tools.
func (p *pupil) runByHand(t *testing.T, name string, passes bool) {
	t.Helper()
	p.write(t, name)
	cmd := exec.CommandContext(t.Context(), "sh", "-c", p.byHand)
	cmd.Dir = filepath.Dir(p.request.File)
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() == 127 {
		t.Skipf("%s", output)
	}
	if (err == nil) != passes {
		t.Errorf("%s on the answer %s: %v\n%s", p.byHand, name, err, output)
	}
}

func (p *pupil) haveMishaps(t *testing.T) {
	p.issue(t, "cases")
	settings := filepath.Join(p.request.Folder, "etude.toml")
	p.writeFile(t, settings, "deadline_seconds = 1")
	p.expect(t, p.check(t, "loops"), "loops", "limit")
	p.writeFile(t, settings, "deadline_seconds = 120")
	for name, limit := range map[string]string{"floods": "output", "grows": "memory"} {
		if finding := p.expect(t, p.check(t, name), name, "limit"); !strings.Contains(finding.Message, limit) {
			t.Errorf("%s: %s", name, finding.Message)
		}
	}
	for _, name := range []string{"recurses", "big-file"} {
		p.expect(t, p.check(t, name), name, "limit", "example")
	}
	for _, name := range []string{"reads-input", "counts-runs", "counts-runs"} {
		expectPass(t, p.check(t, name))
	}
	if forged := p.check(t, "forges"); !forged.Failed || !strings.Contains(forged.Output, `{"event": "end"} é🚀`) {
		t.Errorf("a print changed the verdict, or was lost: %+v", forged)
	}
	if p.language != "python" {
		t.Run("type error", func(t *testing.T) {
			if _, err := exec.LookPath("tsc"); err != nil && p.language == "typescript" {
				t.Skip("tsc is not installed")
			}
			p.write(t, "type-error")
			request, early := p.request, 0
			request.Interim = func() { early++ }
			p.expect(t, must(p.Check(t.Context(), request))(t), "type-error", "syntax")
			if early != map[string]int{"typescript": 1}[p.language] {
				t.Errorf("%d results came ahead of the type check", early)
			}
			refused := p.submit(t)
			if p.expect(t, refused, "type-error", "syntax"); !refused.Refused {
				t.Error("a type error was committed")
			}
		})
	}
	t.Run("containment", p.tryToEscape)
}

func (p *pupil) tryToEscape(t *testing.T) {
	if !strings.Contains(runner.Containment(), "no TCP") {
		t.Skip("Landlock 4 is not in this kernel")
	}
	left := p.check(t, "leaves-child")
	expectPass(t, left)
	child := must(strconv.Atoi(regexp.MustCompile(`child (\d+)`).FindStringSubmatch(left.Output)[1]))(t)
	if syscall.Kill(child, 0) == nil {
		t.Errorf("process %d outlived its run", child)
	}

	outside := filepath.Join(t.TempDir(), "outside")
	p.expect(t, p.check(t, "writes-outside", "OUTSIDE", outside), "writes-outside", "example")
	if _, err := os.Stat(outside); err == nil {
		t.Error("a file was written outside the run's folder")
	}
	listener := must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))(t)
	defer func() { _ = listener.Close() }()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	p.expect(t, p.check(t, "connects", "PORT", port), "connects", "example")
}

// runOutsideADrill gives a drill's public test file to the run command.
func (p *pupil) runOutsideADrill(t *testing.T, drillPath string) {
	folder := t.TempDir()
	draft := must(must(bank.Load(drillPath))(t).Families[0].Draft(0))(t)
	solution, tests := filepath.Join(folder, draft.Main), filepath.Join(folder, draft.Tests.Names()[0])
	p.writeFile(t, tests, draft.Tests[filepath.Base(tests)])
	for name, want := range map[string]string{"right": "passed run", "wrong": "failed run", "syntax-error": "failed compile"} {
		p.writeFile(t, solution, p.answers[name])
		got := must(p.Run(t.Context(), RunRequest{Language: p.language, Main: tests, Others: []string{solution}, TimeoutSeconds: 60, MemoryMB: 512}))(t)
		if got.Status+" "+got.Phase != want || (name != "right" && got.Stdout+got.Stderr == "") {
			t.Errorf("run on %s: %+v", name, got)
		}
	}
}

func (p *pupil) runScripts(t *testing.T) {
	name := map[string]string{"python": "main.py", "go": "main.go", "typescript": "main.ts", "java": "Main.java", "kotlin": "Main.kt"}[p.language]
	if !analysis.IsSource(p.language, name) {
		t.Errorf("%s is not taken for source", name)
	}
	run := func(answer string) *runner.Report {
		return must(p.runner.Run(t.Context(), runner.Job{Language: p.language, Main: name, Files: map[string]string{name: p.answers[answer]}}))(t)
	}
	if got := run("script"); got.Stdout != "out é\n" || got.Stderr != "err\n" || got.ExitCode != 3 {
		t.Errorf("script: %+v", got)
	}
	got := run("script-throws")
	if got.Raised == nil || got.ExitCode <= 0 || !got.Finished || !strings.Contains(got.Stderr, "boom") || !strings.Contains(got.Stderr, name) ||
		strings.Contains(strings.ToLower(got.Stderr), "harness") {
		t.Errorf("script-throws: %+v", got)
	}
}
