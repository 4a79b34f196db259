package own

import (
	"context"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/runner"
)

const (
	surveyDeadline   = 3 * time.Minute
	wideningDeadline = 5 * time.Second
	// maxTests bounds how many of the tests that reach a function grade it.
	maxTests = 200
	// maxNamingFiles tells a function's own name from one that every file mentions, such as get.
	maxNamingFiles = 4
)

// A survey is what one run of the tests on the watched function showed.
type survey struct {
	// tests reach the function, and pass.
	tests []string
	calls []grade.Call
	took  time.Duration
	// watched is what was laid over the project for that run.
	watched drill.Files
}

// seconds leaves room for a busy machine, and for an answer that is slower than the original.
func (s survey) seconds() int { return 10 + int(5*s.took.Seconds()) }

func (m *maker) run(ctx context.Context, job runner.Job, deadline time.Duration) (*runner.Report, error) {
	job.Project, job.Policy.Deadline = (*runner.Project)(&m.copy), deadline
	return m.Run(ctx, job)
}

// try runs the tests on a changed file. It gives up soon, since many a change never ends.
func (m *maker) try(ctx context.Context, files drill.Files, tests []string) (*runner.Report, error) {
	return m.run(ctx, grade.TestsJob(m.Language, files, tests), 2*m.took+time.Second)
}

// surveyTests widens its search until some test reaches the function.
func (m *maker) surveyTests(ctx context.Context) error {
	if statements, _ := m.Function.Size(); statements == 0 {
		return noDrill("%s has no body to practise on", m.name())
	}
	m.watched = drill.Files{m.File: m.Function.Watched()}
	rings := m.rings()
	if m.Call != "" {
		rings = [][]string{{m.addTypedCall()}}
	}
	var trouble error
	for index, files := range rings {
		m.Progress("Looking for the tests that reach " + m.name())
		report, err := m.run(ctx, runner.Job{Language: m.Language, Files: m.watched, Tests: files}, surveyDeadline)
		if err != nil {
			return err
		}
		reaching := reachingIn(report)
		if passing := grade.Passing(report, reaching); len(passing) > 0 {
			m.tests, m.calls, m.took = spread(passing, maxTests), grade.Calls(report.Sightings), report.Took
			return m.widen(ctx, slices.Concat(rings[index+1:]...))
		}
		if trouble == nil {
			trouble = m.troubleIn(report, reaching)
		}
		if report.Syntax != nil || report.Limit != "" {
			break
		}
	}
	if trouble != nil {
		return trouble
	}
	return noDrill("no test reaches %s. %s", m.name(), typeACall)
}

func reachingIn(report *runner.Report) (reaching []string) {
	for _, seen := range report.Sightings {
		if seen.Line == 0 && seen.Test != "" && !slices.Contains(reaching, seen.Test) {
			reaching = append(reaching, seen.Test)
		}
	}
	return reaching
}

// widen adds the rest of the project's tests where they will grade the learner's code, unless they are slow.
func (m *maker) widen(ctx context.Context, files []string) error {
	if len(files) == 0 || (m.Kind.Name != drill.Fix && m.Kind.Name != drill.Implement) {
		return nil
	}
	report, err := m.run(ctx, runner.Job{Language: m.Language, Files: m.watched, Tests: files}, max(wideningDeadline, 2*m.took))
	if err != nil {
		return err
	}
	if more := grade.Passing(report, reachingIn(report)); len(more) > 0 {
		m.tests, m.calls, m.took = spread(append(m.tests, more...), maxTests), append(m.calls, grade.Calls(report.Sightings)...), m.took+report.Took
	}
	return nil
}

// dropUnsteady runs the tests again, and keeps those that pass again under the same name. It returns one that did not, if any.
func (m *maker) dropUnsteady(ctx context.Context) (dropped string, err error) {
	report, err := m.run(ctx, grade.TestsJob(m.Language, m.watched, m.tests), surveyDeadline)
	if err != nil {
		return "", err
	}
	steady := grade.Passing(report, m.tests)
	if at := slices.IndexFunc(m.tests, func(test string) bool { return !slices.Contains(steady, test) }); at >= 0 {
		dropped = m.tests[at]
	}
	m.tests = steady
	return dropped, nil
}

const typeACall = "You can still trace a call that you type"

// spread keeps an even sample, in order.
func spread[T any](all []T, most int) []T {
	kept := make([]T, min(len(all), most))
	for index := range kept {
		kept[index] = all[index*len(all)/len(kept)]
	}
	return kept
}

