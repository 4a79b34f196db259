package course

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

const reviewVersion = 1

var (
	reviewHeader = regexp.MustCompile(`(?m)^<!-- etude-lsp review, format (\d{1,9}) -->[ \t\r]*\n(\s*# Walkthrough review[ \t\r]*\n)?`)
	// A block is text of ours that a later command replaces, unless its digest shows that someone has edited it.
	blockPattern = regexp.MustCompile(`(?m)^<!-- etude (\w+ \S+) ([0-9a-f]+) -->[ \t\r]*\n((?:.*\n)*?)<!-- /etude -->[ \t\r]*(?:\n|\z)`)
)

// A Review is the text of WALKTHROUGH_REVIEW.md as it was saved. No change loses anything that a person wrote.
type Review struct {
	Text  string
	files Files
}

// ReadReview takes the file's bytes, which are none if it is new.
func (f Files) ReadReview(raw string) (*Review, error) {
	review := &Review{strings.TrimPrefix(raw, "\uFEFF"), f}
	header := reviewHeader.FindStringSubmatch(review.Text)
	if header == nil {
		start := fmt.Sprintf("<!-- etude-lsp review, format %d -->\n", reviewVersion)
		if strings.TrimSpace(review.Text) == "" {
			start += "# Walkthrough review\n"
		}
		review.splice(0, 0, start)
	} else if version, _ := strconv.Atoi(header[1]); version > reviewVersion {
		return nil, fmt.Errorf("%s has format %d, which needs a newer etude-lsp", f.Review, version)
	}
	return review, nil
}

func (r *Review) splice(start, end int, text string) {
	r.Text = r.Text[:start] + textfile.WithLineEndsOf(r.Text, text) + r.Text[end:]
}

func (r *Review) append(text string) {
	clean := textfile.Clean(r.Text)
	r.splice(len(r.Text), len(r.Text), "\n\n"[min(len(clean)-len(strings.TrimRight(clean, "\n")), 2):]+text)
}

// Add files a note at the end.
func (r *Review) Add(note Note) { r.append(note.markdown(r.files)) }

func digestOf(block string) string {
	return gate.Digest("review", strings.Join(strings.Fields(block), " "))
}

// replaceBlock reports false if there was no unedited block to replace. It then returns the new one.
func (r *Review) replaceBlock(kind, content string) (block string, replaced bool) {
	name := kind + " " + gate.Digest("course", r.files.name)[:6]
	block = fmt.Sprintf("<!-- etude %s %s -->\n%s\n<!-- /etude -->\n", name, digestOf(content), content)
	for _, at := range blockPattern.FindAllStringSubmatchIndex(r.Text, -1) {
		if r.Text[at[2]:at[3]] == name && r.Text[at[4]:at[5]] == digestOf(r.Text[at[6]:at[7]]) {
			r.splice(at[0], at[1], block)
			return "", true
		}
	}
	return block, false
}

// SetSummary puts a summary on top.
func (r *Review) SetSummary(summary Summary) {
	if block, replaced := r.replaceBlock("summary", summary.markdown(r.files)); !replaced {
		top := reviewHeader.FindStringIndex(r.Text)[1]
		r.splice(top, top, "\n"+block)
	}
}

// SetCheck files a check's report in place of the last one.
func (r *Review) SetCheck(report *Report) {
	if block, replaced := r.replaceBlock("check", report.markdown(r.files)); !replaced {
		r.append(block)
	}
}
