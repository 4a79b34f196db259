package analysis

import (
	"slices"
	"strings"
)

// A scope gathers the names that some Python code sets and uses.
type scope struct {
	source                       string
	binds, changes, reads, calls []string
}

func addName(names *[]string, name string) {
	if !slices.Contains(*names, name) {
		*names = append(*names, name)
	}
}

func (s *scope) scanAll(nodes []*node) {
	for _, each := range nodes {
		s.scan(each)
	}
}

func (s *scope) scan(n *node) {
	parts := n.namedChildren()
	if len(parts) == 0 {
		if name := n.text(s.source); n.kind == "identifier" && !slices.Contains(s.binds, name) {
			addName(&s.reads, name)
		}
		return
	}
	switch n.kind {
	case "attribute":
		s.scan(parts[0])
	case "keyword_argument":
		s.scanAll(parts[1:])
	case "call":
		callee := parts[0].text(s.source)
		addName(&s.calls, callee[strings.LastIndexByte(callee, '.')+1:])
		s.scanAll(parts)
	case "import_statement":
		s.bindImports(parts)
	case "import_from_statement", "future_import_statement":
		s.bindImports(parts[1:])
	case "augmented_assignment":
		s.scanAll(parts)
		s.bind(parts[0])
	case "assignment", "named_expression", "for_in_clause", "default_parameter", "typed_parameter", "typed_default_parameter":
		s.scanAll(parts[1:])
		s.bind(parts[0])
	case "for_statement":
		s.scanAll(parts[1:min(2, len(parts))])
		s.bind(parts[0])
		s.scanAll(parts[1:])
	case "as_pattern_target", "parameters", "lambda_parameters":
		s.bind(n)
	case "function_definition", "class_definition":
		s.bind(parts[0])
		s.scanNested(parts[1:], n.kind == "class_definition")
	case "lambda", "list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression":
		s.scanNested(parts, n.kind != "lambda")
	default:
		s.scanAll(parts)
	}
}

func (s *scope) scanNested(parts []*node, runsAtOnce bool) {
	inner := scope{source: s.source}
	inner.scanAll(parts)
	for _, name := range inner.reads {
		if !slices.Contains(inner.binds, name) && !slices.Contains(s.binds, name) {
			addName(&s.reads, name)
		}
	}
	if runsAtOnce {
		s.calls = append(s.calls, inner.calls...)
	}
}

func (s *scope) bind(target *node) {
	parts := target.namedChildren()
	switch {
	case target.kind == "identifier" || (target.kind == "as_pattern_target" && len(parts) == 0):
		addName(&s.binds, target.text(s.source))
	case target.kind == "attribute" || target.kind == "subscript":
		s.scan(target)
		for len(target.children) > 0 {
			target = target.children[0]
		}
		addName(&s.changes, target.text(s.source))
	case strings.HasSuffix(target.kind, "_parameter"):
		s.scan(target)
	default:
		for _, part := range parts {
			s.bind(part)
		}
	}
}

func (s *scope) bindImports(imported []*node) {
	for _, each := range imported {
		switch parts := each.namedChildren(); {
		case len(parts) == 0:
		case each.kind == "aliased_import":
			s.bind(parts[len(parts)-1])
		default:
			s.bind(parts[0])
		}
	}
}
