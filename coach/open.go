package coach

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/runner"
)

// OpenOptions say how open may start an editor.
type OpenOptions struct {
	// Editor overrides the workspace's setting.
	Editor string
	// Clients is a folder like the repository's editors/. Without our client
	// there, the editor is taken to have it already.
	Clients string
	// Server is this program, for the client to start.
	Server string
	// Terminal says that there is a terminal for Neovim to take over.
	Terminal bool
}

const (
	neovim            = "nvim"
	oldestNeovimMinor = 11
)

var vsCodes = []string{"code", "codium", "code-insiders"}

// Open starts the learner's editor on the open drill, or on a new one if none
// is open. With no editor to start, it returns the drill and false.
func (c *Coach) Open(ctx context.Context, request Request, options OpenOptions) (result *Result, opened bool, err error) {
	g, err := c.enter(request)
	if err != nil {
		return nil, false, err
	}
	editor, err := findEditor(ctx, request, cmp.Or(options.Editor, g.settings.Editor), options.Terminal)
	if err != nil {
		return nil, false, err
	}
	command := c.Resume
	if request.File == "" && len(g.openHere()) == 0 {
		command = c.Next
	}
	if result, err = command(ctx, request); err != nil || editor == "" {
		return result, false, err
	}
	if filepath.Base(editor) == neovim {
		err = openNeovim(editor, g.space.Root, result.Display.Cursor, options)
	} else {
		err = openVSCode(ctx, request, editor, g.space.Root, result.Display.Cursor, options)
	}
	if err != nil {
		return nil, false, fmt.Errorf("%s: %w", editor, err)
	}
	return result, true, nil
}

func findEditor(ctx context.Context, request Request, chosen string, terminal bool) (string, error) {
	known := append(slices.Clone(vsCodes), neovim)
	if chosen != "" {
		if !slices.Contains(known, filepath.Base(chosen)) {
			return "", fmt.Errorf("the editor is %q, and must be one of: %s", chosen, strings.Join(known, ", "))
		}
		return exec.LookPath(chosen)
	}
	preferred, _, _ := strings.Cut(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")), " ")
	for _, name := range append([]string{preferred}, known...) {
		path, err := exec.LookPath(name)
		if err != nil || !slices.Contains(known, filepath.Base(name)) {
			continue
		}
		if filepath.Base(name) != neovim || (terminal && neovimIsRecent(ctx, request, path)) {
			return path, nil
		}
	}
	return "", nil
}

func neovimIsRecent(ctx context.Context, request Request, path string) bool {
	banner, _ := runner.Ask(ctx, path, "--version")
	var major, minor int
	if _, err := fmt.Sscanf(banner, "NVIM v%d.%d", &major, &minor); err == nil && major == 0 && minor < oldestNeovimMinor {
		request.notify(fmt.Sprintf("%s is Neovim 0.%d, and the plugin needs 0.%d or newer.", path, minor, oldestNeovimMinor))
		return false
	}
	return true
}

func openNeovim(editor, root string, at Place, options OpenOptions) error {
	// Paths travel as Vim strings, in which only the quote is special.
	quote := func(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
	args := []string{"--cmd", "let g:etude_server = " + quote(options.Server)}
	plugin := filepath.Join(options.Clients, "nvim")
	if _, err := os.Stat(plugin); err == nil {
		// After the user's configuration, since plugin managers reset the runtime path.
		args = append(args, "-c", "let &runtimepath = escape("+quote(plugin)+", ',') . ',' . &runtimepath | runtime plugin/etude.lua")
	}
	args = append(args, "-c", fmt.Sprintf("call setcursorcharpos(%d, %d)", at.Line, at.Column), "--", at.File)
	return runner.Attach(root, editor, args...)
}

func openVSCode(ctx context.Context, request Request, editor, root string, at Place, options OpenOptions) error {
	extension := filepath.Join(options.Clients, "vscode", "etude.vsix")
	if _, err := os.Stat(extension); err != nil {
		request.notify("There is no " + extension + " to install; `make vsix` builds it, with Node.js and npm.")
	} else if output, err := runner.Ask(ctx, editor, "--install-extension", extension, "--force"); err != nil {
		return fmt.Errorf("cannot install the extension: %w: %s", err, output)
	}
	return runner.Attach(root, editor, root, "--goto", fmt.Sprintf("%s:%d:%d", at.File, at.Line, at.Column))
}
