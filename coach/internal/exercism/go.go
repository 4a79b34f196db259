package exercism

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/build"
	"go/doc"
	"go/format"
	"go/parser"
	"go/token"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/internal/gosource"
)

type golang struct{}

var (
	goTestPattern    = regexp.MustCompile(`^Test($|\P{Ll})`)
	hasGoTestPattern = regexp.MustCompile(`(?m)^func (Test|Example)`)
	goVersionPattern = regexp.MustCompile(`(?m)^go (\d+\.\d+)`)
	goModulePattern  = regexp.MustCompile(`(?m)^module (\S+)`)
	goMajorPattern   = regexp.MustCompile(`/v\d+$`)
)

// takes leaves out a test that needs a build tag, and an unlisted file of tests, which is the learner's own.
func (golang) takes(name, text string, isListed bool, tests drill.Files) bool {
	if path.Ext(name) != ".go" {
		return isListed || name == "go.mod" ||
			slices.ContainsFunc(tests.Names(), func(test string) bool { return strings.Contains(tests[test], strconv.Quote(name)) })
	}
	plain := build.Default
	plain.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }
	isBuilt, err := plain.MatchFile(".", name)
	return (isBuilt || err != nil) && (isListed || (strings.HasSuffix(name, "_test.go") && !hasGoTestPattern.MatchString(text)))
}

func (golang) isHelper(name, _ string) bool { return !strings.HasSuffix(name, "_test.go") }

// tidy drops the imports that only the lost parts used.
func (golang) tidy(text string) string {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", text, parser.ParseComments)
	if err != nil {
		return text
	}
	used := map[string]bool{"_": true, ".": true}
	for node := range ast.Preorder(file) {
		if selector, is := node.(*ast.SelectorExpr); is {
			if qualifier, is := selector.X.(*ast.Ident); is && qualifier.Obj == nil { //nolint:staticcheck // it tells a package from a variable, and needs no types
				used[qualifier.Name] = true
			}
		}
	}
	for _, spec := range slices.Clone(file.Imports) {
		imported, _ := strconv.Unquote(spec.Path.Value)
		if spec.Name != nil && !used[spec.Name.Name] {
			astutil.DeleteNamedImport(positions, file, spec.Name.Name, imported)
		} else if spec.Name == nil && !used[path.Base(goMajorPattern.ReplaceAllString(imported, ""))] {
			astutil.DeleteImport(positions, file, imported)
		}
	}
	var tidied bytes.Buffer
	if format.Node(&tidied, positions, file) != nil {
		return text
	}
	return tidied.String()
}

// A goFile's positions are its offsets, plus one.
type goFile struct {
	*ast.File
	name, text string
}

// A goFunction is one of the test files'.
type goFunction struct {
	*ast.FuncDecl
	file goFile
}

func (f goFunction) isTest() bool {
	return f.Recv == nil && goTestPattern.MatchString(f.Name.Name) && f.Name.Name != "TestMain"
}

func (golang) survey(exercise *Exercise) (*suite, error) {
	files, err := parseGoTests(exercise)
	if err != nil {
		return nil, err
	}
	found := &suite{}
	var functions []goFunction
	for _, file := range files {
		for _, declaration := range file.Decls {
			if function, is := declaration.(*ast.FuncDecl); is && function.Body != nil && !isNeverRun(function) {
				functions = append(functions, goFunction{function, file})
			}
		}
	}
	for _, file := range files {
		for _, function := range functions {
			if function.file == file && function.isTest() {
				found.tests = append(found.tests, drill.Case{Call: function.Name.Name, Class: function.Name.Name, MaySkip: maySkip(function, functions)})
			}
		}
		for _, example := range doc.Examples(file.File) {
			if example.Output != "" || example.EmptyOutput {
				found.tests = append(found.tests, drill.Case{Call: "Example" + example.Name})
			}
		}
	}
	found.groups = goTables(files, functions)
	found.groups = append(found.groups, wholeGoTests(functions, found.groups))
	return found, nil
}

