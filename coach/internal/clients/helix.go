package clients

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
	"github.com/etude-lsp/etude-lsp/editors"
	"github.com/etude-lsp/etude-lsp/runner"
)

// SetUpHelix writes the workspace's own Helix configuration, which leaves the user's alone.
func SetUpHelix(host Host) (string, error) {
	folder := filepath.Join(host.Workspace, ".helix")
	languages, err := helixLanguages(host.Server)
	if err != nil {
		return "", err
	}
	config, err := editors.Files.ReadFile("helix/config.toml")
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, "languages.toml")
	if err := checkHelixLanguages(path); err != nil {
		return "", fmt.Errorf("%s was left as it is, and %w. Delete it and try again, or bring it in line with this:\n\n%s", path, err, languages)
	}
	err = writeFiles(folder, map[string]string{"languages.toml": languages, "config.toml": string(config)})
	return "Helix is set up in " + folder + "; any file that was there is kept. Start it with `etude-lsp open --editor hx`, or anywhere inside the workspace. Space, then a, lists your choices.", err
}

// helixLanguages names the server by its path only if it must, since a workspace travels between machines.
func helixLanguages(server string) (string, error) {
	languages, err := editors.Files.ReadFile("helix/languages.toml")
	if onPath, _ := exec.LookPath("etude-lsp"); err != nil || workspace.RealPath(onPath) == server {
		return string(languages), err
	}
	command, err := toml.Marshal(map[string]string{"command": server})
	return strings.Replace(textfile.Clean(string(languages)), "command = \"etude-lsp\"\n", string(command), 1), err
}

// checkHelixLanguages accepts no file, or one with which Helix can start the server.
func checkHelixLanguages(path string) error {
	content, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var languages struct {
		Servers struct{ Etude struct{ Command string } } `toml:"language-server"`
	}
	if err == nil {
		err = toml.Unmarshal([]byte(content), &languages)
	}
	if err != nil {
		return fmt.Errorf("cannot be read (%w)", err)
	}
	command := languages.Servers.Etude.Command
	if command == "" {
		return errors.New("has no language server named etude")
	}
	if _, err := exec.LookPath(command); err != nil {
		return fmt.Errorf("names the server %s, which is not there", command)
	}
	return nil
}

func openHelix(program string, host Host, at Cursor) error {
	if _, err := SetUpHelix(host); err != nil {
		return err
	}
	return runner.Attach(host.Workspace, program, at.String())
}
