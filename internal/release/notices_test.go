package release_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

var update = flag.Bool("update", false, "rewrite the notices")

const (
	sitter      = "github.com/smacker/go-tree-sitter"
	noticesHead = "# Third-party notices\n\nThe program and the VS Code extension hold the software below, each under its own licence.\n`make generate` writes this file.\n"
)

var (
	licencePattern       = regexp.MustCompile(`(?i)^(licen[cs]e|copying|patents|(third-?party-?)?notices?)([-.].*)?$`)
	trailingSpacePattern = regexp.MustCompile(`(?m)[ \t\r]+$`)
)

// notices maps a licence's text to what it covers.
type notices map[string][]string

func (n notices) add(t *testing.T, work, file string) {
	text := strings.Trim(trailingSpacePattern.ReplaceAllString(read(t, file), ""), "\n\uFEFF")
	if !slices.Contains(n[text], work) {
		n[text] = append(n[text], work)
	}
}

func (n notices) addFolder(t *testing.T, work, folder string) (found bool) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if licencePattern.MatchString(entry.Name()) && !entry.IsDir() && path.Ext(entry.Name()) != ".go" {
			n.add(t, work, filepath.Join(folder, entry.Name()))
			found = true
		}
	}
	return found
}

// addGo takes what is linked on any system. A package may have a licence of its own, below its module's.
func (n notices) addGo(t *testing.T) {
	n.add(t, "The Go runtime and standard library", "licences/go.txt")
	const format = "{{with .Module}}{{if not .Main}}{{$.ImportPath}}\t{{$.Dir}}\t{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	for _, system := range []string{"linux", "darwin", "windows"} {
		builder := shell{t, repository, append(os.Environ(), "GOOS="+system, "CGO_ENABLED=1")}
		for line := range strings.Lines(builder.run("go", "list", "-deps", "-f", format, "./cmd/etude-lsp")) {
			fields := strings.Split(strings.TrimSpace(line), "\t")
			if len(fields) < 4 { // a module is being downloaded
				continue
			}
			name, folder, module, top := fields[0], fields[1], fields[2], fields[3]
			if !n.addFolder(t, module, top) {
				t.Errorf("%s has no licence file", module)
			}
			for ; folder != top; folder = filepath.Dir(folder) {
				n.addFolder(t, module, folder)
			}
			// That module copies C sources without their licences, so licences/ keeps them.
			if name == sitter {
				n.add(t, "tree-sitter, within "+sitter, "licences/tree-sitter.txt")
				n.add(t, "ICU's Unicode headers, within "+sitter, "licences/icu.txt")
			} else if strings.HasPrefix(name, sitter+"/") {
				grammar := "tree-sitter-" + strings.TrimSuffix(path.Base(name), "lang")
				n.add(t, grammar+", within "+sitter, "licences/"+grammar+".txt")
			}
		}
	}
}

// addExtension takes every package that is not for development, which is all that esbuild may bundle.
func (n notices) addExtension(t *testing.T) {
	var lock struct {
		Packages map[string]struct {
			Version string
			Dev     bool
		}
	}
	extension := filepath.Join(repository, "editors/vscode")
	if err := json.Unmarshal([]byte(read(t, filepath.Join(extension, "package-lock.json"))), &lock); err != nil {
		t.Fatal(err)
	}
	for folder, locked := range lock.Packages {
		work := "npm: " + strings.TrimPrefix(folder, "node_modules/") + " " + locked.Version
		if folder != "" && !locked.Dev && !n.addFolder(t, work, filepath.Join(extension, folder)) {
			t.Errorf("%s has no licence file", work)
		}
	}
}

func (n notices) String() string {
	var sections []string
	for text, works := range n {
		slices.Sort(works)
		sections = append(sections, fmt.Sprintf("\n---\n\n- %s\n\n````text\n%s\n````\n", strings.Join(works, "\n- "), text))
	}
	slices.Sort(sections)
	return noticesHead + strings.Join(sections, "")
}

func TestGeneratedNotices(t *testing.T) {
	needNodeModules(t)
	bundled := notices{}
	bundled.addGo(t)
	bundled.addExtension(t)
	file := filepath.Join(repository, "THIRD-PARTY-NOTICES.md")
	if *update {
		if err := os.WriteFile(file, []byte(bundled.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if diff := udiff.Unified(file, "what is bundled", read(t, file), bundled.String()); diff != "" {
		t.Errorf("read the new licences, and run `make generate`:\n%s", diff)
	}
}
