package runner

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Unpack adds the project's files to a folder, less those that leaveOut names. It replaces no file.
func (p *Project) Unpack(folder string, leaveOut func(name string) bool) error {
	archive, err := zip.NewReader(bytes.NewReader(p.Archive), int64(len(p.Archive)))
	if err != nil {
		return err
	}
	for _, file := range archive.File {
		if leaveOut != nil && leaveOut(file.Name) {
			continue
		}
		if err := unpackFile(folder, file); err != nil && !errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("%s: %w", file.Name, err)
		}
		if path.Base(file.Name) != "package.json" {
			continue
		}
		if err := p.lendModules(folder, path.Join(path.Dir(file.Name), "node_modules")); err != nil {
			return err
		}
	}
	return nil
}

func unpackFile(folder string, file *zip.File) error {
	local, err := filepath.Localize(file.Name)
	if err != nil {
		return err
	}
	target := filepath.Join(folder, local)
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	content, err := file.Open()
	if err != nil {
		return err
	}
	written, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, file.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(written, content)
	return errors.Join(err, written.Close(), content.Close())
}

// lendModules links each package by itself, so that the caches which tools keep in
// node_modules land in the copy. A link to a part of the project leads to that part's copy.
func (p *Project) lendModules(folder, modules string) error {
	entries, _ := os.ReadDir(filepath.Join(p.Root, modules)) // many a package has none
	for _, entry := range entries {
		name := path.Join(modules, entry.Name())
		if strings.HasPrefix(entry.Name(), ".") && entry.Name() != ".bin" {
			continue
		}
		if strings.HasPrefix(entry.Name(), "@") {
			if err := p.lendModules(folder, name); err != nil {
				return err
			}
			continue
		}
		target := filepath.Join(p.Root, name)
		if resolved, err := filepath.EvalSymlinks(target); err == nil {
			if part, err := filepath.Rel(p.Root, resolved); err == nil && filepath.IsLocal(part) && !strings.Contains(part, "node_modules") {
				target = filepath.Join(folder, part)
			}
		}
		link := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(link), 0o755); err != nil {
			return err
		}
		if err := os.Symlink(target, link); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}
