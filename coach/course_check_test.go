package coach

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/etude-lsp/etude-lsp/coach/internal/course"
)

// check returns a line for each finding, blocker and cell.
func (s *student) check(given CourseFlags) string {
	var report course.Report
	shown := s.try((*Coach).CourseCheck, Request{Yes: true, CourseFlags: given})
	if err := json.Unmarshal([]byte(shown), &report); err != nil {
		s.Fatal(shown)
	}
	lines := fmt.Sprintln("illustrations", report.Illustrations)
	for _, note := range append(report.Findings, report.Blockers...) {
		lines += fmt.Sprintln(note.Start, note.Code)
	}
	for _, cell := range report.Cells {
		lines += strings.TrimSpace(fmt.Sprintln("cell", cell.Start, cell.Status, strings.Join(cell.BlockedBy, ", "), strings.TrimSpace(cell.Output))) + "\n"
	}
	return lines
}

func (s *student) equal(got, want string) {
	s.Helper()
	if strings.Join(strings.Fields(got), " ") != strings.Join(strings.Fields(want), " ") {
		s.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestCourseCheckFindsThePlantedFaults(t *testing.T) {
	s := newStudent(t, "faulty").withKernel()
	s.equal(s.check(CourseFlags{}), `illustrations [105]
		3 link
		3 link
		10 setup
		21 name
		38 passes_on_stub
		51 link
		58 no_message
		108 fold
		86 blocker
		94 blocker
		cell 8 failed
		cell 15 blocked the failure at line 10
		cell 21 failed
		cell 25 ok
		cell 31 stub
		cell 44 stub
		cell 56 stub
		cell 64 stub
		cell 76 blocked the stub root
		cell 86 blocker the package etude_absent_package
		cell 92 blocker the key ETUDE_ABSENT_API_KEY
		cell 99 blocked the package etude_absent_package, the key ETUDE_ABSENT_API_KEY
		cell 115 ok reached 2`)
	s.holds(s.read("review"), "SCALE is used here, before line 25 introduces it.", "faulty_instructions.md#L38-L38", "blocked by the stub root")

	s.write("review", s.read("review")+"\nMy own remark.\n")
	s.write("_answers.py", "from math import sqrt\nprint('not run')\n\ndef helper(n):\n    return sqrt(n)\n\ndef root(number):\n    return helper(number)\n\ndef halve(number):\n    return number\n")
	s.holds(s.check(CourseFlags{Answers: s.path("_answers.py")}), "cell 64 ok\n", "cell 76 ok  side 4.0", "58 attempt", "!not run")
	s.holds(s.read("review"), "My own remark.", "!blocked by the stub root")
}

func TestCourseCheckOutlivesACellThatEndsTheKernel(t *testing.T) {
	s := newStudent(t, "rough").withKernel()
	var text strings.Builder
	for _, code := range []string{
		"import os\nkept = 1", "os._exit(1)", "while True:\n    pass", "open('rough_solution.py')", "import rough_test",
		"# TODO: write greet", "greet()", "def f(:\n    pass", "input()", "print('kept', kept)",
		"def f(n):\n    pass", "from tally_test import test_tally as weak\nweak(lambda _: f(1) or {'a': 2, 'b': 1})",
	} {
		fmt.Fprintf(&text, "# Part\n```python\n%s\n```\n", code)
	}
	s.write("_instructions.md", text.String())
	s.equal(s.check(CourseFlags{Timeout: 3}), `illustrations []
		8 setup
		12 timeout
		21 setup
		33 setup
		52 passes_on_stub
		17 blocker
		38 blocker
		cell 3 ok
		cell 8 failed
		cell 12 failed
		cell 17 blocker the solution file (a walkthrough never opens it)
		cell 21 failed
		cell 25 stub
		cell 29 blocked the TODO of Part
		cell 33 failed
		cell 38 blocker typed input
		cell 42 ok kept 1
		cell 46 stub
		cell 51 ok tally passed`)
}
