package main

import (
	"fmt"
	"os"
)

// A fileWatch polls by name, which also sees a save by rename, and one on a shared folder.
type fileWatch struct {
	// reported and seen hold each file's stamp at its last save, and at the last look.
	reported, seen map[string]string
	// last is the file that was saved last.
	last string
}

func watchFiles(paths []string) fileWatch {
	watch := fileWatch{reported: map[string]string{}, seen: map[string]string{}}
	for _, path := range paths {
		watch.reported[path] = stamp(path)
	}
	return watch
}

// stamp is empty for a file that is gone or empty, as it is for a moment while an editor writes it.
func stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil || info.Size() == 0 {
		return ""
	}
	return fmt.Sprint(info.ModTime().UnixNano(), info.Size())
}

// saved reports a changed file once it has held still from one look to the next.
func (f *fileWatch) saved() bool {
	for path, reported := range f.reported {
		before := f.seen[path]
		now := stamp(path)
		if f.seen[path] = now; now != "" && now != reported && now == before {
			f.reported[path], f.last = now, path
			return true
		}
	}
	return false
}
