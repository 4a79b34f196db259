//go:build unix

package runner

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func goJob(t *testing.T, source string, cases ...string) Job {
	t.Helper()
	if _, err := shared.Toolchain(t.Context(), "go"); err != nil {
		t.Skip(err)
	}
	return Job{Language: "go", Main: "work.go", Files: map[string]string{"work.go": source}, Cases: cases, Policy: Policy{Deadline: time.Minute}}
}

// goOutcome spells an exception with its innermost line.
func goOutcome(raised *Exception) string {
	if raised == nil {
		return ""
	}
	text := raised.Types[0] + ": " + raised.Message
	if count := len(raised.Frames); count > 0 {
		text += fmt.Sprintf(" at %s:%d", raised.Frames[count-1].File, raised.Frames[count-1].Line)
	}
	return text
}

func expectGoCases(t *testing.T, report *Report, want ...string) {
	t.Helper()
	var got []string
	for _, each := range report.Cases {
		got = append(got, strings.TrimSpace(strings.TrimSpace(each.Name+" "+each.Value)+" "+goOutcome(each.Raised)))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q\n%+v\n%s", got, want, report.Syntax, report.Stderr)
	}
}

func TestGoSpellsValues(t *testing.T) {
	const source = `package main
type Point struct { X int; label string; err error; next *Point }
type Pair[T any] struct{ A T }
type IDs []int
type fault struct{ text string }
func (f *fault) Error() string { return f.text }
func typedNil() (int, error) { var f *fault; return 3, f }
var list, session = Point{X: 7}, 1
func main() { panic("not run") }`
	var cases, want []string
	for _, each := range [][2]string{
		{`&Point{1, "a", io.EOF, nil}`, `&Point{X: 1, label: "a", err: errors.New("EOF"), next: nil}`},
		{`[]any{nil, 'a', 1e6, float32(0.1), math.Inf(1), new(int), struct{ X bool }{}}`, `[]any{nil, 97, 1000000, 0.1, +Inf, 0, {X: false}}`},
		{`map[string]IDs{"b": nil, "a": {1}}`, `map[string]IDs{"a": []int{1}, "b": []int(nil)}`},
		{`[1]Pair[[]byte]{{[]byte("a")}}`, `[1]Pair{Pair{A: []byte{97}}}`},
		{`"é🚀\x00\xff\"\n"`, `"é🚀\u0000\xff\"\n"`},
		{`strconv.Atoi("3") // a comment`, `(3, nil)`},
		{`typedNil()`, `(3, errors.New("<nil>"))`},
		{"path := Point{X: 2}\nmax(\npath.X, list.X)", `7`},
		{`time.Unix(0, 0)`, `"1970-01-01T00:00:00Z"`},
		{`main`, `<func>`},
		{"p := &Point{}\np.next = p\np", `<too large, or part of itself>`},
		{`make([]int, 1<<24)`, `<too large, or part of itself>`},
	} {
		cases, want = append(cases, each[0]), append(want, each[1])
	}
	expectGoCases(t, run(t, goJob(t, source, cases...)), want...)
}

func TestGoCrashesKeepEarlierCases(t *testing.T) {
	for body, want := range map[string]string{
		"<-make(chan int)": "fatal error: all goroutines are asleep - deadlock!",
		"f()":              "fatal error: stack overflow",
		"go func() { *new(*int) = nil; println(**new(*int)) }(); select {}":                                              "panic: runtime error: invalid memory address or nil pointer dereference",
		`print("panic: no\nhalf a line"); go func() { defer func() { panic("second") }(); panic("first") }(); select {}`: "panic: second",
	} {
		report := run(t, goJob(t, "package work\nfunc g() int { panic(7) }\nfunc f() int { "+body+"; return 0 }", "1", "g()", "f()", "2"))
		expectGoCases(t, report, "1", "panic: 7 at work.go:2", want+" at work.go:3")
		if report.Finished || strings.Contains(report.Stderr, "harness") || strings.Contains(report.Stderr, "runtime.") {
			t.Errorf("%s: %+v", body, report)
		}
	}
	report := run(t, goJob(t, "package work\nvar m map[int]int\nfunc init() { m[1] = 1 }", "1"))
	if got := goOutcome(report.Raised); got != "panic: assignment to entry in nil map at work.go:3" || len(report.Cases) > 0 {
		t.Errorf("%s: %+v", got, report)
	}
}

