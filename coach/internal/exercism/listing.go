package exercism

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

// unknownDifficulty is that of a download, which does not say. Exercism's run from 1 to 10.
const unknownDifficulty = 4

// A listing is what a track's own config.json says of an exercise.
type listing struct {
	listedBy, title string
	// place counts from 1, and is 0 for an exercise that no track lists.
	place, difficulty int
}

// listingOf passes over a list that cannot be read, since an exercise works without one.
func listingOf(directory, slug string) listing {
	found := listing{title: titleOf(slug), difficulty: unknownDifficulty}
	if filepath.Base(filepath.Join(directory, "..", "..")) != "exercises" {
		return found
	}
	type row struct {
		Slug, Name string
		Difficulty int
	}
	var config struct {
		Slug      string
		Exercises struct{ Concept, Practice []row }
	}
	text, err := textfile.Read(filepath.Join(directory, "..", "..", "..", "config.json"))
	if err != nil || json.Unmarshal([]byte(text), &config) != nil {
		return found
	}
	found.listedBy = config.Slug
	for index, each := range slices.Concat(config.Exercises.Concept, config.Exercises.Practice) {
		if each.Slug == slug && each.Name != "" {
			found.title, found.place, found.difficulty = oneLine(each.Name), index+1, min(max(each.Difficulty, 1), 10)
		}
	}
	return found
}

func titleOf(slug string) string {
	words := strings.Fields(strings.ReplaceAll(slug, "-", " "))
	for index, word := range words {
		words[index] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, " ")
}

// tier is foundations to a difficulty of 3, working to 7, and then advanced.
func (l listing) tier() string { return drill.TierName(l.difficulty / 4) }

func (l listing) minutes() int { return 10 + 5*l.difficulty }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
