package analysis

import (
	"fmt"
	"slices"
	"time"

	sitter "github.com/smacker/go-tree-sitter"
)

// Past these, tree-sitter's queries take minutes. Brackets that are never
// closed become siblings, so depth alone would not stop them.
const (
	maxDepth      = 1000
	maxSiblings   = 10_000
	parseDeadline = 3 * time.Second
)

var (
	errTooDeep = fmt.Errorf("the code is nested more than %d levels deep", maxDepth)
	errTooWide = fmt.Errorf("the code has more than %d comments, or as many parts in one block, list or unclosed bracket", maxSiblings)
)

// A node is a syntax node copied out of tree-sitter, comments left behind.
type node struct {
	extent
	kind  string
	named bool
	// standIn marks a leaf whose kind is read in place of its text.
	standIn  bool
	children []*node
}

// A copier calls into C as seldom as it can, since that is most of a keystroke's cost.
type copier struct {
	cursor *sitter.TreeCursor
	kinds  map[sitter.Symbol]nodeKind
}

type nodeKind struct {
	name         string
	named, extra bool
}

func copyTree(root *sitter.Node) (*node, error) {
	c := copier{sitter.NewTreeCursor(root), map[sitter.Symbol]nodeKind{}}
	defer c.cursor.Close()
	return c.copyCurrent(0)
}

// copyCurrent returns nil for a comment.
func (c copier) copyCurrent(depth int) (*node, error) {
	if depth > maxDepth {
		return nil, errTooDeep
	}
	current := c.cursor.CurrentNode()
	symbol := current.Symbol()
	kind, known := c.kinds[symbol]
	if !known {
		kind = nodeKind{current.Type(), current.IsNamed(), current.IsExtra() && !current.IsError()}
		c.kinds[symbol] = kind
	}
	if kind.extra {
		return nil, nil
	}
	copied := &node{extent: extentOf(current), kind: kind.name, named: kind.named}
	if !c.cursor.GoToFirstChild() {
		return copied, nil
	}
	for count, more := 0, true; more; count, more = count+1, c.cursor.GoToNextSibling() {
		if count == maxSiblings {
			return nil, errTooWide
		}
		child, err := c.copyCurrent(depth + 1)
		if err != nil {
			return nil, err
		}
		if child != nil {
			copied.children = append(copied.children, child)
		}
	}
	c.cursor.GoToParent()
	return copied, nil
}

func extentOf(n *sitter.Node) extent { return extent{int(n.StartByte()), int(n.EndByte())} }

func (n *node) text(source string) string {
	if n.standIn {
		return n.kind
	}
	return source[n.start:n.end]
}

func (n *node) namedChildren() []*node {
	var named []*node
	for _, child := range n.children {
		if child.named {
			named = append(named, child)
		}
	}
	return named
}

// appendTokens adds the leaves below n, in order. A grammar's line ends are not code.
func (n *node) appendTokens(tokens []extent) []extent {
	for _, child := range n.children {
		if len(child.children) == 0 && child.end > child.start && child.kind != "\n" {
			tokens = append(tokens, child.extent)
		}
		tokens = child.appendTokens(tokens)
	}
	return tokens
}

// find returns the outermost node below n with exactly this extent, or else
// the innermost one around it.
func (n *node) find(wanted extent) *node {
	for _, child := range n.children {
		if child.extent == wanted && child.kind != "block" {
			return child
		}
		if child.start <= wanted.start && wanted.end <= child.end {
			return child.find(wanted)
		}
	}
	return n
}

func hasChild(n *node, kind string) bool {
	return slices.ContainsFunc(n.children, func(child *node) bool { return child.kind == kind })
}
