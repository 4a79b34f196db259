package runner

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Project is someone's own code. Each run takes a fresh copy of it. It is stored as JSON, so its keys are a format.
type Project struct {
	// Root is the original. It is never written to, and lends its installed dependencies.
	Root string `json:"root"`
	// Archive is a zip file of what is copied.
	Archive []byte `json:"archive"`
	// Within is the folder that its tests are run from.
	Within string `json:"within,omitempty"`
	// Tool is Python's interpreter, or one of TypeScript's test runners.
	Tool string `json:"tool,omitempty"`
	// Packages lists folders that Python imports from first.
	Packages []string `json:"packages,omitempty"`
}

// A Sighting is what a watched function held at one point of one call.
type Sighting struct {
	// Test is empty for a call outside any test.
	Test string `json:"test"`
	Call int    `json:"call"`
	// Line is the start of the statement that just ran, or 0 at the function's entry.
	Line int `json:"line"`
	// Values are spelled as literals. There are none once the run has shown enough.
	Values map[string]string `json:"values"`
}

// TestName joins a test's file and its name there, as a project's results are named.
func TestName(file, name string) string { return file + "::" + name }

// SplitTestName undoes TestName.
func SplitTestName(test string) (file, name string) {
	file, name, _ = strings.Cut(test, "::")
	return file, name
}

const (
	// copyFolder is beside a run's temporary files, so that no test runner collects those.
	copyFolder = "project"
	// maxProjectFrames keeps the inner end of an endless recursion.
	maxProjectFrames = 60
	maxMessageBytes  = 2000
)

var projectRunners = map[string]func(context.Context, Toolchain, Job) (*Report, error){
	"python": runPythonProject, "go": runGoProject, "typescript": runTypeScriptProject,
}

func runProject(ctx context.Context, tools Toolchain, job Job) (*Report, error) {
	run, known := projectRunners[job.Language]
	if !known {
		return nil, fmt.Errorf("a project in %s cannot be run", job.Language)
	}
	job.Policy = Policy{
		Deadline: cmp.Or(job.Policy.Deadline, time.Minute), Loopback: true,
		OutputBytes: 16 << 20, MemoryBytes: 4 << 30, FileBytes: 256 << 20,
	}
	report, err := run(ctx, tools, job)
	if err != nil {
		return nil, err
	}
	if len(job.Only) > 0 { // not every test runner can be told exactly
		report.Cases = slices.DeleteFunc(report.Cases, func(each Result) bool { return !slices.Contains(job.Only, each.Name) })
	}
	return report, nil
}

// startOnCopy returns a host that waits in a fresh copy. Its warden is there
// first, so that even a kill leaves none of the learner's code behind.
func startOnCopy(job Job, plan launch) (*host, error) {
	plan.deferred, plan.within = true, filepath.Join(copyFolder, cmp.Or(plan.within, job.Project.Within))
	plan.env = append([]string{"PATH=" + os.Getenv("PATH"), "CI=true", "NO_COLOR=1"}, plan.env...)
	on, err := startConfined(plan, job.Policy)
	if err != nil {
		return nil, err
	}
	on.foreign = true
	if err = writeFiles(on.copy(), job.Files); err == nil {
		err = job.Project.Unpack(on.copy(), nil)
	}
	if err != nil {
		on.Close()
		return nil, fmt.Errorf("cannot copy the project for the run: %w", err)
	}
	return on, nil
}

func (h *host) copy() string { return filepath.Join(h.folder, copyFolder) }

// besideCopy is the way from a folder of the copy to a file in the run's own folder, whose name is not known yet.
func besideCopy(within, name string) string {
	return filepath.Join(strings.Repeat("../", strings.Count(path.Join(copyFolder, within), "/")+1), name)
}

func superviseTests(ctx context.Context, on *host, input []byte) (*Report, error) {
	began := time.Now()
	report, err := supervise(ctx, on, input, on.policy)
	if err == nil {
		report.Took = time.Since(began)
	}
	return report, err
}

// failure keeps an exception to a size that fits a message. Its frames come innermost first.
func failure(kind, message string, frames []Frame) *Exception {
	frames = frames[:min(len(frames), maxProjectFrames)]
	slices.Reverse(frames)
	message = strings.TrimSpace(message)
	return &Exception{Types: []string{kind}, Message: strings.ToValidUTF8(message[:min(len(message), maxMessageBytes)], ""), Frames: frames}
}
