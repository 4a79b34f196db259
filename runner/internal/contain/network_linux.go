package contain

import (
	"context"
	"os"
	"os/exec"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// inOwnNetwork keeps the user's ids. Landlock alone could not tell loopback from any other address.
func inOwnNetwork() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: os.Getuid(), HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: os.Getgid(), HostID: os.Getgid(), Size: 1}},
		AmbientCaps: []uintptr{unix.CAP_NET_ADMIN},
	}
}

// raiseLoopback is needed since a new network starts with it down.
func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(socket) }()
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

// OwnLoopback reports whether this system can give a process a network of its own.
func OwnLoopback() bool { return triedLoopback() }

// Some systems forbid the namespace, and others only its use, so it is tried.
var triedLoopback = sync.OnceValue(func() bool {
	self, _ := selfPath()
	trial := exec.CommandContext(context.Background(), self)
	trial.Args, trial.Env, trial.SysProcAttr = []string{trialName}, []string{specVariable + "={}"}, inOwnNetwork()
	return trial.Run() == nil
})
