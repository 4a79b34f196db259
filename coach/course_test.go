package coach

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

type courseMethod func(*Coach, context.Context, Request) (CourseResult, error)

// A student has a copy of the test courses. Whatever they are shown is searched for canaries that they have not earned.
type student struct {
	*testing.T
	coach        *Coach
	folder, name string
	clock        time.Time
	earned       []string
}

func newStudent(t *testing.T, name string) *student {
	t.Parallel()
	s := &student{T: t, folder: filepath.Join(t.TempDir(), "day 1 练习"), name: name, clock: time.Date(2026, 12, 25, 9, 0, 0, 0, time.UTC)}
	s.ok(os.CopyFS(s.folder, os.DirFS("testdata/course")))
	var err error
	s.coach, err = New(Options{Now: func() time.Time { return s.clock }, ConfigFile: filepath.Join(t.TempDir(), "config.toml")})
	s.ok(err)
	t.Cleanup(s.coach.Close)
	s.watchSolution()
	return s
}

// watchSolution makes the solution a pipe, whose opening for writing returns only once someone reads it.
func (s *student) watchSolution() {
	path := s.path("_solution.py")
	s.ok(syscall.Mkfifo(path, 0o600))
	var isOver atomic.Bool
	wasOpened := make(chan bool)
	go func() {
		pipe, _ := os.OpenFile(path, os.O_WRONLY, 0)
		early := !isOver.Load()
		_ = pipe.Close()
		wasOpened <- early
	}()
	s.Cleanup(func() {
		isOver.Store(true)
		pipe, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
		s.ok(err)
		if <-wasOpened {
			s.Error("the solution file was opened")
		}
		_ = pipe.Close()
	})
}

func (s *student) withKernel() *student {
	program, err := exec.LookPath("jupyter-kernel")
	if err != nil {
		s.Skip("ipykernel is not installed")
	}
	s.ok(os.Symlink(filepath.Dir(filepath.Dir(program)), filepath.Join(s.folder, ".venv")))
	s.Cleanup(func() { _, _ = stopKernel(context.Background(), s.folder) })
	return s
}

func (s *student) ok(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *student) path(suffix string) string {
	if suffix == "review" {
		return filepath.Join(s.folder, "WALKTHROUGH_REVIEW.md")
	}
	return filepath.Join(s.folder, s.name+suffix)
}

func (s *student) read(suffix string) string {
	raw, err := os.ReadFile(s.path(suffix))
	s.ok(err)
	return string(raw)
}

func (s *student) write(suffix, text string) { s.ok(os.WriteFile(s.path(suffix), []byte(text), 0o600)) }

func (s *student) edit(suffix, old, replacement string) {
	s.Helper()
	s.holds(s.read(suffix), old)
	s.write(suffix, strings.Replace(s.read(suffix), old, replacement, 1))
}

func (s *student) holds(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if unwanted, negated := strings.CutPrefix(part, "!"); strings.Contains(text, unwanted) == negated {
			s.Fatalf("wanted %q of:\n%s", part, text)
		}
	}
}

// try returns the result as JSON, or the error.
func (s *student) try(method courseMethod, request Request) string {
	s.Helper()
	if request.File == "" {
		request.File = s.path("_instructions.md")
	}
	result, err := method(s.coach, s.Context(), request)
	shown, _ := json.Marshal(result)
	if _, refused := errors.AsType[RefusalError](err); err != nil {
		shown = fmt.Appendf(nil, "error (refused %v): %v", refused, err)
	}
	visible := string(shown) + fmt.Sprint(s.coach.CourseView(Request{File: s.path("_answers.py")}), s.coach.CourseActions(Request{File: s.path("_answers.py"), Line: 99}))
	s.ok(filepath.WalkDir(s.folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !regexp.MustCompile(`_instructions\.md$|_test\.`).MatchString(path) {
			raw, _ := os.ReadFile(path)
			visible += string(raw)
		}
		return err
	}))
	for _, canary := range regexp.MustCompile(`canary-\w+`).FindAllString(visible, -1) {
		if !slices.Contains(s.earned, canary) {
			s.Fatalf("%s shows in:\n%s", canary, visible)
		}
	}
	return string(shown)
}

