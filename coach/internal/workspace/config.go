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

	"github.com/gofrs/flock"
	"github.com/pelletier/go-toml/v2"

	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

const configVersion = 1

// A Config is the user's own file: the default workspace and the trusted ones.
type Config struct{ Path string }

type configContent struct {
	Version int             `toml:"version"`
	Default string          `toml:"default"`
	Trusted []trustedFolder `toml:"trusted"`
	// Projects are the learner's own, whose tests may be run.
	Projects []string `toml:"projects,omitempty"`
}

type trustedFolder struct {
	Path string `toml:"path"`
	// Key is also in the workspace, ignored by git, so trust follows a move but not a clone.
	Key string `toml:"key"`
}

func (c Config) read() (content configContent, err error) {
	text, err := textfile.Read(c.Path)
	if err == nil {
		err = textfile.DecodeTOML(text, "version", configVersion, &content)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return content, fmt.Errorf("%s: %w", c.Path, err)
	}
	return content, nil
}

func (c Config) update(change func(*configContent)) error {
	if err := os.MkdirAll(filepath.Dir(c.Path), 0o700); err != nil {
		return err
	}
	lock := flock.New(c.Path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	content, err := c.read()
	if err != nil {
		return err
	}
	change(&content)
	content.Version = configVersion
	text, err := toml.Marshal(content)
	if err != nil {
		return err
	}
	return textfile.Replace(RealPath(c.Path), text, 0o600)
}

// Default returns the workspace that commands use outside any workspace.
func (c Config) Default() (space Workspace, found bool, err error) {
	content, err := c.read()
	space = Workspace{content.Default}
	return space, content.Default != "" && space.exists(), err
}

func (w Workspace) key() string {
	text, _ := textfile.Read(w.state("local-key"))
	return strings.TrimSpace(text)
}

// Trust lets a workspace run code. It becomes the default if asked, or if there is none.
func (c Config) Trust(space Workspace, asDefault bool) error {
	if err := WriteNew(space.state("local-key"), rand.Text()+"\n"); err != nil {
		return err
	}
	entry := trustedFolder{RealPath(space.Root), space.key()}
	return c.update(func(content *configContent) {
		content.Trusted = append(slices.DeleteFunc(content.Trusted, func(old trustedFolder) bool {
			return old.Path == entry.Path || old.movedTo(entry.Key)
		}), entry)
		if asDefault || content.Default == "" || !(Workspace{content.Default}).exists() {
			content.Default = entry.Path
		}
	})
}

func (t trustedFolder) movedTo(key string) bool {
	return key != "" && t.Key == key && !(Workspace{t.Path}).exists()
}

// Trusts reports whether a workspace may run code.
func (c Config) Trusts(space Workspace) (bool, error) {
	content, err := c.read()
	if err != nil {
		return false, err
	}
	path := RealPath(space.Root)
	if slices.ContainsFunc(content.Trusted, func(each trustedFolder) bool { return each.Path == path }) {
		return true, nil
	}
	if slices.ContainsFunc(content.Trusted, func(each trustedFolder) bool { return each.movedTo(space.key()) }) {
		return true, c.Trust(space, false)
	}
	return false, nil
}

// TrustProject lets the tests of a project, and of any inside it, be run.
func (c Config) TrustProject(root string) error {
	return c.update(func(content *configContent) {
		if !slices.Contains(content.Projects, root) {
			content.Projects = append(content.Projects, root)
		}
	})
}

// TrustsProject takes a path whose links are resolved.
func (c Config) TrustsProject(root string) (bool, error) {
	content, err := c.read()
	return slices.ContainsFunc(content.Projects, func(trusted string) bool {
		inside, err := filepath.Rel(trusted, root)
		return err == nil && filepath.IsLocal(inside)
	}), err
}
