package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/etude-lsp/etude-lsp/runner/internal/contain"
)

const (
	// toolDeadline is a toolchain's own time, which is not the learner's.
	toolDeadline = 3 * time.Minute
	// pipeGrace bounds the wait for a pipe that an escaped child holds open.
	pipeGrace = 2 * time.Second
)

var errNeverStarted = errors.New("did not start our harness")

// A host is a confined process that waits for one job.
type host struct {
	*contain.Process
	name, folder string
	policy       Policy
	// foreign is a program that is none of our harnesses, and so never says that it is ready.
	foreign bool
}

// startHost lets env override the usual environment.
func (s *station) startHost(ctx context.Context, policy Policy, env ...string) (*host, error) {
	plan, err := s.adapter.host(ctx, policy)
	if err != nil {
		return nil, err
	}
	plan.env = append(plan.env, env...)
	return startConfined(plan, policy)
}

func startConfined(plan launch, policy Policy) (*host, error) {
	// Wall time ends most runs first. This stops one that burns many cores.
	cpuSeconds := (int(policy.Deadline.Seconds()) + 2) * min(runtime.NumCPU(), 4)
	started, folder, err := startIn(plan, &contain.Limits{
		DataBytes: policy.MemoryBytes + plan.overheadBytes, FileBytes: policy.FileBytes, CPUSeconds: cpuSeconds,
		Network: policy.Network, Loopback: policy.Loopback, Writable: policy.Writable,
	})
	if err != nil {
		return nil, err
	}
	return &host{Process: started, name: plan.argv[0], folder: folder, policy: policy}, nil
}

// startIn starts a process in a new folder, with a clean environment.
func startIn(plan launch, limits *contain.Limits) (started *contain.Process, folder string, err error) {
	if folder, err = newFolder(); err != nil {
		return nil, "", err
	}
	env := append([]string{"HOME=" + folder, "TMPDIR=" + folder, "TMP=" + folder, "PATH=/usr/bin:/bin", "TZ=UTC", "LANG=C.UTF-8"}, plan.env...)
	env = (&exec.Cmd{Env: env}).Environ() // keeps the last of two values
	if started, err = contain.Start(contain.Spec{Argv: plan.argv, Env: env, Folder: folder, Within: plan.within, Deferred: plan.deferred, Limits: limits}); err != nil {
		_ = os.RemoveAll(folder)
		return nil, "", fmt.Errorf("cannot start %s (run `etude-lsp doctor`): %w", plan.argv[0], err)
	}
	return started, folder, nil
}

type limitError struct{ limit Limit }

func (e limitError) Error() string { return string(e.limit) + " limit" }

func supervise(parent context.Context, on *host, input []byte, policy Policy) (*Report, error) {
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	defer context.AfterFunc(ctx, on.Kill)()
	clock := time.AfterFunc(toolDeadline, func() { stop(limitError{TimeLimit}) })
	defer clock.Stop()

	report, started := &Report{Probes: map[int][]string{}}, on.foreign
	if on.foreign {
		clock.Reset(policy.Deadline)
	}
	var room atomic.Int64
	room.Store(int64(policy.OutputBytes))
	stdout, stderr := &cappedText{room: &room}, &cappedText{room: &room}
	var pipes sync.WaitGroup
	for _, read := range []func() error{
		func() error {
			return report.collect(on.Results, func() { started = true; clock.Reset(policy.Deadline) })
		},
		func() error { _, err := io.Copy(stdout, on.Stdout); return err },
		func() error { _, err := io.Copy(stderr, on.Stderr); return err },
	} {
		pipes.Go(func() {
			if errors.Is(read(), errTooMuch) {
				stop(limitError{OutputLimit})
			}
		})
	}
	// If this fails the process is gone, which the missing "ready" will show.
	if on.Begin() == nil {
		_, _ = on.Stdin.Write(input)
	}
	_ = on.Stdin.Close()

	exit := on.await(&pipes, report)

	if err := parent.Err(); err != nil {
		return nil, err
	}
	report.Stdout, report.Stderr, report.ExitCode = printed(stdout.kept.String(), on.folder), printed(stderr.kept.String(), on.folder), exit.Code
	if !started {
		return nil, fmt.Errorf("%s %w (run `etude-lsp doctor`): %s", on.name, errNeverStarted, lastLine(report.Stdout+report.Stderr))
	}
	hit, stopped := errors.AsType[limitError](context.Cause(ctx))
	switch {
	case stopped && (hit.limit != TimeLimit || !report.Finished): // a deadline after the job's end changes nothing
		report.Limit = hit.limit
	case exit.OverCPU:
		report.Limit = CPULimit
	case exit.OverFileSize:
		report.Limit = FileSizeLimit
	}
	return report, nil
}

// await returns once all is read and the exit status is known. A large runtime
// takes milliseconds to die, so one that has promised its status is not waited for.
func (h *host) await(pipes *sync.WaitGroup, report *Report) contain.Exit {
	read := make(chan struct{})
	go func() { pipes.Wait(); close(read) }()
	select {
	case <-h.Exited():
	case <-read:
		if report.promisedExit != nil {
			return contain.Exit{Code: *report.promisedExit}
		}
		<-h.Exited()
	}
	defer time.AfterFunc(pipeGrace, func() { _, _, _ = h.Results.Close(), h.Stdout.Close(), h.Stderr.Close() }).Stop()
	<-read
	return h.Exit()
}

// A cappedText shares its room with the other output stream.
type cappedText struct {
	kept strings.Builder
	room *atomic.Int64
}

func (c *cappedText) Write(more []byte) (int, error) {
	left := c.room.Add(-int64(len(more)))
	if left >= 0 {
		return c.kept.Write(more)
	}
	written, _ := c.kept.Write(more[:max(0, int64(len(more))+left)])
	return written, errTooMuch
}

// printed leaves out the run's folder, which means nothing once the run is over.
func printed(output, folder string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(output, "\uFFFD"), folder+string(os.PathSeparator), "")
}
