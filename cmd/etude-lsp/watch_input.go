package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
)

var (
	// notInWatch would take over its input.
	notInWatch = []string{"etude-lsp", "serve", "watch", "open", "pack"}
	// rewriting commands change the answer's files, which is no save by the learner.
	rewriting = []string{"mark", "reset", "restore", "resume"}
)

// typedLines ends only with a terminal's input, so that watch can also run with none.
func typedLines() <-chan string {
	lines := make(chan string)
	go func() {
		input := bufio.NewReader(os.Stdin)
		for {
			line, err := input.ReadString('\n')
			lines <- line
			if err != nil {
				break
			}
		}
		if isTerminal(os.Stdin) {
			close(lines)
		}
	}()
	return lines
}

// obey runs a typed line as the command that it would be in a shell.
func (w *watcher) obey(ctx context.Context, line string) {
	words, err := shellquote.Split(strings.TrimSpace(line))
	if err != nil {
		w.printError(fmt.Errorf("%w; put a text in double quotes", err))
		return
	}
	if len(words) > 0 && words[0] == programName() {
		words = words[1:]
	}
	if len(words) == 0 {
		return
	}
	w.awaitRun()
	typed := &app{coach: w.coach, watching: true}
	root := typed.root()
	typed.json = w.json
	root.InitDefaultHelpCmd()
	command, _, err := root.Find(words)
	if err != nil || slices.Contains(notInWatch, command.Name()) || command.Parent() != root {
		w.printError(fmt.Errorf("%q is no command of watch. %s", words[0], watchHelp))
		return
	}
	w.aim(command)
	root.SetArgs(words)
	if err := root.ExecuteContext(ctx); err != nil {
		typed.printError(err)
	}
	if slices.Contains(rewriting, command.Name()) {
		w.files = watchFiles(w.drill.Display.Files)
	}
	if w.followCurrent() {
		printNotice("Now watching " + w.shortPath(w.drill.Drill.File))
	}
}

// aim makes a command without a FILE mean the watched drill, even if several are open.
func (w *watcher) aim(command *cobra.Command) {
	if run := command.RunE; strings.HasSuffix(command.Use, "[FILE]") && command.Name() != "resume" {
		command.RunE = func(command *cobra.Command, args []string) error {
			return run(command, append(args, w.drill.Drill.File)[:1])
		}
	}
}
