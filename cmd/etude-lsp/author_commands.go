package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/etude-lsp/etude-lsp/coach"
)

func (a *app) listCommand() *cobra.Command {
	return simpleCommand(a, "list", "List the drill families (this shows their concepts)", nil, (*coach.Coach).List, familyTable)
}

func familyTable(families []coach.Family) string {
	rows := [][]string{{"ID", "MODULE", "TIER", "KIND", "LANGUAGE", "VARIANTS", "CONCEPTS"}}
	for _, each := range families {
		rows = append(rows, []string{each.ID, each.Module, each.Tier, each.Kind, each.Language, fmt.Sprint(len(each.Variants)), strings.Join(each.Concepts, ", ")})
	}
	return table(rows)
}

func (a *app) packCommand() *cobra.Command {
	create := &cobra.Command{
		Use: "new PATH", Short: "Make a pack with one working drill", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			path, err := firstPath(args)
			if err != nil {
				return err
			}
			return a.printMessage(a.coach.PackNew(command.Context(), path))
		},
	}
	remove := &cobra.Command{
		Use: "remove NAME", Short: "Remove an added pack or an import, keeping your open drills and progress", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return a.printMessage(a.coach.PackRemove(command.Context(), a.request, args[0]))
		},
	}
	list := simpleCommand(a, "list", "List the added packs and imported tracks", nil, (*coach.Coach).PackList, packsText)
	pack := commandGroup("pack", "Write, check, add and remove packs of drills")
	pack.AddCommand(create, a.packCheckCommand(), a.packAddCommand(), list, remove)
	return pack
}

func (a *app) printMessage(report *coach.PackReport, err error) error {
	if err != nil {
		return err
	}
	return a.print(report, func() string { return report.Message })
}

func packsText(packs []coach.Pack) string {
	if len(packs) == 0 {
		return "No pack has been added. `etude-lsp pack add` takes a file, a folder or a git URL."
	}
	var lines []string
	for _, pack := range packs {
		lines = append(lines, pack.Name)
		detail := func(label, text string) {
			if text != "" {
				lines = append(lines, "  "+label+": "+text)
			}
		}
		ids := make([]string, len(pack.Families))
		for i, family := range pack.Families {
			ids[i] = family.ID
		}
		detail("origin", pack.Origin)
		detail("families", strings.Join(ids, ", "))
		for _, name := range slices.Sorted(maps.Keys(pack.Paths)) {
			detail("path "+name, strings.Join(pack.Paths[name], ", "))
		}
		for _, damage := range pack.Damage {
			detail("passed over", damage)
		}
	}
	return strings.Join(lines, "\n")
}
