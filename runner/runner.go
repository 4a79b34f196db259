// Package runner starts every child process. A run gets a fresh process, a
// disposable folder and a clean environment. That guards against accidents;
// it is no sandbox for hostile code.
package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/etude-lsp/etude-lsp/runner/internal/contain"
)

// A Runner remembers toolchains, and keeps compilers and spare processes until
// they are idle or it is closed. Its zero value is ready.
type Runner struct {
	mu       sync.Mutex // guards stations
	stations map[string]*station
}

func (r *Runner) station(language string) (*station, error) {
	newAdapter, known := adapters[language]
	if !known {
		return nil, fmt.Errorf("the language %q is not supported", language)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stations == nil {
		r.stations = map[string]*station{}
	}
	if r.stations[language] == nil {
		r.stations[language] = newStation(newAdapter())
	}
	return r.stations[language], nil
}

// Toolchain finds a language's tools. The error says how to get them.
func (r *Runner) Toolchain(ctx context.Context, language string) (Toolchain, error) {
	s, err := r.station(language)
	if err != nil {
		return Toolchain{}, err
	}
	return s.toolchain(ctx)
}

// Warm starts, in the background, what makes a language's runs under this policy quick.
func (r *Runner) Warm(language string, policy Policy) {
	if s, err := r.station(language); err == nil {
		s.keepWarm(policy.withDefaults())
	}
}

// Close stops all that is kept running. The Runner may be used again.
func (r *Runner) Close() {
	r.mu.Lock()
	stations := r.stations
	r.stations = nil
	r.mu.Unlock()
	for _, s := range stations {
		s.close()
	}
}

// Containment says in words what this system enforces on a run, besides time and output.
func Containment() string { return contain.InForce() }

// ProjectNetwork says in words what a project's tests can reach.
func ProjectNetwork() string {
	if contain.OwnLoopback() {
		return "a loopback of their own, and no other network"
	}
	return "the whole network, since this system cannot give them one of their own"
}

// Run runs a job. Whatever the program does is in the report; an error means
// that it could not be run, or that ctx ended.
func (r *Runner) Run(ctx context.Context, job Job) (*Report, error) {
	if err := job.checkExploring(); err != nil {
		return nil, err
	}
	s, err := r.station(job.Language)
	if err != nil {
		return nil, err
	}
	tools, err := s.toolchain(ctx)
	if err != nil {
		return nil, err
	}
	if job.Project != nil {
		return runProject(ctx, tools, job)
	}
	job.Policy = job.Policy.withDefaults()
	if job.Explore {
		job.Policy.Deadline = max(job.Policy.Deadline, job.exploringDeadline())
	}
	if job.Varied && !job.TypesOnly {
		defer s.occupy(nil)()
		return s.runVaried(ctx, job)
	}
	defer s.occupy(&job.Policy)()
	if job.TypesOnly {
		return s.checkTypes(ctx, job)
	}
	if report, err := s.runForked(ctx, job); !errors.Is(err, errNotForked) {
		return report, err
	}
	if spare := s.takeSpare(job.Policy); spare != nil {
		// A spare may have died while it waited, which is no fault of the job's.
		if report, err := s.runOn(ctx, spare, job); !errors.Is(err, errNeverStarted) {
			return report, err
		}
	}
	fresh, err := s.startHost(ctx, job.Policy)
	if err != nil {
		return nil, err
	}
	return s.runOn(ctx, fresh, job)
}

func (s *station) runOn(ctx context.Context, on *host, job Job) (*Report, error) {
	defer s.background(on.Close)
	input, refusal, err := s.buildIn(ctx, on.folder, job)
	if err != nil {
		return nil, err
	}
	if refusal != nil {
		return &Report{Syntax: refusal}, nil
	}
	return s.runBuilt(ctx, on, job, input)
}

func (s *station) buildIn(ctx context.Context, folder string, job Job) (input []byte, refusal *SyntaxError, err error) {
	if err := writeFiles(folder, job.Files); err != nil {
		return nil, nil, err
	}
	input, refusal, err = s.adapter.build(ctx, job, folder)
	if ctx.Err() != nil {
		return nil, nil, ctx.Err()
	}
	return input, refusal, err
}

func (s *station) runBuilt(ctx context.Context, on *host, job Job, input []byte) (*Report, error) {
	report, err := supervise(ctx, on, input, job.Policy)
	if err != nil {
		return nil, err
	}
	return s.complete(job, report)
}

func (s *station) complete(job Job, report *Report) (*Report, error) {
	if report.misfit != "" {
		return nil, fmt.Errorf("%w: %s", ErrSchedule, report.misfit)
	}
	s.adapter.interpret(job, report)
	report.tidyTracebacks(job.Language)
	return report, nil
}

func (s *station) checkTypes(ctx context.Context, job Job) (*Report, error) {
	checker, checks := s.adapter.(typeChecker)
	if !checks {
		return &Report{}, nil
	}
	folder, err := newFolder()
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	if err := writeFiles(folder, job.Files); err != nil {
		return nil, err
	}
	refusal, err := checker.checkTypes(ctx, job, folder)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return &Report{Syntax: refusal}, err
}
