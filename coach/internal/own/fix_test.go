package own

import (
	"testing"

	"github.com/etude-lsp/etude-lsp/analysis"
)

func TestABugOnTheFirstLineOfAFile(t *testing.T) {
	functions, err := analysis.Functions("typescript", "export const next = (n: number) => n + 1;\n")
	if err != nil || len(functions) != 1 || len(functions[0].Bugs()) == 0 {
		t.Fatalf("got %v, %v; want a function with room for a bug", functions, err)
	}
	for _, bug := range functions[0].Bugs() {
		if got := withoutGap(caught{Bug: bug}); got != bug.Source {
			t.Errorf("got %q, want %q", got, bug.Source)
		}
	}
}
