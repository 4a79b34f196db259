package workspace

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

const (
	sealedVersion  = 1
	maxSealedBytes = 64 << 20
	// Text too short to gain from compression would be stored as it is, and be found by a search.
	sealedPadding = 4096
)

type envelope struct {
	Version int64           `json:"version"`
	Content json.RawMessage `json:"content"`
}

// A newerError marks a file that is not damaged, and must not be written over.
type newerError struct{ error }

func seal(path string, version int64, content any) error {
	raw, err := json.Marshal(content)
	if err != nil {
		return err
	}
	if raw, err = json.Marshal(envelope{version, raw}); err != nil {
		return err
	}
	if len(raw) > maxSealedBytes {
		return fmt.Errorf("%s would be larger than the limit of 64 MiB", path)
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(append(raw, bytes.Repeat([]byte(" "), sealedPadding)...))
	if err := errors.Join(err, packer.Close(), os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		return err
	}
	return textfile.Replace(path, packed.Bytes(), 0o644)
}

func unseal(path string, newest int64, content any) error {
	packed, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var raw []byte
	var outer envelope
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		raw, err = io.ReadAll(io.LimitReader(unpacker, maxSealedBytes))
	}
	readable := err == nil && json.Unmarshal(raw, &outer) == nil
	if outer.Version > newest {
		return newerError{fmt.Errorf("cannot open %s: %w", path, textfile.NewerFormat(outer.Version, newest))}
	}
	if !readable || json.Unmarshal(outer.Content, content) != nil {
		// The decoder's own words might quote what is sealed.
		return fmt.Errorf("%s is damaged; restore it from git or a backup", path)
	}
	return nil
}

// Private starts the id of a drill on the learner's own code. Git ignores all that is sealed under such a name.
const Private = "own-"

func (w Workspace) sealedPath(name string) string {
	if strings.HasPrefix(name, Private) {
		return w.state("own", name+".gz")
	}
	return w.state("sealed", name+".gz")
}

// Lacks reports whether a drill is a private one of another machine.
func (w Workspace) Lacks(id string) bool {
	return strings.HasPrefix(id, Private) && !exists(w.sealedPath(id))
}

// KeepFromGit makes git ignore a folder, whatever the workspace's own .gitignore says.
func KeepFromGit(folder string) error {
	return WriteNew(filepath.Join(folder, ".gitignore"), "# Your own code, which is not pushed with your practice.\n*\n")
}

// Seal stores something that the learner may not see yet.
func (w Workspace) Seal(name string, content any) error {
	if strings.HasPrefix(name, Private) {
		if err := errors.Join(KeepFromGit(w.state("own")), KeepFromGit(w.state("attempts"))); err != nil {
			return err
		}
	}
	return seal(w.sealedPath(name), sealedVersion, content)
}

// Unseal reads what Seal stored.
func (w Workspace) Unseal(name string, content any) error {
	if strings.ContainsAny(name, `/\`) {
		return fmt.Errorf("the journal names a drill %q, which is no drill's id", name)
	}
	return unseal(w.sealedPath(name), sealedVersion, content)
}
