package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/etude-lsp/etude-lsp/coach"
)

func (a *app) workspaceCommands() []*cobra.Command {
	setupText := func(setup *coach.Setup) string { return setup.Message }
	return []*cobra.Command{
		simpleCommand(a, "init [DIR]", "Make a practice workspace", &a.request.Dir, (*coach.Coach).Init, setupText),
		simpleCommand(a, "trust [DIR]", "Let a workspace that was made elsewhere run code", &a.request.Dir, (*coach.Coach).Trust, setupText),
		a.setupCommand(),
		simpleCommand(a, "status [FILE]", "Show where you stand", &a.request.File, (*coach.Coach).Status, a.statusText),
		simpleCommand(a, "due", "Show which concepts to practise again, and when", nil, (*coach.Coach).Due, scheduleText),
		simpleCommand(a, "doctor", "Check the toolchain and the workspace", nil, (*coach.Coach).Doctor, func(diagnosis *coach.Diagnosis) string {
			a.failIf(!diagnosis.OK, exitFault)
			return diagnosis.String()
		}),
	}
}

func (a *app) statusText(status *coach.Status) string {
	rows := [][]string{{"workspace", status.Workspace}, {"commits", fmt.Sprint(status.Commits)}}
	for _, outcome := range slices.Sorted(maps.Keys(status.Outcomes)) {
		rows = append(rows, []string{strings.ReplaceAll(outcome, "_", " "), fmt.Sprint(status.Outcomes[outcome])})
	}
	for _, open := range status.Open {
		rows = append(rows, []string{open.Phase, a.shortPath(open.Folder)})
	}
	plan := ""
	if status.Roadmap != nil {
		plan = status.Roadmap.Text
	}
	return paragraphs(status.Text, plan, table(rows), status.Report)
}

func scheduleText(schedule *coach.Schedule) string {
	var rows [][]string
	for _, review := range slices.Concat(schedule.Due, schedule.Upcoming) {
		rows = append(rows, []string{review.Day, review.Module, review.Concept + map[bool]string{true: " (no unseen variant)"}[review.Waiting]})
	}
	return schedule.Text + "\n\n" + table(rows)
}
