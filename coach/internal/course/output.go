package course

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/etude-lsp/etude-lsp/runner"
)

var (
	terminalCode = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]`)
	overwritten  = regexp.MustCompile(`(?m)^.*\r([^\r\n])`)
)

// Readable drops colours and other control characters, and keeps only the last state of a progress bar.
func Readable(output string) string {
	return strings.Map(func(char rune) rune {
		if unicode.IsControl(char) && char != '\n' && char != '\t' {
			return -1
		}
		return char
	}, overwritten.ReplaceAllString(terminalCode.ReplaceAllString(output, ""), "$1"))
}

// Headline says in a sentence why a run did not end well. It is empty for one that did.
func Headline(run runner.CellRun) string {
	lost := ""
	if run.Lost {
		lost = " The kernel is gone, and its variables with it."
	}
	switch {
	case run.Status == "timeout":
		return "The cell was stopped at its deadline; --timeout gives it longer." + lost
	case run.Status == "interrupted":
		return "The cell was interrupted." + lost
	case run.Lost:
		return "The cell ended the kernel's process." + lost
	case run.Failure == nil:
		return ""
	}
	return Readable(strings.TrimSuffix(run.Failure.Type+": "+run.Failure.Message, ": "))
}
