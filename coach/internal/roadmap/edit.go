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

const addedTopic = "Added on the way"

// Add puts an exercise at the end, in a topic of its own, so that it holds up no other topic's teach-back.
func (p *Plan) Add(source, item string) string {
	if last := len(p.Topics) - 1; last >= 0 && p.Topics[last].Title == addedTopic {
		return strings.TrimSuffix(source, "\n") + "\n- [ ] " + item + "\n"
	}
	return Append(source, "## "+addedTopic+"\n\n- [ ] "+item+"\n")
}

// Append puts more below a text, after an empty line.
func Append(source, more string) string {
	for source != "" && !strings.HasSuffix(source, "\n\n") {
		source += "\n"
	}
	return source + more
}