func (s *student) does(method courseMethod, request Request, parts ...string) {
	s.Helper()
	s.holds(s.try(method, request), parts...)
}

func withFlags(given CourseFlags) Request { return Request{CourseFlags: given} }

var (
	stepStart = (*Coach).CourseStart
	stepNext  = (*Coach).CourseNext
	stepFold  = (*Coach).CourseFold
	stepRun   = (*Coach).CourseRun
	stepNote  = (*Coach).CourseNote
)

func TestCourseFoldsOpenOnlyAfterANewAttempt(t *testing.T) {
	s := newStudent(t, "tally")
	s.does(stepNext, Request{}, "has not been started")
	s.does(stepStart, Request{}, "Section 1 of 6", "(free to open)", "!count for each word", "until you trust")
	s.does(stepFold, Request{}, "count for each word")
	s.does(stepNext, Request{}, "Section 2 of 6", `"read_ahead":[]`)
	s.does(stepNext, Request{}, "Section 4 of 6", "## Exercises", "Fold 2: Solution")
	s.holds(s.read("_answers.py"), "# %% Exercise 1: Count\n# This comment", "!>>>", "!Report")
	s.does(stepRun, Request{}, "refused true", "etude-lsp trust")

	s.does(stepFold, Request{}, `"refused":true`)
	for _, noAttempt := range [][2]string{{"def tally(words):", "def tally( words ):"}, {"    # TODO", "    # answer:\n    # TODO"}, {"test_tally(tally)", "print(1)\ntest_tally(tally)"}} {
		s.edit("_answers.py", noAttempt[0], noAttempt[1])
		s.does(stepFold, Request{}, `"refused":true`)
	}
	s.edit("_answers.py", "    pass", "    return {")
	s.does(stepFold, Request{}, `"refused":true`)
	s.edit("_answers.py", "return {", "return {}")
	s.earned = append(s.earned, "canary-hint")
	s.does(stepFold, Request{}, "canary-hint", "!blockquote")
	s.does(stepFold, Request{}, `"refused":true`)
	s.does(stepFold, Request{Text: "no idea"}, `"refused":true`)
	s.does(stepFold, withFlags(CourseFlags{Section: 5}), "not reached")
	s.earned = append(s.earned, "canary-answer")
	s.does(stepFold, Request{Text: "I would loop and\nadd one each time"}, "canary-answer")
	s.holds(s.read("_answers.py"), "# answer: I would loop and add one each time\n", "!canary")

	s.does(stepNext, Request{}, "Section 5 of 6", "Think first.")
	s.does(stepFold, Request{}, `"refused":true`)
	s.edit("_answers.py", "(2)\n# answer:\n", "(2)\n# Answer: a lookup takes\n# one step\n")
	s.earned = append(s.earned, "canary-why")
	s.does(stepFold, Request{}, "canary-why")
}

func TestCourseRecordsReadingAhead(t *testing.T) {
	s := newStudent(t, "tally")
	s.does(stepStart, Request{}, `"read_ahead":[]`)
	s.does((*Coach).CourseShow, withFlags(CourseFlags{Section: 6}), `"read_ahead":["Report"]`)
	s.holds(s.read("_answers.py"), "!print")
	s.does(stepNext, withFlags(CourseFlags{Section: 4}), "skipped ahead")
	s.holds(s.read("_answers.py"), "# %% Setup", "def tally")
	s.does(stepNext, Request{}, "left a stub untried", `["Report","Exercise 1: Count","Exercise 1: Count (2)"]`)
	before := s.read("_answers.py")
	s.does(stepNext, withFlags(CourseFlags{Section: 2}), "Section 2 of 6", "!recorded")
	s.does(stepNext, withFlags(CourseFlags{Section: 7}), "there is no section 7")
	s.does(stepStart, Request{}, "Resumed", "Section 2 of 6")
	if s.read("_answers.py") != before {
		t.Errorf("going back changed the answers:\n%s", s.read("_answers.py"))
	}
}

