package grade

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/runner"
)

// forProject returns the grader of a drill on the learner's own code, where the project's tests are the truth.
func forProject(instance *drill.Instance, starter parsedFiles) (Grader, error) {
	switch instance.Kind {
	case drill.Trace:
		questions, err := newTraceGrader(instance, starter)
		return &projectTraceGrader{questions}, err
	case drill.Test:
		return &projectTestGrader{&testGrader{instance, starter}}, nil
	case drill.Locate:
		marks := &locateGrader{drill: instance, starter: starter}
		if instance.Project.Path != nil {
			return &pathGrader{marks}, nil
		}
		return &reviewGrader{marks}, nil
	}
	return &projectCodeGrader{instance, starter}, nil
}

// within makes every job one on a copy of the drill's project.
func (run Run) within(instance *drill.Instance) Run {
	project := (*runner.Project)(&instance.Project.Copy)
	return func(ctx context.Context, job runner.Job) (*runner.Report, error) {
		job.Project, job.Policy.Deadline = project, time.Duration(instance.Project.Seconds)*time.Second
		return run(ctx, job)
	}
}

// TestsJob runs some of a project's tests, by name.
func TestsJob(language string, files drill.Files, tests []string) runner.Job {
	job := runner.Job{Language: language, Files: files, Only: tests}
	for _, test := range tests {
		if file, _ := runner.SplitTestName(test); !slices.Contains(job.Tests, file) {
			job.Tests = append(job.Tests, file)
		}
	}
	return job
}

func runProjectTests(ctx context.Context, run Run, instance *drill.Instance, files drill.Files, tests []string) (*runner.Report, error) {
	if len(tests) == 0 {
		return &runner.Report{Finished: true}, nil
	}
	return run.within(instance)(ctx, TestsJob(instance.Language, files, tests))
}

// Outcome says how a test ended. One that was reported twice has failed if either report says so.
func Outcome(report *runner.Report, test string) (failure *runner.Exception, ended bool) {
	for _, each := range report.Cases {
		if ended = ended || each.Name == test; each.Name == test && each.Raised != nil {
			return each.Raised, true
		}
	}
	return nil, ended
}

// Failing returns those of the tests that failed outright, and not for want of time or of a build.
func Failing(report *runner.Report, tests []string) []string {
	return slices.DeleteFunc(slices.Clone(tests), func(test string) bool { failure, _ := Outcome(report, test); return failure == nil })
}

// Passing returns those of the tests that passed.
func Passing(report *runner.Report, tests []string) []string {
	return slices.DeleteFunc(slices.Clone(tests), func(test string) bool { failure, ended := Outcome(report, test); return failure != nil || !ended })
}

// provesFault requires that the drill's tests compile against some files, and that one of them fails.
func provesFault(ctx context.Context, run Run, instance *drill.Instance, files drill.Files, tests []string) error {
	report, err := runProjectTests(ctx, run, instance, files, tests)
	switch {
	case err != nil:
		return err
	case report.Syntax != nil:
		return doesNotCompile(files, report.Syntax)
	case len(Failing(report, tests)) == 0:
		return UnsoundError{Rule: StarterPasses, Reason: "no test fails on the planted fault"}
	}
	return nil
}

func passesAll(ctx context.Context, run Run, instance *drill.Instance, files drill.Files, tests []string) (bool, error) {
	report, err := runProjectTests(ctx, run, instance, files, tests)
	return err == nil && len(Passing(report, tests)) == len(tests), err
}

// A reviewGrader's fault is proved by the project's tests.
type reviewGrader struct{ *locateGrader }

// Read starts the learner at the first change, which may lie far down a real file.
func (g *reviewGrader) Read(files drill.Files) (*Answer, error) {
	answer, err := g.locateGrader.Read(files)
	if err == nil && len(answer.Marks) == 0 && len(answer.Changes) > 0 {
		answer.FirstToDo = answer.Changes[0].Place
	}
	return answer, err
}

