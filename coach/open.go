package coach

import (
	"context"
	"fmt"

	"github.com/etude-lsp/etude-lsp/coach/internal/clients"
)

// OpenOptions say how open may start an editor.
type OpenOptions struct {
	// Editor overrides the workspace's setting.
	Editor string
	// Server is this program, for the client to start. Its links are resolved.
	Server string
	// Terminal says that there is a terminal for Neovim or Helix to take over.
	Terminal bool
}

// Open starts the learner's editor on the open drill, or on a new one if none
// is open. With no editor to start, it returns the drill and false.
func (c *Coach) Open(ctx context.Context, request Request, options OpenOptions) (result *Result, opened bool, err error) {
	g, err := c.enter(request)
	if err != nil {
		return nil, false, err
	}
	editor, found, err := g.editor(ctx, options)
	if err != nil {
		return nil, false, err
	}
	if result, err = c.Continue(ctx, request); err != nil || !found {
		return result, false, err
	}
	host, at := clients.Host{Server: options.Server, Workspace: g.space.Root, Notify: request.notify}, result.Display.Cursor
	if err := editor.Open(ctx, host, clients.Cursor{File: at.File, Line: at.Line, Column: at.Column}); err != nil {
		return nil, false, fmt.Errorf("%s: %w", editor.Path, err)
	}
	return result, true, nil
}

func (g *gym) editor(ctx context.Context, options OpenOptions) (editor clients.Editor, found bool, err error) {
	switch {
	case options.Editor != "":
		editor, err = clients.Named(options.Editor)
	case g.settings.Editor != "":
		if editor, err = clients.Named(g.settings.Editor); err != nil {
			err = g.settings.Blame("editor", err)
		}
	default:
		editor, found = clients.Find(ctx, options.Terminal, g.request.notify)
		return editor, found, nil
	}
	return editor, err == nil, err
}

// Continue resumes the open drill, or issues a new one if none is open.
func (c *Coach) Continue(ctx context.Context, request Request) (*Result, error) {
	g, err := c.enter(request)
	if err != nil {
		return nil, err
	}
	if request.File == "" && len(g.openHere()) == 0 {
		return c.Next(ctx, request)
	}
	return c.Resume(ctx, request)
}

// Current is View for the drill last issued or resumed.
func (c *Coach) Current(request Request) (*Result, error) {
	s, err := c.sit(request)
	if err != nil {
		return nil, err
	}
	return s.show(""), nil
}

// SetUpEditor installs the client for vscode, nvim or helix.
func (c *Coach) SetUpEditor(ctx context.Context, request Request, kind string, options OpenOptions) (notice *Notice, err error) {
	host, notice := clients.Host{Server: options.Server}, &Notice{}
	switch kind {
	case clients.VSCode:
		notice.Message, err = clients.SetUpVSCode(ctx, options.Editor, host)
	case clients.Neovim:
		notice.Message, err = clients.SetUpNeovim(ctx, options.Editor, host)
	case clients.Helix:
		space, missing := c.findWorkspace(request)
		if missing != nil {
			return nil, fmt.Errorf("the set-up for Helix goes in your workspace, and %w", missing)
		}
		host.Workspace = space.Root
		notice.Message, err = clients.SetUpHelix(host)
	default:
		err = fmt.Errorf("there is no client for %q; there are vscode, nvim and helix, and `etude-lsp watch` works beside any other editor", kind)
	}
	return notice, err
}
