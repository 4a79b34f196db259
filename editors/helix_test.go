package editors_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// helix is driven by edits and code actions alone.
type helix struct{ *terminal }

func openHelix(t *terminal) helix {
	need(t.T, "hx")
	program, _ := exec.LookPath("hx")
	// The learner's own configuration, whose auto-save the workspace's must turn off.
	own := filepath.Join(t.home, ".config", "helix", "config.toml")
	err := errors.Join(os.MkdirAll(filepath.Dir(own), 0o755),
		os.WriteFile(own, []byte("[editor]\nauto-pairs = false\nauto-save.after-delay = { enable = true, timeout = 1 }\n"), 0o644))
	if err != nil {
		t.Fatal(err)
	}
	t.start(t.server, "open", "--editor", program)
	return helix{t}
}

// choose picks from the code actions. The menu's rows are counted before any of it scrolls.
func (h helix) choose(title string) {
	h.Helper()
	h.press("Space", "a")
	h.sees("Etude: " + title)
	above, _, _ := strings.Cut(h.screen(), "Etude: "+title)
	for range strings.Count(above, "Etude: ") {
		h.press("Down")
	}
	h.press("Enter")
	h.await("the menu close", func() bool { return !h.shows("Etude: ") })
}

// change selects the first match of a pattern, and types over it.
func (h helix) change(pattern, text string) {
	h.write("gg/" + pattern)
	h.press("Enter")
	h.write("c" + text)
	h.sees(" INS ")
	h.press("Escape")
	h.sees(" NOR ")
}

func (h helix) run(command string) {
	h.write(":" + command)
	h.press("Enter")
}

func helixTrace(t *terminal) {
	t.issue("shared-rows")
	h := openHelix(t)
	h.sees("Predict chart[0] here")
	h.choose("Hint 1 of 5")
	h.sees("Write down how many list objects exist after them.") // the end of a message that no status line holds

	h.change(`\?$`, "['-', '-']")
	h.change(`\?$`, "[['-', '-', 'aisle'], ['Omar', '-']]")
	h.choose("Submit with confidence 4")
	h.sees("Your last commit first goes wrong here.")
	h.choose("Hint 1 of 5")
	h.sees("Which statements here create a list")
	h.sees("seating.py [+]") // and so never saved

	h.change(`\['-', '-'\]`, "['Omar', '-']")
	h.change(`\[\['-'.*`, "[['Omar', '-', 'aisle'], ['Omar', 'Bea']]")
	h.choose("Submit with confidence 3")
	h.sees("Passed.")
	h.choose("Explain")
	h.sees("none of them")
	h.choose("First to break: prediction 1")
	h.sees("The run says")
	h.change(`# confidence`, "# why: every row is the one same list\r\rconfidence")
	h.choose("Explain")
	h.sees("You answered as if `[row] * n` copied the row.")
	t.hasStatus(`"lightly_assisted": 1`)

	h.choose("Next drill") // from the feedback
	h.sees("Timebox:")
	h.run("write-quit-all")
	h.sees("ended with 0")
	t.hasStatus(`"phase": "working"`)
}

func helixCode(t *terminal) {
	t.issue("redelivery")
	h := openHelix(t)
	h.sees("Write the cause here")
	h.change(`\?$`, "only the last id is kept")
	h.change(`previous = None`, "seen = set(); print('\\x1b[2J', 6 * 7, '%s')")
	h.change(`event_id == previous`, "event_id in seen")
	h.change(`previous = event_id`, "seen.add(event_id)")
	h.run("write")
	h.sees("Your code printed: [2J 42 %s")
	t.hasStatus(`"commits": 0`)
	h.choose("Submit with confidence 5")
	h.sees("Passed.")
	h.choose("Skip the explanation")
	h.sees("Outcome: independent")
	t.hasStatus(`"independent": 1`)
}
