package workspace

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

const (
	reportName = "etude-report.html"
	reportMark = `content="etude-lsp report, format 1"`
)

// WriteReport replaces the progress page, which git ignores. It returns no path if someone else wrote that file.
func (w Workspace) WriteReport(page string) (path string, err error) {
	path = filepath.Join(w.Root, reportName)
	if old, err := os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) && !bytes.Contains(old, []byte(reportMark)) {
		return "", nil
	}
	return path, errors.Join(addLines(filepath.Join(w.Root, ".gitignore"), reportName), textfile.Replace(path, []byte(page), 0o644))
}
