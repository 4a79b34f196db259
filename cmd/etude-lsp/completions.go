package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/etude-lsp/etude-lsp/coach"
)

// catalogueFlags take their values from the catalogue, so an added pack completes too.
var catalogueFlags = map[string]func(coach.Family) string{
	"drill":    func(family coach.Family) string { return family.ID },
	"module":   func(family coach.Family) string { return family.Module },
	"tier":     func(family coach.Family) string { return family.Tier },
	"language": func(family coach.Family) string { return family.Language },
}

func (a *app) completeFlags(root *cobra.Command) {
	for _, command := range root.Commands() {
		for flag, part := range catalogueFlags {
			_ = command.RegisterFlagCompletionFunc(flag, a.completeFromCatalogue(part)) // fails where there is no such flag
		}
	}
}

func (a *app) completeFromCatalogue(part func(coach.Family) string) cobra.CompletionFunc {
	return func(command *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
		families, err := a.coach.List(command.Context(), a.request)
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		values := make([]string, len(families))
		for i, family := range families {
			values[i] = inert(part(family))
		}
		slices.Sort(values)
		return slices.Compact(values), cobra.ShellCompDirectiveNoFileComp
	}
}
