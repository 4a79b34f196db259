package contain

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/landlock-lsm/go-landlock/landlock"
	landlocksys "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// The first versions of Landlock that have what we use.
const (
	movesABI = 2
	tcpABI   = 4
)

// selfPath still works after the binary was replaced by an upgrade.
func selfPath() (string, error) { return "/proc/self/exe", nil }

func childAttributes(spec Spec) *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{}
	if spec.Limits != nil && spec.Limits.Loopback {
		attributes = inOwnNetwork()
	}
	attributes.Setpgid, attributes.Pdeathsig = true, syscall.SIGKILL
	return attributes
}

// adoptOrphans makes a descendant ours when its parent dies, even if it left the group.
func adoptOrphans() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

func killOrphans() {
	for {
		ended, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil)
		if err == syscall.ECHILD { //nolint:errorlint // a bare errno
			return
		}
		if ended <= 0 {
			for _, child := range children() {
				_ = syscall.Kill(child, syscall.SIGKILL)
			}
			time.Sleep(time.Millisecond)
		}
	}
}

func children() (pids []int) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			status, _ := os.ReadFile("/proc/" + entry.Name() + "/status")
			if strings.Contains(string(status), fmt.Sprintf("\nPPid:\t%d\n", os.Getpid())) {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

func landlockABI() int {
	abi, _ := landlocksys.LandlockGetABIVersion()
	return abi
}

func confine(spec Spec) error {
	writable := landlock.RWDirs(append(spec.Limits.Writable, spec.Folder)...)
	if landlockABI() >= movesABI {
		writable = writable.WithRefer() // asked of an older kernel, it would turn all of Landlock off
	}
	rules := []landlock.Rule{landlock.RODirs("/"), landlock.RWFiles(os.DevNull), writable}
	if spec.Limits.Loopback {
		if err := raiseLoopback(); err != nil {
			return err
		}
		rules = append(rules, landlock.RWDirs("/dev/shm").IgnoreIfMissing()) // for the locks of a pool of processes
	}
	// V6 also keeps a stray signal from reaching anything outside the run.
	if spec.Limits.Network || spec.Limits.Loopback {
		return landlock.V6.BestEffort().RestrictPaths(rules...)
	}
	return landlock.V6.BestEffort().Restrict(rules...)
}

// InForce says in words what this system enforces.
func InForce() string {
	const always = "limits on CPU, memory and file size; no child outlives its run; "
	switch abi := landlockABI(); {
	case abi >= tcpABI:
		return always + fmt.Sprintf("Landlock %d: no writes outside the run's folder, and no TCP connections", abi)
	case abi > 0:
		return always + fmt.Sprintf("Landlock %d: no writes outside the run's folder; TCP is open (blocking it takes Linux 6.7)", abi)
	}
	return always + "this kernel has no Landlock, so writes and the network are open"
}
