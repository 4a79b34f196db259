package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/term"
)

func (a *app) print(result any, text func() string) error {
	if a.json {
		return printJSON(result)
	}
	_, err := fmt.Println(highlighted(inert(strings.TrimRight(text(), "\n"))))
	return err
}

// bareControls are those that encoding/json leaves as they are. A terminal may take U+009B for ESC [.
var bareControls = regexp.MustCompile(`[\x7f-\x9f]`)

func printJSON(result any) error {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(result); err != nil {
		return err
	}
	_, err := fmt.Print(bareControls.ReplaceAllStringFunc(encoded.String(), func(char string) string { return fmt.Sprintf(`\u%04x`, []rune(char)[0]) }))
	return err
}

func (a *app) printError(err error) {
	printNotice(err.Error())
	if a.json {
		_ = printJSON(map[string]string{"error": err.Error()})
	}
}

func printNotice(message string) { fmt.Fprintln(os.Stderr, "etude-lsp: "+inert(message)) }

func isTerminal(stream *os.File) bool { return term.IsTerminal(int(stream.Fd())) }

// announceSteps has a slow command name each of its steps to a person at a terminal.
func (a *app) announceSteps() {
	if isTerminal(os.Stderr) {
		a.request.Progress = func(step string) { printNotice(step + "…") }
	}
}

// announceIfSlow tells a person at a terminal that a long wait is no hang.
func announceIfSlow() (done func()) {
	timer := time.AfterFunc(1500*time.Millisecond, func() {
		if isTerminal(os.Stderr) {
			printNotice("still compiling or running…")
		}
	})
	return func() { timer.Stop() }
}

// inert spells out control characters, so that a program's output or a pack's
// title cannot drive the terminal.
func inert(text string) string {
	var safe strings.Builder
	for _, char := range strings.ReplaceAll(text, "\r\n", "\n") {
		if unicode.IsControl(char) && char != '\n' && char != '\t' {
			safe.WriteString(strings.Trim(strconv.QuoteRune(char), "'"))
		} else {
			safe.WriteRune(char)
		}
	}
	return safe.String()
}

// shortPath is relative to the current folder, for a path inside it.
func (a *app) shortPath(path string) string {
	if relative, err := filepath.Rel(a.request.Folder, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
