package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/etude-lsp/etude-lsp/runner/internal/contain"
)

const cloneDeadline = 2 * time.Minute

var errCloneDeadline = errors.New("git did not finish within 2 minutes")

// Clone lends read a folder with the files of the repository's latest commit.
// Git runs under a warden, so it has no terminal to prompt at, and the folder
// is removed even if this program is killed.
func (r Repository) Clone(ctx context.Context, read func(folder string) error) error {
	git, err := exec.LookPath("git")
	if err != nil {
		return errors.New("git was not found on PATH; install it, or download the pack and add its folder")
	}
	folder, err := os.MkdirTemp("", "etude-clone-")
	if err != nil {
		return err
	}
	process, err := contain.Start(contain.Spec{Argv: r.cloneCommand(git), Env: gitEnvironment(), Folder: folder})
	if err != nil {
		return errors.Join(err, os.RemoveAll(folder))
	}
	defer process.Close()
	ctx, cancel := context.WithTimeoutCause(ctx, cloneDeadline, errCloneDeadline)
	defer cancel()
	_ = process.Stdin.Close()
	complaint := complaintOf(process.Stderr)
	select {
	case <-ctx.Done():
	case <-process.Exited():
	}
	if process.Kill(); ctx.Err() != nil {
		return fmt.Errorf("cannot clone %s: %w", r, context.Cause(ctx))
	}
	if process.Exit().Code != 0 {
		var printed string
		select {
		case printed = <-complaint:
		case <-time.After(pipeGrace):
		}
		return fmt.Errorf("cannot clone %s (git may not ask for a password or a host key here): %s", r, r.redact(strings.TrimSpace(printed)))
	}
	files := filepath.Join(folder, "files")
	if err := os.RemoveAll(filepath.Join(files, ".git")); err != nil { // it holds the URL, which a link could reach
		return err
	}
	return read(files)
}

func (r Repository) cloneCommand(git string) []string {
	argv := []string{git, "-c", "core.hooksPath=" + os.DevNull}
	if r.secrets != nil {
		argv = append(argv, "-c", "credential.helper=") // a helper would store them
	}
	return append(argv, "clone", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--template=", "--", r.url, "files")
}

// gitEnvironment keeps the user's proxies, keys and credential helpers.
func gitEnvironment() []string {
	ours := []string{
		"GIT_ALLOW_PROTOCOL=" + strings.Join(gitProtocols, ":"), "GIT_LFS_SKIP_SMUDGE=1",
		"GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "SSH_ASKPASS_REQUIRE=never", "GCM_INTERACTIVE=never",
	}
	// A git hook sets these, and the clone would write to that repository.
	dropped := []string{"GIT_DIR=", "GIT_WORK_TREE=", "GIT_INDEX_FILE=", "GIT_OBJECT_DIRECTORY=", "GIT_COMMON_DIR="}
	return append(slices.DeleteFunc(os.Environ(), func(theirs string) bool {
		name, _, _ := strings.Cut(theirs, "=")
		return slices.ContainsFunc(slices.Concat(ours, dropped), func(setting string) bool { return strings.HasPrefix(setting, name+"=") })
	}), ours...)
}
