//go:build linux

package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func startedKernel(t *testing.T, launch KernelLaunch) (Kernel, KernelStatus) {
	t.Parallel()
	program, err := exec.LookPath("jupyter-kernel")
	if err != nil {
		t.Skip("ipykernel is not installed")
	}
	kernel := Kernel{Folder: t.TempDir()}
	launch.Environment = filepath.Dir(filepath.Dir(program))
	status, err := kernel.Start(t.Context(), launch)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = kernel.Stop(context.Background()) })
	return kernel, status
}

func runCell(t *testing.T, kernel Kernel, code string, deadline time.Duration, status string) CellRun {
	t.Helper()
	run, err := kernel.Run(t.Context(), code, "answers.py", deadline)
	if err != nil || run.Status != status {
		t.Fatalf("%s: %+v, %v; want %s", code, run, err, status)
	}
	return run
}

func awaitKernel(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for patience := time.Now().Add(time.Minute); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(patience) {
			t.Fatal("never happened: " + what)
		}
	}
}

func awaitEnd(t *testing.T, pid int) {
	t.Helper()
	awaitKernel(t, fmt.Sprint("the end of process ", pid), func() bool {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		return err != nil || strings.Contains(string(stat), ") Z ")
	})
}

func TestKernelKeepsItsStateThroughMishaps(t *testing.T) {
	kernel, status := startedKernel(t, KernelLaunch{Idle: time.Hour})
	runCell(t, kernel, "import os, pathlib, signal, subprocess, time\nkept = 7", time.Minute, "ok")
	if again, err := kernel.Start(t.Context(), KernelLaunch{}); err != nil || again.PID != status.PID {
		t.Fatalf("a second start gave %+v, %v", again, err)
	}

	for _, table := range []string{"tcp", "tcp6"} {
		sockets, _ := os.ReadFile("/proc/net/" + table)
		descriptors, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", status.PID))
		for _, descriptor := range descriptors {
			target, _ := os.Readlink(descriptor)
			if inode, isSocket := strings.CutPrefix(strings.TrimSuffix(target, "]"), "socket:["); isSocket && strings.Contains(string(sockets), " "+inode+" ") {
				t.Errorf("the kernel has a %s socket", table)
			}
		}
	}
	forked := "if os.fork() == 0:\n    print('from a fork')\n    os._exit(0)\nos.wait()\ntime.sleep(0.5)"
	if run := runCell(t, kernel, forked, time.Minute, "ok"); !strings.Contains(run.Output, "from a fork") {
		t.Errorf("a fork's output is lost: %q", run.Output)
	}
	if run := runCell(t, kernel, "print('first', 'x' * 3_000_000, 'last')", time.Minute, "ok"); len(run.Output) > 40_000 || !strings.HasSuffix(run.Output, "last\n") {
		t.Errorf("a flood left %d bytes", len(run.Output))
	}
	runCell(t, kernel, "while True:\n    pass", 300*time.Millisecond, "timeout")

	// Each way of stopping a cell waits for the cell's own sign that it has begun.
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, stop := range []func(){func() { _, _ = kernel.Interrupt(t.Context()) }, cancel} {
		ended := make(chan string)
		go func() {
			run, err := kernel.Run(ctx, "pathlib.Path('begun').touch()\nwhile True:\n    time.sleep(0.05)", "answers.py", time.Hour)
			ended <- fmt.Sprint(run.Status, errors.Is(err, context.Canceled))
		}()
		awaitKernel(t, "the cell begins", func() bool { return os.Remove(filepath.Join(kernel.Folder, "begun")) == nil })
		runCell(t, kernel, "1", time.Minute, "busy")
		stop()
		if how := <-ended; how != "interruptedfalse" && (how != "true" || ctx.Err() == nil) {
			t.Errorf("the cell ended as %s", how)
		}
		awaitKernel(t, "the kernel is free", func() bool { now, _ := kernel.Status(t.Context()); return !now.Busy })
	}
	if run := runCell(t, kernel, "kept, __file__", time.Minute, "ok"); run.Output != "(7, 'answers.py')\n" {
		t.Errorf("the kernel gave %q", run.Output)
	}

	child, _ := strconv.Atoi(strings.TrimSpace(runCell(t, kernel, "signal.signal(signal.SIGINT, signal.SIG_IGN)\nsubprocess.Popen(['sleep', '600']).pid", time.Minute, "ok").Output))
	if run := runCell(t, kernel, "while True:\n    try:\n        time.sleep(9)\n    except KeyboardInterrupt:\n        pass", 500*time.Millisecond, "timeout"); !run.Lost || child == 0 {
		t.Fatalf("a cell that ignores interrupts gave %+v, with child %d", run, child)
	}
	awaitEnd(t, status.PID)
	awaitEnd(t, child)
	if _, err := os.Stat(filepath.Join("/tmp", status.ID)); err == nil {
		t.Error("the sockets' folder is left")
	}
}

func TestKernelEndsWhenIdle(t *testing.T) {
	_, status := startedKernel(t, KernelLaunch{Idle: time.Second})
	awaitEnd(t, status.PID)
}

func TestKernelEndsWithItsLastHolder(t *testing.T) {
	kernel, status := startedKernel(t, KernelLaunch{Tied: true})
	hold, err := kernel.Hold(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	runCell(t, kernel, "import time\ntime.sleep(0.7)", time.Minute, "ok")
	_ = hold.Close()
	awaitEnd(t, status.PID)
}

func TestKernelEndsWithItsKeeper(t *testing.T) {
	kernel, status := startedKernel(t, KernelLaunch{Idle: time.Hour})
	t.Cleanup(func() {
		link, _ := kernel.link()
		_, _ = os.RemoveAll(filepath.Join("/tmp", status.ID)), os.Remove(link)
	})
	keeper, err := strconv.Atoi(strings.TrimSpace(runCell(t, kernel, "import os\nos.getppid()", time.Minute, "ok").Output))
	if err != nil || syscall.Kill(keeper, syscall.SIGKILL) != nil {
		t.Fatalf("the keeper %d was not killed: %v", keeper, err)
	}
	awaitEnd(t, status.PID)
	if _, err := kernel.Status(t.Context()); !errors.Is(err, ErrNoKernel) {
		t.Errorf("the status is %v", err)
	}
}
