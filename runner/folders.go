package runner

import (
	"crypto/rand"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// newFolder resolves links, so that a runtime's tracebacks spell it as we do.
func newFolder() (string, error) {
	folder, err := os.MkdirTemp("", "etude-run-")
	if err != nil {
		return "", fmt.Errorf("cannot make a folder for the run (check TMPDIR): %w", err)
	}
	return filepath.EvalSymlinks(folder)
}

func writeFiles(folder string, files map[string]string) error {
	for name, text := range files {
		local, err := filepath.Localize(name)
		path := filepath.Join(folder, local)
		if err == nil {
			err = os.MkdirAll(filepath.Dir(path), 0o700)
		}
		if err == nil {
			err = os.WriteFile(path, []byte(text), 0o600)
		}
		if err != nil {
			return fmt.Errorf("cannot copy %s for the run: %w", name, err)
		}
	}
	return nil
}

// Cached returns a folder in the user's cache that fill has filled. It is
// filled once for each identity, which must cover all that its content depends on.
func Cached(name, identity string, fill func(folder string) error) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256([]byte(identity))
	folder := filepath.Join(cache, "etude-lsp", fmt.Sprintf("%s-%x", name, sum[:8]))
	if _, err := os.Stat(folder); err == nil {
		return folder, nil
	}
	unfinished := folder + "-" + rand.Text()
	if err := os.MkdirAll(unfinished, 0o700); err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(unfinished) }()
	if err := fill(unfinished); err != nil {
		return "", err
	}
	_ = os.Rename(unfinished, folder) // fails if another process was quicker
	_, err = os.Stat(folder)
	return folder, err
}

// cachedFiles returns a folder in the user's cache that holds these files.
func cachedFiles(name string, files map[string]string) (string, error) {
	return Cached(name, fmt.Sprint(files), func(folder string) error { return writeFiles(folder, files) })
}

// embedded returns the files that match the patterns, by their paths from root, which is empty or ends in a slash.
func embedded(from embed.FS, root string, patterns ...string) map[string]string {
	files := map[string]string{}
	for _, pattern := range patterns {
		names, _ := fs.Glob(from, root+pattern)
		for _, name := range names {
			text, _ := from.ReadFile(name)
			files[strings.TrimPrefix(name, root)] = string(text)
		}
	}
	return files
}
