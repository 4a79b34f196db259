package runner

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Ask runs one of the user's own tools in the user's environment, and returns
// all that it printed.
func Ask(ctx context.Context, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, toolDeadline)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.WaitDelay = pipeGrace
	output, err := cmd.CombinedOutput()
	return string(output), err
}

// runTool runs a compiler once, in a folder and with exactly this environment.
// A failed exit status is no error: the tool's output says why.
func runTool(ctx context.Context, folder string, env []string, argv ...string) (output string, succeeded bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, toolDeadline)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = folder, append([]string{}, env...), pipeGrace
	printed, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return string(printed), false, nil
	}
	if err != nil {
		return "", false, fmt.Errorf("cannot run %s (run `etude-lsp doctor`): %w", argv[0], cmp.Or(ctx.Err(), err))
	}
	return string(printed), true, nil
}

// Cached returns a folder in the user's cache that fill has filled. It is
// filled once for each identity, which must cover all that its content depends on.
func Cached(name, identity string, fill func(folder string) error) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256([]byte(identity))
	folder := filepath.Join(cache, "etude-lsp", fmt.Sprintf("%s-%x", name, sum[:8]))
	if _, err := os.Stat(folder); err == nil {
		return folder, nil
	}
	unfinished := folder + "-" + rand.Text()
	if err := os.MkdirAll(unfinished, 0o700); err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(unfinished) }()
	if err := fill(unfinished); err != nil {
		return "", err
	}
	_ = os.Rename(unfinished, folder) // fails if another process was quicker
	_, err = os.Stat(folder)
	return folder, err
}

// Attach hands this process's terminal to a program until it exits.
func Attach(folder, program string, args ...string) error {
	// Not cancellable: an interrupt typed in an editor must not kill the editor.
	cmd := exec.CommandContext(context.Background(), program, args...)
	cmd.Dir = folder
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return cmd.Run()
}
