package coach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/course"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
	"github.com/etude-lsp/etude-lsp/runner"
)

const kernelIdleMinutes = 30

func kernelOf(folder string) runner.Kernel { return runner.Kernel{Folder: workspace.RealPath(folder)} }

// startKernel is for a folder that is trusted.
func (c *Coach) startKernel(ctx context.Context, kernel runner.Kernel, resident bool) (runner.KernelStatus, error) {
	status, err := kernel.Start(ctx, runner.KernelLaunch{Environment: course.Environment(kernel.Folder), Tied: resident, Idle: kernelIdleMinutes * time.Minute})
	if err == nil && resident {
		err = c.walks.hold(ctx, kernel, status.ID)
	}
	return status, err
}

func (m *walkMemory) hold(ctx context.Context, kernel runner.Kernel, id string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.holds[id] != nil {
		return nil
	}
	hold, err := kernel.Hold(ctx)
	if m.holds == nil {
		m.holds = map[string]io.Closer{}
	}
	if err == nil {
		m.holds[id] = hold
	}
	return err
}

func (m *walkMemory) releaseKernels() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, hold := range m.holds {
		_ = hold.Close()
	}
	clear(m.holds)
}

func stopKernel(ctx context.Context, folder string) (wasRunning bool, err error) {
	if err = kernelOf(folder).Stop(ctx); errors.Is(err, runner.ErrNoKernel) {
		return false, ctx.Err()
	}
	return true, err
}

// kernelFolder needs no one course, since the courses of a folder share its kernel.
func kernelFolder(request Request) (string, error) {
	path := cmp.Or(request.File, request.Folder, ".")
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return path, nil
	}
	files, err := course.Locate(path)
	return files.Folder(), err
}

// CourseKernel does request.Action to a course folder's kernel: start, stop, restart, interrupt or status.
func (c *Coach) CourseKernel(ctx context.Context, request Request) (CourseResult, error) {
	folder, err := kernelFolder(request)
	if err != nil {
		return nil, err
	}
	report, kernel := &kernelReport{}, kernelOf(folder)
	var did bool
	switch request.Action {
	case "", "status":
	case "stop":
		if did, err = stopKernel(ctx, folder); did {
			report.Message = "Stopped the kernel."
		}
	case "interrupt":
		did, err = kernel.Interrupt(ctx)
		report.Message = map[bool]string{true: "Interrupted the running cell.", false: "No cell is running."}[did]
	case "start", "restart":
		if err = c.requireCourseTrust(folder, request.Yes); err == nil && request.Action == "restart" {
			_, err = stopKernel(ctx, folder)
		}
		if err == nil {
			request.step("Starting the kernel")
			_, err = c.startKernel(ctx, kernel, request.Resident)
		}
	default:
		err = fmt.Errorf("a kernel's action is start, stop, restart, interrupt or status, and not %q", request.Action)
	}
	if err != nil && (request.Action != "interrupt" || !errors.Is(err, runner.ErrNoKernel)) {
		return nil, err
	}
	status, err := kernel.Status(ctx)
	if errors.Is(err, runner.ErrNoKernel) {
		report.Message = cmp.Or(report.Message, "No kernel is running for "+folder+".")
		return report, ctx.Err()
	}
	ends := fmt.Sprintf("after %d idle minutes", kernelIdleMinutes)
	if status.Tied {
		ends = "with the editor"
	}
	report.Running, report.KernelStatus = true, &status
	report.Message = cmp.Or(report.Message, fmt.Sprintf("The kernel is %s: ipykernel %s on %s, process %d. It stops %s.",
		map[bool]string{true: "running a cell", false: "ready"}[status.Busy], status.IPyKernel, status.Python, status.PID, ends))
	return report, err
}

// CourseInterrupt stops the running cell.
func (c *Coach) CourseInterrupt(ctx context.Context, request Request) (CourseResult, error) {
	request.Action = "interrupt"
	return c.CourseKernel(ctx, request)
}
