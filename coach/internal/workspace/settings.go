package workspace

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/google/renameio/v2"
	"github.com/pelletier/go-toml/v2"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

const (
	settingsVersion    = 1
	maxDeadlineSeconds = 600
	maxSettingBytes    = 1000

	defaultSettings = `# This file marks an etude-lsp practice workspace.
version = 1

# Set to false if your editor saves by itself without saying so. Then only Submit commits.
commit_on_save = true

# How long your code may run.
deadline_seconds = 5

# What "etude-lsp open" starts, such as "code" or "nvim". Empty means the first one found.
editor = ""

# What help practice allows: coached, standard_unaided, strict_unaided or conventional_ai.
policy = "coached"

# Set to false for no code actions on the functions of your own projects.
own_code = true

# Set to false to write a roadmap's implement drills without a failing test first.
# Test-first is practitioner canon: respected practice, and no finding of research.
test_first = true

# About you, all optional: what you want to get better at, what you work on, and the languages that you know.
goal = ""
field = ""
languages = []
`
)

// Settings is the content of etude.toml.
type Settings struct {
	Version         int      `toml:"version"`
	CommitOnSave    bool     `toml:"commit_on_save"`
	DeadlineSeconds int      `toml:"deadline_seconds"`
	Editor          string   `toml:"editor"`
	Policy          string   `toml:"policy"`
	OwnCode         bool     `toml:"own_code"`
	TestFirst       bool     `toml:"test_first"`
	Goal            string   `toml:"goal"`
	Field           string   `toml:"field"`
	Languages       []string `toml:"languages"`

	// Warning names a key that means nothing, which is no reason to stop practising.
	Warning string `toml:"-"`
}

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
	text := textfile.Clean(raw)
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		line, _ := toml.Marshal(map[string]any{key: changes[key]}) // texts and lists of them only
		if len(line) > maxSettingBytes {
			return Settings{}, fmt.Errorf("%s is longer than the limit of %d bytes", key, maxSettingBytes)
		}
		if at := regexp.MustCompile(`(?m)^[ \t]*` + key + `[ \t]*=.*\n?`).FindStringIndex(text); at != nil {
			text = text[:at[0]] + string(line) + text[at[1]:]
		} else {
			text = string(line) + text // above any table, which would take the key for its own
		}
	}
	settings, err := decodeSettings(path, text)
	if err != nil {
		return settings, fmt.Errorf("%s has a value of several lines, so change it there (nothing was changed)", path)
	}
	return settings, renameio.WriteFile(RealPath(path), []byte(textfile.WithLineEndsOf(raw, text)), 0o644)
}

func decodeSettings(path, text string) (settings Settings, err error) {
	settings = Settings{CommitOnSave: true, OwnCode: true, TestFirst: true, DeadlineSeconds: 5, Policy: progress.Coached}
	err = textfile.DecodeTOML(text, "version", settingsVersion, &settings)
	if unknown, ok := errors.AsType[textfile.UnknownKeyError](err); ok {
		settings.Warning, err = fmt.Sprintf("%s: %v; it is ignored.", path, unknown), nil
	}
	if err == nil && (settings.DeadlineSeconds < 1 || settings.DeadlineSeconds > maxDeadlineSeconds) {
		err = fmt.Errorf("deadline_seconds must be from 1 to %d", maxDeadlineSeconds)
	}
	if err == nil {
		err = drill.Choose("policy", &settings.Policy, progress.Policies)
	}
	if err != nil {
		return settings, fmt.Errorf("%s: %w", path, err)
	}
	return settings, nil
}