// rings sorts the test files by how likely they are to reach the function.
func (m *maker) rings() (rings [][]string) {
	stem := strings.TrimSuffix(path.Base(m.File), path.Ext(m.File))
	if stem == "__init__" || stem == "index" || m.Language == "go" {
		stem = path.Base(path.Dir(m.File))
	}
	left := slices.Clone(m.testFiles)
	matching := func(fits func(file string) bool) []string {
		return slices.DeleteFunc(slices.Clone(left), func(file string) bool { return !fits(file) })
	}
	mentioning := func(word string) []string {
		pattern := regexp.MustCompile(`\b` + regexp.QuoteMeta(word) + `\b`)
		return matching(func(file string) bool { return pattern.MatchString(m.texts[file]) })
	}
	take := func(files []string) {
		if files = slices.Compact(slices.Sorted(slices.Values(files))); len(files) > 0 {
			rings, left = append(rings, files), matching(func(file string) bool { return !slices.Contains(files, file) })
		}
	}
	if m.Language == "go" {
		take(matching(func(file string) bool { return file == strings.TrimSuffix(m.File, ".go")+"_test.go" })) // the whole package may be slow
		take(matching(func(file string) bool { return path.Dir(file) == path.Dir(m.File) }))
		take(m.goImportersTests(left))
		return rings
	}
	naming := mentioning(m.Function.Name)
	if len(naming) > maxNamingFiles {
		naming = nil
	}
	take(append(naming, matching(func(file string) bool {
		return strings.Contains(strings.ToLower(path.Base(file)), strings.ToLower(strings.Trim(stem, "_")))
	})...))
	take(mentioning(stem))
	take(left)
	return rings
}

// goImportersTests goes by the last part of an import's path, which at worst runs a package too many.
func (m *maker) goImportersTests(tests []string) []string {
	importers := map[string]bool{}
	for name, text := range m.texts {
		if folder := path.Dir(m.File); folder != "." && strings.Contains(text, "/"+folder+`"`) {
			importers[path.Dir(name)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(tests), func(file string) bool { return !importers[path.Dir(file)] })
}

var networkPattern = regexp.MustCompile(`(?i)network is unreachable|connection refused|name resolution|name or service not known|no such host|` +
	`nodename nor servname|dial (tcp|udp)|getaddrinfo|fetch failed|\b(ENETUNREACH|ECONNREFUSED|ENOTFOUND|EAI_AGAIN)\b`)

// troubleIn says why a run found no test that could serve. It is nil if the tests merely went elsewhere.
func (m *maker) troubleIn(report *runner.Report, reaching []string) error {
	failure, test := report.Raised, ""
	if failing := grade.Failing(report, reaching); len(failing) > 0 {
		test = failing[0]
		failure, _ = grade.Outcome(report, test)
	}
	// A test that fails as it sets up never gets as far as the function.
	offline := slices.IndexFunc(report.Cases, func(each runner.Result) bool {
		return each.Raised != nil && networkPattern.MatchString(each.Raised.Message)
	})
	if failure == nil && offline >= 0 {
		failure, test = report.Cases[offline].Raised, report.Cases[offline].Name
	}
	switch {
	case report.Syntax != nil && m.Call != "":
		return noDrill("that call does not compile: %s", report.Syntax.Message)
	case report.Syntax != nil:
		return noDrill("the project does not compile, in %s: %s", report.Syntax.File, report.Syntax.Message)
	case report.Limit != "":
		return noDrill("its tests ran into the %s limit", report.Limit)
	case failure != nil && networkPattern.MatchString(failure.Message):
		return noDrill("its tests need the network, or a server that they do not start, and a run has neither (%s)", grade.Symptom(failure))
	case failure != nil && m.Call != "":
		return noDrill("that call fails: %s", grade.Symptom(failure))
	case test != "":
		return noDrill("every test that reaches %s fails as it is, beginning with %s (%s)", m.name(), test, grade.Symptom(failure))
	case failure != nil:
		return noDrill("its tests do not load (%s). Are the project's dependencies installed?", grade.Symptom(failure))
	case !report.Finished:
		return errors.New("the project's tests could not be started: " + plain(report.Stderr+report.Stdout, 400))
	case m.Call != "":
		return m.troubleWithCall(report)
	case len(report.Sightings) > 0 && len(reaching) == 0:
		return noDrill("%s runs only while the tests are loaded, and in no test. %s", m.name(), typeACall)
	}
	return nil
}

func (m *maker) troubleWithCall(report *runner.Report) error {
	if len(report.Cases) > 0 && report.Cases[0].Raised != nil {
		return noDrill("that call fails: %s", grade.Symptom(report.Cases[0].Raised))
	}
	return noDrill("that call does not reach %s", m.name())
}
