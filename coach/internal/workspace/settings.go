package workspace

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

const maxSettingBytes = 1000

// HasProfile reports whether the learner has told anything of themselves.
func (s Settings) HasProfile() bool { return s.Goal+s.Field != "" || len(s.Languages) > 0 }

// SettingsPath is where etude.toml is.
func (w Workspace) SettingsPath() string { return filepath.Join(w.Root, settingsName) }

// Settings reads etude.toml.
func (w Workspace) Settings() (Settings, error) {
	text, err := textfile.Read(w.SettingsPath())
	if err != nil {
		return Settings{}, err
	}
	return decodeSettings(w.SettingsPath(), text)
}

// ChangeSettings gives keys new values, and keeps every other line as it was typed.
func (w Workspace) ChangeSettings(changes map[string]any) (Settings, error) {
	path := w.SettingsPath()
	raw, err := textfile.Load(path)
	if err != nil {
		return Settings{}, err
	}
	if !textfile.IsDecodable(raw) {
		return Settings{}, fmt.Errorf("%s is not UTF-8, so nothing was changed; save it as UTF-8", path)
	}
	text := textfile.Clean(raw)
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		line, _ := toml.Marshal(map[string]any{key: changes[key]}) // texts and lists of them only
		if len(line) > maxSettingBytes {
			return Settings{}, fmt.Errorf("%s is longer than the limit of %d bytes", key, maxSettingBytes)
		}
		if at := regexp.MustCompile(`(?mi)^[ \t]*` + key + `[ \t]*=.*\n?`).FindStringIndex(text); at != nil {
			text = text[:at[0]] + string(line) + text[at[1]:]
		} else {
			text = string(line) + text // above any table, which would take the key for its own
		}
	}
	settings, err := decodeSettings(path, text)
	if err != nil {
		return settings, fmt.Errorf("%s has a value of several lines, so change it there (nothing was changed)", path)
	}
	return settings, textfile.Replace(RealPath(path), []byte(textfile.WithLineEndsOf(raw, text)), 0o644)
}
