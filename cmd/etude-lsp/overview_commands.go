package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/etude-lsp/etude-lsp/coach"
)

func (a *app) overviewCommands() []*cobra.Command {
	return []*cobra.Command{
		simpleCommand(a, "today", "Show today's queue, the roadmap and the modules by tier", nil, (*coach.Coach).Today, itemsText),
		simpleCommand(a, "report", "Draw your progress, and write it as an offline page", nil, (*coach.Coach).Report, func(report *coach.Report) string {
			if report.File == "" {
				return paragraphs(report.Text, "No page was written: the workspace is not trusted, or etude-report.html is a file of your own.")
			}
			return paragraphs(report.Text, "The page is "+a.shortPath(report.File))
		}),
	}
}

func itemsText(items []coach.Item) string {
	var lines []string
	for _, item := range items {
		line := map[bool]string{true: "✓ "}[strings.HasPrefix(item.State, "done") || item.State == "ticked"] + item.Label
		if item.Detail != "" {
			line += " (" + item.Detail + ")"
		}
		if lines = append(lines, line); item.Items != nil {
			lines = append(lines, indent(itemsText(item.Items)))
		}
	}
	return strings.Join(lines, "\n")
}
