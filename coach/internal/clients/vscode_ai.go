package clients

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
)

const (
	byteOrderMark = "\uFEFF"
	quietComment  = "// Etude: no AI completion unasked, as a courtesy, and a bracket replaces a selected blank. Both are yours to change."
)

// Without the last, typing [ over a selected blank makes [?].
var quietSettings = []struct{ key, json string }{
	{"editor.inlineSuggest.enabled", "false"}, {"chat.disableAIFeatures", "true"}, {"editor.autoSurround", `"never"`},
}

// QuietVSCodeAI adds to a workspace's VS Code settings the keys that stop automatic AI completion and surrounding.
// It only inserts, so every value, comment and line end that is there stays.
func QuietVSCodeAI(root string) error {
	if err := os.MkdirAll(filepath.Join(root, ".vscode"), 0o755); err != nil {
		return err
	}
	path := workspace.RealPath(filepath.Join(root, ".vscode", "settings.json"))
	if inside, _ := filepath.Rel(workspace.RealPath(root), path); !filepath.IsLocal(inside) {
		return fmt.Errorf("its settings are a link to %s, which other folders may use, so they were left as they are", path)
	}
	raw, err := textfile.Load(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	changed, err := withQuietSettings(raw)
	if err != nil {
		return fmt.Errorf("%s was left as it is, since it cannot be read (%w); mend it, and run init again", path, err)
	}
	if changed == raw {
		return nil
	}
	return textfile.Replace(path, []byte(changed), 0o644)
}

func withQuietSettings(raw string) (string, error) {
	body := strings.TrimPrefix(raw, byteOrderMark)
	mark := strings.TrimSuffix(raw, body)
	if _, err := hujson.Parse([]byte(body + "\n{}")); err == nil { // nothing but comments, which VS Code allows
		if body != "" && !strings.HasSuffix(body, "\n") {
			body += textfile.WithLineEndsOf(raw, "\n")
		}
		body += textfile.WithLineEndsOf(raw, "{\n}\n")
	}
	parsed, err := hujson.Parse([]byte(body + "\n")) // a last comment needs its line end
	if err != nil {
		return "", err
	}
	object, isObject := parsed.Value.(*hujson.Object)
	if !isObject {
		return "", errors.New("it holds no object")
	}
	var lines []string
	for _, quiet := range quietSettings {
		if !slices.ContainsFunc(object.Members, func(member hujson.ObjectMember) bool { return member.Name.Value.(hujson.Literal).String() == quiet.key }) {
			lines = append(lines, fmt.Sprintf("\n  %q: %s", quiet.key, quiet.json))
		}
	}
	if lines == nil {
		return raw, nil
	}
	added := "\n  " + quietComment + strings.Join(lines, ",")
	if len(object.Members) > 0 {
		added += ","
	}
	inside := parsed.StartOffset + len("{")
	return mark + body[:inside] + textfile.WithLineEndsOf(raw, added) + body[inside:], nil
}
