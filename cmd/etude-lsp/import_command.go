package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/etude-lsp/etude-lsp/coach"
)

func (a *app) importCommand() *cobra.Command {
	return &cobra.Command{
		Use: "import PATH", Short: "Make drills of Exercism exercises in Python or Go (this runs their tests)", Args: cobra.ExactArgs(1),
		Long: `Make drills of Exercism exercises in Python or Go. This runs their tests.

PATH is an exercise as Exercism's CLI downloads it, a folder of those, or a checkout of a track. It is only read.
Each exercise becomes the drill exercism/TRACK/SLUG. Importing again updates it, and "pack remove" removes it.`,
		RunE: func(command *cobra.Command, args []string) error {
			a.request.Dir = args[0]
			done := announceIfSlow()
			imported, err := a.coach.Import(command.Context(), a.request)
			if done(); err != nil {
				return err
			}
			a.failIf(len(imported.Drills) == 0, exitRefused)
			return a.print(imported, func() string { return importedText(imported) })
		},
	}
}

// importedText has a line for each exercise that the message does not name.
func importedText(imported *coach.Imported) string {
	if len(imported.Drills)+len(imported.Refused) == 1 {
		return imported.Message
	}
	var rows [][]string
	for _, each := range imported.Drills {
		rows = append(rows, []string{each.ID, strings.Join(each.Missing, "; ")})
	}
	for _, each := range imported.Refused {
		if !strings.Contains(imported.Message, " "+each.Name+": "+each.Reason) {
			rows = append(rows, []string{each.Name, "refused: " + each.Reason})
		}
	}
	return paragraphs(table(rows), imported.Message)
}
