package runner

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"time"
)

const keeperVersion = 1

// ErrNoKernel says that a kernel is not running.
var ErrNoKernel = errors.New("the kernel is not running")

// A Kernel names a Jupyter kernel, which any process of this user can reach.
// A keeper process owns it, and ends it once nobody needs it.
type Kernel struct {
	// Folder is where it works. Name tells it from others there.
	Folder, Name string
}

// A KernelStatus describes a running kernel. Its ID is new at every start.
type KernelStatus struct {
	ID        string `json:"id"`
	PID       int    `json:"pid"`
	Python    string `json:"python"`
	IPyKernel string `json:"ipykernel"`
	Busy      bool   `json:"busy"`
	// Tied says that it ends with its last holder, and not after an idle time.
	Tied bool `json:"tied"`
}

// A CellRun is what came of running some code.
type CellRun struct {
	// Status is ok, error, timeout, interrupted, died, or busy if other code was running.
	Status  string       `json:"status"`
	Output  string       `json:"output"`
	Failure *CellFailure `json:"failure"`
	// Lost says that the kernel is gone.
	Lost bool `json:"lost"`
}

// A CellFailure is an exception. Its Trace quotes cells, and no other code.
type CellFailure struct {
	Type    string   `json:"type"`
	Message string   `json:"message"`
	Line    int      `json:"line"`
	Trace   []string `json:"trace"`
	// Missing is the module or the environment variable that was not found.
	Missing string `json:"missing"`
}

type keeperRequest struct {
	Version int     `json:"version"`
	Action  string  `json:"action"`
	Code    string  `json:"code"`
	File    string  `json:"file"`
	Seconds float64 `json:"seconds"`
}

type keeperReply struct {
	Version int `json:"version"`
	KernelStatus
	CellRun
}

// link is a symbolic link to the private folder that holds the kernel's sockets.
func (k Kernel) link() (string, error) {
	cache, err := os.UserCacheDir()
	sum := sha256.Sum256([]byte(k.Folder + "\x00" + k.Name))
	return filepath.Join(cache, "etude-lsp", "kernels", fmt.Sprintf("%x", sum[:8])), err
}

func (k Kernel) dial(ctx context.Context) (net.Conn, error) {
	link, err := k.link()
	if err != nil {
		return nil, err
	}
	sockets, err := os.Readlink(link)
	if err != nil || !isPrivate(sockets) {
		return nil, ErrNoKernel
	}
	conn, err := new(net.Dialer).DialContext(ctx, "unix", filepath.Join(sockets, "keeper"))
	if err != nil {
		return nil, errors.Join(ctx.Err(), ErrNoKernel)
	}
	return conn, nil
}

// exchange hangs up when ctx ends, which makes the keeper interrupt the cell.
func exchange(ctx context.Context, conn net.Conn, request keeperRequest) (reply keeperReply, err error) {
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	request.Version = keeperVersion
	_ = conn.SetDeadline(time.Now().Add(time.Duration(request.Seconds*float64(time.Second)) + toolDeadline))
	var line []byte
	if err = json.NewEncoder(conn).Encode(request); err == nil {
		line, err = bufio.NewReader(conn).ReadBytes('\n')
	}
	if err != nil {
		return reply, errors.Join(ctx.Err(), ErrNoKernel)
	}
	if err = json.Unmarshal(line, &reply); err == nil && reply.Version != keeperVersion && request.Action != "stop" {
		err = errors.New("another version of etude-lsp started this kernel; stop it first")
	}
	return reply, err
}

func (k Kernel) ask(ctx context.Context, request keeperRequest) (keeperReply, error) {
	conn, err := k.dial(ctx)
	if err != nil {
		return keeperReply{}, err
	}
	defer func() { _ = conn.Close() }()
	return exchange(ctx, conn, request)
}

// Status starts nothing.
func (k Kernel) Status(ctx context.Context) (KernelStatus, error) {
	reply, err := k.ask(ctx, keeperRequest{Action: "status"})
	return reply.KernelStatus, err
}

// Interrupt stops the running cell, and reports whether there was one.
func (k Kernel) Interrupt(ctx context.Context) (wasBusy bool, err error) {
	reply, err := k.ask(ctx, keeperRequest{Action: "interrupt"})
	return reply.Busy, err
}

// Stop returns once the kernel and its process group are gone.
func (k Kernel) Stop(ctx context.Context) error {
	_, err := k.ask(ctx, keeperRequest{Action: "stop"})
	return err
}

// Hold keeps the kernel alive until the result is closed, or this process ends.
func (k Kernel) Hold(ctx context.Context) (io.Closer, error) {
	conn, err := k.dial(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := exchange(ctx, conn, keeperRequest{Action: "hold"}); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

// Run runs code with __file__ set to file, and interrupts it at the deadline.
// A kernel that ignores the interrupt is killed.
func (k Kernel) Run(ctx context.Context, code, file string, deadline time.Duration) (CellRun, error) {
	reply, err := k.ask(ctx, keeperRequest{Action: "run", Code: code, File: file, Seconds: deadline.Seconds()})
	return reply.CellRun, err
}
