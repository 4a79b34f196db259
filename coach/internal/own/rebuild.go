package own

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
)

// maxExamples is how many tests run at every save of a rebuild.
const maxExamples = 5

// rebuilds looks for the tests that need the body only if an even sample does not.
func (m *maker) rebuilds(ctx context.Context) iter.Seq2[*drill.Instance, error] {
	return func(yield func(*drill.Instance, error) bool) {
		first := m.rebuild(m.tests)
		if !yield(first, nil) {
			return
		}
		report, err := m.try(ctx, first.Starter, m.tests)
		if err != nil {
			yield(nil, err)
		} else if needy := grade.Failing(report, m.tests); len(needy) == 0 || yield(m.rebuild(needy), nil) {
			yield(nil, noDrill("the tests of %s pass without its body", m.name()))
		}
	}
}

// rebuild makes some of the candidates public.
func (m *maker) rebuild(candidates []string) *drill.Instance {
	stub := m.Function.Stub()
	if m.Language == "go" {
		stub = withoutSpareImports(m.source, stub)
	}
	statements, branches := m.Function.Size()
	instance := m.draft(m.variant(), fmt.Sprintf(
		"Write %s again, without looking at the original.\nIts signature, its callers and its tests say what it must do.", m.name()),
		"What must "+m.name()+" promise to whoever calls it? Say that in one sentence before you write more.",
		fmt.Sprintf("The original has %d statements, and branches in %d places. These tests reach it: %s.", statements, branches, listed(titles(m.tests), 6)),
		m.workedCall(),
		"The original calls these, some perhaps by a local name: "+listed(quoted(m.Function.Calls()), 12)+".",
		"Its outline:\n\n"+outline(m.Function))
	starter, _ := m.frame(instance, stub)
	instance.Starter, instance.Solution, instance.Project.Hidden = drill.Files{m.File: starter}, drill.Files{m.File: m.source}, nil
	instance.Narrow = "Read the shortest of its tests, and make only that one pass."
	instance.Walkthrough = "The model solution is your own original. The tests cannot tell the two apart, so look for an input that would."
	instance.Deeper = "Where does your new version differ from the original, and which of the two is better there?"
	m.split(instance, spread(candidates, min(maxExamples, (len(candidates)+1)/2)))
	return instance
}

func titles(tests []string) (titles []string) {
	for _, test := range tests {
		titles = append(titles, testTitle(test))
	}
	return titles
}

func quoted(names []string) (quoted []string) {
	for _, name := range names {
		quoted = append(quoted, "`"+name+"`")
	}
	return quoted
}

func listed(items []string, most int) string {
	switch {
	case len(items) == 0:
		return "nothing"
	case len(items) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(spread(items, most), ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}

// workedCall tells the longest call that can be told.
func (m *maker) workedCall() string {
	told, longest := "Take the first test that fails, and work out by hand what it needs.", 0
	for _, call := range m.calls {
		if _, whole := m.inputsOf(call); whole && len(call.Steps) > longest {
			if result := call.Steps[len(call.Steps)-1].Values[analysis.Returned]; result != "" && isWhole(result) {
				told, longest = fmt.Sprintf("Work this one out by hand: in %s%s, it returns `%s`.", testTitle(call.Test), m.given(call), plain(result, 120)), len(call.Steps)
			}
		}
	}
	return told
}

var keywordPattern = regexp.MustCompile(`^(\s*)(?:\} )?((?:else if|if|elif|else|for|while|switch|case|default|try|except|catch|finally|with|return|yield|raise|throw|defer|break|continue)\b)`)

// outline keeps the keywords that start the lines of a body, and nothing else.
func outline(function *analysis.Function) string {
	var lines []string
	for line := range strings.Lines(function.Text()) {
		if match := keywordPattern.FindStringSubmatch(line); match != nil {
			lines = append(lines, "    "+strings.TrimPrefix(match[1], function.Indent())+match[2]+" …")
		}
	}
	if lines == nil {
		return "    plain statements, one after another"
	}
	return strings.Join(lines, "\n")
}

var versionPattern = regexp.MustCompile(`[/.]v\d+$`)

// withoutSpareImports drops each line of an import that only the lost body used, which Go would refuse.
func withoutSpareImports(original, stub string) string {
	files := token.NewFileSet()
	parse := func(source string) (*ast.File, map[string]bool) {
		file, _ := parser.ParseFile(files, "", source, 0)
		used := map[string]bool{}
		ast.Inspect(file, func(n ast.Node) bool {
			if selector, selects := n.(*ast.SelectorExpr); selects {
				if name, isName := selector.X.(*ast.Ident); isName && name.Obj == nil { //nolint:staticcheck // a name that the file does not declare
					used[name.Name] = true
				}
			}
			return true
		})
		return file, used
	}
	_, before := parse(original)
	file, after := parse(stub)
	lines := strings.SplitAfter(stub, "\n")
	for _, spec := range slices.Backward(file.Imports) {
		name := path.Base(versionPattern.ReplaceAllString(strings.Trim(spec.Path.Value, "\"`"), ""))
		name = strings.TrimSuffix(strings.TrimPrefix(name, "go-"), "-go")
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if line := files.Position(spec.Pos()).Line; before[name] && !after[name] {
			lines = slices.Delete(lines, line-1, line)
		}
	}
	return strings.Join(lines, "")
}
