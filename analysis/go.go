package analysis

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/smacker/go-tree-sitter/golang"
)

//go:embed queries/go.scm
var goQuery []byte

func init() { languages["go"] = goLanguage }

var goLanguage = &language{
	grammar:   golang.GetLanguage(),
	query:     compileOnce(goQuery, golang.GetLanguage()),
	extension: ".go",
	marker:    "//",
	shape:     goShape,
	probe: func(id int, p Probe) string {
		// Only a call can have several results, and only one result can keep its declared type.
		spell := "_etudeOf"
		if strings.HasSuffix(p.Expression, ")") {
			spell = "_etudeResults"
		}
		return fmt.Sprintf("_etudeProbe(%d, %d, func() _etudeValue { return %s(%s) })", id, p.Occurrence, spell, p.Expression)
	},
}

func goShape(out *strings.Builder, n *node, source string) {
	switch n.kind {
	case "(", ")", ",", ";", "\n", "\x00", "empty_statement":
		return
	case "import_declaration":
		return // written with the file
	case "source_file":
		out.WriteString(strings.Join(slices.Compact(slices.Sorted(slices.Values(goImports(n, source)))), ";"))
	case "parenthesized_expression", "parenthesized_type":
		shaper(goShape).each(out, n.children, source)
		return
	case "interpreted_string_literal", "raw_string_literal", "rune_literal":
		fmt.Fprintf(out, "%q", n.text(source))
		return
	case "int_literal", "float_literal", "imaginary_literal":
		out.WriteString(goNumberShape(n.text(source)) + " ")
		return
	case "parameter_list":
		// gofmt drops the brackets of a lone result, and of none.
		if parameters := n.namedChildren(); len(parameters) == 0 {
			return
		} else if len(parameters) == 1 && len(parameters[0].children) == 1 {
			goShape(out, parameters[0].children[0], source)
			return
		}
	case "for_clause":
		// Semicolons say which part is which, but gofmt drops those of "for ; x; {".
		if goLoopHasOnlyCondition(n) {
			shaper(goShape).each(out, n.children, source)
			return
		}
		for _, child := range n.children {
			out.WriteString(child.kind + " ")
		}
	}
	if len(n.children) == 0 && n.kind != "source_file" {
		out.WriteString(n.text(source) + " ")
		return
	}
	out.WriteString("(" + n.kind + " ")
	for i, child := range n.children {
		// These hold parameters, and so are not the brackets of a result.
		if child.kind == "parameter_list" && (i == 0 || n.children[i-1].kind != "parameter_list") {
			out.WriteString("(parameters ")
			shaper(goShape).each(out, child.children, source)
			out.WriteString(")")
		} else {
			goShape(out, child, source)
		}
	}
	out.WriteString(")")
}

// goImports lists the imports, which gofmt sorts and goimports regroups.
func goImports(n *node, source string) (imports []string) {
	for _, child := range n.children {
		switch child.kind {
		case "import_declaration", "import_spec_list":
			imports = append(imports, goImports(child, source)...)
		case "import_spec":
			imports = append(imports, strings.ReplaceAll(strings.Join(strings.Fields(child.text(source)), ""), "`", `"`))
		}
	}
	return imports
}

func goLoopHasOnlyCondition(clause *node) bool {
	return clause.children[0].kind == ";" && clause.children[len(clause.children)-1].kind == ";"
}

// goNumberShape ignores what gofmt changes: 0XFF, 1E3 and 01i.
func goNumberShape(literal string) string {
	literal = strings.ToLower(literal)
	if strings.HasSuffix(literal, "i") && !strings.ContainsAny(literal, ".exob") {
		return strings.TrimLeft(literal, "0_")
	}
	return literal
}