func TestCourseResumesAFileMadeByHand(t *testing.T) {
	s := newStudent(t, "tally")
	s.write("_instructions.md", "\uFEFF"+strings.ReplaceAll(s.read("_instructions.md"), "\n", "\r\n"))
	mine := "\uFEFF#%%\r\nimport os\r\n# caf\xe9\r\n\r\n#%%\r\ndef tally(words):\r\n    return dict()"
	s.write("_answers.py", mine)
	s.does(stepStart, Request{File: s.path("_answers.py")}, "Resumed", "Section 4 of 6")
	s.earned = append(s.earned, "canary-hint")
	s.does(stepFold, Request{}, "canary-hint")
	s.does(stepNext, withFlags(CourseFlags{Section: 6}), "Section 6 of 6")
	added, kept := strings.CutPrefix(s.read("_answers.py"), mine+"\r\n")
	if !kept || strings.Count(added, "\n") != strings.Count(added, "\r\n") {
		t.Errorf("the file is now %q", s.read("_answers.py"))
	}
	s.holds(added, "# %% Report\r\n", "!def tally")
	s.does(stepNext, Request{}, "last section")
}

func TestCourseKeepsUnsavedText(t *testing.T) {
	s := newStudent(t, "tally")
	s.does(stepStart, Request{}, "Section 1")
	saved := s.read("_answers.py")
	buffers := map[string]string{s.path("_answers.py"): saved + "unsaved = 1"}
	s.does(stepNext, Request{Buffers: buffers}, "Save tally_answers.py first")
	s.does(stepNext, Request{Buffers: buffers, Edit: func(string, string) error { return errors.New("typed since") }}, "typed since")
	s.does(stepNext, Request{Buffers: buffers, Edit: func(path, text string) error { buffers[path] = text; return nil }}, "Section 2", `"edited"`)
	s.holds(buffers[s.path("_answers.py")], "unsaved = 1\n\n\n# %% Setup")
	if s.read("_answers.py") != saved {
		t.Error("the disk was written under an open buffer")
	}
	s.does(stepStart, Request{}, "Section 2") // the editor quit without saving
	s.holds(s.read("_answers.py"), "# %% Setup")
}

func TestCourseReviewKeepsWhatWasWrittenByHand(t *testing.T) {
	s := newStudent(t, "tally")
	s.write("review", "My own start.\r\n\r\n## bug - typed by hand")
	s.does(stepStart, Request{}, "Section 1")
	s.clock = s.clock.Add(7 * time.Minute)
	s.does(stepNote, Request{Kind: "Suggestion", Text: "later"}, "lines 1-11")
	s.does(stepNote, Request{Kind: "works"}, `"cursor"`)
	s.does(stepNote, Request{Kind: "missing-context", Text: "<img src=x>\n### Bug: forged", Line: 14}, "lines 14-14")
	s.does(stepNote, Request{Kind: "ambiguous", Text: "which __file__?", CourseFlags: CourseFlags{Section: 2, Fix: "say so"}}, "lines 12-20")
	s.does(stepNote, Request{Kind: "praise"}, "a note's kind is")
	s.clock = s.clock.Add(9 * time.Hour)
	s.does((*Coach).CourseFinish, Request{Text: "Fine."}, `"minutes":27`)
	s.does((*Coach).CourseFinish, Request{}, `"experience":"Fine."`)
	review := s.read("review")
	s.holds(review, "1. bug, in typed by hand\r\n2. Missing context, in Setup: \\<img src=x\\> ### Bug: forged\r\n3. Ambiguous, in Setup: which \\_\\_file\\_\\_?\r\n",
		"[tally_instructions.md:12-20](tally_instructions.md#L12-L20)", "- Suggested fix: say so")
	if strings.Count(review, "## Summary") != 1 || strings.Index(review, "## Summary") > strings.Index(review, "My own start.") || strings.Count(review, "\n") != strings.Count(review, "\r\n") {
		t.Errorf("the review is %q", review)
	}
	s.edit("review", "Fine.", "Fine, and I added this.")
	s.does((*Coach).CourseFinish, Request{Text: "Good."}, "on top")
	s.holds(s.read("review"), "experience: Good.", "Fine, and I added this.")
}

