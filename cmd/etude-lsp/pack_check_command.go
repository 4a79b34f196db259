package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/etude-lsp/etude-lsp/coach"
)

func (a *app) packCheckCommand() *cobra.Command {
	var options coach.CheckOptions
	var noMutants bool
	check := &cobra.Command{
		Use: "check [PATH]", Short: "Run a pack's drills, or the built-in ones, and report the unsound", Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			path, err := firstPath(args)
			if err != nil {
				return err
			}
			options.Mutants = !noMutants
			report, err := a.checkWithProgress(command.Context(), path, options)
			if err != nil {
				return err
			}
			a.failIf(!report.OK, exitRefused)
			return a.print(report, func() string {
				return strings.Join(slices.Concat(a.noteLines(report.Notes), a.problemLines(report.Problems), []string{report.Message}), "\n")
			})
		},
	}
	check.Flags().IntVar(&options.Seeds, "seeds", 3, "how many seeds to try for each variant")
	check.Flags().BoolVar(&noMutants, "no-mutants", false, "do not try mutants of the model solutions")
	return check
}

func (a *app) checkWithProgress(ctx context.Context, path string, options coach.CheckOptions) (*coach.PackReport, error) {
	if isTerminal(os.Stderr) && os.Getenv("TERM") != "dumb" {
		const width, wipe = 30, "\r\x1b[K"
		fmt.Fprint(os.Stderr, "checking…")
		options.Progress = func(done, total int) {
			fmt.Fprintf(os.Stderr, "%s[%-*s] %d of %d drills", wipe, width, strings.Repeat("#", width*done/total), done, total)
		}
		defer fmt.Fprint(os.Stderr, wipe)
	}
	report, err := a.coach.PackCheck(ctx, path, options)
	if ctx.Err() != nil {
		return nil, errors.New("the check was interrupted")
	}
	return report, err
}

func (a *app) noteLines(notes []coach.PackProblem) (lines []string) {
	for _, note := range notes {
		note.Message = "note: " + note.Message
		lines = append(lines, a.problemLines([]coach.PackProblem{note})...)
		for _, survivor := range note.Survivors {
			lines = append(lines, fmt.Sprintf("  %s, line %d:\n    - %s\n    + %s", survivor.File, survivor.Line, survivor.Was, survivor.Now))
		}
	}
	return lines
}

// problemLines are in a compiler's form, which editors and terminals can follow.
func (a *app) problemLines(problems []coach.PackProblem) (lines []string) {
	for _, problem := range problems {
		line := problem.Message + " [" + problem.Rule + "]"
		switch {
		case problem.Line > 0:
			line = fmt.Sprintf("%s:%d: %s", a.shortPath(problem.File), problem.Line, line)
		case problem.File != "":
			line = a.shortPath(problem.File) + ": " + line
		case problem.Family != "":
			line = problem.Family + ": " + line
		}
		lines = append(lines, line)
	}
	return lines
}
