package main

import (
	"context"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/etude-lsp/etude-lsp/coach"
)

// simpleCommand offers a method of the coach. Its one optional argument, if
// argument is not nil, is a path that goes there.
func simpleCommand[T any](a *app, use, short string, argument *string,
	method func(*coach.Coach, context.Context, coach.Request) (T, error), describe func(T) string,
) *cobra.Command {
	command := &cobra.Command{
		Use: use, Short: short, Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, args []string) (err error) {
			if argument != nil {
				if *argument, err = firstPath(args); err != nil {
					return err
				}
			}
			result, err := method(a.coach, command.Context(), a.request)
			if err != nil {
				return err
			}
			text := describe(result)
			return a.print(result, func() string { return text })
		},
	}
	if argument != nil {
		command.Args = cobra.MaximumNArgs(1)
	}
	return command
}

func commandGroup(name, short string) *cobra.Command {
	return &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(command *cobra.Command, _ []string) error { return command.Help() }}
}

// firstPath makes the first argument absolute. It is empty if there is none.
func firstPath(args []string) (string, error) {
	if len(args) == 0 {
		return "", nil
	}
	return filepath.Abs(args[0])
}

// keepIfGiven tells a flag that was left out from one that was set to zero.
func keepIfGiven[T any](command *cobra.Command, flag string, parsed *T, target **T) {
	earlier := command.PreRun
	command.PreRun = func(_ *cobra.Command, args []string) {
		if earlier != nil {
			earlier(command, args)
		}
		if command.Flags().Changed(flag) {
			*target = parsed
		}
	}
}

func requireFlags(command *cobra.Command, names ...string) {
	for _, name := range names {
		command.Flags().Lookup(name).Usage += " (required)"
		_ = command.MarkFlagRequired(name) // it was just found
	}
}
