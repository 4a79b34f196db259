package workspace

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// Each imported drill has a file of its own, named by its id, so that a command reads only those that it needs.
const (
	importVersion = 1
	importSuffix  = ".gz"
)

func (w Workspace) importPath(id string) string { return w.state("imports", id+importSuffix) }

// Imports returns the ids of the imported drills, in order.
func (w Workspace) Imports() ([]string, error) {
	ids, err := fs.Glob(os.DirFS(w.state("imports")), "*/*/*"+importSuffix)
	for index, file := range ids {
		ids[index] = strings.TrimSuffix(file, importSuffix)
	}
	slices.Sort(ids)
	return ids, err
}

// ReadImport reads what AddImport stored.
func (w Workspace) ReadImport(id string, content any) error {
	return unseal(w.importPath(id), importVersion, content)
}

// AddImport stores a drill, sealed, in place of any other with its id, which has the form SITE/TRACK/SLUG.
func (w Workspace) AddImport(id string, content any) error {
	if newer, isNewer := errors.AsType[newerError](w.ReadImport(id, new(struct{}))); isNewer {
		return newer
	}
	return seal(w.importPath(id), importVersion, content)
}

// RemoveImport deletes one of Imports.
func (w Workspace) RemoveImport(id string) error { return os.Remove(w.importPath(id)) }
