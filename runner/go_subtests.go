package runner

import (
	"fmt"
	"go/ast"
	"slices"
)

// guardSubtests makes each subtest that is written in place hand its panic to the harness. Otherwise
// the panic would end the process, with no word of which case it was. No line moves.
func guardSubtests(source string, parsed *ast.File) (guarded string, changed bool) {
	var subtests []*ast.FuncLit
	for node := range ast.Preorder(parsed) {
		if call, isCall := node.(*ast.CallExpr); isCall && len(call.Args) == 2 {
			method, isMethod := call.Fun.(*ast.SelectorExpr)
			if subtest, inPlace := call.Args[1].(*ast.FuncLit); isMethod && method.Sel.Name == "Run" && inPlace && testParameter(subtest) != "" {
				subtests = append(subtests, subtest)
			}
		}
	}
	slices.SortFunc(subtests, func(a, b *ast.FuncLit) int { return int(b.Body.Lbrace - a.Body.Lbrace) })
	for _, subtest := range subtests {
		at := min(int(subtest.Body.Lbrace), len(source)) // positions count from 1
		source = source[:at] + fmt.Sprintf("defer _etudeTestrun.Guard(%s);", testParameter(subtest)) + source[at:]
	}
	if subtests == nil {
		return source, false
	}
	at := int(parsed.Name.End()) - 1
	return source[:at] + fmt.Sprintf(";import _etudeTestrun %q", goTestrun) + source[at:], true
}

// testParameter returns the t of a func(t *testing.T), and is empty for any other function.
func testParameter(function *ast.FuncLit) string {
	parameters := function.Type.Params.List
	if len(parameters) != 1 || len(parameters[0].Names) != 1 || parameters[0].Names[0].Name == "_" {
		return ""
	}
	if pointer, is := parameters[0].Type.(*ast.StarExpr); is {
		if named, is := pointer.X.(*ast.SelectorExpr); is && named.Sel.Name == "T" {
			return parameters[0].Names[0].Name
		}
	}
	return ""
}
