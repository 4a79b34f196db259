package teachback

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
	"github.com/etude-lsp/etude-lsp/coach/internal/lesson"
)

const (
	postWords = 1500
	// A run of liftedWords in common is no accident.
	liftedWords     = 10
	derivationSteps = 3
)

// minWords is what each section needs.
var minWords = map[string]int{Post: 20, Recording: 10, Questions: 40}

// A section is a heading and what follows, down to the next that is no deeper.
type section struct {
	heading string
	level   int
	// words are those of its prose, less quotations. Its lines also hold its code.
	words, lines []string
	// points counts its paragraphs and the items of its lists.
	points int
}

func sectionsOf(source string) (whole *section, sections []*section) {
	whole = &section{}
	open := []*section{whole}
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader([]byte(source))), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || node.Type() != ast.TypeBlock {
			return ast.WalkContinue, nil
		}
		if node.Kind() == ast.KindBlockquote || node.Kind() == ast.KindHTMLBlock {
			return ast.WalkSkipChildren, nil
		}
		written := string(node.Lines().Value([]byte(source)))
		if heading, is := node.(*ast.Heading); is {
			begun := &section{heading: written, level: heading.Level}
			open = append(slices.DeleteFunc(open, func(each *section) bool { return each.level >= heading.Level }), begun)
			sections = append(sections, begun)
			return ast.WalkSkipChildren, nil
		}
		for _, each := range open {
			if each.lines = append(each.lines, strings.Split(written, "\n")...); node.Kind() == ast.KindParagraph || node.Kind() == ast.KindTextBlock {
				each.words, each.points = append(each.words, gate.Words(written)...), each.points+1
			}
		}
		return ast.WalkContinue, nil
	})
	return whole, sections
}

var (
	relationPattern  = regexp.MustCompile(`[=<>≤≥≈→⇒]|\\(le|ge|approx)`)
	recordingPattern = regexp.MustCompile(`(?i)https?://\S+|\S\.(mp[34]|m4a|mov|mkv|webm|wav|ogg|opus|flac)\b`)
	twoPattern       = regexp.MustCompile(`(?i)\b(second|secondly|another|other|2)\b`)
)

// Check returns what a page still lacks.
func (b Brief) Check(source string) (lacks []string) {
	lack := func(format string, args ...any) { lacks = append(lacks, fmt.Sprintf(format, args...)) }
	whole, sections := sectionsOf(source)
	if b.Form == Post && len(whole.words) < postWords {
		lack("It has %d words of prose, and needs %d.", len(whole.words), postWords)
	}
	if b.Form == Recording && !recordingPattern.MatchString(strings.Join(whole.lines, "\n")) {
		lack("It names no recording. Give its link, or the name of its audio or video file.")
	}
	var needed []*section
	for _, each := range b.parts() {
		at := fullest(sections, each)
		switch {
		case at < 0:
			lack("It has no heading such as “%s”.", each.heading)
		case each.heading == derivation.heading:
			if steps := slices.DeleteFunc(slices.Clone(sections[at].lines), func(line string) bool { return !relationPattern.MatchString(line) }); len(steps) < derivationSteps {
				lack("The derivation needs %d steps or more, each on a line with a relation such as = or ≤.", derivationSteps)
			}
		case each.heading == pitfalls.heading && sections[at].points == 1 && !twoPattern.MatchString(strings.Join(sections[at].words, " ")):
			lack("Give each of the two pitfalls a paragraph or a bullet of its own.")
		default:
			needed = append(needed, sections[at])
		}
	}
	for _, each := range sections {
		isQuestion := b.Form == Questions && strings.Contains(each.heading, "?") && !slices.ContainsFunc(b.parts(), func(p part) bool { return p.pattern.MatchString(each.heading) })
		if (isQuestion || slices.Contains(needed, each)) && len(each.words) < minWords[b.Form] {
			lack("“%s” has %d words, and needs %d.", each.heading, len(each.words), minWords[b.Form])
		}
	}
	runs := runsOf(whole.words)
	if different := len(slices.Compact(slices.Sorted(slices.Values(runs)))); 4*different < 3*len(runs) {
		lack("Over a quarter of it repeats the rest.")
	}
	if run, module := b.lifted(runs); run != "" {
		lack("“%s…” is from the lesson of %s. Say it in your own words, or mark it as a quotation with >.", run, module)
	}
	return lacks
}

// fullest returns the longest section that fits a part, or -1. It passes over a title, which may hold any word.
func fullest(sections []*section, wanted part) int {
	best := -1
	for index, each := range sections {
		isTitle := index == 0 && len(sections) > 1 && !slices.ContainsFunc(sections[1:], func(other *section) bool { return other.level <= each.level })
		if !isTitle && wanted.pattern.MatchString(each.heading) && (best < 0 || len(each.words) > len(sections[best].words)) {
			best = index
		}
	}
	return best
}

func runsOf(words []string) (runs []string) {
	for end := liftedWords; end <= len(words); end++ {
		runs = append(runs, strings.Join(words[end-liftedWords:end], " "))
	}
	return runs
}

func (b Brief) lifted(runs []string) (run, module string) {
	from := map[string]string{}
	for _, module := range b.Modules {
		for _, language := range drill.Languages {
			whole, _ := sectionsOf(lesson.Text(module, drill.Foundations, language, language))
			for _, run := range runsOf(whole.words) {
				from[run] = module
			}
		}
	}
	for _, run := range runs {
		if from[run] != "" {
			return run, from[run]
		}
	}
	return "", ""
}
