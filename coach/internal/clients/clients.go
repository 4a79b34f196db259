// Package clients installs the editors' clients, and starts an editor on a drill.
// It never replaces a user's own configuration.
package clients

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// The kinds of editor, as setup names them.
const (
	VSCode = "vscode"
	Neovim = "nvim"
	Helix  = "helix"
)

// An Editor is a program on this machine.
type Editor struct{ Kind, Path string }

// A Host is what a client needs to know of its surroundings.
type Host struct {
	// Server is this program's absolute path, with its links resolved.
	Server string
	// Workspace is the practice workspace's root.
	Workspace string
	Notify    func(message string)
}

// A Cursor counts lines and characters from 1.
type Cursor struct {
	File         string
	Line, Column int
}

func (c Cursor) String() string { return fmt.Sprintf("%s:%d:%d", c.File, c.Line, c.Column) }

// programs is in order of preference.
var programs = []string{"code", "codium", "code-insiders", "nvim", "hx", "helix"}

func kindOf(program string) string {
	name := filepath.Base(program)
	for _, extension := range []string{".exe", ".cmd"} {
		name = strings.TrimSuffix(name, extension)
	}
	return map[string]string{"code": VSCode, "codium": VSCode, "code-insiders": VSCode, "nvim": Neovim, "hx": Helix, "helix": Helix}[name]
}

// Named finds the editor that the learner chose, by name or by path.
func Named(program string) (Editor, error) {
	if kindOf(program) == "" {
		return Editor{}, fmt.Errorf("the editor is %q, and must be one of: %s (`etude-lsp watch` works beside any other)", program, strings.Join(programs, ", "))
	}
	path, err := exec.LookPath(program)
	if err != nil {
		return Editor{}, err
	}
	path, err = filepath.Abs(path) // it is started in the workspace
	return Editor{kindOf(program), path}, err
}

// Find returns the learner's likeliest editor that can start. Without a terminal, that is only VS Code.
func Find(ctx context.Context, hasTerminal bool, notify func(string)) (editor Editor, found bool) {
	preferred, _, _ := strings.Cut(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")), " ")
	for _, program := range slices.Insert(slices.Clone(programs), 0, preferred) {
		editor, err := Named(program)
		if err != nil || (editor.Kind != VSCode && !hasTerminal) {
			continue
		}
		if editor.Kind == Neovim {
			if err := checkNeovim(ctx, editor.Path); err != nil {
				notify(err.Error())
				continue
			}
		}
		return editor, true
	}
	return Editor{}, false
}

// Open starts the editor with our client in it. One that takes over the terminal is waited for.
func (e Editor) Open(ctx context.Context, host Host, at Cursor) error {
	switch e.Kind {
	case Neovim:
		return openNeovim(e.Path, host, at)
	case Helix:
		return openHelix(e.Path, host, at)
	}
	return openVSCode(ctx, e.Path, host, at)
}

// firstOnPath returns the chosen program, or else the first of the usual ones that is installed.
func firstOnPath(chosen string, usual ...string) (string, error) {
	if chosen != "" {
		return exec.LookPath(chosen)
	}
	for _, name := range usual {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("found no %s on PATH; name the program with --editor", strings.Join(usual, " or "))
}
