package analysis

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const nothingRunsAfter = "nothing runs after the statement above; move the comment above it"

func jvmProbe(id int, p Probe) string {
	return fmt.Sprintf("if (etude.Probe.due(%d, %d)) etude.Probe.see(%d, (%s))", id, p.Occurrence, id, p.Expression)
}

var importedType = regexp.MustCompile(`\b(\p{Lu}\w*) $`)

// file writes a whole file. A formatter sorts its imports, and drops those of unused types.
func (shape shaper) file(out *strings.Builder, nodes []*node, importKind, source string) {
	var code strings.Builder
	var imports []*node
	for _, n := range nodes {
		if n.kind == importKind {
			imports = append(imports, n)
		} else {
			shape(&code, n, source)
		}
	}
	shape.unordered(out, slices.DeleteFunc(imports, func(n *node) bool {
		var one strings.Builder
		shape(&one, n, source)
		name := importedType.FindStringSubmatch(strings.TrimRight(one.String(), ")"))
		return name != nil && !strings.Contains(code.String(), name[1])
	}), source)
	out.WriteString(code.String())
}
