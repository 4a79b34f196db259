// Package gate decides whether a learner has made a new attempt. It knows
// nothing of drills: anything that opens only after effort can use it.
package gate

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
)

// MinWords is the shortest note that counts as thinking aloud.
const MinWords = 5

// Scripts that are written without spaces count each character as a word.
var wordPattern = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|[^\s\pZ\pP\pS\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]+(?:['’_][\pL\pN]+)*`)

// An Attempt is what the learner has in front of them.
type Attempt struct {
	// Work holds keys that formatting does not change: of a syntax tree, or of a prediction.
	Work  []string
	Notes []string
}

// Marks returns a digest for each part that counts. Digests are safe to store.
func (a Attempt) Marks(salt string) []string {
	var marks []string
	for _, key := range a.Work {
		marks = append(marks, Digest(salt, "work "+key))
	}
	for _, note := range a.Notes {
		if words := Words(note); len(words) >= MinWords {
			marks = append(marks, Digest(salt, "note "+strings.Join(words, " ")))
		}
	}
	return marks
}

// Words returns those of a text, in lower case.
func Words(text string) []string { return wordPattern.FindAllString(strings.ToLower(text), -1) }

// IsThought reports whether a note is long enough to count.
func IsThought(note string) bool { return len(wordPattern.FindAllString(note, MinWords)) == MinWords }

// Unseen returns the marks that are new. The gate opens when there are any.
func (a Attempt) Unseen(salt string, seen []string) []string {
	return slices.DeleteFunc(a.Marks(salt), func(mark string) bool { return slices.Contains(seen, mark) })
}

// Digest names a text without holding it.
func Digest(salt, text string) string {
	sum := sha256.Sum256([]byte(salt + "\x00" + text))
	return hex.EncodeToString(sum[:8])
}
