package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/etude-lsp/etude-lsp/coach"
)

// ownPath follows links, so that what was installed beside the program is found.
func ownPath() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func (a *app) openCommand() *cobra.Command {
	var options coach.OpenOptions
	open := &cobra.Command{
		Use: "open [FILE]", Short: "Start VS Code, Neovim or Helix on your drill, or on a new one", Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) (err error) {
			if a.request.File, err = firstPath(args); err != nil {
				return err
			}
			if options.Server, err = ownPath(); err != nil {
				return err
			}
			options.Terminal = isTerminal(os.Stdin) && !a.json
			result, opened, err := a.coach.Open(command.Context(), a.request, options)
			if err != nil {
				return err
			}
			return a.print(result, func() string {
				if opened {
					return "The drill is " + a.shortPath(result.Drill.File)
				}
				return "Found no VS Code or Neovim to start, nor Helix, so here is the drill. Beside any other editor, run `" + programName() + " watch`.\n\n" + a.drillText("next", result)
			})
		},
	}
	open.Flags().StringVar(&options.Editor, "editor", "", "code, codium, code-insiders, nvim, hx or helix, or a path to one")
	return open
}

func (a *app) setupCommand() *cobra.Command {
	var options coach.OpenOptions
	setup := &cobra.Command{
		Use: "setup vscode|nvim|helix", Short: "Install the client for your editor; your own configuration is left alone",
		ValidArgs: []string{"vscode", "nvim", "helix"},
		RunE: func(command *cobra.Command, args []string) (err error) {
			if len(args) != 1 {
				return errors.New("setup takes one editor: vscode, nvim or helix")
			}
			if options.Server, err = ownPath(); err != nil {
				return err
			}
			notice, err := a.coach.SetUpEditor(command.Context(), a.request, args[0], options)
			if err != nil {
				return err
			}
			return a.print(notice, func() string { return notice.Message })
		},
	}
	setup.Flags().StringVar(&options.Editor, "editor", "", "the `program` of VS Code or Neovim; the default is the first on PATH")
	return setup
}