func (g *reviewGrader) freeze(ctx context.Context, run Run) error {
	if g.reachOf(g.drill.Faults[0].At[0]).To == 0 {
		return unsound("the fault lies on no line that can be marked")
	}
	return provesFault(ctx, run, g.drill, g.drill.Starter, g.drill.Project.Tests)
}

func (g *reviewGrader) repeats(ctx context.Context, run Run) (bool, error) {
	return passesAll(ctx, run, g.drill, g.drill.Solution, g.drill.Project.Tests)
}

// A projectTestGrader has the project's tests for its model. Its source has seen them catch each wrong version.
type projectTestGrader struct{ *testGrader }

func (g *projectTestGrader) Try(ctx context.Context, run Run, answer *Answer) (*Trial, error) {
	return g.testGrader.Try(ctx, run.within(g.drill), answer)
}

func (g *projectTestGrader) Judge(ctx context.Context, run Run, answer *Answer, trial *Trial) (*Verdict, error) {
	return g.testGrader.Judge(ctx, run.within(g.drill), answer, trial)
}

func (g *projectTestGrader) freeze(ctx context.Context, run Run) error {
	g.drill.Truth = append([]drill.Result{testsResult(true)}, slices.Repeat([]drill.Result{testsResult(false)}, len(g.drill.Wrong))...)
	trial, err := g.Try(ctx, run, &Answer{Files: g.drill.Starter})
	switch {
	case err != nil:
		return err
	case trial.Report.Syntax != nil:
		return doesNotCompile(g.drill.Starter, trial.Report.Syntax)
	case !trial.Passed:
		return unsound("a new test file does not run in this project: it %s", howItStopped(&trial.Report))
	}
	return nil
}

func (g *projectTestGrader) repeats(ctx context.Context, run Run) (bool, error) {
	return passesAll(ctx, run, g.drill, drill.Files{g.drill.Given[0]: g.drill.Starter[g.drill.Given[0]]}, g.drill.Project.Tests)
}

// A projectTraceGrader's truth comes from its source, which chose the questions by their values.
type projectTraceGrader struct{ *traceGrader }

func (g *projectTraceGrader) freeze(context.Context, Run) error {
	if len(g.questions) != len(g.drill.Truth) {
		return unsound("%d of its %d questions can be read", len(g.questions), len(g.drill.Truth))
	}
	return nil
}

func (g *projectTraceGrader) repeats(ctx context.Context, run Run) (bool, error) {
	watch, tests := g.drill.Project.Watch, g.drill.Project.Tests
	report, err := runProjectTests(ctx, run, g.drill, watch.Files, tests)
	if err != nil || len(Passing(report, tests)) == 0 {
		return false, err
	}
	calls := Calls(report.Sightings)
	at := slices.IndexFunc(calls, func(call Call) bool {
		return call.Test == tests[0] && (watch.Inputs == nil || fmt.Sprint(call.Inputs) == fmt.Sprint(watch.Inputs))
	})
	if at < 0 {
		return false, nil
	}
	for index, ask := range watch.Asks {
		passes := slices.DeleteFunc(slices.Clone(calls[at].Steps), func(step runner.Sighting) bool { return step.Line != ask.Line })
		if len(passes) < ask.Pass || !g.agrees(index, g.drill.Truth[index], drill.Result{Value: passes[ask.Pass-1].Values[ask.Name]}) {
			return false, nil
		}
	}
	return true, nil
}

// A Call is all that was seen of one call of a watched function.
type Call struct {
	Test   string
	Inputs map[string]string
	Steps  []runner.Sighting
}

// Calls sorts sightings by the call that they belong to, in the order in which those began.
func Calls(sightings []runner.Sighting) (calls []Call) {
	latest := map[string]int{}
	for _, seen := range sightings {
		key := fmt.Sprint(seen.Call, seen.Test) // each process of a run counts from 1
		at, begun := latest[key]
		switch {
		case seen.Call == 0:
		case seen.Line == 0:
			latest[key], calls = len(calls), append(calls, Call{Test: seen.Test, Inputs: seen.Values})
		case begun:
			calls[at].Steps = append(calls[at].Steps, seen)
		}
	}
	return calls
}
