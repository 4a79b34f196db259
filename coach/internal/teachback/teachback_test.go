package teachback

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/etude-lsp/etude-lsp/coach/internal/lesson"
)

// filled writes two paragraphs of different words under each heading.
func filled(scaffold string, words int) string {
	count := 0
	return regexp.MustCompile(`(?m)^## .*\n`).ReplaceAllStringFunc(scaffold, func(heading string) string {
		for index := range words {
			count++
			heading += map[bool]string{true: "\n\n", false: " "}[index%(words/2) == 0] + fmt.Sprint("w", count)
		}
		return heading + "\n"
	})
}

func TestWhatAProgramCanCheck(t *testing.T) {
	post, questions := Brief{"Why things fail", Post, "rail --> x", []string{"C1"}}, Brief{"Bugs", Questions, "", []string{"C1", "C2"}}
	recording, sums := Brief{"Bugs", Recording, "", []string{"C1"}}, Brief{"Growth", Post, "", []string{"D4"}}
	good, lifted := filled(post.Scaffold(), 300), lesson.Errors("C1")[0]
	for name, c := range map[string]struct {
		brief       Brief
		text, lacks string
	}{
		"a post":             {post, good, ""},
		"other headings":     {post, strings.NewReplacer("## Two pitfalls", "### MISTAKES I made", "## An analogy", "Analogies\n---").Replace(good), ""},
		"the scaffold":       {post, post.Scaffold(), "It has 0 words"},
		"a short post":       {post, filled(post.Scaffold(), 298), "1490 words"},
		"code is no prose":   {post, filled(post.Scaffold(), 298) + "```\n" + strings.Repeat("x ", 20) + "\n```\n", "1490 words"},
		"no section":         {post, strings.Replace(good, "## Why it works", "## More", 1), "Why it works"},
		"filler":             {post, filled(post.Scaffold(), 40) + strings.Repeat("so it goes ", 500), "repeats"},
		"lifted":             {post, good + "\nAnd " + strings.ToUpper(lifted), "from the lesson of C1"},
		"quoted":             {post, good + "\n> " + lifted, ""},
		"answers":            {questions, filled(questions.Scaffold(), 40), ""},
		"a short answer":     {questions, filled(questions.Scaffold(), 38), "I am new to this"},
		"no recording":       {recording, filled(recording.Scaffold(), 10), "names no recording"},
		"a recording":        {recording, filled(strings.Replace(recording.Scaffold(), "Recording: ", "Recording: talk.MP4", 1), 10), ""},
		"no derivation":      {sums, filled(sums.Scaffold(), 300), "The derivation needs"},
		"a derivation, done": {sums, strings.Replace(filled(sums.Scaffold(), 300), "derivation\n", "derivation\n\n    T(n) = 2T(n/2) + n\n    = 4T(n/4) + 2n\n    ≤ n log n\n", 1), ""},
	} {
		if got := strings.Join(c.brief.Check(c.text), "\n"); !strings.Contains(got, c.lacks) || (c.lacks == "") != (got == "") {
			t.Errorf("%s: got %q, want %q", name, got, c.lacks)
		}
	}
}
