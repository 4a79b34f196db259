package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach"
)

func programName() string {
	if _, err := exec.LookPath("etude-lsp"); err != nil {
		return os.Args[0]
	}
	return "etude-lsp"
}

func (a *app) commandPrefix() string {
	if a.watching {
		return ""
	}
	return programName() + " "
}

// nextCommands spells the choices that a result leaves, as commands to type.
func (a *app) nextCommands(after string, result *coach.Result) string {
	line := "Next: " + a.commandPrefix() + strings.Join(choicesAfter(after, result), " | ")
	if !a.watching && a.request.File != "" && result.Phase != "done" && after != "resume" {
		line += "\nEach takes the file, if this is not your current drill: " + a.shortPath(a.request.File)
	}
	return line
}

func choicesAfter(after string, result *coach.Result) []string {
	switch back := result.ExplainBack; {
	case result.Confirm:
		return []string{after + " --yes", "submit --confidence N"}
	case result.Phase == "done":
		return choicesWhenDone(result)
	case result.Phase != "explaining":
		return choicesWhileAnswering(after, result)
	case result.Rubric != nil:
		return []string{"score --met yes", "score --met no", "feedback"}
	case result.Contract.Purpose == "mastery":
		return []string{"gate"}
	case back.Change == nil && after != "explain" && result.Drill.Kind != "locate" && result.Contract.Purpose != "own":
		return []string{"explain", "explain --skip"}
	case back.Change != nil && back.Change.Predicted == 0:
		return []string{"explain --predict N", `explain --text "…"`, "explain --skip"}
	}
	return []string{`explain --text "…"`, "explain --skip"}
}

func offers(result *coach.Result, command string) bool {
	return slices.ContainsFunc(result.Display.Actions, func(action coach.Action) bool { return action.Command == command })
}

func choicesWhenDone(result *coach.Result) []string {
	commands := []string{"next"}
	if offers(result, "gate") {
		commands = []string{"gate", "next"}
	}
	if back := result.ExplainBack; back != nil && back.Levels != nil && back.Score == nil {
		commands = append(commands, "explain --score N")
	}
	if offers(result, "step") {
		commands = append(commands, "step")
	}
	if result.Feedback != nil && result.Feedback.NextReview != "" && offers(result, "transfer") {
		commands = append(commands, "transfer")
	}
	if result.Offer != nil {
		commands = append(commands, result.Offer.Command, "decline")
	}
	return commands
}

func choicesWhileAnswering(after string, result *coach.Result) []string {
	commands := []string{"check", "submit --confidence N"}
	if result.Drill.Kind == "locate" {
		mark := map[bool]string{true: "mark FILE", false: "mark"}[len(result.Display.Files) > 1]
		commands = []string{mark + ` --line N --text "…"`, mark + " --line N --remove", "mark --none", "submit --confidence N"}
		if result.Contract.Purpose == "own" { // which always has something to mark
			commands = slices.Delete(commands, 2, 3)
		}
	}
	if !strings.HasSuffix(result.Contract.Policy, "_unaided") && result.Rungs > 0 {
		commands = append(commands, "hint")
	} else if result.Phase == "revising" {
		commands = append(commands, "reveal", "next")
	}
	if offer := result.Offer; offer != nil && offer.Command != "hint" {
		commands = append(commands, offer.Command+map[bool]string{true: " --add"}[offer.Add], "decline")
	}
	for _, action := range result.Display.Actions {
		switch {
		case action.Button == nil:
		case action.Command == "restore":
			commands = []string{"restore"}
		case action.Command == "replay" && after != "replay":
			commands = append(commands, "replay")
		case action.Command == "reveal" && after == "reveal":
			commands = []string{"reveal --yes"}
		}
	}
	return commands
}
