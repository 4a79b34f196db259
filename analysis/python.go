package analysis

import (
	_ "embed"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/smacker/go-tree-sitter/python"
)

//go:embed queries/python.scm
var pythonQuery []byte

func init() { languages["python"] = pythonLanguage }

var pythonLanguage = &language{
	grammar:   python.GetLanguage(),
	query:     compileOnce(pythonQuery, python.GetLanguage()),
	extension: ".py",
	marker:    "#",
	indented:  true,
	shape:     pythonShape,
	probe: func(id int, p Probe) string {
		// No lambda: it would not see a class body's names.
		return fmt.Sprintf("__etude_due__(%d, %d) and __etude_see__(%d, (%s))", id, p.Occurrence, id, p.Expression)
	},
}

func pythonShape(out *strings.Builder, n *node, source string) {
	kind, named := n.kind, n.namedChildren()
	switch kind {
	case "(", ")", ",", ";":
		return
	case "expression_statement":
		if len(named) == 1 && isPlainString(named[0]) {
			return // a docstring
		}
		if hasChild(n, ",") {
			writeShape(out, "tuple", n, source)
			return
		}
		shaper(pythonShape).each(out, n.children, source)
		return
	case "parenthesized_expression":
		shaper(pythonShape).each(out, n.children, source)
		return
	case "tuple", "tuple_pattern", "expression_list", "pattern_list":
		if len(named) == 1 && !hasChild(n, ",") {
			shaper(pythonShape).each(out, n.children, source)
			return
		}
		kind = "tuple"
	case "argument_list":
		if len(named) == 0 {
			return // class A(): is class A:
		}
	case "subscript":
		if hasChild(n, ",") {
			kind = "tuple_subscript" // d[1,] is not d[1]
		}
	case "string", "concatenated_string":
		out.WriteString(strconv.Quote(stringShape(n, source)))
		return
	case "format_specifier":
		out.WriteString(strconv.Quote(n.text(source))) // its literal text is no node
		return
	case "integer", "float":
		out.WriteString(numberShape(n.text(source)) + " ")
		return
	}
	if len(n.children) == 0 && kind != "module" && kind != "block" {
		out.WriteString(n.text(source) + " ")
		return
	}
	writeShape(out, kind, n, source)
}

func writeShape(out *strings.Builder, kind string, n *node, source string) {
	out.WriteString("(" + kind + " ")
	shaper(pythonShape).each(out, n.children, source)
	out.WriteString(")")
}

func isPlainString(n *node) bool { return n.kind == "string" && !hasChild(n, "interpolation") }

var (
	unescapeQuotes = strings.NewReplacer(`\\`, `\\`, `\'`, `'`, `\"`, `"`)
	hexEscape      = regexp.MustCompile(`\\(\\|x[[:xdigit:]]{2}|u[[:xdigit:]]{4})`)
)

// stringShape ignores the quotes, the case of the prefix, and where adjacent
// literals are split.
func stringShape(n *node, source string) string {
	var out strings.Builder
	raw, bytes := false, false
	var write func(n *node)
	write = func(n *node) {
		for _, part := range n.children {
			text := part.text(source)
			switch part.kind {
			case "string":
				write(part)
			case "string_start":
				raw, bytes = strings.ContainsAny(text, "rR"), strings.ContainsAny(text, "bB")
			case "string_end":
			case "interpolation":
				writeShape(&out, "\x00", part, source)
			default:
				if raw {
					out.WriteString(strings.ReplaceAll(text, `\`, `\\`))
				} else {
					out.WriteString(hexEscape.ReplaceAllStringFunc(unescapeQuotes.Replace(text), strings.ToLower))
				}
			}
		}
	}
	write(n)
	return strconv.FormatBool(bytes) + out.String()
}

func numberShape(literal string) string {
	literal = strings.ToLower(strings.ReplaceAll(literal, "_", ""))
	if !strings.HasPrefix(literal, "0x") && strings.ContainsAny(literal, ".e") {
		if number, err := strconv.ParseFloat(literal, 64); err == nil {
			return strconv.FormatFloat(number, 'e', -1, 64)
		}
	}
	return literal
}
