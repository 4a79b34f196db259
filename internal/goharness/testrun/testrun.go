// Package testrun runs test files with the testing package, and reports each
// top-level test by name. It leaves out the profilers and the fuzzer, which
// take much of the time that `go test` spends linking.
package testrun

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/etude-lsp/etude-lsp/internal/goharness/session"
)

var (
	queue    []func()
	testMain func(*testing.M)
	// stdout is the learner's, while os.Stdout may be the file that the testing package reports to.
	stdout = os.Stdout
	// subtestPanic is the first in the test that is running.
	subtestPanic atomic.Pointer[session.Failure]
)

// Driver is the one test that the testing package is given. It runs the others.
var Driver = []testing.InternalTest{{Name: "Driver", F: func(*testing.T) {
	for _, run := range queue {
		run()
	}
	session.End()
}}}

// Run is the main function of a job with no TestMain.
func Run() { testing.Main(matchAll, Driver, nil, nil) }

// SetTestMain is called while the tests' package is initialised, as AddTest and AddExample are.
func SetTestMain(main func(*testing.M)) { testMain = main }

// RunTestMain is the main function of a job with a TestMain.
func RunTestMain(m *testing.M) { testMain(m) }

func matchAll(_, _ string) (bool, error) { return true, nil }

// Guard is deferred by a subtest, whose panic then fails it and no more.
func Guard(t *testing.T) {
	if cause := recover(); cause != nil {
		_, subtest, _ := strings.Cut(t.Name(), "/")
		// The frames of the first panic are still on the stack.
		failed := session.Try(func() { panic(fmt.Sprintf("[%s] %v", subtest, cause)) })
		subtestPanic.CompareAndSwap(nil, &failed)
		t.Fail()
	}
}

// AddTest queues a test. Its value lists the subtests that failed, one on each line.
func AddTest(name string, test func(*testing.T)) {
	queue = append(queue, func() {
		session.Begin(name)
		var running *testing.T
		var failed session.Failure
		passed, log := logged(func() bool {
			return testing.RunTests(matchAll, []testing.InternalTest{{Name: name, F: func(t *testing.T) {
				// The testing package has taken its copy of os.Stdout by now.
				running, os.Stdout = t, stdout
				failed = session.Try(func() { test(t) })
			}}})
		})
		if inSubtest := subtestPanic.Swap(nil); inSubtest != nil && failed == "" {
			failed = *inSubtest
		}
		if !passed && failed == "" {
			failed = session.Fail("FAIL", summary(name, log))
		}
		if failed != "" || !running.Skipped() {
			session.Report(name, failedSubtests(name, log), failed)
		}
	})
}

// AddExample queues an example that states its output.
func AddExample(name string, example func(), output string, unordered bool) {
	queue = append(queue, func() {
		session.Begin(name)
		var failed session.Failure
		passed, log := logged(func() bool {
			guarded := func() { failed = session.Try(example) }
			return testing.RunExamples(matchAll, []testing.InternalExample{{Name: name, F: guarded, Output: output, Unordered: unordered}})
		})
		if !passed && failed == "" {
			failed = session.Fail("FAIL", summary(name, log))
		}
		session.Report(name, "", failed)
	})
}

// logged keeps the testing package's report in a file. The reader of a pipe
// would keep the runtime from seeing a deadlock.
func logged(run func() bool) (passed bool, log string) {
	file, err := os.CreateTemp(".etude", "log")
	if err != nil {
		panic(err)
	}
	defer file.Close()
	os.Stdout = file
	passed = run()
	os.Stdout = stdout
	written, _ := io.ReadAll(io.NewSectionReader(file, 0, 1<<20))
	return passed, string(written)
}

func subtestOf(name, line string) (subtest string, found bool) {
	subtest, found = strings.CutPrefix(strings.TrimSpace(line), "--- FAIL: "+name+"/")
	subtest, _, _ = strings.Cut(subtest, " ")
	return subtest, found
}

func failedSubtests(name, log string) string {
	var failed []string
	for _, line := range strings.Split(log, "\n") {
		if subtest, found := subtestOf(name, line); found {
			failed = append(failed, subtest)
		}
	}
	return strings.Join(failed, "\n")
}

// summary puts a failed test's report on one line, with its subtests' names in brackets.
func summary(name, log string) string {
	var parts []string
	for _, line := range strings.Split(log, "\n") {
		line = strings.TrimSpace(line)
		if subtest, found := subtestOf(name, line); found {
			parts = append(parts, "["+subtest+"]")
		} else if line != "" && !strings.HasPrefix(line, "--- FAIL: ") {
			parts = append(parts, line)
		}
	}
	return strings.Join(parts, " ")
}
