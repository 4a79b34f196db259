package analysis

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// A shape is one language's way to write a method, and statements that may stand in it in any order.
type shape struct {
	frame, indent string
	statements    []string
}

var shapes = map[string]shape{
	"python": {"class Till:\n    def add(self, a, b):\n%s        return a\n\ndef after():\n    return 1\n", "        ", []string{
		"a = a + 1", "b += a * 2  # trace: ünï", "if a < b: a = b", "for i in range(b):\n            a -= i", "log(a,\n            b)", "a, b = b, a",
	}},
	"go": {"package till\n\nfunc (t *Till) add(a, b int) int {\n%s\treturn a\n}\n\nfunc after() int { return 1 }\n", "\t", []string{
		"a = a + 1", "b += a * 2 // TODO: ünï", "if a < b { a = b }", "for i := range b {\n\t\ta -= i\n\t}", "log(a,\n\t\tb)", "defer func() { a++ }()",
	}},
	"typescript": {"class Till {\n  add(a: number, b: number): number {\n%s    return a;\n  }\n}\nconst after = () => 1;\n", "    ", []string{
		"a = a + 1;", "b += a * 2; // why: ünï", "if (a < b) a = b;", "for (let i = 0; i < b; i++) {\n      a -= i;\n    }", "log(a,\n      b);", "[a, b] = [b, a];",
	}},
}

// A drill finds its function by its place in every changed version.
func TestChangesToAFunctionKeepTheFileInShape(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		language := rapid.SampledFrom([]string{"python", "go", "typescript"}).Draw(t, "language")
		form, body := shapes[language], ""
		for _, statement := range rapid.SliceOfN(rapid.SampledFrom(form.statements), 1, 5).Draw(t, "statements") {
			body += form.indent + statement + "\n"
		}
		source, err := Quiet(language, fmt.Sprintf(form.frame, body))
		if err != nil {
			t.Fatal(err)
		}
		read := func(source string) *Function {
			functions, err := Functions(language, source)
			if err != nil || len(functions) != 2 || functions[0].FullName() != "Till.add" || functions[1].Name != "after" {
				t.Fatalf("%v, or other functions, in:\n%s", err, source)
			}
			return functions[0]
		}
		function := read(source)
		if parsed, err := Parse(language, source); err != nil || len(parsed.Annotations) > 0 {
			t.Fatalf("%v, or annotations left in:\n%s", err, source)
		}
		versions := append(function.Rewrites(), function.Stopped("here"), function.Stub())
		for _, bug := range function.Bugs() {
			if line := bug.At.Start.Line; bug.Source == source || line < function.First || line > function.Last {
				t.Fatalf("this is no bug of the function: %+v", bug)
			}
			versions = append(versions, bug.Source)
		}
		for _, changed := range versions {
			read(changed)
		}
		if stub := read(function.Stub()).Text(); strings.Contains(stub, "return a") || !strings.Contains(stub, "TODO") {
			t.Fatalf("this is no stub:\n%s", stub)
		}
	})
}
