package own

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

// A Subject is a function, and the project that holds it.
type Subject struct {
	Language, Root string
	// File is slash-separated, and relative to Root.
	File     string
	Function *analysis.Function

	// source is the file, with nothing in it that would be read as an annotation.
	source string
	// index is the function's place among those of the file, which no change of ours moves.
	index int
}

// markers name the files that stand at the top of a project, and then those of a workspace of several.
var markers = map[string][2][]string{
	"python":     {{"pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini", "requirements.txt", ".git"}},
	"go":         {{"go.mod"}, {"go.work"}},
	"typescript": {{"package.json"}, {"pnpm-workspace.yaml", "package-lock.json", "yarn.lock", "bun.lock"}},
}

// LanguageOf is empty for a file that no drill can be made of.
func LanguageOf(path string) string {
	for language := range markers {
		if analysis.IsSource(language, filepath.Base(path)) && !strings.HasSuffix(path, ".d.ts") {
			return language
		}
	}
	return ""
}

func holdsAny(folder string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { _, err := os.Stat(filepath.Join(folder, name)); return err == nil })
}

// IsProject reports whether a folder is the top of one.
func IsProject(folder string) bool {
	for _, each := range markers {
		if holdsAny(folder, slices.Concat(each[0], each[1])...) {
			return true
		}
	}
	return false
}

// nearest looks no higher than the top of a repository, and never takes the home folder.
func nearest(folder string, names []string) string {
	home, _ := os.UserHomeDir()
	for ; folder != home && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if holdsAny(folder, names...) {
			return folder
		}
		if holdsAny(folder, ".git") {
			break
		}
	}
	return ""
}

// RootOf returns the top of a source file's project.
func RootOf(path string) (string, error) {
	language := LanguageOf(path)
	if language == "" {
		return "", fmt.Errorf("%s is not a Python, Go or TypeScript source file", path)
	}
	root := nearest(filepath.Dir(path), markers[language][0])
	if root == "" {
		return "", fmt.Errorf("%s is in no project: no folder above it holds %s", path, strings.Join(markers[language][0], " or "))
	}
	if workspace := nearest(root, markers[language][1]); workspace != "" {
		root = workspace
	}
	return root, nil
}

// SubjectAt finds the function on a line of text, which is the file at path as the learner sees it. It runs nothing.
func SubjectAt(path, text string, line int) (*Subject, error) {
	root, err := RootOf(path)
	if err != nil {
		return nil, err
	}
	relative, _ := filepath.Rel(root, path)
	s := &Subject{Language: LanguageOf(path), Root: root, File: filepath.ToSlash(relative)}
	if isTestFile(s.Language, s.File) {
		return nil, errors.New("that is a test file; choose a function that it tests")
	}
	if s.source, err = prepare(s.Language, text); err != nil {
		return nil, err
	}
	functions, err := analysis.Functions(s.Language, s.source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if s.Function = analysis.Innermost(functions, line); s.Function == nil {
		return nil, fmt.Errorf("line %d of %s is in no named function", line, path)
	}
	s.index = slices.Index(functions, s.Function)
	return s, nil
}

// prepare makes a file fit to stand below a task. Every line keeps its number.
func prepare(language, text string) (string, error) {
	text = strings.TrimSuffix(textfile.Clean(text), "\n") + "\n"
	if language == "typescript" && strings.HasPrefix(text, "#!") {
		text = "//" + text
	}
	return analysis.Quiet(language, text)
}

// within finds the function in a changed version of its file.
func (s *Subject) within(source string) *analysis.Function {
	functions, _ := analysis.Functions(s.Language, source)
	if s.index >= len(functions) {
		return s.Function
	}
	return functions[s.index]
}
