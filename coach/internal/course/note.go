package course

import (
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
)

// The kinds of note.
const (
	Bug            = "bug"
	MissingContext = "missing context"
	Ambiguous      = "ambiguous"
	Suggestion     = "suggestion"
	Works          = "works"
	// Blocker is only filed by a check.
	Blocker = "blocker"
)

// Kinds are those that a learner can file, the gravest first.
var Kinds = []string{Bug, MissingContext, Ambiguous, Suggestion, Works}

// Blank stands in a note for what the learner has not written yet.
const Blank = "?"

// A Note is one entry of the review, about some lines of the instructions.
type Note struct {
	Kind string `json:"kind"`
	// Code says which rule of a check found it.
	Code    string `json:"code,omitempty"`
	Section string `json:"section"`
	Start   int    `json:"start"`
	End     int    `json:"end"`
	What    string `json:"what"`
	Fix     string `json:"fix"`
}

// KindNamed takes any case, and a hyphen or an underscore for the space.
func KindNamed(name string) (string, error) {
	wanted := labelKey(strings.NewReplacer("-", " ", "_", " ").Replace(name))
	for _, kind := range Kinds {
		if kind == wanted {
			return kind, nil
		}
	}
	return "", fmt.Errorf("a note's kind is works, bug, ambiguous, missing-context or suggestion, and not %q", name)
}

var markup = regexp.MustCompile("[\\\\`*\\[\\]<>&~$]|\\b_+|_+\\b")

// literal makes one line of text that Markdown shows as it is.
func literal(text string) string {
	return markup.ReplaceAllStringFunc(strings.Join(strings.Fields(Readable(text)), " "), func(found string) string {
		return `\` + strings.Join(strings.Split(found, ""), `\`)
	})
}

func (n Note) markdown(files Files) string {
	name := filepath.Base(files.Instructions)
	// GitHub shows the lines of a Markdown file only with ?plain=1, but editors take that for part of the name.
	return fmt.Sprintf("### %s: %s\n\n- Where: [%s:%d-%d](%s#L%[4]d-L%[5]d)\n- What happened: %[7]s\n- Suggested fix: %s\n",
		strings.ToUpper(n.Kind[:1])+n.Kind[1:], literal(n.Section), literal(name), n.Start, n.End, url.PathEscape(name),
		cmp.Or(literal(n.What), Blank), cmp.Or(literal(n.Fix), Blank))
}
