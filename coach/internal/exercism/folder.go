package exercism

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

const maxListedFiles = 50

// A folder reads text, and never from outside itself: not by a path, and not by a link.
type folder struct{ *os.Root }

func (f folder) text(name string) (string, error) {
	if !filepath.IsLocal(name) {
		return "", fmt.Errorf("the path %q leaves the exercise's folder", name)
	}
	switch info, err := f.Stat(name); {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	case err != nil:
		return "", fmt.Errorf("cannot read %s: %w", name, errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is no ordinary file", name)
	}
	file, err := f.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, textfile.MaxBytes+1))
	return textfile.Clean(string(raw)), errors.Join(err, textfile.CheckSize(name, string(raw)))
}

// optionalText is empty for a file that is not there.
func (f folder) optionalText(name string) (string, error) {
	text, err := f.text(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return text, err
}

func (f folder) texts(names []string) (drill.Files, error) {
	if len(names) > maxListedFiles {
		return nil, fmt.Errorf("it lists more than %d files", maxListedFiles)
	}
	files := drill.Files{}
	for _, name := range names {
		text, err := f.text(name)
		if err != nil {
			return nil, err
		}
		files[path.Clean(name)] = text
	}
	return files, nil
}

func (f folder) decode(name string, into any) error {
	text, err := f.text(name)
	if err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(text), into); err != nil {
		return fmt.Errorf("%s is not the JSON that Exercism writes: %w", name, err)
	}
	return nil
}
