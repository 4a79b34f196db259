package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/etude-lsp/etude-lsp/coach"
)

type turnMethod func(*coach.Coach, context.Context, coach.Request) (*coach.Turn, error)

// turnCommand takes --answer if answers describes it, and --skip if skips does.
func (a *app) turnCommand(name, short string, method turnMethod, answers, skips string) *cobra.Command {
	command := simpleCommand(a, name+" [FILE]", short, &a.request.File, method, func(turn *coach.Turn) string {
		a.failIf(turn.Refused, exitRefused)
		if turn.Result != nil {
			a.request.File = "" // it named the drill before
			return a.drillText("next", turn.Result)
		}
		page := ""
		if turn.Page != "" && turn.Ask == nil {
			page = a.shortPath(turn.Page)
		}
		return paragraphs(turn.Message, page, askText(turn.Ask))
	})
	if answers != "" {
		command.Flags().StringVar(&a.request.Answer, "answer", "", answers)
	}
	if skips != "" {
		command.Flags().BoolVar(&a.request.Skip, "skip", false, skips)
	}
	return command
}

func askText(ask *coach.Ask) string {
	if ask == nil {
		return ""
	}
	ways := []string{ask.Command + map[bool]string{true: " --answer N", false: ` --answer "…"`}[ask.Choices != nil]}
	if ask.Skips {
		ways = append(ways, ask.Command+" --skip")
	}
	return ask.Text() + "\n\nAnswer: " + programName() + " " + strings.Join(ways, " | ")
}

func (a *app) partnerCommands() []*cobra.Command {
	request := &a.request

	roadmap := a.turnCommand("roadmap", "See where you are on ROADMAP.md, or have one proposed", (*coach.Coach).Roadmap, "", "")
	roadmap.Flags().StringVar(&request.From, "from", "", "take this one: debugging, reading or go-for-python")
	roadmap.Flags().BoolVar(&request.Add, "add", false, "put your current drill on it")

	pair := a.turnCommand("pair", "Step through your code on a failing input, predicting each value", (*coach.Coach).Pair, "the value that was asked for", "show this value without a prediction")
	pair.Flags().StringVar(&request.Call, "call", "", "step through this call, and not a failing example")

	focus := a.turnCommand("focus", "Shrink everything to the one next step", (*coach.Coach).Focus, "", "")
	focus.Flags().BoolVar(&request.Off, "off", false, "show everything again")

	teachBack := a.turnCommand("teachback", "Close a topic of the roadmap by teaching it", (*coach.Coach).TeachBack, "the number of a choice, or yes or no", "")
	teachBack.Flags().StringVar(&request.Form, "form", "", "post, recording or questions")
	teachBack.Flags().StringVar(&request.Topic, "topic", "", "some words of its title; the default is the first that waits")

	note := a.turnCommand("note", "Open your wiki's page on a concept", (*coach.Coach).Note, "", "")
	note.Flags().StringVar(&request.Concept, "concept", "", "the default is that of the drill that you have finished")

	return []*cobra.Command{
		roadmap,
		a.turnCommand("ready", "Answer the quick question before a roadmap's exercise", (*coach.Coach).Ready, "the number of a choice", "wave it away"),
		a.turnCommand("stuck", "Get the help that suits the time that you have spent", (*coach.Coach).Stuck, "what you have tried", ""),
		pair, focus,
		a.turnCommand("gate", "Complete a roadmap's exercise by recalling it", (*coach.Coach).Gate, "to the gate's question", "put it off for this sitting"),
		teachBack, note,
		a.turnCommand("wrap", "End the sitting: say what you learned, and see it summed up", (*coach.Coach).Wrap, "the key thing that you learned", "leave that out"),
	}
}
