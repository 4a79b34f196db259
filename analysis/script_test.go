package analysis

import (
	"fmt"
	"testing"
)

func TestScriptNamesAndStubs(t *testing.T) {
	for source, want := range map[string]string{
		"import a.b, c as d":                                       "[a d] [] [] false",
		"from a import b, c as d":                                  "[b d] [] [] false",
		"x, (y, *z) = f(x, key=w.part)":                            "[x y z] [f x w] [] false",
		"env.done[i] = True":                                       "[] [env i] [env] false",
		"total += n":                                               "[total] [total n] [] false",
		"for i in items:\n    print(i)":                            "[i] [items print] [] false",
		"with open(p) as f:\n    t = [w for w in f if ok]":         "[f t] [open p ok] [] false",
		"def f(a, *b, c: T = D):\n    e = a\n    return g(e)":      "[f] [T D g] [] false",
		`print(f"{name!r}")`:                                       "[] [print name] [] false",
		"def f():\n    return 3":                                   "[f] [] [] false",
		"class Oops(Exception):\n    pass":                         "[Oops] [Exception] [] false",
		"def f(n):\n    'Doc.'\n    return {'a': 0}":               "[f] [] [] true",
		"@cache\ndef f():\n    ...":                                "[f] [cache] [] true",
		"def f(n):\n    n += 1\n    # todo: the rest":              "[f] [] [] true",
		"class A:\n    def f(self):\n        # TODO\n        pass": "[A] [] [] true",
		"# TODO: choose\nPROMPT = ''":                              "[PROMPT] [] [] true",
	} {
		script, err := ParseScript(source + "\n")
		if err != nil || len(script.Statements) != 1 {
			t.Fatalf("%q: %+v, %v", source, script, err)
		}
		if each := script.Statements[0]; fmt.Sprint(each.Binds, each.Reads, each.Changes, each.Stub) != want {
			t.Errorf("%q: %v %v %v %v, want %s", source, each.Binds, each.Reads, each.Changes, each.Stub, want)
		}
	}
}
