package grade

import (
	"testing"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/runner"
)

func TestAFailingTestGoesToWhatItCalls(t *testing.T) {
	const code = "class Full(Exception): pass\nclass Box:\n    def put(self): pass\n    def size(self): pass\ndef pack(): pass\n"
	const tests = `class A:
    def test_same(self):
        self.assertEqual(Box().size(), 0, "after put()")
        Box().put()
class B:
    def test_same(self):
        box = Box()
        with self.assertRaises(Full):
            box.put()
        box.size()
    def test_helped(self):
        self.holds(1)
    def holds(self, count):
        self.assertEqual(pack(), count)
`
	for _, each := range []struct {
		name           string
		failsAt, wants int
	}{{"A.test_same", 3, 4}, {"A::test_same", 4, 3}, {"B.test_same", 8, 3}, {"B.test_helped", 12, 5}} {
		instance := &drill.Instance{
			Kind: drill.Implement, Language: "python", Main: "box.py", Starter: drill.Files{"box.py": code},
			Tests: drill.Files{"box_test.py": tests}, Examples: []drill.Case{{Call: each.name}},
		}
		answer, err := readCommon(instance, instance.Starter)
		if err != nil {
			t.Fatal(err)
		}
		raised := &runner.Exception{Frames: []runner.Frame{{File: "box_test.py", Line: each.failsAt}}}
		if at := (&codeGrader{drill: instance}).anchorOfFailure(answer, 0, raised); at.Start.Line != each.wants {
			t.Errorf("%+v: got line %d", each, at.Start.Line)
		}
	}
}
