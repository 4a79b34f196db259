package roadmap

import (
	"slices"
	"strings"
)

// Tick fills the empty box of each step that is done, and changes nothing else in the text that the plan was read from.
func (c *Course) Tick(source string) string {
	for _, step := range slices.Backward(c.Steps()) {
		if step.box > 0 && c.Of(step).Done {
			source = source[:step.box] + "[x]" + source[step.box+strings.IndexByte(source[step.box:], ']')+1:]
		}
	}
	return source
}

// Insert adds an exercise above a step, with that step's bullet and indentation. Without a step it goes at the end.
func Insert(source string, above *Step, item string) string {
	if above == nil {
		return Append(source, "## More\n\n- [ ] "+item+"\n")
	}
	start := strings.LastIndexByte(source[:above.end], '\n') + 1
	line := source[start:above.end]
	bullet := "- "
	if at := startPattern.FindStringSubmatchIndex(line); at[3] > 0 {
		bullet = line[:at[3]] + " "
	}
	return source[:start] + bullet + "[ ] " + item + "\n" + source[start:]
}

// Append puts more below a text, after an empty line.
func Append(source, more string) string {
	for source != "" && !strings.HasSuffix(source, "\n\n") {
		source += "\n"
	}
	return source + more
}
