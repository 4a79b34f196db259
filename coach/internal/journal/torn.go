package journal

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

// asidePath is the same on every machine, so two copies of one line never conflict in git.
func (j Journal) asidePath(torn []byte) string {
	sum := sha256.Sum256(torn)
	return fmt.Sprintf("%s.torn-%x", j.Path, sum[:4])
}

// cutTornEnd syncs the copy before it cuts the journal, so a crash loses neither.
func (j Journal) cutTornEnd(read contents) error {
	aside := j.asidePath(read.tornEnd)
	if err := textfile.Replace(aside, read.tornEnd, 0o644); err != nil {
		return err
	}
	// Git takes no lock, and a file that it is still writing looks torn.
	if info, err := os.Stat(j.Path); err != nil || info.Size() != int64(len(read.whole)+len(read.tornEnd)) {
		_ = os.Remove(aside)
		return errors.New("another program is changing it")
	}
	if err := os.Truncate(j.Path, int64(len(read.whole))); err != nil {
		return err
	}
	j.Report(fmt.Sprintf("The journal's last line was torn, and was set aside in %s. Everything before it is intact.", aside))
	return nil
}

// reportTornWithin leaves each line in place, since a rewrite would put every
// event at risk. Its copy is the sign that it has been reported.
func (j Journal) reportTornWithin(read contents) {
	for _, line := range read.tornWithin {
		aside := j.asidePath(line)
		if _, err := os.Stat(aside); err != nil {
			_ = textfile.Replace(aside, line, 0o644) // without it, the line is only reported again
			j.Report(fmt.Sprintf("The journal %s holds a torn line, as a merge can leave one. It is passed over, and every other line is intact.", j.Path))
		}
	}
}

// SetAside lists the files that hold torn lines.
func (j Journal) SetAside() []string {
	folder, name := filepath.Split(j.Path)
	names, _ := fs.Glob(os.DirFS(folder), name+".torn-*")
	for i := range names {
		names[i] = filepath.Join(folder, names[i])
	}
	return names
}
