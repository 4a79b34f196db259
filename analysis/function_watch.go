package analysis

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Returned names a function's result among the values at a Point.
const Returned = "return"

// A Point is a simple statement of a function, after which its variables can be seen.
type Point struct {
	Line, Last int
	Code       string
	// Names are the variables there, and the fields that the statement changes.
	Names []string
	// Rebound names those that a loop or some other header binds, so that they change between statements.
	Rebound []string
	// Result is the expression of a return, whose value is all that is seen.
	Result string
	// Alone says that no other code shares its lines, and Remarked that a comment does.
	Alone, Remarked bool

	node *node
}

// A variable is a parameter, or a local one of the function itself.
type variable struct {
	name        string
	at, scope   *node
	isParameter bool
}

func (f *Function) variables() (found []variable) {
	p := f.p
	f.node.walk(func(n *node) bool {
		if n != f.node && n.named && (callableKinds[n.kind] || classKinds[n.kind] || n.is("function_type", "type_parameter_list", "const_declaration")) {
			return false
		}
		name := n.text(p.source)
		if !n.is("identifier", "shorthand_property_identifier_pattern") || name == "_" || namingKinds[p.parent(n).kind] || p.parent(n).kind == "variable_declarator" && callableKinds[p.parent(n).child(-1).kind] || !p.defines(n) {
			return true
		}
		if scope := p.scopeOf(n); p.languageName != "python" || scope == f.node {
			found = append(found, variable{name, n, scope, n.end <= f.body.start && !f.isNamedResult(n)})
		}
		return true
	})
	return found
}

func (f *Function) isNamedResult(name *node) bool {
	results := f.goResults()
	return results != nothing && results.holds(name.start)
}

// goResults is the type, or the list of them, that follows a Go function's parameters.
func (f *Function) goResults() *node {
	last := f.p.previous(f.body)
	if f.p.languageName != "go" || f.p.previous(last).kind != "parameter_list" {
		return nothing
	}
	return last
}

func (f *Function) goResultTypes() (types []string) {
	results := f.goResults()
	if results != nothing && results.kind != "parameter_list" {
		return []string{results.text(f.p.source)}
	}
	for _, each := range results.namedChildren() {
		parts := each.namedChildren()
		types = append(types, slices.Repeat([]string{each.child(-1).text(f.p.source)}, max(1, len(parts)-1))...)
	}
	return types
}

// Results counts those of a Go function.
func (f *Function) Results() int { return len(f.goResultTypes()) }

// Inputs names the parameters that the body uses, and its `this`.
func (f *Function) Inputs() (names []string) {
	used := map[string]bool{}
	f.body.walk(func(n *node) bool {
		used[n.text(f.p.source)] = used[n.text(f.p.source)] || isName(n) || n.kind == "this"
		return true
	})
	if f.p.languageName == "typescript" && used["this"] && f.Name != "constructor" {
		names = append(names, "this")
	}
	for _, each := range f.variables() {
		// A Python method's super() takes the first parameter without naming it.
		if each.isParameter && (used[each.name] || used["super"]) {
			names = append(names, each.name)
		}
	}
	return names
}

var simpleStatementKinds = kinds(`expression_statement return_statement delete_statement short_var_declaration var_declaration
	assignment_statement inc_statement dec_statement lexical_declaration variable_declaration`)

// Points lists the places where Watched looks, in order.
func (f *Function) Points() (points []Point) {
	p, variables := f.p, f.variables()
	add := func(n *node, point Point) {
		end := p.codeEndBefore(n.end)
		point.Line, point.Last, point.Code, point.node = p.text.line(n.start), p.text.line(end-1), p.source[n.start:end], n
		rest, _, _ := strings.Cut(p.source[end:], "\n")
		rest = strings.TrimLeft(rest, "; \t")
		point.Remarked = strings.HasPrefix(rest, p.language.marker)
		point.Alone = p.text.startsLine(n.start) && (rest == "" || point.Remarked)
		if len(points) == 0 || points[len(points)-1].Line != point.Line {
			points = append(points, point)
		}
	}
	if !blockKinds[f.body.kind] {
		add(f.body, Point{Result: f.body.text(p.source)})
		return points
	}
	var rebound []string
	for _, each := range variables {
		holder := each.at
		for holder != nothing && !simpleStatementKinds[holder.kind] {
			holder = p.parent(holder)
		}
		if !each.isParameter && (!f.body.holds(holder.start) || !blockKinds[p.parent(holder).kind]) {
			rebound = append(rebound, each.name)
		}
	}
	f.ownNodes(func(n *node) {
		parent := p.parent(n)
		switch {
		case !simpleStatementKinds[n.kind] || p.isDocstring(n):
		case n.kind == "return_statement":
			if result := n.child(1); result.named && !result.is("list_splat") {
				add(n, Point{Result: result.text(p.source)})
			}
		case (blockKinds[parent.kind] || caseKinds[parent.kind]) && slices.Contains(p.statementsOf(parent), n) && effectOf(n).child(0).text(p.source) != "panic":
			add(n, Point{Names: f.namesAfter(n, variables), Rebound: rebound})
		}
	})
	return points
}

