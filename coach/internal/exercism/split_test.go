package exercism

import (
	"strings"
	"testing"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
)

func calls(cases []drill.Case) (names []string) {
	for _, each := range cases {
		names = append(names, each.Call)
	}
	return names
}

func TestPythonSplit(t *testing.T) {
	const withheld = `
    # About c.
    @mock.patch(
        "x")
    def test_c(self, _):
        text = """
    def test_in_a_string(self):
"""
        self.assertEqual(f(
3), text)
`
	const before = `import unittest

class T(unittest.TestCase):
    def test_a(self):
        self.assertEqual(f(1), 1)

    def test_b(self):
        self.assertEqual(f(2), 2)
`
	const after = `
    def helper(self):
        pass

    @unittest.skip("slow")
    def test_skipped(self):
        pass

if __name__ == "__main__":
    unittest.main()
`
	d := firstDraft(t, pythonDownload.With(drill.Files{"sum_test.py": before + withheld + after})).Drill
	expect(t, "handed out", d.Tests["sum_test.py"], before+after)
	expect(t, "kept", d.WithheldTests["sum_test.py"], before+withheld+after)
	expect(t, "public", calls(d.Examples), []string{"T.test_a", "T.test_b"})
	expect(t, "withheld", d.Withheld, []drill.Case{{Call: "T.test_c", Class: "c"}})
}

func TestNothingUnknowableIsWithheld(t *testing.T) {
	raises := func(name, message string) string {
		return "    def test_" + name + "(self):\n        with self.assertRaises(ValueError) as err:\n            f(0)\n" +
			"        self.assertEqual(\n            err.exception.args[0], '" + message + "')\n"
	}
	const head = "import unittest\nclass T(unittest.TestCase):\n"
	for _, each := range []struct {
		tests, readme string
		want          []string
	}{
		{raises("a", "too low") + raises("b", "too high"), "", nil},
		{raises("a", "too low") + raises("b", "too high"), "Say too high.", []string{"T.test_b"}},
		{raises("a", "too low") + raises("b", "too low") + raises("c", "too high"), "", []string{"T.test_b"}},
		{"    def test_a(self): f(1)\n    def test_b(self): f(1).undo()\n", "", nil},
		{"    def test_a(self): f(1)\n    def test_b(self): f(1).undo()\n", "It has `undo`.", []string{"T.test_b"}},
		{"    def test_a(self): f(1)\n    def test_b(self): f(2)\nclass U(unittest.TestCase):\n    def test_only(self): f(3)\n", "", []string{"T.test_b"}},
	} {
		d := firstDraft(t, pythonDownload.With(drill.Files{"sum_test.py": head + each.tests, "README.md": each.readme})).Drill
		expect(t, each.tests+each.readme, calls(d.Withheld), each.want)
	}
}

func goDraft(t *testing.T, tests string) *drill.Instance {
	t.Helper()
	return firstDraft(t, drill.Files{downloadConfig: configOf("a.go", "a_test.go"), "a.go": "package a", "a_test.go": "package a\n" + tests}).Drill
}

func TestGoTables(t *testing.T) {
	const table = `
var cases = []row{
	{description: "one", n: 1},
	{description: "two", n: 2}, // even
	// The secret.
	{description: "three is odd", n: 3}, // secret
	{description: "four", n: 4},
}
func BenchmarkF(b *testing.B) { F(len(cases)) }
`
	d := goDraft(t, table+"func TestF(t *testing.T) { for _, c := range cases { F(c.n) } }")
	expect(t, "withheld", d.Withheld, []drill.Case{{Call: "TestF/three_is_odd", Class: "three is odd"}, {Call: "TestF", Class: "a further case of TestF"}})
	if public := d.Tests["a_test.go"]; strings.Contains(public, "three") || strings.Contains(public, "secret") || !strings.Contains(public, "// even\n\t{description: \"four\"") {
		t.Errorf("handed out:\n%s", public)
	}
	for _, dependent := range []string{
		"func TestF(t *testing.T) { sum := 0; for _, c := range cases { sum += F(c.n) }; want(sum, 10) }",
		"func TestF(t *testing.T) { for i, c := range cases { want(F(c.n), i) } }",
		"func TestF(t *testing.T) { for _, c := range cases { want(F(c.n), cases[3]) } }",
		"var last = cases[3]\nfunc TestF(t *testing.T) { for _, c := range cases { F(c.n) } }",
		"func TestF(t *testing.T) { all() }\nfunc all() { for _, c := range cases { F(c.n) } }",
	} {
		expect(t, dependent, calls(goDraft(t, table+dependent).Withheld), []string(nil))
	}
}

func TestWholeGoTests(t *testing.T) {
	d := goDraft(t, `import ("strings"; "testing"; "unicode")
func TestA(t *testing.T) { F(strings.ToUpper("a")) }
func TestSlow(t *testing.T) { t.Skip("slow"); F("") }
func TestB(t *testing.T) { if busy { t.Skip() }; F("b") }
// About c.
func TestC(t *testing.T) { F(unicode.ToUpper('c')) }
func ExampleF() {
	// Output: a
}
func ExampleF_unchecked() {}
`)
	expect(t, "public", d.Examples, []drill.Case{{Call: "TestA"}, {Call: "TestB", MaySkip: true}, {Call: "ExampleF"}})
	expect(t, "withheld", calls(d.Withheld), []string{"TestC"})
	if public := d.Tests["a_test.go"]; strings.Contains(public, "unicode") || strings.Contains(public, "About c") || !strings.Contains(public, `"strings"`) {
		t.Errorf("handed out:\n%s", public)
	}
}
