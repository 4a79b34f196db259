//go:build unix

package contain

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	wardenName   = "etude-warden"
	gateName     = "etude-gate"
	trialName    = "etude-loopback"
	specVariable = "ETUDE_CONTAIN"
)

// A copy of this program that Start launched never reaches main.
func init() {
	var spec Spec
	if len(os.Args) != 1 || json.Unmarshal([]byte(os.Getenv(specVariable)), &spec) != nil {
		return
	}
	stage := map[string]func(Spec) error{wardenName: watch, gateName: enter, trialName: func(Spec) error { return raiseLoopback() }}[os.Args[0]]
	if stage == nil {
		return
	}
	if err := stage(spec); err != nil {
		fmt.Fprintln(os.Stderr, err)
		syscall.Exit(127)
	}
	syscall.Exit(0)
}

// watch is the warden. It stays unconfined, so that it can remove the folder.
func watch(spec Spec) error {
	syscall.CloseOnExec(lifelineFD)
	syscall.CloseOnExec(statusFD)
	adoptOrphans()
	self, err := selfPath()
	if err != nil {
		return err
	}
	child, err := syscall.ForkExec(self, []string{gateName}, &syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{0, 1, 2, resultsFD}, Sys: childAttributes(spec)})
	if err != nil {
		return err
	}
	// Replaced, not closed, so that no later file takes one of these numbers.
	if null, err := syscall.Open(os.DevNull, syscall.O_RDWR, 0); err == nil {
		for fd := range resultsFD + 1 {
			_ = unix.Dup2(null, fd)
		}
	}
	killGroup := sync.OnceFunc(func() { _ = syscall.Kill(-child, syscall.SIGKILL) })
	released := make(chan struct{})
	go func() {
		lifeline := os.NewFile(lifelineFD, "lifeline")
		_, _ = lifeline.Read(make([]byte, 1))
		killGroup()
		_, _ = io.Copy(io.Discard, lifeline)
		close(released)
	}()
	code := waitFor(child)
	killGroup()
	killOrphans()
	_, _ = fmt.Fprintln(os.NewFile(statusFD, "status"), code)
	<-released
	removeFolder(spec.Folder)
	return nil
}

func waitFor(child int) int {
	var status syscall.WaitStatus
	for {
		if ended, err := syscall.Wait4(-1, &status, 0, nil); ended == child || (err != nil && err != syscall.EINTR) { //nolint:errorlint // a bare errno
			break
		}
	}
	if status.Signaled() {
		return -int(status.Signal())
	}
	return status.ExitStatus()
}

// enter confines this process, which then becomes the program.
func enter(spec Spec) error {
	if spec.Limits != nil {
		if err := confine(spec); err != nil {
			return err
		}
	}
	if spec.Deferred {
		if _, err := os.Stdin.Read(make([]byte, 1)); err != nil {
			return err
		}
	}
	if err := os.Chdir(filepath.Join(spec.Folder, spec.Within)); err != nil { // which a deferred process had to wait for
		return err
	}
	if limits := spec.Limits; limits != nil {
		lower(unix.RLIMIT_CORE, 0)
		lower(unix.RLIMIT_FSIZE, limits.FileBytes)
		lower(unix.RLIMIT_CPU, int64(limits.CPUSeconds))
		lower(unix.RLIMIT_DATA, limits.DataBytes) // not RLIMIT_AS, under which node, Go and the JVM cannot start
	}
	return fmt.Errorf("%s: %w", spec.Argv[0], syscall.Exec(spec.Argv[0], spec.Argv, spec.Env))
}

// lower leaves a limit alone if it is lower already, or if the system refuses.
func lower(resource int, to int64) {
	var limit syscall.Rlimit
	if syscall.Getrlimit(resource, &limit) == nil && uint64(to) < limit.Cur {
		// One above, so that SIGXCPU comes before SIGKILL and tells the cause.
		limit.Cur, limit.Max = uint64(to), min(limit.Max, uint64(to)+1)
		_ = syscall.Setrlimit(resource, &limit)
	}
}