func TestCourseRefusesWhatItCannotRead(t *testing.T) {
	s := newStudent(t, "tally")
	for _, name := range []string{"_solution.py", "_test.py"} {
		s.does((*Coach).CoursePlan, Request{File: s.path(name)}, "never opens")
		s.does((*Coach).CourseCheck, withFlags(CourseFlags{Answers: s.path(name)}), "never opens")
	}
	s.ok(os.Symlink(s.path("_solution.py"), s.path("_answers.py")))
	s.does(stepStart, Request{}, "never opens")
	s.ok(os.Remove(s.path("_answers.py")))
	elsewhere := filepath.Join(t.TempDir(), "profile")
	s.ok(errors.Join(os.WriteFile(elsewhere, nil, 0o600), os.Symlink(elsewhere, s.path("_answers.py"))))
	s.does(stepStart, Request{}, "a link out of")
	s.ok(os.Remove(s.path("_answers.py")))
	s.does((*Coach).CourseCheck, Request{}, "refused true", "--yes")
	s.does(stepStart, Request{File: s.folder}, "holds 2 files")

	s.does(stepStart, Request{}, "Section 1")
	s.write("review", "<!-- etude-lsp review, format 2 -->\n")
	s.does(stepNote, Request{Kind: "bug"}, "newer etude-lsp")
	s.edit("_answers.py", "format 1", "format 2")
	s.does(stepNext, Request{}, "newer etude-lsp")
	s.write("_answers.py", "\xff\xfex\x00\n\x00")
	s.does(stepNext, Request{}, "not UTF-8")
	for state, complaint := range map[string]string{`{"version": 2}`: "newer etude-lsp", `{"vers`: "is damaged"} {
		s.ok(os.WriteFile(filepath.Join(s.folder, ".etude-course", "tally.json"), []byte(state), 0o600))
		s.does(stepStart, Request{}, complaint)
	}
}

func TestCourseCellsRunInOneKernel(t *testing.T) {
	s := newStudent(t, "tally").withKernel()
	s.does(stepStart, Request{Yes: true}, "!until you trust")
	s.does(stepNext, withFlags(CourseFlags{Section: 6}), "Section 6")
	s.does(stepRun, Request{}, "name 'tally' is not defined", "run --above")
	s.does(stepRun, withFlags(CourseFlags{Above: true}), "working in tally_answers.py", "Ran 3 cells; 2 failed", `gave None\n  line 20: test_tally(tally)\n  in test_tally, whose code is not shown","line":20`)
	s.does(stepNote, Request{File: s.path("_answers.py"), Kind: "bug", Line: 12}, `"start":33,"end":41,"what":"AssertionError: a twice`)

	s.edit("_answers.py", "    pass", "    return {word: words.count(word) for word in words}")
	s.does(stepRun, Request{Line: 12}, "tally passed")
	s.does(stepRun, Request{}, "the: 2")
	s.earned = []string{"canary-hint", "canary-answer"}
	s.does(stepFold, withFlags(CourseFlags{Section: 4}), "canary-hint")
	s.does(stepFold, withFlags(CourseFlags{Section: 4}), "canary-answer")

	s.write("_answers.py", s.read("_answers.py")+`# %%
import inspect, traceback
try:
    test_tally(list)
except AssertionError:
    traceback.print_exc()
print(inspect.getsource(test_tally))
# %%
open("tally_solution.py")
`)
	s.does(stepRun, withFlags(CourseFlags{Cell: 5}), "Traceback", "OSError")
	s.does(stepRun, withFlags(CourseFlags{Cell: 6}), "SolutionClosedError")
	s.does(stepStart, Request{}, "Resumed")
	s.does((*Coach).CourseKernel, Request{}, `"running":false`)
}
