// Package course reads a bootcamp's instructions, and keeps a learner's way through them: the answers
// file, the folds that have opened, and the review. It is given a function that runs code.
package course

import (
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strings"
)

// Parsing is quadratic in a line's open links, and in the number of parts.
const (
	maxLineBytes = 20_000
	maxParts     = 2000
)

// A Course is one instructions file. Lines count from 1, and an End is included.
type Course struct {
	Sections []*Section

	byLabel    map[string]*Section
	source     string
	lineStarts []int
	outline    outline
	// faults are the broken folds and fences.
	faults []Note
}

// A Section runs from one heading, of any level, to the next.
type Section struct {
	Number int     `json:"number"`
	Title  string  `json:"title"`
	Start  int     `json:"start"`
	End    int     `json:"end"`
	Folds  []*Fold `json:"folds"`
	Cells  []*Cell `json:"-"`
	// Label is the title, numbered if it repeats. It names the section in stored files, and so outlasts a new edition.
	Label string `json:"-"`

	bodyStart     int
	illustrations []fence
}

// Parse takes text whose lines end in "\n".
func Parse(source string) (*Course, error) {
	c := &Course{source: source, lineStarts: []int{0}, Sections: []*Section{}, byLabel: map[string]*Section{}}
	for line := range strings.Lines(source) {
		if len(line) > maxLineBytes && !strings.Contains(line, ";base64,") {
			return nil, fmt.Errorf("line %d is longer than the limit of %d bytes", len(c.lineStarts), maxLineBytes)
		}
		c.lineStarts = append(c.lineStarts, c.lineStarts[len(c.lineStarts)-1]+len(line))
	}
	if strings.Count(source, "](") > maxParts {
		return nil, fmt.Errorf("it has more than %d links", maxParts)
	}
	c.outline = readOutline(source)
	tags := c.outline.foldTags(source)
	if max(len(c.outline.headings), len(c.outline.fences), len(tags)/4) > maxParts {
		return nil, fmt.Errorf("it has more than %d headings, code fences or folds", maxParts)
	}
	folds := c.findFolds(tags)
	c.divide(folds)
	for _, fold := range folds {
		section := c.SectionAt(fold.Start)
		fold.Number, section.Folds = len(section.Folds)+1, append(section.Folds, fold)
	}
	for _, each := range c.outline.fences {
		if err := c.addFence(each, foldAt(folds, each.start)); err != nil {
			return nil, fmt.Errorf("line %d: %w", c.lineAt(each.start), err)
		}
	}
	return c, nil
}

func (c *Course) lineAt(offset int) int { return sort.SearchInts(c.lineStarts, offset+1) }

// SectionAt takes a line of a course that has sections.
func (c *Course) SectionAt(line int) *Section {
	return c.Sections[max(sort.Search(len(c.Sections), func(i int) bool { return c.Sections[i].Start > line })-1, 0)]
}

func (c *Course) divide(folds []*Fold) {
	repeats := map[string]int{}
	add := func(title string, start, bodyStart int) {
		if count := len(c.Sections); count > 0 {
			c.Sections[count-1].End = start - 1
		}
		label := title
		for c.Labelled(label) != nil {
			repeats[title]++
			label = fmt.Sprintf("%s (%d)", title, repeats[title]+1)
		}
		c.Sections = append(c.Sections, &Section{
			Number: len(c.Sections) + 1, Title: title, Label: label, Start: start, End: len(c.lineStarts) - 1, Folds: []*Fold{}, bodyStart: bodyStart,
		})
		c.byLabel[labelKey(label)] = c.Sections[len(c.Sections)-1]
	}
	headings := slices.DeleteFunc(slices.Clone(c.outline.headings), func(each heading) bool {
		return !each.topLevel || foldAt(folds, each.start) != nil
	})
	firstHeading := len(c.source)
	if len(headings) > 0 {
		firstHeading = c.lineStarts[c.lineAt(headings[0].start)-1]
	}
	if strings.TrimSpace(c.source[:firstHeading]) != "" {
		add("Introduction", 1, 0)
	}
	for _, each := range headings {
		title := each.title
		if index := slices.IndexFunc(folds, func(fold *Fold) bool { return each.holds(fold.whole.start) }); index >= 0 {
			title = plainText(c.source[each.start:folds[index].whole.start])
		}
		if title == "" {
			title = "Untitled"
		}
		add(title, c.lineAt(each.start), each.end)
	}
}

func labelKey(label string) string { return strings.ToLower(strings.Join(strings.Fields(label), " ")) }

// Labelled returns nil if no section has the label.
func (c *Course) Labelled(label string) *Section { return c.byLabel[labelKey(label)] }

// Stop returns the first section from this number on that is more than a heading, or else the last.
func (c *Course) Stop(number int) *Section {
	for _, section := range c.Sections[number-1:] {
		if len(section.Folds) > 0 || strings.Trim(c.source[section.bodyStart:c.lineStarts[section.End]], " \t\n#=-") != "" {
			return section
		}
	}
	return c.Sections[len(c.Sections)-1]
}

var hintsTitle = regexp.MustCompile(`(?i)^\PL*(hints?|(reference )?solutions?)\b`)

// exerciseOf looks back from a section that only holds the hints to the one before.
func (c *Course) exerciseOf(section *Section) *Section {
	for len(section.Cells) == 0 && section.Number > 1 && hintsTitle.MatchString(section.Title) {
		section = c.Sections[section.Number-2]
	}
	return section
}
