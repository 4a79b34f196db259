package diary

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/etude-lsp/etude-lsp/coach/internal/schedule"
	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

const (
	// maxBytes is about 20,000 sessions.
	maxBytes    = 16 << 20
	lockTimeout = 10 * time.Second
	mostLinks   = 40
)

var errMissing = errors.New("there is no such file; `etude-lsp progress init --state FILE` starts a diary")

// Load reads the diary in a file.
func Load(path string, today schedule.Day) (*Diary, error) {
	d, _, err := load(path, today)
	return d, err
}

func load(path string, today schedule.Day) (d *Diary, raw string, err error) {
	if raw, err = readText(path); err == nil {
		d, err = Parse(textfile.Clean(raw), today)
	}
	if err != nil {
		return nil, "", fmt.Errorf("cannot open the diary %s: %w", path, err)
	}
	return d, raw, nil
}

// open looks first, since opening a pipe could wait for ever.
func open(path string) (*os.File, fs.FileMode, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, 0, errMissing
	case err != nil:
		return nil, 0, err
	case !info.Mode().IsRegular():
		return nil, 0, errors.New("it is not an ordinary file")
	}
	file, err := os.Open(path)
	return file, info.Mode().Perm(), err
}

func readText(path string) (string, error) {
	file, _, err := open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	raw := string(data)
	switch {
	case len(raw) > maxBytes:
		return "", errors.New("it is larger than the limit of 16 MiB (the file was left as it is)")
	case !textfile.IsDecodable(raw):
		// Writing it back would lose the bytes that could not be read.
		return "", errors.New("it is not UTF-8 text (the file was left as it is)")
	}
	return raw, err
}

// Update changes the diary in a file, with no other writer in between. If there is no file and start
// is set, it begins with an empty diary. Change may be called more than once.
func Update(ctx context.Context, path string, today schedule.Day, start bool, change func(*Diary) error) error {
	changed := func() (*Diary, string, error) {
		d, raw, err := load(path, today)
		if start && errors.Is(err, errMissing) {
			d, err = &Diary{}, nil
		}
		if err == nil {
			err = change(d)
		}
		return d, raw, err
	}
	if _, err := os.Stat(path); err != nil {
		// A refusal must not leave new folders behind.
		if _, _, err := changed(); err != nil {
			return err
		}
	}
	return locked(ctx, path, func(target string) error {
		d, raw, err := changed()
		if err != nil {
			return err
		}
		return save(target, d, raw)
	})
}

// Create writes an empty diary. It replaces a file only by force, and returns where it kept a copy.
func Create(ctx context.Context, path string, force bool) (kept string, err error) {
	err = locked(ctx, path, func(target string) (err error) {
		if _, err = os.Stat(target); err == nil {
			if !force {
				return refuse("%s exists; --force replaces it with an empty diary, and keeps a copy", path)
			}
			if kept, err = keepCopy(target); err != nil {
				return fmt.Errorf("cannot keep a copy of %s, so it was left as it is: %w", path, err)
			}
		}
		return save(target, &Diary{}, "")
	})
	return kept, err
}

// locked locks the file's folder: a write replaces the file, and a lock file would litter someone's project.
func locked(ctx context.Context, path string, work func(target string) error) error {
	target, err := followLinks(path)
	if err != nil {
		return fmt.Errorf("cannot write the diary %s: %w", path, err)
	}
	ctx, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	lock := flock.New(filepath.Dir(target), flock.SetFlag(os.O_RDONLY))
	if _, err := lock.TryLockContext(ctx, 2*time.Millisecond); err != nil {
		return fmt.Errorf("cannot lock the folder of %s (is another etude-lsp stuck?): %w", path, err)
	}
	defer lock.Close()
	return work(target)
}

// followLinks returns the file that a write lands in, which may not exist yet, and makes its folder.
func followLinks(path string) (string, error) {
	for range mostLinks {
		folder, name := filepath.Split(path) // not cleaned, since ".." after a link leads elsewhere
		if err := os.MkdirAll(folder+".", 0o755); err != nil {
			return "", err
		}
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return "", err
		}
		link, err := os.Readlink(filepath.Join(folder, name))
		if isLink := err == nil; !isLink {
			return filepath.Join(folder, name), nil
		}
		if path = link; !filepath.IsAbs(link) {
			path = folder + "/" + link
		}
	}
	return "", errors.New("its links form a loop")
}

// save writes no byte-order mark, which the kata diary cannot read.
func save(target string, d *Diary, replaced string) error {
	text, err := d.Text()
	if text = textfile.WithLineEndsOf(replaced, text); len(text) > maxBytes {
		err = errors.New("it would be larger than the limit of 16 MiB")
	}
	if info, missing := os.Stat(target); missing == nil && info.Mode().Perm()&0o222 == 0 {
		err = errors.New("it is read-only") // a rename would not ask
	}
	if err == nil {
		err = textfile.Replace(target, []byte(text), 0o666)
	}
	if err != nil {
		return fmt.Errorf("cannot write the diary %s, so it was left as it is: %w", target, err)
	}
	return nil
}

// keepCopy never writes over an earlier copy.
func keepCopy(path string) (string, error) {
	original, mode, err := open(path)
	if err != nil {
		return "", err
	}
	defer original.Close()
	for number := 1; ; number++ {
		name := fmt.Sprintf("%s.bak-%d", path, number)
		kept, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = io.Copy(kept, original)
		if err = errors.Join(err, kept.Sync(), kept.Close()); err != nil {
			_ = os.Remove(name) // a partial copy would pass for a whole one
		}
		return name, err
	}
}
