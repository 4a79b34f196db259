package workspace

import "github.com/etude-lsp/etude-lsp/coach/internal/progress"

const settingsVersion = 1

// Settings is the content of etude.toml.
type Settings struct {
	CommitOnSave    bool
	DeadlineSeconds int
	Editor          string
	Policy          string
	OwnCode         bool
	TestFirst       bool
	Goal            string
	Field           string
	Languages       []string

	// Warning names the keys that mean nothing, which is no reason to stop practising.
	Warning string
	// places holds the file and line of each key that was given.
	places map[string]string
}

// declared is the one declaration of the settings. It gives the defaults, the checks, a new
// etude.toml and its schema; `make generate` carries it into docs/settings.md.
func (s *Settings) declared() []setting {
	return []setting{
		truth("commit_on_save", &s.CommitOnSave, true,
			"Whether a manual save with a confidence commits. Set it to false if your editor saves by itself without saying so. Then only Submit commits."),
		number("deadline_seconds", &s.DeadlineSeconds, 5, 1, 600,
			"How long your code may run."),
		text("editor", &s.Editor,
			"What `etude-lsp open` starts, such as `code`, `nvim` or `hx`, or a path to one. Empty means the first one found."),
		choice("policy", &s.Policy, progress.Coached, progress.Policies,
			"What help practice allows."),
		truth("own_code", &s.OwnCode, true,
			"Whether the functions of your own projects have code actions."),
		truth("test_first", &s.TestFirst, true,
			"Whether a roadmap's implement drills ask for a failing test first. That is practitioner canon: respected practice, and no finding of research."),
		text("goal", &s.Goal,
			"Optional: what you want to get better at."),
		text("field", &s.Field,
			"Optional: what kind of software you work on."),
		texts("languages", &s.Languages,
			"Optional: the languages that you know, best first."),
	}
}

// declaredForVSCode are the extension's settings, which concern the editor and not a workspace.
// `make generate` carries them into its package.json too.
func declaredForVSCode() []setting {
	serverPath := text("etude.serverPath", new(string),
		"The absolute path of `etude-lsp`. If empty, the bundled server is used, or else the one on `PATH`.")
	serverPath.schema.Scope = "machine" // so that a workspace cannot name a program to run
	return []setting{serverPath}
}
