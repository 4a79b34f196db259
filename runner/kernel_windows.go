package runner

import "syscall"

func detached() *syscall.SysProcAttr { return nil }

// Windows has no ipc transport, so no kernel is ever reached there.
func isPrivate(string) bool { return false }
