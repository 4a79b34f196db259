package bank

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

const (
	maxFiles     = 1000
	maxPackBytes = 8 << 20
)

// Load reads a drill file, or every .txtar file in and below a folder.
func Load(path string) (*Pack, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return LoadFolder(path, path)
	}
	if filepath.Base(path) == manifestName {
		return Load(filepath.Dir(path))
	}
	text, err := textfile.Load(path)
	if err != nil && text == "" {
		return nil, err
	}
	return FromText(path, text), nil
}

// FromText makes a pack of one drill file, however that was saved.
func FromText(path, raw string) *Pack {
	pack := &Pack{Name: filepath.Base(path)}
	if err := textfile.CheckSize("the file", raw); err != nil {
		pack.Problems = []Problem{{path, 0, "format", err.Error()}}
	} else {
		pack.add(path, textfile.Clean(raw), drill.Parse)
	}
	return pack
}

// LoadFolder reads the pack in one folder as if it lay at another, which names it and its files.
func LoadFolder(at, shownAs string) (*Pack, error) {
	root, err := os.OpenRoot(at) // follows no link out of the folder
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	return folder{root.FS(), shownAs}.load(filepath.Base(shownAs), drill.Parse)
}

type folder struct {
	files   fs.FS
	shownAs string
}

func (f folder) show(name string) string { return filepath.Join(f.shownAs, name) }

func (f folder) load(defaultName string, parse parser) (*Pack, error) {
	names, err := f.drillFiles()
	if err != nil {
		return nil, err
	}
	pack, unread, size := &Pack{Name: defaultName}, map[string]bool{}, 0
	for _, name := range names {
		text, problem := f.read(name)
		if size += len(text); size > maxPackBytes {
			return nil, fmt.Errorf("the drill files of %s are larger than the limit of 8 MiB in all", f.shownAs)
		}
		if problem != nil {
			pack.Problems = append(pack.Problems, *problem)
		}
		if problem != nil || !pack.add(f.show(name), text, parse) {
			unread[strings.ToLower(name)] = true
			if id := idLinePattern.FindStringSubmatch(text); id != nil {
				unread[strings.ToLower(id[1])] = true
			}
		}
	}
	f.readManifest(pack, unread)
	return pack, nil
}

func (f folder) drillFiles() (names []string, err error) {
	err = fs.WalkDir(f.files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("cannot read %s: %w", f.shownAs, err)
		case name != "." && strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && isTxtar(name):
			if names = append(names, name); len(names) > maxFiles {
				return fmt.Errorf("%s holds more than the limit of %d drill files", f.shownAs, maxFiles)
			}
		}
		return nil
	})
	if err == nil && len(names) == 0 {
		err = fmt.Errorf("%s holds no .txtar drill file", f.shownAs)
	}
	return names, err
}

func (f folder) read(name string) (string, *Problem) {
	info, err := fs.Stat(f.files, name)
	var raw []byte
	switch {
	case err != nil: // it was listed, so it is a link
		return "", &Problem{f.show(name), 0, "file-path", "it is a link that leads nowhere, or is not a relative link within the pack's folder"}
	case !info.Mode().IsRegular():
		err = errors.New("it is not an ordinary file")
	case info.Size() > textfile.MaxBytes:
		err = errors.New("the file is larger than the limit of 1 MiB")
	default:
		raw, err = fs.ReadFile(f.files, name)
	}
	if err != nil {
		return "", &Problem{f.show(name), 0, "format", err.Error()}
	}
	return textfile.Clean(string(raw)), nil
}

// family ignores letter case, as `next --drill` does.
func (p *Pack) family(id string) *drill.Family {
	for _, family := range p.Families {
		if strings.EqualFold(family.Catalogue().ID, id) {
			return family
		}
	}
	return nil
}

var (
	idLinePattern = regexp.MustCompile(`(?m)^[ \t]*id[ \t]*=[ \t]*["']([^"'\n]*)`)
	markerPattern = regexp.MustCompile(`(?m)^-- .+ --[ \t]*$`)
	keyPattern    = regexp.MustCompile(`(?m)^[ \t]*(id|title|module|tier|kind|language|concepts|minutes)[ \t]*=`)
	partPattern   = regexp.MustCompile(`(?m)^-- (task\.md|hints\.md|walkthrough\.md|starter/.+) --`)
)

func idLine(text string) int {
	if at := idLinePattern.FindStringIndex(text); at != nil {
		return lineAt(text, at[0])
	}
	return 0
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

func isTxtar(name string) bool { return strings.EqualFold(path.Ext(name), ".txtar") }

// LooksLikeADrill tells a drill file, even a broken or half-written one, from
// the archives that Go projects keep their tests in.
func LooksLikeADrill(name, raw string) bool {
	if !isTxtar(name) {
		return false
	}
	text := textfile.Clean(raw)
	header := markerPattern.Split(text, 2)[0]
	return len(keyPattern.FindAllString(header, 3))+len(partPattern.FindAllString(text, 2)) >= 3
}
