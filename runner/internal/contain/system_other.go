//go:build unix && !linux

package contain

import (
	"os"
	"syscall"
)

func selfPath() (string, error) { return os.Executable() }

func childAttributes(Spec) *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// Outside Linux, the process group is all that the warden has.
func adoptOrphans()      {}
func killOrphans()       {}
func confine(Spec) error { return nil }

func raiseLoopback() error { return nil }

// OwnLoopback reports whether this system can give a process a network of its own.
func OwnLoopback() bool { return false }

// InForce says in words what this system enforces.
func InForce() string {
	return "limits on CPU and file size; the run's process group is killed; writes and the network are open, and memory may not be limited"
}
