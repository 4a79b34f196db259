//go:build unix

package runner

import (
	"os"
	"syscall"
)

// detached takes a process away from the terminal and its signals.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// isPrivate is false for a folder that another user has made under a name that was once ours.
func isPrivate(folder string) bool {
	var info syscall.Stat_t
	return syscall.Lstat(folder, &info) == nil && int(info.Uid) == os.Getuid() && info.Mode&0o077 == 0
}
