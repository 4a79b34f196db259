package clients

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tailscale/hujson"

	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
)

// quieted returns a settings.json after init has seen it twice.
func quieted(t *testing.T, before string) (string, error) {
	root := t.TempDir()
	path := filepath.Join(root, ".vscode", "settings.json")
	if err := workspace.WriteNew(path, before); err != nil {
		t.Fatal(err)
	}
	_ = QuietVSCodeAI(root)
	err := QuietVSCodeAI(root)
	after, _ := os.ReadFile(path)
	return string(after), err
}

func TestQuietSettingsAreOnlyAdded(t *testing.T) {
	const inline, chat, surround = "editor.inlineSuggest.enabled", "chat.disableAIFeatures", "editor.autoSurround"
	plain, own := map[string]any{inline: false, chat: true, surround: "never"}, map[string]any{inline: false, chat: true, surround: "never", "a": "{é"}
	for before, want := range map[string]map[string]any{
		"":                                   plain,
		"{}":                                 plain,
		"// Only a comment {":                plain,
		"{ // \"" + inline + "\": true\n}\n": plain,
		`{"a":"{é"} // last`:                 own,
		"\uFEFF/* { */\r\n{\r\n\t\"a\": \"{é\", // mine\r\n}\r\n": own,
		`{"` + inline + `": true}`:                                {inline: true, chat: true, surround: "never"},
	} {
		after, err := quieted(t, before)
		var got map[string]any
		if standard, bad := hujson.Standardize([]byte(strings.TrimPrefix(after, byteOrderMark) + "\n")); bad == nil && err == nil {
			err = json.Unmarshal(standard, &got)
		}
		if err != nil || !reflect.DeepEqual(got, want) || strings.Count(after, quietComment) != 1 {
			t.Errorf("%q became %q: %v", before, after, err)
		}
		kept := 0
		for kept < len(before) && before[kept] == after[kept] {
			kept++
		}
		if !strings.HasSuffix(after, before[kept:]) || (strings.Contains(before, "\r") && strings.Count(after, "\n") != strings.Count(after, "\r\n")) {
			t.Errorf("%q lost something as %q", before, after)
		}
	}
}

func TestUnreadableSettingsAreLeftAlone(t *testing.T) {
	for _, before := range []string{"{", "[]", `{"a": 1 "b": 2}`, "\xff\xfe{\x00}\x00"} {
		if after, err := quieted(t, before); err == nil || after != before {
			t.Errorf("%q became %q: %v", before, after, err)
		}
	}
}
