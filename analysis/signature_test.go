package analysis

import (
	"fmt"
	"testing"
)

func TestSignaturesDifferOnlyInWhatMatters(t *testing.T) {
	sources := map[string]string{
		"python":     "class A:\n    async def pay(self, cents: int,\n                  note='x', *, late=False) -> list[int]:\n        pass\n",
		"go":         "package p\nfunc (t *Till) Pay(a, b int, more ...string) (int, error) { return 0, nil }\n",
		"typescript": "export const pay = async (cents: number, note = 'x'): Promise<void> => {};\n",
		"java":       "class A { public static List<Long> pay(long cents, String note) throws IOException { return null; } }\n",
		"kotlin":     "fun pay(cents: Long, note: String = \"x\"): List<Long> = listOf()\n",
	}
	for _, c := range []struct{ language, typed, difference string }{
		{"python", `pay(cents:int, note="x", *, late=False,)->list[int]`, ""},
		{"python", "`async def pay(self, cents: int, note='x', *, late=False) -> list[int]: ...`", ""},
		{"python", `def pay(cents: int, note="y", *, late=False) -> list[int]:`, "parameter 2 differs, in its name, type or default"},
		{"python", `def pay(cents: int, note="x", late=False) -> list[int]`, "the number of parameters differs"},
		{"python", `def pay(cents, note="x", *, late=False) -> list[int]`, "parameter 1 differs, in its name, type or default"},
		{"python", `def pay(cents: int, note="x", *, late=False) -> int`, "the result's type differs"},
		{"python", `def pay(cents: int, note: str | None = "x", *, late: bool = False) -> list[int]`, ""},
		{"python", `def Pay(cents)`, "the name differs"},
		{"python", `def pay(cents`, "no parse"},
		{"python", "pay(a): pass\ndef other(b)", "no parse"},
		{"go", "Pay(a int, b int, more ...string) (int, error)", ""},
		{"go", "func (x Till) Pay(a,b int,more ...string)(int,error) {", ""},
		{"go", "func Pay(a, b int, more ...string) error", "the result's type differs"},
		{"go", "func Pay(a, b int) (int, error)", "the number of parameters differs"},
		{"typescript", `async function pay(cents: number, note = "x"): Promise<void>`, ""},
		{"typescript", `const pay = async (cents: number, note = "x"): Promise<void> =>`, ""},
		{"typescript", `pay(cents: string, note = "x"): Promise<void>`, "parameter 1 differs, in its name, type or default"},
		{"java", "List<Long> pay(long cents, String note);", ""},
		{"java", "static long pay(long cents, String note)", "the result's type differs"},
		{"kotlin", `fun pay(cents:Long,note:String="x"):List<Long>`, ""},
		{"kotlin", `pay(cents: Long, note: String): List<Long>`, "parameter 2 differs, in its name, type or default"},
	} {
		written, err := Signatures(c.language, sources[c.language])
		if err != nil || len(written) != 1 {
			t.Fatal(c.language, written, err)
		}
		got := "no parse"
		if typed, parses := ReadSignature(c.language, c.typed); parses {
			got = written[0].Difference(typed)
		}
		if got != c.difference {
			t.Errorf("%s: got %q, want %q", c.typed, got, c.difference)
		}
	}
}

func TestWatchChangesNamesOnlyVariables(t *testing.T) {
	for language, c := range map[string]struct{ source, want string }{
		"python": {"top = 1\ndef f(self, a):\n    rows: list[int] = []\n    rows.append(a)\n    os.remove(a)\n    print(a, end='')\n    self.seen[a] += 1\n    self.log.add(a)\n    x, y = a\n    assert x == y\n    return x\n", "[rows rows self.seen self.log x]"},
		"go":     {"package p\nfunc f(a int) {\n\tvar n int = a\n\tfmt.Println(a == n)\n\t_, err := g()\n\tn++\n\tch <- n\n\tt.seen[a] = true\n}\n", "[n n t.seen]"},
		"java":   {"class A { void f() {\n  Map<String, List<Long>> m = g();\n  m.put(a, b);\n  System.out.println(m);\n  int[] xs = {1};\n} }\n", "[m m xs]"},
	} {
		_, changes, err := WatchChanges(language, c.source)
		var names []string
		for _, each := range changes {
			names = append(names, each.Name)
		}
		if got := fmt.Sprint(names); err != nil || got != c.want {
			t.Errorf("%s: got %s, want %s: %v", language, got, c.want, err)
		}
	}
}
