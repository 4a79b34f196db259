package lsp

import (
	"fmt"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach"
)

const (
	// statusLineCharacters is what fits on the one line that some editors have for a message.
	statusLineCharacters = 78
	pinnedOutputLines    = 10
)

// A pin is a long message that stands in a drill as a diagnostic, until the next edit or command.
// It is for a client that would cut the message, or drop it.
type pin struct {
	// path and line, from 0, are where the learner last typed or opened the menu, and so are on screen.
	path string
	line uint32
	text string
}

func (s *server) changePin(change func(*pin)) (changed pin) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.pin)
	return s.pin
}

// movePin leaves a message where it is, since an open menu may be about that message.
func (s *server) movePin(path string, line uint32) {
	s.changePin(func(at *pin) {
		if at.text == "" || at.path != path {
			*at = pin{path: path, line: line}
		}
	})
}

// pinIfLong takes the last message down in any case.
func (s *server) pinIfLong(message string) {
	if !s.client.PinsMessages {
		return
	}
	if len([]rune(message)) <= statusLineCharacters && !strings.Contains(message, "\n") {
		message = ""
	}
	s.publish(s.changePin(func(at *pin) { at.text = message }).path)
}

// pinOutput shows the start of what the learner's code printed, which such a client has no window for.
func (s *server) pinOutput(result *coach.Result) {
	if result.Output == "" {
		return
	}
	lines := strings.SplitN(strings.TrimRight(result.Output, "\n"), "\n", pinnedOutputLines+1)
	if len(lines) > pinnedOutputLines {
		lines[pinnedOutputLines] = "… `etude-lsp check` shows the rest."
	}
	s.pinIfLong(fmt.Sprintf("Your code printed:\n%.1000s", strings.Join(lines, "\n")))
}

// pinned leaves out what the drill shows anyway.
func (s *server) pinned(doc document, findings []coach.Finding) []coach.Finding {
	at := s.changePin(func(*pin) {})
	if at.text == "" || !doc.is(at.path) {
		return nil
	}
	for _, other := range findings {
		if other.Code == "passed" || other.Code == "hint" {
			at.text = strings.TrimSpace(strings.Replace(at.text, other.Message, "", 1))
		}
	}
	if at.text == "" {
		return nil
	}
	line := min(int(at.line), strings.Count(strings.TrimRight(doc.text.Content, "\r\n"), "\n")) + 1
	text := strings.ReplaceAll(blankControls(at.text), "\t", " ")
	place := coach.Place{File: doc.path, Line: line, Column: 1, EndLine: line, EndColumn: 2}
	return []coach.Finding{{Place: place, Code: "message", Severity: "info", Message: text}}
}
