//go:build unix

package contain

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// The descriptors that a warden gets. It passes on those up to resultsFD.
const (
	resultsFD = 3 + iota
	lifelineFD
	statusFD
	descriptorCount
)

// A Process is watched by a warden: a second copy of this program, which ends
// everything below it once its lifeline closes. That holds even if we are killed.
type Process struct {
	Streams
	spec     Spec
	warden   *exec.Cmd
	lifeline *os.File
	exited   chan struct{}
	exit     Exit
}

// Start starts a process. On an error, the folder is the caller's to remove.
func Start(spec Spec) (*Process, error) {
	var ours, theirs [descriptorCount]*os.File
	closeAll := func(files *[descriptorCount]*os.File) {
		for _, file := range files {
			_ = file.Close()
		}
	}
	defer closeAll(&theirs)
	self, err := selfPath()
	for fd := 0; fd < descriptorCount && err == nil; fd++ {
		if ours[fd], theirs[fd], err = os.Pipe(); fd == 0 || fd == lifelineFD {
			ours[fd], theirs[fd] = theirs[fd], ours[fd]
		}
	}
	spec.Env = append(spec.Env[:len(spec.Env):len(spec.Env)], fmt.Sprintf("%s=/dev/fd/%d", ResultsVariable, resultsFD))
	if spec.Limits != nil && spec.Limits.Loopback && !OwnLoopback() {
		open := *spec.Limits
		open.Loopback, open.Network, spec.Limits = false, true, &open
	}
	encoded, _ := json.Marshal(spec)
	warden := exec.CommandContext(context.Background(), self)
	warden.Args = []string{wardenName}
	warden.Dir, warden.Env = spec.Folder, []string{specVariable + "=" + string(encoded), "GOMAXPROCS=1"}
	warden.Stdin, warden.Stdout, warden.Stderr, warden.ExtraFiles = theirs[0], theirs[1], theirs[2], theirs[resultsFD:]
	warden.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // away from the terminal and its signals
	if err == nil {
		err = warden.Start()
	}
	if err != nil {
		closeAll(&ours)
		return nil, err
	}
	p := &Process{
		Streams: Streams{ours[0], ours[1], ours[2], ours[resultsFD]},
		spec:    spec, warden: warden, lifeline: ours[lifelineFD], exited: make(chan struct{}),
	}
	go p.awaitStatus(ours[statusFD])
	return p, nil
}

func (p *Process) awaitStatus(status *os.File) {
	defer close(p.exited)
	defer status.Close()
	if _, err := fmt.Fscan(status, &p.exit.Code); err != nil {
		p.exit.Code = -int(syscall.SIGKILL)
	}
	p.exit.OverCPU, p.exit.OverFileSize = p.exit.Code == -int(syscall.SIGXCPU), p.exit.Code == -int(syscall.SIGXFSZ)
}

// Begin lets a deferred process start.
func (p *Process) Begin() error {
	if !p.spec.Deferred {
		return nil
	}
	_, err := p.Stdin.Write([]byte{0})
	return err
}

// Exited is closed once the process and all its descendants are gone.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Exit may be called once Exited is closed.
func (p *Process) Exit() Exit { return p.exit }

// Kill ends the process and its descendants.
func (p *Process) Kill() { _, _ = p.lifeline.Write([]byte{0}) }

// Close kills the process, and returns once its folder is gone.
func (p *Process) Close() {
	_ = p.lifeline.Close()
	p.close()
	_ = p.warden.Wait()
	<-p.exited
	removeFolder(p.spec.Folder) // in case the warden was killed
}
