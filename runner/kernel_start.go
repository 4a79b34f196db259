package runner

import (
	"bufio"
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

//go:embed harness/kernel/*.py
var kernelHarness embed.FS

// A KernelLaunch says how a kernel starts and when it ends.
type KernelLaunch struct {
	// Environment is a virtual environment's folder. Without one, python3 is taken from PATH.
	Environment string
	// Tied ends the kernel with its last holder. Any other ends when it has had no holder and no cell for Idle.
	Tied bool
	Idle time.Duration
}

// Start starts the kernel unless it is running. It is not confined, and has this process's environment.
func (k Kernel) Start(ctx context.Context, launch KernelLaunch) (KernelStatus, error) {
	link, err := k.link()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(link), 0o700)
	}
	if err != nil {
		return KernelStatus{}, err
	}
	folderLink, _ := Kernel{Folder: k.Folder}.link()
	lock := flock.New(folderLink + ".lock")
	defer lock.Close()
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return KernelStatus{}, err
	}
	if status, err := k.Status(ctx); !errors.Is(err, ErrNoKernel) || ctx.Err() != nil {
		return status, err
	}
	if left, err := os.Readlink(link); err == nil && isPrivate(left) { // by a keeper that was killed
		_ = os.RemoveAll(left)
	}
	_ = os.Remove(link)
	// Not TMPDIR: a socket's path may have only about 100 bytes.
	sockets, err := os.MkdirTemp("/tmp", "etude-kernel-")
	if err != nil {
		return KernelStatus{}, err
	}
	if err = os.Symlink(sockets, link); err == nil {
		err = k.startKeeper(ctx, launch, sockets, link)
	}
	if err != nil {
		_, _ = os.RemoveAll(sockets), os.Remove(link) // a keeper that is still starting then ends by itself
		return KernelStatus{}, err
	}
	return k.Status(ctx)
}

func (k Kernel) startKeeper(ctx context.Context, launch KernelLaunch, sockets, link string) error {
	harness, err := cachedFiles("kernel", embedded(kernelHarness, "harness/kernel/", "*.py"))
	if err != nil {
		return err
	}
	log, err := os.Create(filepath.Join(sockets, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	python, env := "python3", os.Environ()
	if launch.Environment != "" {
		bin := filepath.Join(launch.Environment, "bin")
		python = filepath.Join(bin, "python")
		env = append(env, "VIRTUAL_ENV="+launch.Environment, "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	}
	orders, _ := json.Marshal(map[string]any{"folder": k.Folder, "sockets": sockets, "link": link, "tied": launch.Tied, "idle_seconds": launch.Idle.Seconds()})
	keeper := exec.CommandContext(ctx, python, filepath.Join(harness, "etude_keeper.py"), string(orders))
	// The course's folder lets a version manager choose the course's Python.
	keeper.Dir, keeper.Env, keeper.Stderr, keeper.SysProcAttr = k.Folder, env, log, detached()
	news, theirs, err := os.Pipe()
	if err != nil {
		return err
	}
	defer news.Close()
	keeper.Stdout = theirs
	err = keeper.Run() // it forks, and its first process ends at once
	_ = theirs.Close()
	if err != nil {
		return cmp.Or(ctx.Err(), fmt.Errorf("cannot start %s (%w): %s", python, err, pythonRemedy))
	}
	defer context.AfterFunc(ctx, func() { _ = news.Close() })()
	for lines := bufio.NewScanner(news); lines.Scan(); {
		if lines.Text() == "ready" {
			return nil
		}
	}
	printed, _ := os.ReadFile(log.Name())
	switch why := lastLine(string(printed)); {
	case ctx.Err() != nil:
		return ctx.Err()
	case why == "no ipykernel":
		return fmt.Errorf("cells run in a Jupyter kernel, and %s has no ipykernel; install it with `%[1]s -m pip install ipykernel`, or in a .venv in the course's folder", keeper.Path)
	default:
		return fmt.Errorf("the kernel of %s did not start: %s", keeper.Path, why)
	}
}
