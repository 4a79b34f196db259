package own

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
)

// The limits of a copy. Every run unpacks it, and the sealed drill holds it.
const (
	maxFiles     = 10_000
	maxFileBytes = 4 << 20
	maxBytes     = 32 << 20
)

// A snapshot is a project as it stood when the drill was asked for.
type snapshot struct {
	copy drill.Copy
	// texts holds the source files of the function's language, and testFiles names the tests among them.
	texts     drill.Files
	testFiles []string
}

var (
	testFilePatterns = map[string]*regexp.Regexp{
		"python":     regexp.MustCompile(`(^|/)(test_[^/]*|[^/]*_test|tests?)\.py$`),
		"go":         regexp.MustCompile(`_test\.go$`),
		"typescript": regexp.MustCompile(`(\.(test|spec)|(^|/)__tests__/.*|(^|/)test)\.[cm]?[jt]sx?$`),
	}
	// leftOut matches secrets, and what would make the copy a repository or a workspace of its own.
	leftOut = regexp.MustCompile(`^(\.env(\..*)?|\.envrc|\.npmrc|\.netrc|\.pypirc|\.git|\.gitignore|etude\.toml)$|\.(pyc|mp4|gif|psd)$`)
	// outsidePattern matches a path in go.mod or go.work that may leave the project.
	outsidePattern = regexp.MustCompile(`(?m)(=>\s*|^\s*(?:use\s+)?)(\.\.(?:/\S*)?)(\s|$)`)
)

func isTestFile(language, name string) bool { return testFilePatterns[language].MatchString(name) }

func isEnvironment(folder string) bool { return holdsAny(folder, "pyvenv.cfg", "conda-meta") }

// skips is true of a folder that is installed, generated, or of no use to tests.
func (s *Subject) skips(name string) bool {
	base := path.Base(name)
	if strings.HasPrefix(s.File, name+"/") {
		return false
	}
	return strings.HasPrefix(base, ".") || base == "node_modules" || base == "__pycache__" ||
		(s.Language != "go" && slices.Contains([]string{"build", "dist", "coverage", "htmlcov", "docs", "doc"}, name)) ||
		isEnvironment(filepath.Join(s.Root, name)) || holdsAny(filepath.Join(s.Root, name), "etude.toml")
}

// needed lists the files to copy. It reads none, so that a project past the limits is refused quickly.
func (s *Subject) needed(ctx context.Context) (names []string, err error) {
	var size int64
	err = fs.WalkDir(os.DirFS(s.Root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case name == ".":
			return err
		case err != nil, entry.IsDir() && s.skips(name): // the tests could not read it either
			return fs.SkipDir
		}
		if info, err := os.Stat(filepath.Join(s.Root, name)); err == nil && info.Mode().IsRegular() && info.Size() <= maxFileBytes && !leftOut.MatchString(entry.Name()) {
			names, size = append(names, name), size+info.Size()
		}
		if len(names) > maxFiles || size > maxBytes {
			return noDrill("%s is past the limit of %d files or %d MiB that can be copied for each run", s.Root, maxFiles, maxBytes>>20)
		}
		return nil
	})
	return names, err
}

func takeSnapshot(ctx context.Context, subject *Subject) (*snapshot, error) {
	names, err := subject.needed(ctx)
	if err != nil {
		return nil, err
	}
	taken := &snapshot{copy: drill.Copy{Root: subject.Root}, texts: drill.Files{subject.File: subject.source}}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range names {
		content, err := subject.pack(archive, name)
		if err != nil {
			return nil, fmt.Errorf("cannot copy the project: %w", err)
		}
		if isTestFile(subject.Language, name) {
			taken.testFiles = append(taken.testFiles, name)
		}
		if name != subject.File && (isTestFile(subject.Language, name) || LanguageOf(name) == subject.Language) {
			taken.texts[name] = string(content)
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	taken.copy.Archive = packed.Bytes()
	taken.findTools(subject)
	return taken, nil
}

// pack stores no times, so that an unchanged project gives the same archive.
func (s *Subject) pack(archive *zip.Writer, name string) ([]byte, error) {
	file := filepath.Join(s.Root, name)
	info, err := os.Stat(file)
	if err != nil {
		return nil, err
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if base := path.Base(name); base == "go.mod" || base == "go.work" {
		content = []byte(s.anchored(path.Dir(name), string(content)))
	}
	header := &zip.FileHeader{Name: name}
	header.SetMode(info.Mode())
	entry, err := archive.CreateHeader(header)
	if err == nil {
		_, err = entry.Write(content)
	}
	return content, err
}

// anchored spells out each module that is found beside the project, since nothing is beside the copy.
func (s *Subject) anchored(folder, modules string) string {
	return outsidePattern.ReplaceAllStringFunc(modules, func(found string) string {
		parts := outsidePattern.FindStringSubmatch(found)
		if filepath.IsLocal(filepath.Join(folder, parts[2])) {
			return found
		}
		return fmt.Sprintf("%s%q%s", parts[1], filepath.Join(s.Root, folder, parts[2]), parts[3])
	})
}
