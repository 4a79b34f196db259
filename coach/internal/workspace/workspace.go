// Package workspace knows where a learner's files are, and their formats.
package workspace

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

const (
	settingsName = "etude.toml"
	stateFolder  = ".etude"
	trackerName  = "etude-progress.md"
	// DrillsFolder holds a folder for each issued drill.
	DrillsFolder = "drills"
	// LessonsFolder holds a copy of each lesson that was opened.
	LessonsFolder = "lessons"
)

// A Workspace is a folder that holds etude.toml. Root is spelled as the
// caller reached it, so that an editor recognises the paths that it gets back.
type Workspace struct{ Root string }

// Around finds the workspace that holds path, and path's place within it.
func Around(path string) (space Workspace, relative string, found bool) {
	for _, spelling := range []string{path, RealPath(path)} {
		for folder := spelling; ; folder = filepath.Dir(folder) {
			if space = (Workspace{folder}); space.exists() {
				relative, _ = filepath.Rel(folder, spelling)
				return space, filepath.ToSlash(relative), true
			}
			if folder == filepath.Dir(folder) {
				break
			}
		}
	}
	return Workspace{}, "", false
}

// RealPath resolves the links in a path whose last part may not exist.
func RealPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(folder, filepath.Base(path))
	}
	return path
}

func (w Workspace) exists() bool { return exists(filepath.Join(w.Root, settingsName)) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (w Workspace) state(parts ...string) string {
	return filepath.Join(w.Root, stateFolder, filepath.Join(parts...))
}

// JournalPath is where the events are.
func (w Workspace) JournalPath() string { return w.state("journal.jsonl") }

// Create makes a workspace, or adds what an existing one lacks. It reports
// whether the workspace is new, and so holds nothing from anyone else.
func Create(root string) (space Workspace, isNew bool, err error) {
	space = Workspace{root}
	isNew = !space.exists() && !exists(space.state())
	err = errors.Join(
		WriteNew(space.JournalPath(), ""),
		addLines(filepath.Join(root, ".gitignore"), trackerName, ".etude/attempts/", ".etude/local-key", ".etude/*.lock", "__pycache__/"),
		addLines(filepath.Join(root, ".gitattributes"), ".etude/journal.jsonl merge=union", ".etude/**/*.gz binary"),
		textfile.Replace(filepath.Join(root, schemaName), settingsSchema(), 0o644),
	)
	if err == nil {
		err = WriteNew(filepath.Join(root, settingsName), defaultSettings()) // last, since it marks the workspace
	}
	if err != nil {
		return space, false, fmt.Errorf("cannot make a workspace in %s: %w", root, err)
	}
	return space, isNew, nil
}

// WriteNew creates a file and its folders. It leaves a file that exists as it is.
func WriteNew(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		_ = os.Remove(path) // a partial file would pass for a whole one
	}
	return err
}

func addLines(path string, lines ...string) error {
	raw, err := textfile.Load(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	present := strings.Split(textfile.Clean(raw), "\n")
	if lines = slices.DeleteFunc(lines, func(line string) bool { return slices.Contains(present, line) }); len(lines) == 0 {
		return nil
	}
	if present[len(present)-1] != "" {
		lines = slices.Insert(lines, 0, "")
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(textfile.WithLineEndsOf(raw, strings.Join(lines, "\n")+"\n"))
	return errors.Join(err, file.Close())
}

// NewID returns an opaque name for a drill.
func NewID() string { return strings.ToLower(rand.Text()[:12]) }
