package editors_test

import (
	"os"
	"strings"
)

// save edits a file as an editor does that writes a copy and renames it.
func (t *terminal) save(file string, oldAndNew ...string) {
	t.Helper()
	content, err := os.ReadFile(file)
	if err == nil {
		err = os.WriteFile(file+"~", []byte(strings.NewReplacer(oldAndNew...).Replace(string(content))), 0o644)
	}
	if err == nil {
		err = os.Rename(file+"~", file)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// enter types a line on an empty screen, so that what shows next is new.
func (t *terminal) enter(line string) {
	t.press("-R")
	t.write(line + "\r")
}

func (t *terminal) hasColour() bool {
	return strings.Contains(t.tmux("capture-pane", "-p", "-e"), "\x1b[")
}

func watchSaves(t *terminal) {
	t.issue("shared-rows") // and left open
	file := t.issue("redelivery")
	t.save(t.home+"/gym/etude.toml", "deadline_seconds = 5", "deadline_seconds = 600")
	t.start(t.server, "watch")
	t.sees("Watching.")
	if !t.hasColour() {
		t.Error("nothing is in colour")
	}

	// Only a newer save can end this run within the test's patience.
	t.save(file, "previous = None", "while True: pass")
	t.sees("still compiling or running")
	t.save(file, "while True: pass", `previous = None; print("\x1b[2J")`, "confidence: ?", "confidence: 4", "why: ?", "why: only the last id is kept", "\n", "\r\n")
	t.sees(`\x1b[2J`)
	t.sees("Saving does not commit: the public examples do not pass yet.")
	t.enter("hint")
	t.sees("Hint 1 of")
	t.enter("open")
	t.sees(`"open" is no command of watch`)
	t.enter("explain --text it's")
	t.sees("put a text in double quotes")
	t.hasStatus(`"commits": 0`)

	t.save(file, "previous = None", "seen = set()", "event_id == previous", "event_id in seen", "previous = event_id", "seen.add(event_id)")
	t.sees("Passed.")
	t.enter(`explain --text "it's a set, so $HOME; any earlier id counts"`)
	t.sees("Done: lightly assisted")
	t.sees("it's a set, so $HOME; any earlier id counts")

	t.enter("resume")
	t.sees("Now watching")
	other := t.issue("shared-rows") // as from another terminal
	t.save(other, "chart[0] = ?", "chart[0] = [1,")
	t.sees("unreadable")
	t.enter("skip") // which a shell would refuse, with two drills open
	t.sees("skipped")
	t.press("C-d")
	t.sees("ended with 0")
}

func watchAutoSave(t *terminal) {
	file := t.issue("shared-rows")
	t.etude("init", t.home+"/other") // the default from now on
	t.start("env", "NO_COLOR=1", t.server, "watch", "--auto-save", file)
	t.sees("No save commits")
	t.save(file, "= ?", "= []", "confidence: ?", "confidence: 2")
	t.sees("That save was automatic")
	t.enter("submit") // which would be refused if the save had committed
	t.sees("Not yet.")
	t.enter("profile --json")
	t.sees("gym/etude.toml")
	if t.hasColour() {
		t.Error("NO_COLOR was ignored")
	}
	t.enter("quit")
	t.sees("ended with 0")
}
