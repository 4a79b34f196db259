// Package editors_test plays drills in the real editors, against a freshly built server.
package editors_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func need(t *testing.T, tools ...string) {
	t.Helper()
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("%s is not installed", tool)
		}
	}
}

func run(t *testing.T, server string, argv ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = "..", append(os.Environ(), "ETUDE_SERVER="+server)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", argv, err, output)
	}
	return string(output)
}

func buildServer(t *testing.T) string {
	server := filepath.Join(t.TempDir(), "etude-lsp")
	run(t, "", "go", "build", "-o", server, "./cmd/etude-lsp")
	return server
}

func TestNeovim(t *testing.T) {
	need(t, "nvim")
	if regexp.MustCompile(`^NVIM v0\.(\d|10)\.`).MatchString(run(t, "", "nvim", "--version")) {
		t.Skip("nvim 0.11 or newer is not installed")
	}
	server := buildServer(t)
	scripts, _ := filepath.Glob("nvim/test/*_test.lua")
	if len(scripts) == 0 {
		t.Fatal("found no test script")
	}
	for _, script := range scripts {
		t.Run(filepath.Base(script), func(t *testing.T) {
			if strings.Contains(script, "pyright") {
				need(t, "pyright-langserver")
			}
			if strings.Contains(script, "course") {
				need(t, "jupyter-kernel")
			}
			// Headless Neovim exits 0 at an unanswered prompt.
			if output := run(t, server, "nvim", "--clean", "--headless", "-l", filepath.Join("editors", script)); !strings.HasSuffix(strings.TrimSpace(output), "PASS") {
				t.Errorf("it did not end with PASS:\n%s", output)
			}
		})
	}
}

func TestVSCode(t *testing.T) {
	need(t, "code-server", "chromium", "npm", "jupyter-kernel")
	run(t, "", "make", "editors/vscode/node_modules")
	t.Log(run(t, buildServer(t), "npm", "--prefix", "editors/vscode", "run", "e2e"))
}
