package main

import (
	"errors"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/spf13/cobra"
)

// placePattern also takes the column that compilers and grep print after the line.
var placePattern = regexp.MustCompile(`^(.+?):(\d{1,9})(?::\d+)?:?$`)

func (a *app) ownCommand() *cobra.Command {
	request := &a.request
	own := &cobra.Command{
		Use: "own FILE:LINE --kind K", Short: "Get a drill on a function of your own project", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) (err error) {
			place := placePattern.FindStringSubmatch(args[0])
			if place == nil {
				return errors.New("say which function as FILE:LINE, such as billing.py:42")
			}
			request.Line, _ = strconv.Atoi(place[2])
			if request.File, err = filepath.Abs(place[1]); err != nil {
				return err
			}
			a.announceSteps()
			result, err := a.coach.Own(command.Context(), *request)
			if err != nil {
				return err
			}
			request.File = "" // it named the project's file
			return a.print(result, func() string { return a.drillText("next", result) })
		},
	}
	own.Flags().StringVar(&request.Kind, "kind", "", "trace, fix, locate, test, implement or path")
	own.Flags().StringVar(&request.Call, "call", "", "trace this call, and not one that the tests make")
	own.Flags().BoolVar(&request.Yes, "yes", false, "trust the project, and let its tests run")
	keepIfGiven(own, "seed", own.Flags().Uint64("seed", 0, "draw the drill from this seed"), &request.Seed)
	return own
}