func (f *Function) namesAfter(statement *node, variables []variable) (names []string) {
	for _, each := range variables {
		if each.at.end <= statement.end && each.scope.holds(statement.start) && !slices.Contains(names, each.name) {
			names = append(names, each.name)
		}
	}
	effect := effectOf(statement)
	changed := effect.child(0)
	if changed.kind == "expression_list" {
		changed = changed.child(0)
	}
	if effect.is("call", "call_expression") || changed.is("subscript", "index_expression", "subscript_expression") {
		changed = changed.child(0) // the list of list.append(x), or of list[i] = x
	}
	field := changed.text(f.p.source)
	owner, rest, isField := strings.Cut(field, ".")
	if isField && (owner == "this" || slices.Contains(names, owner)) && !strings.ContainsAny(rest, "([?! \n") {
		names = append(names, field)
	}
	return names
}

// Watched makes the function report its inputs, and its variables at each of its Points, to the runner's harness.
func (f *Function) Watched() string {
	switch f.p.languageName {
	case "python":
		return f.watchedPython()
	case "go":
		return f.watchedGo()
	}
	return f.watchedTypeScript()
}

func joinEach(names []string, format string) string {
	var joined strings.Builder
	for _, name := range names {
		fmt.Fprintf(&joined, format, strconv.Quote(name), name)
	}
	return joined.String()
}

func (f *Function) watchedPython() string {
	edits := f.opening("__etude__.enter(" + joinEach(f.Inputs(), "%[1]s, ") + ")")
	for _, each := range f.Points() {
		end := f.p.codeEndBefore(each.node.end)
		if each.Result != "" {
			edits = append(edits, insertion(each.node.child(1).start, fmt.Sprintf(" __etude__.result(%d, (", each.Line)), insertion(end, "))"))
		} else {
			edits = append(edits, insertion(end, fmt.Sprintf("; __etude__.see(%d, %s)", each.Line, joinEach(each.Names, "%[1]s, "))))
		}
	}
	return f.edited(edits...)
}

func (f *Function) watchedGo() string {
	see := func(line int, pairs string) string {
		return fmt.Sprintf("if _etudeCall != 0 { _etudeSee(_etudeCall, %d%s) }", line, pairs)
	}
	edits := f.opening("_etudeCall := _etudeEnter(); " + see(0, joinEach(f.Inputs(), ", %s, %s")))
	var results, typed []string
	for index, each := range f.goResultTypes() {
		results, typed = append(results, fmt.Sprint("_etude", index)), append(typed, fmt.Sprint("_etude", index, " ", each))
	}
	points := f.Points()
	for _, each := range points {
		end := f.p.codeEndBefore(each.node.end)
		if each.Result == "" {
			edits = append(edits, insertion(end, "; "+see(each.Line, joinEach(each.Names, ", %s, %s"))))
			continue
		}
		// A function of the same result types, so that constants and nil are converted as they were.
		edits = append(edits,
			insertion(each.node.child(1).start, fmt.Sprintf(" func() (%s) { %s = ", strings.Join(typed, ", "), strings.Join(results, ", "))),
			insertion(end, "; "+see(each.Line, fmt.Sprintf(", %q, _etude0", Returned))+"; return }()"))
	}
	return f.edited(edits...)
}

func (f *Function) watchedTypeScript() string {
	const harness, reader = "globalThis.process.etude", "%s: () => %s, "
	opening := f.opening(fmt.Sprintf("const __etudeCall = %s.enter(globalThis, {%s})", harness, joinEach(f.Inputs(), reader)))
	edits := opening[:1:1]
	for _, each := range f.Points() {
		if each.Result == "" {
			edits = append(edits, insertion(f.p.codeEndBefore(each.node.end), fmt.Sprintf("; %s.see(__etudeCall, %d, {%s});", harness, each.Line, joinEach(each.Names, reader))))
			continue
		}
		result := each.node
		if result != f.body {
			result = result.child(1)
		}
		edits = append(edits, insertion(result.start, fmt.Sprintf(" %s.result(__etudeCall, %d, (", harness, each.Line)), insertion(result.end, "))"))
	}
	return "// @ts-nocheck\n" + f.edited(append(edits, opening[1:]...)...)
}
