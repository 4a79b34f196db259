// Package exercism reads Exercism's exercises, as its CLI downloads them or as
// a track's repository holds them, and drafts drills from them. It runs nothing.
// docs/exercism.md is its manual.
package exercism

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const (
	downloadConfig = ".exercism/config.json"
	checkoutConfig = ".meta/config.json"
	// maxDepth reaches TRACK/exercises/practice/SLUG from a folder of checkouts.
	maxDepth   = 4
	maxFolders = 50_000
)

// Find returns the folder if it is an exercise, or else the exercises below it.
func Find(ctx context.Context, folder string) (exercises []string, err error) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is no folder; import takes an exercise's folder, a folder of them, or a track's checkout", folder)
	}
	tree, visited := os.DirFS(folder), 0
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if name != "." && errors.Is(err, fs.ErrPermission) {
			return fs.SkipDir
		}
		if err != nil || !entry.IsDir() {
			return err
		}
		switch visited++; {
		case visited > maxFolders:
			return fmt.Errorf("it holds more than %d folders; name one that is nearer to the exercises", maxFolders)
		case name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case exists(tree, path.Join(name, downloadConfig)) || exists(tree, path.Join(name, checkoutConfig)):
			// A track's documents on a concept have a .meta/config.json too.
			if path.Base(path.Dir(name)) != "concepts" {
				exercises = append(exercises, filepath.Join(folder, name))
			}
			return fs.SkipDir
		case strings.Count(name, "/")+1 >= maxDepth:
			return fs.SkipDir
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, fmt.Errorf("cannot search %s: %w", folder, err)
	}
	if exercises == nil {
		return nil, fmt.Errorf("there is no exercise in %s: a download has %s, and one in a track's checkout has %s", folder, downloadConfig, checkoutConfig)
	}
	return exercises, nil
}

func exists(tree fs.FS, name string) bool {
	_, err := fs.Lstat(tree, name)
	return err == nil
}
