package main

import (
	"bufio"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/etude-lsp/etude-lsp/coach"
)

func (a *app) packAddCommand() *cobra.Command {
	var yes bool
	add := &cobra.Command{
		Use: "add PATH|URL", Short: "Check a drill file, a folder or a git repository of them, and copy it into your workspace", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error { return a.addPack(command.Context(), args[0], yes) },
	}
	add.Flags().BoolVar(&yes, "yes", false, "confirm that its drills may run code")
	return add
}

func (a *app) addPack(ctx context.Context, source string, yes bool) error {
	offer, err := a.coach.PackAdd(ctx, a.request, source)
	if err != nil {
		return err
	}
	if !a.json && len(offer.Problems) == 0 {
		if err := a.print(nil, func() string { return offerText(offer) }); err != nil {
			return err
		}
		if !yes && isTerminal(os.Stdin) && isTerminal(os.Stdout) {
			yes = confirm(ctx, "Its drills run code on your machine. Check and add it?")
			offer.Message = "Nothing was added."
		}
	}
	if yes && len(offer.Problems) == 0 {
		done := announceIfSlow()
		err := offer.Accept(ctx)
		if done(); err != nil {
			return err
		}
	}
	a.failIf(!offer.OK, exitRefused)
	return a.print(offer, func() string { return strings.Join(append(a.problemLines(offer.Problems), offer.Message), "\n") })
}

func offerText(offer *coach.PackOffer) string {
	text := fmt.Sprintf("The pack %s, at %s:\n%s", offer.Name, offer.Origin, familyTable(offer.Families))
	switch old := offer.Updates; {
	case old == nil:
	case old.Origin == offer.Origin || old.Origin == "":
		text += "It updates the pack of that name.\n"
	default:
		text += "It takes the place of the pack of that name, which came from " + old.Origin + ".\n"
	}
	if len(offer.Drops) > 0 {
		text += "It drops " + strings.Join(offer.Drops, ", ") + ".\n"
	}
	for _, id := range slices.Sorted(maps.Keys(offer.Replaces)) {
		text += fmt.Sprintf("It replaces %s (%s).\n", id, offer.Replaces[id])
	}
	return text
}

// confirm takes anything but a yes, and an interrupt, for a no.
func confirm(ctx context.Context, question string) bool {
	fmt.Print(question + " [y/N] ")
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		typed <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case answer := <-typed:
		return answer == "y" || answer == "yes"
	case <-ctx.Done():
		fmt.Println()
		return false
	}
}
