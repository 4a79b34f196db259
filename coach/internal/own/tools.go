package own

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/runner"
)

// findTools learns how the project runs its tests, from its files alone.
func (s *snapshot) findTools(subject *Subject) {
	switch subject.Language {
	case "python":
		s.copy.Tool = interpreterOf(subject.Root)
		// These come first, or a package that was installed the plain way would be imported from its installation.
		folder, _ := s.pythonModule(subject.File)
		s.copy.Packages = slices.Compact([]string{folder, "."})
	case "typescript":
		s.findTestRunner(subject)
	}
}

// interpreterOf is empty where the one on PATH must do.
func interpreterOf(root string) string {
	folders := []string{filepath.Join(root, ".venv")}
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		folders = append(folders, filepath.Join(root, entry.Name()))
	}
	// A workspace of several packages keeps one environment at its top.
	if top := nearest(root, []string{".venv"}); top != "" {
		folders = append(folders, filepath.Join(top, ".venv"))
	}
	for _, folder := range append(folders, os.Getenv("VIRTUAL_ENV")) {
		if filepath.IsAbs(folder) && isEnvironment(folder) && holdsAny(folder, "bin/python") {
			return filepath.Join(folder, "bin", "python")
		}
	}
	return ""
}

// pythonModule returns the name that a file is imported by, and the folder that it is imported from.
func (s *snapshot) pythonModule(file string) (folder, module string) {
	isPackage := func(folder string) bool { _, found := s.texts[path.Join(folder, "__init__.py")]; return found }
	for folder = path.Dir(file); folder != "." && isPackage(folder); {
		folder = path.Dir(folder)
	}
	// A package needs no __init__.py.
	if strings.HasPrefix(file, "src/") && !isPackage("src") {
		folder = "src"
	} else if folder == path.Dir(file) {
		folder = "."
	}
	module = strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(file, folder+"/"), ".py"), "/__init__")
	return folder, strings.ReplaceAll(module, "/", ".")
}

// findTestRunner takes the nearest package.json that names one, and else node:test, which needs none.
func (s *snapshot) findTestRunner(subject *Subject) {
	s.copy.Tool = runner.NodeTest
	for folder := path.Dir(subject.File); ; folder = path.Dir(folder) {
		manifest, err := os.ReadFile(filepath.Join(subject.Root, folder, "package.json"))
		if err == nil && s.copy.Within == "" {
			s.copy.Within = folder
		}
		tools := []string{runner.Vitest, runner.Jest}
		if at := slices.IndexFunc(tools, func(tool string) bool { return strings.Contains(string(manifest), `"`+tool+`"`) }); at >= 0 {
			s.copy.Tool = tools[at]
			if configs, _ := filepath.Glob(filepath.Join(subject.Root, s.copy.Within, tools[at][:4]+"*.config.*")); len(configs) == 0 {
				s.copy.Within = folder
			}
			return
		}
		if folder == "." {
			return
		}
	}
}