func parseGoTests(exercise *Exercise) (files []goFile, err error) {
	module := append(goModulePattern.FindStringSubmatch(exercise.given["go.mod"]), "", "")[1]
	for _, name := range exercise.tests.Names() {
		parsed, err := parser.ParseFile(token.NewFileSet(), name, exercise.tests[name], parser.ParseComments)
		if err != nil {
			return nil, fmt.Errorf("its tests are not Go: %w", err)
		}
		for _, imported := range gosource.Imports(parsed) {
			if first, _, _ := strings.Cut(imported, "/"); strings.Contains(first, ".") || (imported == module && strings.HasSuffix(parsed.Name.Name, "_test")) {
				return nil, fmt.Errorf("%s imports %s, and a drill's tests have only the standard library", name, imported)
			}
		}
		files = append(files, goFile{parsed, name, exercise.tests[name]})
	}
	return files, nil
}

// isNeverRun reports whether a function is a benchmark, or a test that starts by skipping itself.
func isNeverRun(function *ast.FuncDecl) bool {
	if len(function.Body.List) > 0 && goTestPattern.MatchString(function.Name.Name) {
		call, isCall := function.Body.List[0].(*ast.ExprStmt)
		return isCall && slices.Index(identifiers(call), "Skip") == 1
	}
	return strings.HasPrefix(function.Name.Name, "Benchmark")
}

// maySkip also looks into the helpers that a test calls.
func maySkip(test goFunction, functions []goFunction) bool {
	skips := func(function goFunction) bool {
		return slices.ContainsFunc(identifiers(function.Body), func(name string) bool { return name == "Skip" || name == "Skipf" || name == "SkipNow" })
	}
	called := identifiers(test.Body)
	return skips(test) || slices.ContainsFunc(functions, func(helper goFunction) bool { return slices.Contains(called, helper.Name.Name) && skips(helper) })
}

// wholeGoTests returns the tests that have no table to give up rows.
func wholeGoTests(functions []goFunction, tables [][]*part) (parts []*part) {
	mentioned := map[string]bool{}
	for _, function := range functions {
		for _, name := range identifiers(function.Body) {
			mentioned[name] = true
		}
	}
	for _, function := range functions {
		name, start := function.Name.Name, function.Pos()
		if !function.isTest() || slices.ContainsFunc(tables, func(rows []*part) bool { return slices.Contains(rows[0].users, name) }) {
			continue
		}
		if function.Doc != nil {
			start = function.Doc.Pos()
		}
		each := &part{file: function.file.name, start: int(start) - 1, end: int(function.End()) - 1, test: name, pinned: mentioned[name]}
		each.names = slices.DeleteFunc(identifiers(function.Body), func(name string) bool { return !ast.IsExported(name) || testingPattern.MatchString(name) })
		each.messages = errorTexts(function.Body)
		parts = append(parts, each)
	}
	return parts
}

// testingPattern matches the names that a test has for its own work.
var testingPattern = regexp.MustCompile(`^(T|Run|Helper|(Fatal|Error|Log|Sprint)f?|DeepEqual)$`)

func identifiers(within ast.Node) (names []string) {
	for node := range ast.Preorder(within) {
		if identifier, is := node.(*ast.Ident); is {
			names = append(names, identifier.Name)
		}
	}
	return names
}

// errorTexts returns the strings that are given to a field or a variable whose name tells of an error.
func errorTexts(within ast.Node) (texts []string) {
	for node := range ast.Preorder(within) {
		var name, value ast.Node
		switch node := node.(type) {
		case *ast.KeyValueExpr:
			name, value = node.Key, node.Value
		case *ast.AssignStmt:
			name, value = node.Lhs[0], node.Rhs[0]
		case *ast.BinaryExpr:
			name, value = node.X, node.Y
		default:
			continue
		}
		if strings.Contains(strings.ToLower(strings.Join(identifiers(name), " ")), "err") {
			for inner := range ast.Preorder(value) {
				if text := stringOf(inner); text != "" {
					texts = append(texts, text)
				}
			}
		}
	}
	return texts
}

// stringOf is empty for anything but a string literal.
func stringOf(node ast.Node) (text string) {
	if literal, is := node.(*ast.BasicLit); is && literal.Kind == token.STRING {
		text, _ = strconv.Unquote(literal.Value)
	}
	return text
}
