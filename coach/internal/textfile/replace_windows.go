package textfile

import (
	"bytes"
	"io/fs"

	"github.com/natefinch/atomic"
)

// Replace writes a whole file or nothing. Windows has no use for the mode.
func Replace(path string, content []byte, _ fs.FileMode) error {
	return atomic.WriteFile(path, bytes.NewReader(content))
}
