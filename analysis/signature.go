package analysis

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Signature is a function's name, parameters and result. Modifiers, receivers and formatting are no part of it.
type Signature struct {
	Name string
	// Text is its header as written, on one line.
	Text string

	parameters []string
	result     string
	// untyped holds Python's parameters without their annotations.
	untyped  []string
	isPython bool
}

// Signatures returns those of a file's named functions, in any language.
func Signatures(language, source string) (found []Signature, err error) {
	p, err := readProgram(language, source)
	if err != nil {
		return nil, err
	}
	for _, each := range p.Definitions {
		list := nothing
		p.root.find(each.whole).walk(func(n *node) bool {
			if list == nothing && parameterListKinds[n.kind] && n.start >= each.body.start {
				list = n
			}
			return list == nothing
		})
		if each.isFunction && list != nothing {
			found = append(found, p.signature(each, list))
		}
	}
	return found, nil
}

var annotationPattern = regexp.MustCompile(`^([^=:]+): [^=]*(=.*)?$`)

func (p *program) signature(defined Definition, list *node) Signature {
	s, end := Signature{Name: defined.Name, parameters: p.parametersOf(list)}, list.end
	if s.isPython = p.languageName == "python"; s.isPython {
		for _, each := range s.parameters {
			s.untyped = append(s.untyped, annotationPattern.ReplaceAllString(each, "$1$2"))
		}
	}
	for n := p.next(list); n != nothing && !blockKinds[n.kind] && !n.is("function_body", "=>", "throws", ";"); n = p.next(n) {
		if end = n.end; n.kind == "parameter_list" {
			s.result += strings.Join(p.parametersOf(n), ",")
		} else if n.named {
			s.result += p.spelled(n)
		}
	}
	if p.languageName == "java" && p.parent(list).kind == "method_declaration" {
		s.result = p.spelled(p.previous(p.previous(list)))
	}
	s.Text = strings.TrimSuffix(strings.Join(strings.Fields(p.source[defined.whole.start:end]), " "), ":")
	return s
}

// spelled is a node's tokens, without its spacing and its style of quotes.
func (p *program) spelled(n *node) string {
	var out strings.Builder
	n.walk(func(part *node) bool {
		isToken := len(part.children) == 0 || strings.Contains(part.kind, "string")
		if isToken {
			out.WriteString(strings.ReplaceAll(part.text(p.source), "'", `"`) + " ")
		}
		return !isToken
	})
	return out.String()
}

// parametersOf spells Go's "a, b int" as "a int, b int".
func (p *program) parametersOf(list *node) (parameters []string) {
	current := ""
	for _, n := range list.children {
		switch parts := n.namedChildren(); {
		case n.is(",", ")") && current != "":
			parameters, current = append(parameters, current), ""
		case n.kind == "parameter_declaration" && len(parts) > 2:
			for _, name := range parts[:len(parts)-1] {
				parameters = append(parameters, p.spelled(name)+p.spelled(n.child(-1)))
			}
		case !n.is("(", ",", ")"):
			current += p.spelled(n)
		}
	}
	return slices.DeleteFunc(parameters, func(each string) bool { return each == "self " || each == "cls " })
}

var (
	headerNoisePattern = regexp.MustCompile(`^(?:(?:export|default|async|def|function\*?|func(?:\s*\([^)]*\))?|fun|const|let|public|private|protected|static|override|suspend|operator|internal)(?:\s+|$))*\s*|\s*(?:[:;]|=>|\{\s*\}?|:\s*(?:pass|\.\.\.))?\s*$`)
	arrowNamePattern   = regexp.MustCompile(`^([\w$]+)\s*=\s*(?:async\s*)?`)
	headerFrames       = map[string]string{
		"python": "def %s:\n    pass\n", "go": "package p\nfunc %s {}\n", "typescript": "class A { %s {} }\n", "java": "class A { %s {} }\n", "kotlin": "fun %s {}\n",
	}
)

// ReadSignature reads a header as someone types it, with or without its keyword. It reports whether that parses.
func ReadSignature(language, typed string) (Signature, bool) {
	header := arrowNamePattern.ReplaceAllString(headerNoisePattern.ReplaceAllString(strings.Trim(typed, "` \t\r\n"), ""), "$1")
	source := fmt.Sprintf(headerFrames[language], header)
	file, err := Parse(language, source)
	if err != nil || file.Broken {
		return Signature{}, false
	}
	found, _ := Signatures(language, source)
	return append(found, Signature{})[0], len(found) == 1
}

// Difference says where another signature first differs, and not what is right there. It is empty for none.
// In Python, the other may add annotations where this has none.
func (s Signature) Difference(other Signature) string {
	switch {
	case s.Name != other.Name:
		return "the name differs"
	case len(s.parameters) != len(other.parameters):
		return "the number of parameters differs"
	}
	for at, each := range s.parameters {
		if each != other.parameters[at] && (other.untyped == nil || each != other.untyped[at]) {
			return fmt.Sprintf("parameter %d differs, in its name, type or default", at+1)
		}
	}
	if s.result != other.result && (s.result != "" || !s.isPython) {
		return "the result's type differs"
	}
	return ""
}