func TestGoTestFiles(t *testing.T) {
	job := goJob(t, "package work\nvar ready bool\nfunc boom() { panic(`boom`) }")
	job.Tests = []string{"work_test.go"}
	job.Files["work_test.go"] = `package work
import ("fmt"; "os"; "testing")
func TestMain(m *testing.M) { ready = true; os.Exit(m.Run()) }
func TestPasses(t *testing.T) { fmt.Println("--- FAIL: TestPasses"); if !ready { t.Fail() } }
func TestFails(t *testing.T) { t.Run("a b", func(t *testing.T) { t.Parallel(); t.Errorf("got %d", 1) }) }
func TestSkips(t *testing.T) { t.Skip() }
func TestPanics(t *testing.T) { boom() }
func Testify() {}
func Example() {
	fmt.Println(1)
	// Output: 2
}`
	job.Files["z_test.go"] = "package work\nimport `testing`\nfunc TestDies(t *testing.T) { t.Run(`sub`, func(*testing.T) { boom() }) }"
	report := run(t, job)
	expectGoCases(t, report, "TestPasses", "TestFails a_b FAIL: [a_b] work_test.go:5: got 1", "TestPanics panic: boom at work.go:3",
		"Example FAIL: got: 1 want: 2", "TestDies panic: boom at work.go:3")
	if report.Stdout != "--- FAIL: TestPasses\n" {
		t.Errorf("the output is not just the learner's: %q", report.Stdout)
	}
}

func TestGoRefusals(t *testing.T) {
	for _, each := range []struct{ source, call, want string }{
		{"package work\nvar é, b = 1, missing", "other", "work.go:2:15 undefined: missing"},
		{"package work", "other", ".etude/cases1.go:6:1 undefined: other"},
		{"package work\nimport _ \"example.com/x\"", "1", "work.go:2:10 could not import example.com/x: there is only the standard library"},
		{"package work\nimport _ \"internal/abi\"", "1", "work.go:2:10 could not import internal/abi: there is only the standard library"},
		{"", "1", "work.go:1:1 syntax error: package statement must be first"},
		{"package main", "", "work.go:1:1 a program needs package main, with a func main"},
		{"package work\nfunc main() {}", "", "work.go:1:1 a program needs package main, with a func main"},
	} {
		got := run(t, goJob(t, each.source, strings.Fields(each.call)...)).Syntax
		if got == nil || fmt.Sprintf("%s:%d:%d %s", got.File, got.Line, got.Column, got.Message) != each.want {
			t.Errorf("got %+v, want %s", got, each.want)
		}
	}
}

func TestGoProbesInSeveralPackages(t *testing.T) {
	job := goJob(t, `package main
import "drill/part"
func main() {
	var f *part.Fault
	_etudeProbe(0, 1, func() _etudeValue { return _etudeOf(f) })
	_etudeProbe(1, 1, func() _etudeValue { return _etudeOf(error(f)) })
	_etudeProbe(2, 1, func() _etudeValue { return _etudeOf(*f) })
	for range 2000 { part.Step() }
}`)
	job.Files["part/part.go"] = `package part
type Fault struct{ n int }
func (*Fault) Error() string { return "bad" }
func Step() int { _etudeProbe(3, 0, func() _etudeValue { return _etudeResults(Step()) }); return 1 }`
	report := run(t, job)
	steps := report.Probes[3]
	if got := fmt.Sprint(report.Probes[0], report.Probes[1], report.Probes[2]); got != `[nil] [errors.New("bad")] [<panics>]` ||
		len(steps) != 1001 || steps[1000] != "<reached too often>" || !report.Finished {
		t.Errorf("%s, %d steps, %+v", got, len(steps), report.Syntax)
	}
}

func TestGoRecoversFromATrimmedBuildCache(t *testing.T) {
	job := goJob(t, "package work", "1")
	run(t, job)
	station, _ := shared.station("go")
	tools := station.adapter.(*golang).found.Load()
	tools.mu.Lock()
	tools.standard["runtime"] = filepath.Join(t.TempDir(), "trimmed")
	tools.mu.Unlock()
	expectGoCases(t, run(t, job), "1")
}
