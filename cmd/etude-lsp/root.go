package main

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/etude-lsp/etude-lsp/coach"
	"github.com/etude-lsp/etude-lsp/lsp"
)

// An app is one invocation. Flags are parsed straight into its request.
type app struct {
	coach   *coach.Coach
	request coach.Request
	json    bool
	status  int
	// watching says that commands are typed into watch, without the program's name.
	watching bool
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "etude-lsp",
		Short: "A deliberate-practice gym inside your editor",
		Long: `A deliberate-practice gym inside your editor.

Start with "etude-lsp init DIR", then "etude-lsp open". With no arguments, this is the language server.
A drill command without a FILE means the drill last issued or resumed.

Exit status: 0 done, 1 the answer failed or a rule refused, 2 bad usage or a fault.`,
		SilenceUsage: true, SilenceErrors: true,
		Version: fullVersion(),
		PersistentPreRunE: func(*cobra.Command, []string) (err error) {
			a.request.Notify = printNotice
			a.request.Folder, _ = os.Getwd() // a deleted folder just holds no workspace
			if a.coach == nil {              // watch shares its own
				a.coach, err = newCoach()
			}
			return err
		},
		RunE: a.serve,
	}
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print the result as JSON")
	serve := &cobra.Command{Use: "serve", Short: "Run the language server on standard input and output", Args: cobra.NoArgs, RunE: a.serve}
	for _, command := range []*cobra.Command{root, serve} {
		command.Flags().Bool("stdio", false, "run the language server, as editors ask for it")
	}
	cobra.EnableCommandSorting = false
	addGroup(root, "Practise:", a.drillCommands()...)
	addGroup(root, "Your coach:", a.coachingCommands()...)
	addGroup(root, "Your partner:", a.partnerCommands()...)
	addGroup(root, "Your workspace:", append(a.overviewCommands(), a.workspaceCommands()...)...)
	addGroup(root, "Other tools:", a.courseCommand(), a.progressCommand(), a.runCommand(), a.listCommand(), a.packCommand(), a.importCommand(), serve)
	a.completeFlags(root)
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

func (a *app) serve(command *cobra.Command, _ []string) error {
	// By default, writing to an editor that has quit would kill us before a run is cleaned up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	orderly, err := lsp.Serve(command.Context(), a.coach, os.Stdin, os.Stdout)
	a.failIf(!orderly, exitRefused) // the protocol asks for 1 when no shutdown came first
	return err
}

func (a *app) failIf(failed bool, status int) {
	if failed {
		a.status = status
	}
}
