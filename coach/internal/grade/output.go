package grade

import (
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/value"
)

var indentedLinePattern = regexp.MustCompile(`(?m)^[ \t]+\S`)

// sameOutput compares a predicted output with the true one. Indentation counts
// only where the true output has some.
func sameOutput(dialect value.Dialect, truth, predicted string) bool {
	if strings.TrimSpace(truth) == "" {
		return slices.Contains([]string{"", "nothing", `""`, "''"}, strings.ToLower(strings.TrimSpace(predicted))) ||
			strings.TrimSpace(predicted) == "none"
	}
	indented := indentedLinePattern.MatchString(truth)
	return outputKey(dialect, truth, indented) == outputKey(dialect, predicted, indented)
}

func outputKey(dialect value.Dialect, output string, keepIndent bool) string {
	lines := strings.Split(output, "\n")
	for i, line := range lines {
		lines[i] = lineKey(dialect, line)
		if keepIndent && lines[i] != "" {
			lines[i] = line[:indentOf(line)] + lines[i]
		}
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

// lineKey reads a printed list or dict as a value, so that its spacing and
// quotes are as free as in any other prediction.
func lineKey(dialect value.Dialect, line string) string {
	var words []string
	for {
		at := strings.IndexAny(line, "[({")
		if at < 0 {
			return strings.Join(append(words, strings.Fields(line)...), " ")
		}
		words = append(words, strings.Fields(line[:at])...)
		key, rest, isValue := dialect.CutBracketed(line[at:])
		if !isValue {
			key, rest = line[at:at+1], line[at+1:]
		}
		words, line = append(words, key), rest
	}
}
