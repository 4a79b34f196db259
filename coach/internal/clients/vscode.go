package clients

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/etude-lsp/etude-lsp/runner"
)

// extension finds the package, which holds this program and so cannot be held by it.
// A clone, an archive and an installation all have it in the same place.
func (h Host) extension() (string, error) {
	path := filepath.Join(filepath.Dir(h.Server), "..", "share", "etude-lsp", "etude.vsix")
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("there is no %s to install; an archive has it, and in a clone `make vsix` and `make install` build it with npm", path)
	}
	return path, nil
}

func installExtension(ctx context.Context, program, extension string) error {
	if output, err := runner.Ask(ctx, program, "--install-extension", extension, "--force"); err != nil {
		return fmt.Errorf("cannot install the extension: %w: %s", err, strings.TrimSpace(output))
	}
	return nil
}

// SetUpVSCode installs the extension, and says what to do next. The program may be empty.
func SetUpVSCode(ctx context.Context, program string, host Host) (string, error) {
	extension, err := host.extension()
	if err != nil {
		return "", err
	}
	if program, err = firstOnPath(program, "code", "codium", "code-insiders", "code-server"); err != nil {
		return "", fmt.Errorf("%w, or give %s to the command \"Extensions: Install from VSIX\"", err, extension)
	}
	return "Installed the Etude extension with " + program + ". Reload any open window, and look for Etude in the Command Palette.", installExtension(ctx, program, extension)
}

func openVSCode(ctx context.Context, program string, host Host, at Cursor) error {
	if extension, err := host.extension(); err != nil {
		host.Notify(err.Error()) // VS Code may have it already
	} else if err := installExtension(ctx, program, extension); err != nil {
		return err
	}
	return runner.Attach(host.Workspace, program, host.Workspace, "--goto", at.String())
}
