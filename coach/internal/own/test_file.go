package own

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/internal/gosource"
	"github.com/etude-lsp/etude-lsp/runner"
)

var testSuffixPattern = regexp.MustCompile(`(\.(test|spec))?\.[cm]?[jt]sx?$`)

// newTestFile names a file that the project's test runner will take: beside one of its own, and called alike.
func (m *maker) newTestFile(stem string) string {
	model := ""
	if len(m.tests) > 0 {
		model, _ = runner.SplitTestName(m.tests[0])
	} else if rings := m.rings(); len(rings) > 0 {
		model = rings[0][0]
	}
	switch {
	case m.Language == "go":
		return path.Join(path.Dir(m.File), stem+"_test.go")
	case m.Language == "python":
		return path.Join(path.Dir(model), "test_"+stem+".py")
	case model == "":
		return path.Join(path.Dir(m.File), stem+".test.ts")
	}
	kind := testSuffixPattern.FindStringSubmatch(model)[1]
	if kind == "" {
		kind = ".test"
	}
	return path.Join(path.Dir(model), stem+kind+".ts")
}

var importExtensionPattern = regexp.MustCompile(`from\s+["']\.[^"']*(\.[jt]s)["']`)

// importFrom spells the function's file as the project's tests spell their imports.
func (m *maker) importFrom(file string) string {
	relative, _ := filepath.Rel(path.Dir(file), m.File)
	specifier := "./" + strings.TrimSuffix(filepath.ToSlash(relative), ".ts")
	for _, test := range m.testFiles {
		if match := importExtensionPattern.FindStringSubmatch(m.texts[test]); match != nil {
			specifier += match[1]
			break
		}
	}
	return strings.Replace(specifier, "./../", "../", 1)
}

var testImports = map[string]string{
	runner.Vitest:   "import { expect, test } from \"vitest\";\n",
	runner.NodeTest: "import assert from \"node:assert/strict\";\nimport { test } from \"node:test\";\n",
}

func (m *maker) testImports() string {
	if slices.ContainsFunc(m.testFiles, func(file string) bool { return strings.Contains(m.texts[file], "@jest/globals") }) {
		return "import { expect, test } from \"@jest/globals\";\n"
	}
	return testImports[m.copy.Tool]
}

func (m *maker) goPackage() string { return gosource.PackageName(gosource.Parse(m.source)) }

// addTypedCall makes a test of the call, which sees the names of the function's own file. It returns the test's file.
func (m *maker) addTypedCall() string {
	file := m.newTestFile("etude_call")
	switch m.Language {
	case "python":
		_, module := m.pythonModule(m.File)
		m.watched[file] = fmt.Sprintf(`import asyncio, importlib, inspect, unittest

class TestCall(unittest.TestCase):
    def test_call(self):
        result = eval(%q, vars(importlib.import_module(%q)))
        if inspect.iscoroutine(result):
            asyncio.run(result)
        elif inspect.isgenerator(result):
            list(result)
`, m.Call, module)
	case "go":
		m.watched[m.File] += "\nfunc _etudeTypedCall() { " + m.Call + " }\n"
		m.watched[file] = "package " + m.goPackage() + "\n\nimport \"testing\"\n\nfunc TestCall(*testing.T) { _etudeTypedCall() }\n"
	default:
		m.watched[m.File] += "\nexport const __etudeTypedCall = async () => { const result = await (" + m.Call + "); if (result?.next) [...result]; };\n"
		m.watched[file] = fmt.Sprintf("// @ts-nocheck\n%simport { __etudeTypedCall } from %q;\ntest(\"call\", () => __etudeTypedCall());\n", m.testImports(), m.importFrom(file))
	}
	return file
}

// testStarter is a test that passes, and proves nothing.
func (m *maker) testStarter(file string) string {
	const todo = "TODO: pin down what it does. Add as many tests as you need."
	name := cmp.Or(m.Function.Owner, m.Function.Name)
	definition := map[string]string{"python": `(async def|def|class)`, "typescript": `export (const|(abstract )?class|(async )?function\*?)`}[m.Language]
	isPublic := regexp.MustCompile(`(?m)^` + definition + ` ` + regexp.QuoteMeta(name) + `\b`).MatchString(m.source)
	if !isPublic {
		name = "subject"
	}
	switch m.Language {
	case "python":
		_, module := m.pythonModule(m.File)
		imports := "import " + module + " as " + name
		if isPublic {
			imports = "from " + module + " import " + name
		}
		return fmt.Sprintf("import unittest\n\n%s\n\n\nclass Tests(unittest.TestCase):\n    def test_first(self):\n        # %s\n        self.assertIsNotNone(%s)\n", imports, todo, name)
	case "go":
		return fmt.Sprintf("package %s\n\nimport \"testing\"\n\nfunc TestFirst(t *testing.T) {\n\t// %s\n}\n", m.goPackage(), todo)
	}
	assertion, imports := "expect("+name+").toBeDefined()", "* as subject"
	if isPublic {
		imports = "{ " + name + " }"
	}
	if m.copy.Tool == runner.NodeTest {
		assertion = "assert.ok(" + name + ")"
	}
	return fmt.Sprintf("%simport %s from %q;\n\ntest(\"first\", function first() {\n  // %s\n  %s;\n});\n", m.testImports(), imports, m.importFrom(file), todo, assertion)
}
