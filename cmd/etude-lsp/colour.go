package main

import (
	"os"
	"regexp"
	"runtime"
)

// highlights match only at the margin, where a program's output never stands.
var highlights = map[string]*regexp.Regexp{
	"32": regexp.MustCompile(`(?m)^(Passed\.|ok  )`),
	"31": regexp.MustCompile(`(?m)^(Not yet\.|FAIL )`),
	"1":  regexp.MustCompile(`(?m)^(Next:|Hint \d+ of \d+:)`),
}

// highlighted colours the few words that the eye looks for. Its text is already inert.
func highlighted(text string) string {
	// A Windows console shows escapes as text unless a program turns them on.
	if os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" || runtime.GOOS == "windows" || !isTerminal(os.Stdout) {
		return text
	}
	for style, pattern := range highlights {
		text = pattern.ReplaceAllString(text, "\x1b["+style+"m$1\x1b[0m")
	}
	return text
}
