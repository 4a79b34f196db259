package main

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

func contentsOf(t *testing.T, root string) map[string]string {
	contents := map[string]string{}
	if err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path)
		contents[path] = string(content)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return contents
}

func TestKillLeavesTheProjectAsItWas(t *testing.T) {
	t.Parallel()
	home, project, temporary := t.TempDir(), t.TempDir(), t.TempDir()
	for name, text := range map[string]string{
		"pyproject.toml": "",
		"till.py":        "def total(a):\n    return a + 1\n",
		"test_till.py": "import time, unittest, till\nclass T(unittest.TestCase):\n    def test(self):\n        till.total(1)\n" +
			"        open('till.py', 'w').close()\n        open('begun', 'w').close()\n        time.sleep(600)\n",
	} {
		if err := os.WriteFile(filepath.Join(project, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	before := contentsOf(t, project)
	etude := func(args ...string) *exec.Cmd {
		command := exec.CommandContext(t.Context(), "etude-lsp", args...)
		command.Dir, command.Env = project, append(os.Environ(), "XDG_CONFIG_HOME="+home, "TMPDIR="+temporary)
		return command
	}
	awaitCopies := func(pattern string, count int) {
		for range 6000 {
			if found, _ := filepath.Glob(filepath.Join(temporary, pattern)); len(found) == count {
				return
			}
			time.Sleep(10 * time.Millisecond)
		}
		t.Fatalf("there never were %d of %s", count, pattern)
	}
	if output, err := etude("init", filepath.Join(home, "gym")).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	making := etude("own", "till.py:1", "--kind", "fix", "--yes")
	if err := making.Start(); err != nil {
		t.Fatal(err)
	}
	awaitCopies("*/project/begun", 1)
	_, _ = making.Process.Kill(), making.Wait()
	awaitCopies("*/project", 0)
	if after := contentsOf(t, project); !maps.Equal(before, after) {
		t.Errorf("the project was\n%q\nand is\n%q", before, after)
	}
}
