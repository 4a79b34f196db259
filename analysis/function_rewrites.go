package analysis

import (
	"regexp"
	"slices"
	"strings"
)

// Rewrites returns changes to the function that keep its behaviour, as a tidy colleague might make.
// Each is the whole file. It rests on < and > being each other's mirror, as they are for every usual type.
func (f *Function) Rewrites() (sources []string) {
	p := f.p
	f.ownNodes(func(n *node) {
		if now := f.respelled(n); now != "" && !strings.Contains(n.text(p.source), "\n") {
			sources = append(sources, f.edited(edit{extent{n.start, p.codeEndBefore(n.end)}, now}))
		}
	})
	var renamed []string
	for _, each := range f.variables() {
		if edits := f.renaming(each); edits != nil && !slices.Contains(renamed, each.name) {
			sources, renamed = append(sources, f.edited(edits...)), append(renamed, each.name)
		}
	}
	return sources
}

var mirrors = swaps("<~>, <=~>=, ==~==, !=~!=, ===~===, !==~!==")

func (f *Function) respelled(n *node) string {
	p := f.p
	left, operator, right := n.child(0), n.child(1), n.child(2)
	text := func(n *node) string { return n.text(p.source) }
	isCounter := left.kind == "identifier" && p.languageName == "go"
	switch {
	case n.is("comparison_operator", "binary_expression") && len(n.children) == 3 && mirrors[operator.kind] != "" && p.isStill(left) && p.isStill(right):
		return text(right) + " " + mirrors[operator.kind] + " " + text(left)
	case n.is("inc_statement", "dec_statement") && isCounter:
		return text(left) + " " + operator.kind[:1] + "= 1"
	case n.is("assignment_statement", "augmented_assignment_expression") && operator.is("+=", "-=", "*=") && p.isStill(unlisted(left)) && p.isStill(unlisted(right)):
		return text(left) + " = " + text(left) + " " + operator.kind[:1] + " " + text(right)
	case n.kind == "return_statement" && p.text.startsLine(n.start) && blockKinds[p.parent(n).kind]:
		return f.namedResult(n)
	}
	return ""
}

func unlisted(n *node) *node {
	if n.kind == "expression_list" && len(n.children) == 1 {
		return n.child(0)
	}
	return n
}

// isStill is true of what has no effect, so that it may be moved.
func (p *program) isStill(n *node) bool {
	return isOperand(n) || n.is("nil", "null", "undefined") ||
		(n.is("call", "call_expression") && n.child(0).text(p.source) == "len" && isOperand(n.child(1).child(1)))
}

// namedResult gives what is returned a name first.
func (f *Function) namedResult(statement *node) string {
	p, result := f.p, unlisted(statement.child(1))
	name, types := f.unused("result", "outcome", "answer"), f.goResultTypes()
	if name == "" || !result.is("call", "call_expression", "binary_expression", "binary_operator", "boolean_operator", "comparison_operator", "ternary_expression", "conditional_expression") {
		return ""
	}
	next := "\n" + p.text.indent(statement.start) + "return " + name
	switch {
	case p.languageName == "python":
		return name + " = " + result.text(p.source) + next
	case p.languageName == "typescript":
		end := strings.TrimPrefix(p.source[result.end:p.codeEndBefore(statement.end)], " ")
		return "const " + name + " = " + result.text(p.source) + end + next + end
	case len(types) == 1 && result.kind == "call_expression":
		return name + " := " + result.text(p.source) + next
	}
	return ""
}

// unused returns the first of the names that the function does not mention.
func (f *Function) unused(names ...string) string {
	for _, name := range names {
		if !regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\b`).MatchString(f.Text()) {
			return name
		}
	}
	return ""
}

var (
	introspectionPattern = regexp.MustCompile(`\b(locals|vars|eval|exec|global|nonlocal|import)\b|=\s*(![rsa])?(:[^}]*)?\}`)
	plainNamePattern     = regexp.MustCompile(`^[a-z][a-z0-9]*$`)
)

// renaming returns nil unless every use of the name is surely of this variable.
func (f *Function) renaming(local variable) (edits []edit) {
	p := f.p
	if local.at.start < f.body.start || !plainNamePattern.MatchString(local.name) || introspectionPattern.MatchString(f.Text()) {
		return nil
	}
	name := f.unused("current" + strings.ToUpper(local.name[:1]) + local.name[1:])
	if p.languageName == "python" {
		name = f.unused("current_" + local.name)
	}
	sure := name != "" && !slices.Contains([]string{"err", "ok"}, local.name)
	f.node.walk(func(n *node) bool {
		parent := p.parent(n)
		switch {
		case !isName(n) || n.text(p.source) != local.name || n.is("field_identifier", "property_identifier"):
		case parent.is("attribute", "keyword_argument") && (n == parent.child(0)) == (parent.kind == "keyword_argument"):
		default:
			isKey := p.parent(parent).kind == "keyed_element" && parent == p.parent(parent).child(0)
			isParameter := p.languageName == "python" && p.defines(n) && p.scopeOf(n) != f.node
			sure = sure && n.kind == "identifier" && !isKey && !isParameter && local.scope.holds(n.start) && n.start >= local.at.start
			edits = append(edits, edit{n.extent, name})
		}
		return true
	})
	if !sure {
		return nil
	}
	return edits
}
