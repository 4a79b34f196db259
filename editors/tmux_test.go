package editors_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

const patience = time.Minute

// A terminal is a tmux server of its own, with an empty home and a workspace in it.
type terminal struct {
	*testing.T
	server, home, socket string
	env                  []string
}

func newTerminal(t *testing.T, server string) *terminal {
	// A socket's path must be shorter than a test's own folder may be.
	sockets, err := os.MkdirTemp("", "tmux")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(sockets) })
	// A version manager's shim may not work once HOME is changed. No other language server is on this PATH.
	tools, home := t.TempDir(), filepath.Join(t.TempDir(), "O'Neil 练习")
	python := run(t, "", "python3", "-c", "import sys; print(sys.executable, end='')")
	if err := os.Symlink(python, filepath.Join(tools, "python3")); err != nil {
		t.Fatal(err)
	}
	term := &terminal{t, server, home, filepath.Join(sockets, "socket"), []string{"HOME=" + home, "PATH=" + tools + ":/usr/bin:/bin", "LANG=C.UTF-8"}}
	term.etude("init", filepath.Join(home, "gym"))
	return term
}

func (t *terminal) command(program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Env = t.env
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", program, args, err, output)
	}
	return string(output)
}

func (t *terminal) etude(args ...string) string {
	t.Helper()
	return t.command(t.server, args...)
}

// issue returns a new drill's file.
func (t *terminal) issue(drill string) string {
	var result struct{ Drill struct{ File string } }
	if err := json.Unmarshal([]byte(t.etude("next", "--drill", drill, "--seed", "0", "--json")), &result); err != nil {
		t.Fatal(err)
	}
	return result.Drill.File
}

func (t *terminal) hasStatus(part string) {
	t.Helper()
	if status := t.etude("status", "--json"); !strings.Contains(status, part) {
		t.Fatalf("the status lacks %s:\n%.600s", part, status)
	}
}

func (t *terminal) tmux(args ...string) string {
	t.Helper()
	return t.command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", t.socket}, args...)...)
}

// start runs a program, and then says how it ended.
func (t *terminal) start(argv ...string) {
	t.tmux(append([]string{"new-session", "-d", "-x", "120", "-y", "60", "-c", t.home, "sh", "-c", `"$@"; echo "ended with $?"; read -r _`, "sh"}, argv...)...)
	t.Cleanup(func() { _ = exec.Command("tmux", "-S", t.socket, "kill-server").Run() }) //nolint:noctx // the test's context has ended
}

func (t *terminal) press(keys ...string) { t.tmux(append([]string{"send-keys"}, keys...)...) }

func (t *terminal) write(text string) { t.tmux("send-keys", "-l", "--", text) }

// wrapPattern matches white space and the lines that Helix draws, so that a sentence is found however it wraps.
var wrapPattern = regexp.MustCompile(`[\s│├└─↪]+`)

func (t *terminal) screen() string { return t.tmux("capture-pane", "-p", "-J") }

func (t *terminal) await(what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never saw %s:\n%s", what, t.screen())
		}
	}
}

func (t *terminal) shows(text string) bool {
	return strings.Contains(wrapPattern.ReplaceAllString(t.screen(), " "), text)
}

func (t *terminal) sees(text string) {
	t.Helper()
	t.await(text, func() bool { return t.shows(text) })
}

func TestInATerminal(t *testing.T) {
	need(t, "tmux")
	server := buildServer(t)
	for name, play := range map[string]func(*terminal){
		"Helix plays a trace drill": helixTrace, "Helix plays a code drill": helixCode,
		"watch follows saves": watchSaves, "watch beside auto-save, without colour": watchAutoSave,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			play(newTerminal(t, server))
		})
	}
}
