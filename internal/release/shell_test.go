// Package release_test checks what is shipped: the installation, the archive and the notices.
package release_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

const repository = "../.."

// A shell runs commands in one folder and one environment.
type shell struct {
	t      *testing.T
	folder string
	env    []string
}

// run requires success, and returns all that was printed. The shell's own PATH finds the program.
func (s shell) run(argv ...string) string {
	s.t.Helper()
	cmd := exec.CommandContext(s.t.Context(), "env", argv...)
	cmd.Dir, cmd.Env = s.folder, s.env
	output, err := cmd.CombinedOutput()
	if err != nil {
		s.t.Fatalf("%s: %v\n%s", argv, err, output)
	}
	return string(output)
}

func (s shell) expect(want string, argv ...string) {
	s.t.Helper()
	if output := s.run(argv...); !strings.Contains(output, want) {
		s.t.Fatalf("%s did not print %q:\n%s", argv, want, output)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// need returns a tool's path.
func need(t *testing.T, tool string) string {
	t.Helper()
	path, err := exec.LookPath(tool)
	if err != nil {
		t.Skipf("%s is not installed", tool)
	}
	return path
}

func needNodeModules(t *testing.T) {
	need(t, "npm")
	shell{t, repository, os.Environ()}.run("make", "editors/vscode/node_modules")
}
