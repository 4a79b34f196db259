package course

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A span is in bytes, and excludes its end.
type span struct{ start, end int }

func (s span) holds(offset int) bool { return s.start <= offset && offset < s.end }

// An outline is what goldmark found, inside folds and out.
type outline struct {
	headings []heading
	fences   []fence
	links    []link
	// literal is code, in which a tag is no tag.
	literal  []span
	comments []span
}

type heading struct {
	span
	title    string
	level    int
	topLevel bool
}

// A fence's span is its code.
type fence struct {
	span
	info, code       string
	topLevel, closed bool
}

type link struct {
	at     int
	target string
}

// forgivingHTML ends an HTML block at a fence or a heading. Authors often leave out the blank line
// that CommonMark asks for, and a fence's comments would then pass for headings.
type forgivingHTML struct{ parser.BlockParser }

var blockStart = regexp.MustCompile("^ {0,3}(```|~~~|#{1,6}[ \t])")

func (p forgivingHTML) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	if line, _ := reader.PeekLine(); node.(*ast.HTMLBlock).HTMLBlockType >= ast.HTMLBlockType6 && blockStart.Match(line) {
		return parser.Close
	}
	return p.BlockParser.Continue(node, reader, context)
}

func readOutline(source string) outline {
	blocks := parser.DefaultBlockParsers()
	for i, each := range blocks {
		if each.Value == parser.NewHTMLBlockParser() {
			blocks[i].Value = forgivingHTML{parser.NewHTMLBlockParser()}
		}
	}
	raw := []byte(source)
	document := parser.NewParser(
		parser.WithBlockParsers(blocks...), parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	).Parse(text.NewReader(raw))
	var found outline
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			found.add(node, raw)
		}
		return ast.WalkContinue, nil
	})
	return found
}

func spanOf(lines *text.Segments) span {
	if lines.Len() == 0 {
		return span{}
	}
	return span{lines.At(0).Start, lines.At(lines.Len() - 1).Stop}
}

var (
	closingFence   = regexp.MustCompile("^[ \t>]*(```|~~~)")
	commentPattern = regexp.MustCompile(`(?s)<!--.*?-->`)
)

func (o *outline) add(node ast.Node, raw []byte) {
	topLevel := node.Parent() != nil && node.Parent().Kind() == ast.KindDocument
	switch node := node.(type) {
	case *ast.Heading:
		if node.Lines().Len() > 0 {
			o.headings = append(o.headings, heading{spanOf(node.Lines()), titleOf(node, raw), node.Level, topLevel})
		}
	case *ast.FencedCodeBlock:
		each := fence{span: spanOf(node.Lines()), code: string(node.Lines().Value(raw)), topLevel: topLevel}
		if node.Info != nil {
			each.info = strings.ToLower(string(node.Info.Value(raw)))
		}
		if each.closed = closingFence.Match(raw[each.end:]); node.Lines().Len() > 0 {
			o.fences, o.literal = append(o.fences, each), append(o.literal, each.span)
		}
	case *ast.CodeBlock:
		// An indented fold is far more often a slip than an example, and taking it for code would show its body.
		if whole := spanOf(node.Lines()); !foldTag.Match(raw[whole.start:whole.end]) {
			o.literal = append(o.literal, whole)
		}
	case *ast.CodeSpan:
		for part := node.FirstChild(); part != nil; part = part.NextSibling() {
			o.literal = append(o.literal, span{part.(*ast.Text).Segment.Start, part.(*ast.Text).Segment.Stop})
		}
	case *ast.HTMLBlock:
		whole := spanOf(node.Lines())
		if node.HasClosure() {
			whole.end = node.ClosureLine.Stop
		}
		o.addHTML(whole, raw)
	case *ast.RawHTML:
		o.addHTML(spanOf(node.Segments), raw)
	case *ast.Link:
		o.links = append(o.links, link{node.Pos(), string(util.UnescapePunctuations(node.Destination))})
	case *ast.Image:
		o.links = append(o.links, link{node.Pos(), string(util.UnescapePunctuations(node.Destination))})
	}
}

var linkAttribute = regexp.MustCompile(`(?i)<(?:a|img)\s[^>]*?\b(?:href|src)\s*=\s*["']([^"']*)`)

func (o *outline) addHTML(whole span, raw []byte) {
	markup := slices.Clone(raw[whole.start:whole.end])
	for _, at := range commentPattern.FindAllIndex(markup, -1) {
		o.comments = append(o.comments, span{whole.start + at[0], whole.start + at[1]})
		clear(markup[at[0]:at[1]])
	}
	for _, at := range linkAttribute.FindAllSubmatchIndex(markup, -1) {
		o.links = append(o.links, link{whole.start + at[0], html.UnescapeString(string(markup[at[2]:at[3]]))})
	}
}

func titleOf(node ast.Node, raw []byte) string {
	var title strings.Builder
	_ = ast.Walk(node, func(part ast.Node, entering bool) (ast.WalkStatus, error) {
		if words, isText := part.(*ast.Text); isText && entering {
			if value := words.Value(raw); words.IsRaw() {
				title.Write(value)
			} else {
				title.WriteString(html.UnescapeString(string(util.UnescapePunctuations(value))))
			}
			if words.SoftLineBreak() {
				title.WriteByte(' ')
			}
		}
		return ast.WalkContinue, nil
	})
	return strings.Join(strings.Fields(title.String()), " ")
}

var formattingTag = regexp.MustCompile(`(?i)</?(a|b|i|u|p|br|em|strong|code|span|div|font|small|sub|sup|img|h[1-6]|blockquote)(\s[^>]*)?/?>|\*\*|(?s:<!--.*?-->)`)

func plainText(markup string) string {
	return strings.Join(strings.Fields(html.UnescapeString(formattingTag.ReplaceAllString(markup, ""))), " ")
}
