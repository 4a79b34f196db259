package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach"
)

// drillText lays out a result for a terminal, ending with what to do next.
func (a *app) drillText(command string, result *coach.Result) string {
	if result.Ask != nil && result.Phase == "done" {
		return paragraphs(result.Message, askText(result.Ask))
	}
	if a.request.Score != nil || a.request.Predict != "" && a.request.Text == "" || command == "declare" {
		return paragraphs(result.Message, a.nextCommands(command, result))
	}
	if result.Feedback != nil && !result.Refused && slices.Contains([]string{"explain", "reveal", "feedback", "next", "score"}, command) {
		return paragraphs(result.Feedback.Text, result.Message, a.nextCommands(command, result))
	}
	if result.Rubric != nil && !result.Refused && slices.Contains([]string{"submit", "feedback"}, command) {
		return paragraphs(result.Rubric.Text, result.Message, a.nextCommands(command, result))
	}
	if (result.Refused && command != "submit") || command == "score" || command == "replay" {
		return paragraphs(result.Message, a.nextCommands(command, result))
	}
	if command == "hint" {
		rungs := make([]string, len(result.Hints))
		for i, hint := range result.Hints {
			rungs[i] = fmt.Sprintf("Hint %d of %d: %s", i+1, result.Rungs, hint)
		}
		return paragraphs(append(rungs, a.nextCommands(command, result))...)
	}
	lesson, listing := "", ""
	if result.Lesson != nil && command == "next" {
		lesson = result.Lesson.Text + "\n---"
	}
	if slices.Contains([]string{"next", "resume", "transfer", "teach"}, command) {
		listing = paragraphs(result.Contract.Text, a.listFiles(result.Drill.File, result.Display))
		for _, each := range result.Evidence {
			listing = paragraphs(listing, each.Title+" ("+a.shortPath(each.File)+")\n"+indent(each.Text))
		}
	}
	output := ""
	if result.Output != "" {
		output = "Your code printed:\n" + indent(result.Output)
	}
	heading := fmt.Sprintf("%s (%s, %s): %s", result.Drill.Title, result.Drill.Module, result.Drill.Tier, result.Phase)
	return paragraphs(lesson, heading, listing, output, examplesText(result), a.findingsText(result, listing != ""), result.Message, a.nextCommands(command, result), askText(result.Ask))
}

// listedLines keeps a task from scrolling away behind the files that come with it.
const listedLines = 100

// listFiles prints the main file, and the others too if they are short.
func (a *app) listFiles(main string, display coach.Display) string {
	var parts, names []string
	paths := display.Files
	for _, path := range paths {
		text, _ := os.ReadFile(path) // the path alone still tells where to look
		lines := []string{a.shortPath(path)}
		for line := range strings.Lines(string(text)) {
			lines = append(lines, strings.TrimRight(fmt.Sprintf("%3d  %s", len(lines), line), " \r\n"))
		}
		if path == main && display.Excerpt != nil {
			lines = excerpt(lines, display.Excerpt)
		}
		parts = append(parts, strings.Join(lines, "\n"))
		if path != main {
			names = append(names, fmt.Sprintf("  %s (%d lines)", lines[0], len(lines)-1))
		}
	}
	whole, own := paragraphs(parts...), parts[max(slices.Index(paths, main), 0):]
	if names == nil || strings.Count(whole, "\n")-strings.Count(own[0], "\n") <= listedLines {
		return whole
	}
	return paragraphs(own[0], "It comes with:\n"+strings.Join(names, "\n"))
}

// excerpt keeps a listing's heading, and the lines of some places.
func excerpt(listing []string, places []coach.Place) (kept []string) {
	for number, line := range listing {
		if number == 0 || slices.ContainsFunc(places, func(at coach.Place) bool { return at.Line <= number && number <= at.EndLine }) {
			kept = append(kept, line)
		} else if kept[len(kept)-1] != "  …" {
			kept = append(kept, "  …")
		}
	}
	return kept
}

func examplesText(result *coach.Result) string {
	var lines []string
	for _, example := range result.Examples {
		mark := "     "
		if example.Actual != "" {
			mark = map[bool]string{true: "ok   ", false: "FAIL "}[example.Passed]
		}
		lines = append(lines, "  "+mark+strings.ReplaceAll(example.Call, "\n", "\n       "), "         expected "+example.Expected)
		if example.Actual != "" && !example.Passed {
			lines = append(lines, "         got      "+example.Actual)
		}
	}
	if lines == nil {
		return ""
	}
	if result.Drill.Kind == "test" {
		return "Your tests, on the given code:\n" + strings.Join(lines, "\n")
	}
	return "Public examples:\n" + strings.Join(lines, "\n")
}

// findingsText leaves out what is about saving, unless watch is following the saves.
func (a *app) findingsText(result *coach.Result, withHints bool) string {
	var lines []string
	for _, finding := range result.Findings {
		aboutSaving := (!a.watching && (finding.Code == "ready" || finding.Code == "held")) || finding.Code == "passed" ||
			finding.Message == result.Message || strings.HasSuffix(result.Message, " "+finding.Message)
		if !aboutSaving && (withHints || finding.Code != "hint") {
			lines = append(lines, fmt.Sprintf("%s:%d:%d: %s: %s", a.shortPath(finding.File), finding.Line, finding.Column, finding.Code,
				strings.ReplaceAll(finding.Message, "\n", "; ")))
		}
	}
	return strings.Join(lines, "\n")
}
