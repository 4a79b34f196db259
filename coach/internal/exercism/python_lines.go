package exercism

import (
	"regexp"
	"strings"
)

// A pythonLine is a logical line. Its code has blanks in place of comments and of the insides of strings.
type pythonLine struct {
	start, end, indent int
	code               string
}

const pythonString = `(?s:"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')`

var pythonRemarkPattern = regexp.MustCompile(pythonString + `|#.*`)

func pythonLines(source string) (lines []pythonLine) {
	masked := pythonRemarkPattern.ReplaceAllStringFunc(source, func(found string) string {
		if found[0] == '#' {
			return strings.Repeat(" ", len(found))
		}
		return `"` + strings.Repeat(" ", len(found)-2) + `"`
	}) + "\n"
	start, depth := 0, 0
	for at, char := range masked {
		switch {
		case strings.ContainsRune("([{", char):
			depth++
		case strings.ContainsRune(")]}", char):
			depth--
		case char == '\n' && depth <= 0 && !strings.HasSuffix(masked[:at], `\`):
			if code := strings.TrimLeft(masked[start:at], " \t"); code != "" {
				lines = append(lines, pythonLine{start, min(at+1, len(source)), at - start - len(code), code})
			}
			start = at + 1
		}
	}
	return lines
}

// A pythonBlock is a statement, with its decorators and all that is indented below it.
type pythonBlock struct {
	// start takes in the blank lines and comments above it.
	start, end int
	decorators string
	head       pythonLine
	body       []pythonLine
}

// pythonBlocks groups lines that follow the offset start.
func pythonBlocks(lines []pythonLine, start int) (blocks []pythonBlock) {
	decorators := ""
	for len(lines) > 0 {
		head, length := lines[0], 1
		for length < len(lines) && lines[length].indent > head.indent {
			length++
		}
		if end := lines[length-1].end; strings.HasPrefix(head.code, "@") {
			decorators += head.code + "\n"
		} else {
			blocks = append(blocks, pythonBlock{start, end, decorators, head, lines[1:length]})
			start, decorators = end, ""
		}
		lines = lines[length:]
	}
	return blocks
}

func (b pythonBlock) code() string {
	code := b.head.code
	for _, line := range b.body {
		code += "\n" + line.code
	}
	return code
}
