package workspace

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
)

// Version 1 kept each family in a file of its own. Version 2 keeps a whole
// pack in one, so that adding it is all or nothing.
const packVersion = 2

// A Pack is the stored copy of an added pack.
type Pack struct {
	Name   string `json:"name"`
	Origin string `json:"origin"`
	// Order is higher for a pack that was added later.
	Order  int                 `json:"order"`
	Drills []DrillFile         `json:"drills"`
	Paths  map[string][]string `json:"paths,omitempty"`

	// Damage says why it cannot be read. Its Name is then that of its file.
	Damage error `json:"-"`
	// files hold it, with any of version 1 first.
	files []string
}

// A DrillFile is one of a pack's files.
type DrillFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func packFile(name string) string {
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("pack-%x.gz", sum[:8])
}

// Is also knows a damaged pack by the name that it was added under.
func (p Pack) Is(name string) bool { return p.Name == name || slices.Contains(p.files, packFile(name)) }

// Packs returns the added packs, the earliest first.
func (w Workspace) Packs() ([]Pack, error) {
	files, err := fs.Glob(os.DirFS(w.state("packs")), "*.gz") // sorted, and a hex digit comes before "pack-"
	var packs []Pack
	for _, file := range files {
		pack := w.readPack(file)
		at := slices.IndexFunc(packs, func(other Pack) bool { return other.Name == pack.Name })
		if at < 0 {
			packs = append(packs, pack)
			continue
		}
		if file != packFile(pack.Name) { // more of a version 1 pack, not its update
			pack.Drills = append(packs[at].Drills, pack.Drills...)
		}
		pack.files = slices.Concat(packs[at].files, []string{file})
		packs[at] = pack
	}
	slices.SortFunc(packs, func(a, b Pack) int { return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.Name, b.Name)) })
	return packs, err
}

// AddedStamp changes when a pack or an imported drill is added or removed.
func (w Workspace) AddedStamp() (stamp string) {
	state := os.DirFS(w.state())
	tracks, _ := fs.Glob(state, "imports/*/*") // its only error is a bad pattern
	for _, folder := range append(tracks, "packs") {
		if info, err := fs.Stat(state, folder); err == nil {
			stamp += fmt.Sprintln(folder, info.ModTime().UnixNano())
		}
	}
	return stamp
}

func (w Workspace) readPack(file string) Pack {
	var stored struct {
		Pack
		Version1Name string `json:"pack"`
		Version1Text string `json:"text"`
	}
	if err := unseal(w.state("packs", file), packVersion, &stored); err != nil {
		stored.Pack = Pack{Name: file, Damage: err}
	} else if stored.Drills == nil {
		stored.Pack = Pack{Name: cmp.Or(stored.Version1Name, file), Drills: []DrillFile{{file, stored.Version1Text}}}
	}
	stored.files = []string{file}
	return stored.Pack
}

// AddPack stores a pack, sealed, in place of any other with its name.
func (w Workspace) AddPack(pack Pack) error {
	stored, err := w.Packs()
	if err != nil {
		return err
	}
	var outdated []string
	for _, other := range stored {
		pack.Order = max(pack.Order, other.Order)
		if !other.Is(pack.Name) {
			continue
		}
		if newer, isNewer := errors.AsType[newerError](other.Damage); isNewer {
			return newer
		}
		outdated = append(outdated, other.files...)
	}
	pack.Order++
	if err := seal(w.state("packs", packFile(pack.Name)), packVersion, pack); err != nil {
		return err
	}
	return w.RemovePack(Pack{files: slices.DeleteFunc(outdated, func(file string) bool { return file == packFile(pack.Name) })})
}

// RemovePack deletes one of Packs.
func (w Workspace) RemovePack(pack Pack) error {
	for _, file := range pack.files {
		if err := os.Remove(w.state("packs", file)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
