package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Function is one named function of a Python, Go or TypeScript file.
// Whatever changes it returns the whole file.
type Function struct {
	Name string
	// Owner is the class or type that it is a method of.
	Owner string
	// First and Last are its lines, with any decorators.
	First, Last int

	p          *program
	node, body *node
}

var (
	callableKinds = kinds(`function_definition lambda function_declaration method_declaration func_literal
		generator_function_declaration generator_function function_expression method_definition arrow_function`)
	classKinds = kinds(`class_definition class_declaration abstract_class_declaration class`)
)

// Functions lists those of a file that have a body, in the order of their names.
func Functions(language, source string) ([]*Function, error) {
	p, err := readProgram(language, source)
	if err != nil {
		return nil, err
	}
	var found []*Function
	for _, each := range p.Definitions {
		whole := p.root.find(each.whole)
		for len(whole.children) == 1 { // a file or block may hold nothing else
			whole = whole.child(0)
		}
		callable := whole
		if !callableKinds[whole.kind] {
			callable = whole.child(-1) // const f = () => …
		}
		body := callable.child(-1)
		if !each.isFunction || !callableKinds[callable.kind] || (!blockKinds[body.kind] && callable.kind != "arrow_function") {
			continue
		}
		if p.parent(whole).kind == "decorated_definition" {
			whole = p.parent(whole)
		}
		found = append(found, &Function{
			Name: each.Name, Owner: p.ownerOf(callable), First: p.text.line(whole.start), Last: p.text.line(p.codeEndBefore(whole.end) - 1),
			p: p, node: callable, body: body,
		})
	}
	return found, nil
}

// Innermost returns the function that most closely holds a line, or nil.
func Innermost(functions []*Function, line int) *Function {
	for _, each := range slices.Backward(functions) {
		if each.First <= line && line <= each.Last {
			return each
		}
	}
	return nil
}

func (p *program) ownerOf(callable *node) (owner string) {
	holder := callable.child(1) // Go's receiver
	if callable.kind != "method_declaration" {
		for holder = p.parent(callable); holder != nothing && !classKinds[holder.kind]; holder = p.parent(holder) {
			if callableKinds[holder.kind] {
				return ""
			}
		}
	}
	holder.walk(func(n *node) bool {
		if owner == "" && (n.kind == "type_identifier" || (n.kind == "identifier" && p.languageName == "python")) {
			owner = n.text(p.source)
		}
		return owner == ""
	})
	return owner
}

// FullName has the owner's too.
func (f *Function) FullName() string { return strings.TrimPrefix(f.Owner+"."+f.Name, ".") }

// Text is the function as it is written.
func (f *Function) Text() string { return f.p.source[f.node.start:f.p.codeEndBefore(f.node.end)] }

// Indent is that of its first line.
func (f *Function) Indent() string { return f.p.text.indent(f.p.text.starts[f.First] - 1) }

// Size counts its statements, and its ifs, loops, cases, ands and ors.
func (f *Function) Size() (statements, branches int) {
	counted := f.p.tally(f.node)
	if !blockKinds[f.body.kind] {
		counted.statements++
	}
	return counted.statements, counted.branches
}

// Calls lists the last part of each name that it calls, once each and in order.
func (f *Function) Calls() (names []string) {
	f.body.walk(func(n *node) bool {
		callee := n.child(0)
		if n.kind == "new_expression" {
			callee = n.child(1)
		}
		for len(callee.children) > 0 {
			callee = callee.child(-1)
		}
		if name := callee.text(f.p.source); n.is("call", "call_expression", "new_expression") && isName(callee) && !slices.Contains(names, name) {
			names = append(names, name)
		}
		return true
	})
	return names
}

// ownNodes visits the body, but no function or class inside it.
func (f *Function) ownNodes(visit func(*node)) {
	f.body.walk(func(n *node) bool {
		if n.named && (callableKinds[n.kind] || classKinds[n.kind]) {
			return false
		}
		visit(n)
		return true
	})
}

