package coach

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/clients"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
)

// A Setup is the result of init and trust.
type Setup struct {
	Workspace string `json:"workspace"`
	Trusted   bool   `json:"trusted"`
	Message   string `json:"message"`
	// Project is what was trusted, if that is no workspace.
	Project string `json:"project,omitempty"`
}

// directory resolves Dir, which an editor passes on with no shell to expand it.
func (r Request) directory() (string, error) {
	if rest, inHome := strings.CutPrefix(r.Dir+"/", "~/"); inHome {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	if filepath.IsAbs(r.Dir) {
		return filepath.Clean(r.Dir), nil
	}
	if r.Folder == "" {
		return "", errors.New("say which folder, as an absolute path")
	}
	return filepath.Join(r.Folder, r.Dir), nil
}

// Init makes a workspace in request.Dir, trusts it, and makes it the default.
func (c *Coach) Init(_ context.Context, request Request) (*Setup, error) {
	root, err := request.directory()
	if err != nil {
		return nil, err
	}
	space, isNew, err := workspace.Create(root)
	if err != nil {
		return nil, err
	}
	if err := clients.QuietVSCodeAI(root); err != nil {
		request.notify("VS Code's AI completion is not turned off here: " + err.Error())
	}
	if isNew {
		return &Setup{Workspace: root, Trusted: true, Message: "Made a practice workspace in " + root + ". Next gives your first drill; or Assess first finds your tiers, in about 20 minutes."}, c.config.Trust(space, true)
	}
	setup := &Setup{Workspace: root, Message: root + " is a workspace already, and was kept as it is."}
	if setup.Trusted, err = c.config.Trusts(space); !setup.Trusted {
		setup.Message += " It runs nothing until you trust it."
	}
	return setup, err
}
