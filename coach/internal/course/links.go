package course

import (
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

var (
	notInSlug       = regexp.MustCompile(`[^\pL\pM\pN_ -]`)
	anchorAttribute = regexp.MustCompile(`(?i)<\w[^>]*?\s(?:id|name)\s*=\s*["']([^"']+)`)
	lineAnchor      = regexp.MustCompile(`^(L\d+(-L?\d+)?|top|)$`)
)

func slugOf(title string) string {
	return strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
}

// anchorsOf gives the anchors that GitHub makes for a page.
func anchorsOf(source string, headings []heading) map[string]bool {
	anchors := map[string]bool{}
	for _, each := range headings {
		slug := slugOf(each.title)
		unique := slug
		for count := 1; anchors[unique]; count++ {
			unique = fmt.Sprintf("%s-%d", slug, count)
		}
		anchors[unique] = true
	}
	for _, named := range anchorAttribute.FindAllStringSubmatch(source, -1) {
		anchors[strings.ToLower(named[1])] = true
	}
	return anchors
}

// brokenLinks fetches nothing, so a link to another host is never judged.
func (c *Course) brokenLinks(files Files) (notes []Note) {
	anchors := map[string]map[string]bool{files.Instructions: anchorsOf(c.source, c.outline.headings)}
	for _, each := range c.outline.links {
		target, err := url.Parse(each.target)
		if err != nil || target.Scheme != "" || target.Host != "" || filepath.IsAbs(target.Path) {
			continue
		}
		path := files.Instructions
		if target.Path != "" {
			path = filepath.Join(files.Folder(), target.Path)
		}
		if anchors[path] == nil && strings.EqualFold(filepath.Ext(path), ".md") && RefuseClosed(path) == nil {
			if text, err := textfile.Read(path); err == nil && target.Fragment != "" {
				anchors[path] = anchorsOf(text, readOutline(text).headings)
			}
		}
		var lacks string
		switch {
		case !exists(path):
			lacks = "file"
		case anchors[path] != nil && !lineAnchor.MatchString(target.Fragment) && !anchors[path][strings.ToLower(target.Fragment)]:
			lacks = "heading"
		default:
			continue
		}
		line, name := c.lineAt(each.at), "The link to "+each.target
		note := Note{Kind: Bug, Code: "link", Start: line, End: line, What: name + " leads to no " + lacks + ".", Fix: "Correct the link, or add the " + lacks + "."}
		if foldAt(c.SectionAt(line).Folds, each.at) != nil {
			note.What = "A link inside this fold leads to no " + lacks + "." // its target is part of the body
		} else if slug := slugOf(target.Fragment); anchors[path][slug] {
			note.Kind, note.What, note.Fix = Suggestion, name+" has punctuation that GitHub leaves out of a heading's anchor.", "Link to #"+slug+"."
		}
		notes = append(notes, note)
	}
	return notes
}
