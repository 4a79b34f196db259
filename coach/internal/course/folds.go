package course

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A Fold is an outermost <details> element. One inside it is part of its body.
type Fold struct {
	Number  int    `json:"number"`
	Summary string `json:"summary"`
	Start   int    `json:"start"`
	End     int    `json:"end"`
	// Free folds open without an attempt.
	Free bool `json:"free"`

	whole, body span
	code        []string
}

type tag struct {
	span
	// name is details, /details, summary or /summary.
	name, attributes string
}

var (
	foldTag       = regexp.MustCompile(`(?i)<(/?(?:details|summary))((?:\s(?:"[^"<]*"|'[^'<]*'|[^<>])*)?)>`)
	vocabulary    = regexp.MustCompile(`(?i)^\PL*(vocab(ulary)?|glossary)\b`)
	quoted        = regexp.MustCompile(`"[^"]*"|'[^']*'`)
	openAttribute = regexp.MustCompile(`(?i)\sopen(\s|=|$)`)
)

func (o outline) foldTags(source string) (tags []tag) {
	markup := []byte(source)
	for _, each := range slices.Concat(o.literal, o.comments) {
		clear(markup[each.start:each.end])
	}
	for _, at := range foldTag.FindAllSubmatchIndex(markup, -1) {
		if !strings.HasSuffix(source[:at[0]], `\`) {
			tags = append(tags, tag{span{at[0], at[1]}, strings.ToLower(source[at[2]:at[3]]), source[at[4]:at[5]]})
		}
	}
	return tags
}

func foldAt(folds []*Fold, offset int) *Fold {
	if index := slices.IndexFunc(folds, func(fold *Fold) bool { return fold.whole.holds(offset) }); index >= 0 {
		return folds[index]
	}
	return nil
}

func (c *Course) fault(code string, at span, what, fix string) {
	c.faults = append(c.faults, Note{Kind: Bug, Code: code, Start: c.lineAt(at.start), End: c.lineAt(max(at.end-1, at.start)), What: what, Fix: fix})
}

func (c *Course) findFolds(tags []tag) []*Fold {
	var closed []*Fold
	var open []int
	for index, each := range tags {
		switch {
		case each.name == "details":
			open = append(open, index)
		case each.name == "/details" && len(open) == 0:
			c.fault("fold", each.span, "This </details> closes no fold, so what it was meant to hide is in plain view.", "Add the <details> tag, or remove this one.")
		case each.name == "/details":
			closed, open = append(closed, c.newFold(tags[open[len(open)-1]:index], each.span)), open[:len(open)-1]
		}
	}
	all := slices.Clone(closed)
	for _, index := range open {
		end := c.endOfUnclosed(tags[index].start, closed)
		c.fault("fold", tags[index].span, "This fold is never closed, so a browser hides the rest of the page in it.", "Add </details> after its body.")
		inside := slices.DeleteFunc(slices.Clone(tags[index:min(index+3, len(tags))]), func(each tag) bool { return each.end > end })
		all = append(all, c.newFold(append(tags[index:index+1:index+1], inside[min(1, len(inside)):]...), span{end, end}))
	}
	slices.SortFunc(all, func(a, b *Fold) int { return cmp.Compare(a.whole.start, b.whole.start) })
	var outermost []*Fold
	for _, fold := range all {
		if len(outermost) == 0 || fold.whole.start >= outermost[len(outermost)-1].whole.end {
			outermost = append(outermost, fold)
		} else if outer := outermost[len(outermost)-1]; !fold.Free {
			outer.Free = false // an answer inside a vocabulary fold is still an answer
		}
	}
	return outermost
}

// newFold takes the opening tag and those after it.
func (c *Course) newFold(tags []tag, closing span) *Fold {
	opening := tags[0]
	fold := &Fold{Summary: "Details", whole: span{opening.start, closing.end}, body: span{min(opening.end, closing.start), closing.start}}
	fold.Start, fold.End = c.lineAt(opening.start), c.lineAt(closing.end-1)
	switch {
	case len(tags) < 2 || tags[1].name != "summary":
		c.fault("fold", opening.span, "This fold has no <summary>, so a student cannot tell what it hides.", "Add a <summary> after <details>.")
	case len(tags) < 3 || tags[2].name != "/summary":
		c.fault("fold", tags[1].span, "This <summary> is never closed, so a browser shows the fold's body as its title.", "Add </summary> after the title.")
	default:
		fold.Summary = cmp.Or(plainText(c.source[tags[1].end:tags[2].start]), fold.Summary)
		fold.body.start = tags[2].end
	}
	fold.Free = vocabulary.MatchString(fold.Summary) || openAttribute.MatchString(quoted.ReplaceAllString(opening.attributes, ""))
	return fold
}

// endOfUnclosed is the next heading that is no deeper than the fold's own section.
func (c *Course) endOfUnclosed(start int, closed []*Fold) int {
	level := 6
	for _, each := range c.outline.headings {
		lineStart := c.lineStarts[c.lineAt(each.start)-1]
		switch {
		case !each.topLevel || foldAt(closed, each.start) != nil:
		case lineStart <= start:
			level = each.level
		case each.level <= level:
			return lineStart
		}
	}
	return len(c.source)
}
