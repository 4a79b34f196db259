package workspace

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

var update = flag.Bool("update", false, "rewrite what is generated from the settings")

func TestGeneratedFromSettings(t *testing.T) {
	properties := map[string]property{}
	for _, each := range declaredForVSCode() {
		each.schema.Markdown = each.means
		properties[each.key] = each.schema
	}
	configuration, err := json.MarshalIndent(properties, "      ", "  ")
	if err != nil {
		t.Fatal(err)
	}
	keepInStep(t, "editors/vscode/package.json", `"configuration": \{\s+"title": "Etude",\s+"properties": (\{.*?\n      \})`, string(configuration))
	keepInStep(t, "docs/settings.md", `<!-- generated: workspace -->\n\n(.*?)\n<!-- end -->`, settingsTable(new(Settings).declared()))
	keepInStep(t, "docs/settings.md", `<!-- generated: vscode -->\n\n(.*?)\n<!-- end -->`, settingsTable(declaredForVSCode()))
}

func settingsTable(settings []setting) string {
	table := "| Key | Default | Takes | Means |\n|---|---|---|---|\n"
	for _, each := range settings {
		table += fmt.Sprintf("| `%s` | `%s` | %s | %s |\n", each.key, each.spelledDefault(), strings.TrimSuffix(each.takes, ", without quotes"), each.means)
	}
	return table
}

// keepInStep compares the pattern's group in a file of the repository with what belongs there.
func keepInStep(t *testing.T, name, pattern, want string) {
	t.Helper()
	path := filepath.Join("../../..", name)
	raw, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	content := string(raw)
	at := regexp.MustCompile("(?s)" + pattern).FindStringSubmatchIndex(content)
	if at == nil {
		t.Fatalf("%s has nothing like %s", name, pattern)
	}
	if *update {
		if err := os.WriteFile(path, []byte(content[:at[2]]+want+content[at[3]:]), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := udiff.Unified(name, "settings_declared.go", content[at[2]:at[3]], want); diff != "" {
		t.Errorf("declare settings in settings_declared.go, and run `make generate`:\n%s", diff)
	}
}

func readSettings(t *testing.T, content string) (Settings, error) {
	t.Helper()
	space := Workspace{t.TempDir()}
	if err := WriteNew(space.SettingsPath(), content); err != nil {
		t.Fatal(err)
	}
	settings, err := space.Settings()
	settings.places = nil
	return settings, err
}

func TestSettingsHoweverTheyAreSaved(t *testing.T) {
	defaults := Settings{CommitOnSave: true, DeadlineSeconds: 5, Policy: "coached", OwnCode: true, TestFirst: true}
	written := defaults
	written.Languages = []string{}
	changed := defaults
	changed.CommitOnSave, changed.DeadlineSeconds, changed.Policy, changed.Languages = false, 600, "strict_unaided", []string{"go", "java"}
	for content, want := range map[string]Settings{
		"":                defaults,
		defaultSettings(): written,
		"commit_on_save = false\ndeadline_seconds = 600\npolicy = \"strict_unaided\"\nlanguages = [\"go\", \"java\"]\n":                                       changed,
		"\uFEFF# Mine.\r\n\tCommit_On_Save=false # why\r\n\"deadline_seconds\" = 600\r\nPolicy = ' Strict_Unaided'\r\nlanguages = [\r\n'go',\r\n'java',\r\n]": changed,
	} {
		if got, err := readSettings(t, content); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v, %v", content, got, err)
		}
	}
}

func TestAWrongSettingNamesItsKeyAndLine(t *testing.T) {
	wrong := map[string]string{
		"deadline_seconds = 0":     "deadline_seconds must be a whole number from 1 to 600",
		"deadline_seconds = 601":   "deadline_seconds must be a whole number from 1 to 600",
		`deadline_seconds = "5"`:   "without quotes",
		`commit_on_save = "false"`: "commit_on_save must be true or false",
		`policy = "strict"`:        `policy must be one of "coached", "standard_unaided"`,
		"policy = coached":         "",
		`languages = "go"`:         "in square brackets",
		`languages = ["go", 1]`:    "languages must be a list of texts",
		"goal.main = 'speed'":      "goal must be a text",
		"[goal]":                   "goal must be a text",
		`version = "1"`:            "version must be a whole number",
	}
	for _, each := range new(Settings).declared() {
		wrong[each.key+" = 2.5"] = each.key + " must be "
	}
	for line, want := range wrong {
		_, err := readSettings(t, "# policy = 3\r\nnote = '''\r\ndeadline_seconds = 5\r\n'''\r\n  "+line+"\r\n")
		if err == nil || !strings.Contains(err.Error(), "etude.toml: line 5 ("+line+"): ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", line, err)
		}
	}
}

func TestUnknownSettingsAreNamedAndIgnored(t *testing.T) {
	settings, err := readSettings(t, "comit_on_save = false\nown_code = false\n[extra]\npolicy = 3\n")
	if want := `line 1: unknown key "comit_on_save"; it is ignored; line 3: unknown key "extra"; it is ignored.`; err != nil || settings.OwnCode || !strings.HasSuffix(settings.Warning, want) {
		t.Errorf("got %+v, %v", settings, err)
	}
}

func TestANewWorkspaceHasTheSchemaThatItsSettingsName(t *testing.T) {
	space, _, err := Create(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	content, _ := os.ReadFile(space.SettingsPath())
	directive, _, _ := strings.Cut(string(content), "\n")
	raw, _ := os.ReadFile(filepath.Join(space.Root, strings.TrimPrefix(directive, "#:schema ")))
	var schema struct{ Properties map[string]property }
	if err := json.Unmarshal(raw, &schema); err != nil {
		t.Fatal(err)
	}
	for _, key := range topLevelKeys(string(content)) {
		if schema.Properties[key.name].Description == "" {
			t.Errorf("the schema does not describe %s", key.name)
		}
	}
	if deadline := schema.Properties["deadline_seconds"]; deadline.Maximum == nil || *deadline.Maximum != 600 {
		t.Errorf("the deadline's schema is %+v", deadline)
	}
}
