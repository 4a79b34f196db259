package analysis

import (
	"slices"
	"strings"
)

// A Slip is the kind of mistake that a Bug stands for.
type Slip int

// The slips, the subtlest first.
const (
	Boundary Slip = iota
	OffByOne
	WrongOperator
	LostStatement
	LostCall
	SwappedArguments
	WrongVariable
	WrongChoice
	Inverted
)

// A Bug is a mutant of one function.
type Bug struct {
	Mutant
	Slip Slip
}

// Bugs returns plausible mistakes in the body, each within one line. Some will not compile, or change nothing.
func (f *Function) Bugs() (bugs []Bug) {
	p := f.p
	add := func(slip Slip, change edit) {
		was := p.source[change.start:change.end]
		if f.body.holds(change.start) && was != change.now && !strings.Contains(was, "\n") && len(bugs)*len(p.source) < maxMutantBytes {
			bugs = append(bugs, Bug{Mutant{f.edited(change), p.text.span(change.extent), was, change.now}, slip})
		}
	}
	for _, each := range p.edits() {
		add(slipOf(p.source[each.start:each.end], each.now), each)
	}
	variables, progress := f.variables(), p.loopProgress()
	f.body.walk(func(n *node) bool {
		if progress[n] != bystander || isString(n) || (n.named && unmutatedKinds[n.kind]) {
			return false
		}
		switch parts := n.namedChildren(); {
		case ifKinds[n.kind] || n.kind == "elif_clause":
			add(Inverted, f.inverted(n))
		case n.is("argument_list", "arguments") && len(parts) >= 2 && isOperand(parts[0]) && isOperand(parts[1]) && !isString(parts[0]):
			add(SwappedArguments, edit{extent{parts[0].start, parts[1].end}, parts[1].text(p.source) + ", " + parts[0].text(p.source)})
		case n.is("call", "call_expression") && p.parent(n).kind != "expression_statement":
			if kept := p.withoutCall(n); kept != nothing {
				add(LostCall, edit{n.extent, kept.text(p.source)})
			}
		case n.kind == "identifier":
			if other := f.lookalike(n, variables); other != "" {
				add(WrongVariable, edit{n.extent, other})
			}
		}
		return true
	})
	return bugs
}

func slipOf(was, now string) Slip {
	switch {
	case boundaries[was] == now && now != "":
		return Boundary
	case strings.Trim(was, "0123456789") == "":
		return OffByOne
	case now == "" && (was == "!" || strings.TrimSpace(was) == "not"), truths[was] != "":
		return Inverted
	case now == "" || now == "pass" || now == "{}":
		return LostStatement
	case jumps[was] != "" || extremes[was] != "":
		return WrongChoice
	}
	return WrongOperator
}

var memberKinds = kinds(`attribute selector_expression member_expression`)

// isOperand is true of what can be evaluated at any time, and needs no brackets.
func isOperand(n *node) bool {
	return n.is("identifier", "this") || isNumber(n) || (memberKinds[n.kind] && isOperand(n.child(0))) ||
		(isString(n) && !slices.ContainsFunc(n.children, func(part *node) bool { return interpolationKinds[part.kind] }))
}

// inverted changes nothing where another mutant already says it better.
func (f *Function) inverted(branch *node) edit {
	condition := branch.child(1)
	if condition.kind == "parenthesized_expression" {
		condition = condition.child(1)
	}
	text := condition.text(f.p.source)
	if !isOperand(condition) && !condition.is("call", "call_expression") {
		return edit{condition.extent, text}
	}
	if f.p.languageName == "python" {
		return edit{condition.extent, "not " + text}
	}
	return edit{condition.extent, "!" + text}
}

// withoutCall is the text of text.strip(), or of trim(text): a step that is easily forgotten.
func (p *program) withoutCall(call *node) *node {
	callee, arguments := call.child(0), call.child(-1)
	given := arguments.namedChildren()
	switch {
	case !arguments.is("argument_list", "arguments") || ifKinds[p.parent(call).kind]:
	case len(given) == 0 && memberKinds[callee.kind] && !slices.Contains([]string{"self", "this"}, callee.child(0).text(p.source)) && p.languageName != "go":
		return callee.child(0)
	case len(given) == 1 && (given[0].is("identifier", "call", "call_expression") || memberKinds[given[0].kind]) && callee.text(p.source) != "len":
		return given[0]
	}
	return nothing
}

// lookalike returns the variable that was defined nearest to the one that a name reads.
func (f *Function) lookalike(name *node, variables []variable) string {
	p, parent := f.p, f.p.parent(name)
	isRead := parent.is("argument_list", "arguments", "return_statement", "binary_operator", "binary_expression", "comparison_operator") ||
		(parent.kind == "expression_list" && p.parent(parent).kind == "return_statement")
	visible := slices.DeleteFunc(slices.Clone(variables), func(each variable) bool {
		return p.text.line(each.at.start) >= p.text.line(name.start) && !each.isParameter || !each.scope.holds(name.start) || each.name == "self"
	})
	at := slices.IndexFunc(visible, func(each variable) bool { return each.name == name.text(p.source) })
	switch {
	case !isRead || at < 0 || len(visible) < 2:
		return ""
	case at == 0:
		return visible[1].name
	}
	return visible[at-1].name
}
