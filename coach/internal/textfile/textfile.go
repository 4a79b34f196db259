// Package textfile turns a file, however it was saved, into text with "\n" line ends.
package textfile

import (
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the largest answer, drill or settings file that is read.
const MaxBytes = 1 << 20

var toNewlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Load returns a file's bytes as they are.
func Load(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return "", err
	}
	return string(raw), CheckSize(path, string(raw))
}

// CheckSize refuses a text over MaxBytes.
func CheckSize(name, raw string) error {
	if len(raw) > MaxBytes {
		return fmt.Errorf("%s is larger than the limit of 1 MiB", name)
	}
	return nil
}

// Read is Load, then Clean.
func Read(path string) (string, error) {
	raw, err := Load(path)
	return Clean(raw), err
}

// Clean decodes raw and drops its byte-order mark and carriage returns.
func Clean(raw string) string {
	decoded, _, _ := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw) // bad bytes become U+FFFD
	return toNewlines.Replace(decoded)
}

// IsDecodable reports whether Clean loses no character of raw, so that its result may be written back.
func IsDecodable(raw string) bool {
	return utf8.ValidString(raw) || strings.HasPrefix(raw, "\xff\xfe") || strings.HasPrefix(raw, "\xfe\xff")
}

// WithLineEndsOf gives clean text the line ends of the text that it replaces.
func WithLineEndsOf(raw, clean string) string {
	if strings.Contains(raw, "\r\n") {
		return strings.ReplaceAll(clean, "\n", "\r\n")
	}
	return clean
}
