package course

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	quoteEdges = regexp.MustCompile(`(?i)\A\s*<blockquote[^>]*>|</blockquote>\s*\z`)
	blankRun   = regexp.MustCompile(`\n([ \t]*\n){2,}`)
)

// visible leaves out comments, which no reader of the rendered page sees.
func (c *Course) visible(part span) string {
	var text strings.Builder
	for _, comment := range c.outline.comments {
		if part.holds(comment.start) {
			text.WriteString(c.source[part.start:comment.start])
			part.start = min(comment.end, part.end)
		}
	}
	return text.String() + c.source[part.start:max(part.start, part.end)]
}

// Body is what a fold hides.
func (c *Course) Body(fold *Fold) string {
	return strings.Trim(quoteEdges.ReplaceAllString(c.visible(fold.body), ""), "\n")
}

// Page is a section as Markdown, with a line in place of each closed fold.
func (c *Course) Page(section *Section, isOpen func(*Fold) bool) string {
	first := section
	for first.Number > 1 && c.Stop(first.Number-1) == section { // bare headings above it
		first = c.Sections[first.Number-2]
	}
	var page strings.Builder
	at := c.lineStarts[first.Start-1]
	for _, fold := range section.Folds {
		page.WriteString(c.visible(span{at, fold.whole.start}))
		switch at = fold.whole.end; {
		case isOpen(fold):
			fmt.Fprintf(&page, "[-] Fold %d: %s\n\n%s\n\n[end of fold %[1]d]\n", fold.Number, fold.Summary, c.Body(fold))
		case fold.Free:
			fmt.Fprintf(&page, "[+] Fold %d: %s (free to open)\n", fold.Number, fold.Summary)
		default:
			fmt.Fprintf(&page, "[+] Fold %d: %s (opens after an attempt)\n", fold.Number, fold.Summary)
		}
	}
	page.WriteString(c.visible(span{at, c.lineStarts[section.End]}))
	return strings.Trim(blankRun.ReplaceAllString(page.String(), "\n\n"), "\n") + "\n"
}
