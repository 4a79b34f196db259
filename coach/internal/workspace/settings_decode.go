package workspace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

// Blame gives an error about a key's value the file and line of that key.
func (s Settings) Blame(key string, err error) error { return fmt.Errorf("%s: %w", s.places[key], err) }

func decodeSettings(path, content string) (Settings, error) {
	settings := Settings{places: map[string]string{}}
	known := append(settings.declared(), number("version", new(int), settingsVersion, 0, settingsVersion, ""))
	var values map[string]any
	if err := textfile.DecodeTOML(content, "version", settingsVersion, &values); err != nil {
		return settings, fmt.Errorf("%s: %w", path, err)
	}
	var unknown []string
	lines := strings.Split(content, "\n")
	for _, given := range topLevelKeys(content) {
		at := slices.IndexFunc(known, func(each setting) bool { return strings.EqualFold(each.key, given.name) })
		if at < 0 {
			unknown = append(unknown, textfile.UnknownKeyError{Line: given.line, Key: given.name}.Error()+"; it is ignored")
			continue
		}
		meant := known[at]
		settings.places[meant.key] = fmt.Sprintf("%s: line %d (%.60s)", path, given.line, strings.TrimSpace(lines[given.line-1]))
		if !meant.set(values[given.name]) {
			return settings, settings.Blame(meant.key, fmt.Errorf("%s must be %s", meant.key, meant.takes))
		}
	}
	if unknown != nil {
		settings.Warning = path + ": " + strings.Join(unknown, "; ") + "."
	}
	return settings, nil
}

type writtenKey struct {
	name string
	line int
}

// topLevelKeys lists the keys and tables of a valid document, in their order.
func topLevelKeys(content string) (keys []writtenKey) {
	var parser unstable.Parser
	parser.Reset([]byte(content))
	inTable := false
	for parser.NextExpression() {
		expression := parser.Expression()
		if expression.Kind != unstable.KeyValue {
			inTable = true
		} else if inTable {
			continue
		}
		parts := expression.Key()
		parts.Next()
		keys = append(keys, writtenKey{string(parts.Node().Data), parser.Shape(parts.Node().Raw).Start.Line})
	}
	return keys
}