func (f *Function) edited(edits ...edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	copied := 0
	for _, each := range edits {
		out.WriteString(f.p.source[copied:each.start] + each.now)
		copied = each.end
	}
	return out.String() + f.p.source[copied:]
}

func insertion(at int, text string) edit { return edit{extent{at, at}, text} }

// firstPython is the statement after any docstring, or nothing.
func (f *Function) firstPython() *node {
	if f.p.isDocstring(f.body.child(0)) {
		return f.body.child(1)
	}
	return f.body.child(0)
}

// opening puts a statement before all the others.
func (f *Function) opening(statement string) []edit {
	switch first := f.firstPython(); {
	case f.p.languageName == "python" && first == nothing:
		return []edit{insertion(f.p.codeEndBefore(f.body.end), "; "+statement)}
	case f.p.languageName == "python" && f.p.text.startsLine(first.start):
		return []edit{insertion(first.start, statement+"\n"+f.p.text.indent(first.start))}
	case f.p.languageName == "python":
		return []edit{insertion(first.start, statement+"; ")}
	case blockKinds[f.body.kind]:
		return []edit{insertion(f.body.start+1, statement+";")}
	}
	return []edit{insertion(f.body.start, "{ "+statement+"; return "), insertion(f.body.end, "; }")}
}

// step is one level of the file's own indentation.
func (f *Function) step() string {
	for line := range strings.Lines(f.Text()) {
		if indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]; len(indent) > len(f.Indent()) && strings.HasPrefix(indent, f.Indent()) {
			return indent[len(f.Indent()):]
		}
	}
	return map[string]string{"python": "    ", "go": "\t", "typescript": "  "}[f.p.languageName]
}

func (f *Function) failing(message string) string {
	return fmt.Sprintf(map[string]string{"python": "raise NotImplementedError(%q)", "go": "panic(%q)", "typescript": "throw new Error(%q)"}[f.p.languageName], message)
}

// Stopped makes the function fail as soon as it is entered.
func (f *Function) Stopped(message string) string {
	statement := f.failing(message)
	if f.p.languageName == "typescript" {
		statement = "if (Date.now()) " + statement // the type checker narrows nothing in code that it knows is dead
	}
	if first := f.body.child(1); f.p.languageName != "python" && blockKinds[f.body.kind] && first.named && f.p.text.startsLine(first.start) {
		return f.edited(insertion(f.body.start+1, "\n"+f.p.text.indent(first.start)+statement+map[string]string{"typescript": ";"}[f.p.languageName]))
	}
	return f.edited(f.opening(statement)...)
}

// Stub replaces the body, its comments too, with a TODO. A docstring stays.
func (f *Function) Stub() string {
	indent := "\n" + f.Indent() + f.step()
	stub := indent + f.p.language.marker + " TODO: write this function again." + indent + f.failing("not written yet")
	if f.p.languageName != "python" {
		return f.edited(edit{f.body.extent, "{" + stub + map[string]string{"typescript": ";"}[f.p.languageName] + "\n" + f.Indent() + "}"})
	}
	kept := f.p.previous(f.body).end
	if docstring := f.body.child(0); f.p.text.startsLine(docstring.start) {
		if stub = strings.ReplaceAll(stub, indent, "\n"+f.p.text.indent(docstring.start)); f.p.isDocstring(docstring) {
			kept = docstring.end
		}
	}
	through := f.p.source[:f.p.indentedEnd(f.p.codeEndBefore(f.body.end)-1, len(f.Indent()))]
	return f.edited(edit{extent{kept, len(strings.TrimRight(through, " \t\n"))}, stub})
}

// Quiet respells each comment that would be read as an annotation, such as a TODO of the project's own.
func Quiet(language, source string) (string, error) {
	file, err := Parse(language, source)
	if err != nil {
		return "", err
	}
	for _, each := range slices.Backward(file.Annotations) {
		body := each.comment.end - len(strings.TrimLeft(source[each.comment.start:each.comment.end], file.language.marker))
		source = source[:body] + " >" + source[body:]
	}
	return source, nil
}
