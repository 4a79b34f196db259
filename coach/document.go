package coach

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
)

// A document is one of the learner's files, as their editor has it.
type document struct {
	path, raw string
	exists    bool
	// buffer is the editor's spelling of path, if it has that open.
	buffer string
}

func (d document) text() string { return textfile.Clean(d.raw) }

func (r Request) bufferOf(path string) string {
	wanted := workspace.RealPath(path)
	if _, isOpen := r.Buffers[r.File]; isOpen && workspace.RealPath(r.File) == wanted {
		return r.File
	}
	for spelled := range r.Buffers {
		if filepath.Base(spelled) == filepath.Base(path) && workspace.RealPath(spelled) == wanted {
			return spelled
		}
	}
	return ""
}

// read prefers the editor's buffer. A file that is not there is empty, and no error.
func (r Request) read(path string) (document, error) {
	if spelled := r.bufferOf(path); spelled != "" {
		return document{path, r.Buffers[spelled], true, spelled}, textfile.CheckSize(path, r.Buffers[spelled])
	}
	raw, err := textfile.Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		return document{path: path}, nil
	}
	return document{path: path, raw: raw, exists: true}, err
}

func (r Request) editsBuffer(d document) bool { return d.buffer != "" && r.Edit != nil }

// write goes through an editor that has the document open, which may hold unsaved text.
func (r Request) write(d document, raw string) error {
	if r.editsBuffer(d) {
		return r.Edit(d.buffer, raw)
	}
	if err := os.MkdirAll(filepath.Dir(d.path), 0o755); err != nil {
		return err
	}
	return textfile.Replace(workspace.RealPath(d.path), []byte(raw), 0o644)
}

// replace gives a document a clean text, and keeps its line ends.
func (r Request) replace(d document, text string) error {
	if d.exists && text == d.text() {
		return nil
	}
	return r.write(d, textfile.WithLineEndsOf(d.raw, text))
}

// readPage reads a Markdown file of the learner's in the workspace.
func (g *gym) readPage(parts ...string) (document, error) {
	return g.request.read(filepath.Join(g.space.Root, filepath.Join(parts...)))
}

func (g *gym) writePage(page document, text string) error {
	if text != page.text() && !textfile.IsDecodable(page.raw) {
		return fmt.Errorf("%s is not UTF-8, so nothing was changed; save it as UTF-8", page.path)
	}
	return g.request.replace(page, text)
}
