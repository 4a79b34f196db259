package contain

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A Process is in a job object, which Windows ends when our handle to it closes.
type Process struct {
	Streams
	spec     Spec
	job      windows.Handle
	cmd      *exec.Cmd
	theirs   [3]*os.File
	pipeName string
	exited   chan struct{}
	exit     Exit
	// begun is used up by the start, or by a kill that comes before it.
	begun sync.Once
}

// Start starts a process. On an error, the folder is the caller's to remove.
func Start(spec Spec) (*Process, error) {
	p := &Process{spec: spec, pipeName: `\\.\pipe\etude-` + rand.Text(), exited: make(chan struct{})}
	var ours [3]*os.File
	var errs [5]error
	p.theirs[0], ours[0], errs[0] = os.Pipe()
	ours[1], p.theirs[1], errs[1] = os.Pipe()
	ours[2], p.theirs[2], errs[2] = os.Pipe()
	p.job, errs[3] = newJob(spec.Limits)
	p.Streams = Streams{Stdin: ours[0], Stdout: ours[1], Stderr: ours[2]}
	p.Results, errs[4] = listen(p.pipeName)

	p.cmd = exec.CommandContext(context.Background(), spec.Argv[0], spec.Argv[1:]...)
	p.cmd.Dir, p.cmd.Env = filepath.Join(spec.Folder, spec.Within), append([]string{ResultsVariable + "=" + p.pipeName}, spec.Env...)
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = p.theirs[0], p.theirs[1], p.theirs[2]
	err := errors.Join(errs[:]...)
	if err == nil && !spec.Deferred {
		err = p.Begin()
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func newJob(limits *Limits) (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var info windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	info.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if limits != nil {
		const ticksPerSecond = 10_000_000
		info.BasicLimitInformation.LimitFlags |= windows.JOB_OBJECT_LIMIT_JOB_MEMORY | windows.JOB_OBJECT_LIMIT_JOB_TIME
		info.BasicLimitInformation.PerJobUserTimeLimit = int64(limits.CPUSeconds) * ticksPerSecond
		info.JobMemoryLimit = uintptr(limits.DataBytes)
	}
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info)))
	return job, err
}

// A namedPipe waits for its writer on the first read.
type namedPipe struct {
	*os.File
	connect func()
}

func listen(name string) (io.ReadCloser, error) {
	const bufferBytes = 64 << 10
	handle, err := windows.CreateNamedPipe(windows.StringToUTF16Ptr(name), windows.PIPE_ACCESS_INBOUND,
		windows.PIPE_TYPE_BYTE|windows.PIPE_REJECT_REMOTE_CLIENTS, 1, 0, bufferBytes, 0, nil)
	return namedPipe{os.NewFile(uintptr(handle), name), sync.OnceFunc(func() { _ = windows.ConnectNamedPipe(handle, nil) })}, err
}

func (n namedPipe) Read(into []byte) (int, error) {
	n.connect()
	return n.File.Read(into)
}

// Begin lets a deferred process start.
func (p *Process) Begin() (err error) {
	p.begun.Do(func() {
		if err = p.cmd.Start(); err != nil {
			p.finish()
			return
		}
		// A harness does nothing before it has read its job, so it has no children yet.
		withErr := p.cmd.Process.WithHandle(func(handle uintptr) { err = windows.AssignProcessToJobObject(p.job, windows.Handle(handle)) })
		if err = errors.Join(err, withErr); err != nil {
			_ = p.cmd.Process.Kill()
		}
		go func() {
			_ = p.cmd.Wait()
			code := p.cmd.ProcessState.ExitCode()
			p.exit = Exit{Code: code, OverCPU: code == int(windows.ERROR_NOT_ENOUGH_QUOTA)}
			p.finish()
		}()
	})
	return err
}

func (p *Process) finish() {
	_ = windows.TerminateJobObject(p.job, 1)
	for _, file := range p.theirs {
		_ = file.Close()
	}
	// Frees a reader whose writer never came.
	if writer, err := os.OpenFile(p.pipeName, os.O_WRONLY, 0); err == nil {
		_ = writer.Close()
	}
	close(p.exited)
}

// Exited is closed once the process and all its descendants are gone.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Exit may be called once Exited is closed.
func (p *Process) Exit() Exit { return p.exit }

// Kill ends the process and its descendants.
func (p *Process) Kill() {
	p.begun.Do(p.finish)
	_ = windows.TerminateJobObject(p.job, 1)
}

// Close kills the process, and returns once its folder is gone.
func (p *Process) Close() {
	p.Kill()
	<-p.exited
	p.close()
	_ = windows.CloseHandle(p.job)
	removeFolder(p.spec.Folder)
}

// InForce says in words what this system enforces.
func InForce() string {
	return "a job object limits CPU and memory, and ends every child; file size, writes and the network are open"
}

// OwnLoopback reports whether this system can give a process a network of its own.
func OwnLoopback() bool { return false }
