package analysis

import (
	"slices"
	"strings"
)

// A shaper is a language's shape function.
type shaper func(out *strings.Builder, n *node, source string)

func (shape shaper) each(out *strings.Builder, nodes []*node, source string) {
	for _, n := range nodes {
		shape(out, n, source)
	}
}

// whole writes a token, or a node's kind around its children.
func (shape shaper) whole(out *strings.Builder, n *node, source string) {
	if len(n.children) == 0 {
		out.WriteString(n.text(source) + " ")
		return
	}
	out.WriteString("(" + n.kind + " ")
	shape.each(out, n.children, source)
	out.WriteString(")")
}

// unordered writes nodes that a formatter may sort.
func (shape shaper) unordered(out *strings.Builder, nodes []*node, source string) {
	shapes := make([]string, len(nodes))
	for i, n := range nodes {
		var one strings.Builder
		shape(&one, n, source)
		shapes[i] = one.String()
	}
	slices.Sort(shapes)
	out.WriteString(strings.Join(slices.Compact(shapes), ""))
}
