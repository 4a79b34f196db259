package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"unicode/utf16"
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

// Attach hands this process's terminal to a program until it exits.
func Attach(folder, program string, args ...string) error {
	// Not cancellable: an interrupt typed in an editor must not kill the editor.
	cmd := exec.CommandContext(context.Background(), program, args...)
	cmd.Dir = folder
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return cmd.Run()
}

// complaintOf reads a tool's standard error to its end, so that the tool never blocks, and delivers the start.
func complaintOf(stderr io.Reader) <-chan string {
	const maxBytes = 64 << 10
	complaint := make(chan string, 1)
	go func() {
		printed, _ := io.ReadAll(io.LimitReader(stderr, maxBytes))
		_, _ = io.Copy(io.Discard, stderr)
		complaint <- string(printed)
	}()
	return complaint
}

func firstLine(output string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(output), "\n")
	return lastLine(line)
}

func lastLine(output string) string {
	output = strings.TrimSpace(output)
	return cmp.Or(output[strings.LastIndexByte(output, '\n')+1:], "it printed nothing")
}

// characterColumn converts the column of a compiler that counts UTF-16 units. Both count from 1.
func characterColumn(line string, column int) int {
	units := utf16.Encode([]rune(line))
	return len(utf16.Decode(units[:min(column-1, len(units))])) + 1
}
