// Package lesson holds each module's name, badge and one-screen lesson.
package lesson

import (
	"cmp"
	"embed"
	"fmt"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/tools/txtar"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
)

//go:embed lessons
var embedded embed.FS

// exampleFiles name each language's worked example. Its steps.md lies beside it, unless the shared one fits.
var exampleFiles = map[string]string{
	"python": "python/example.py", "go": "go/main.go", "typescript": "typescript/example.ts", "java": "java/Main.java", "kotlin": "kotlin/Main.kt",
}

// stepPattern splits a step of the worked example into what to do, and what that gives.
var stepPattern = regexp.MustCompile(`^(\d+\. \*\*.+?\*\*) (.+)$`)

func partsOf(module string) map[string]string {
	archive, _ := embedded.ReadFile("lessons/" + module + ".txtar") // a test holds that each module has one
	parts := map[string]string{}
	for _, file := range txtar.Parse(archive).Files {
		parts[file.Name] = strings.TrimSpace(string(file.Data))
	}
	return parts
}

// Text returns a module's lesson as Markdown. The higher the tier's rank, the less of its example is worked.
// It bridges from each of the other languages that the learner knows.
func Text(module string, tier int, language string, known ...string) string {
	parts, about := partsOf(module), Modules[module]
	text := []string{fmt.Sprintf("# %s: %s\n\nBadge: %s", module, about.Skill, about.Badge), parts["model.md"]}
	if tier <= drill.Advanced {
		text = append(text, bridge(parts["bridges.toml"], language, known)...)
		steps := cmp.Or(parts[language+"/steps.md"], parts["steps.md"])
		text = append(text, "## An example", "```"+language+"\n"+parts[exampleFiles[language]]+"\n```", fade(steps, tier))
	}
	return strings.Join(append(text, "## Common errors", parts["errors.md"], "## Someone who has mastered it", parts["mastery.md"]), "\n\n") + "\n"
}

var languageNames = map[string]string{"python": "Python", "go": "Go", "typescript": "TypeScript", "java": "Java", "kotlin": "Kotlin"}

func bridge(written, language string, known []string) []string {
	var ways map[string]string
	_ = toml.Unmarshal([]byte(written), &ways) // a test holds that each language has one
	rows := ""
	for _, each := range known {
		rows += fmt.Sprintf("- **In %s, which you know:** %s\n", languageNames[each], ways[each])
	}
	if rows == "" {
		return nil
	}
	return []string{"## From what you know", rows + fmt.Sprintf("- **In %s:** %s", languageNames[language], ways[language])}
}

// Errors returns a module's common ones.
func Errors(module string) []string {
	return strings.Split(strings.TrimPrefix(partsOf(module)["errors.md"], "- "), "\n- ")
}

func fade(worked string, tier int) string {
	steps := strings.Split(worked, "\n")
	for index, step := range steps {
		if tier == drill.Advanced {
			steps[index] = stepPattern.ReplaceAllString(step, "$1")
		} else if tier == drill.Working && index == len(steps)-1 {
			steps[index] = stepPattern.ReplaceAllString(step, "$1 This step is yours.")
		}
	}
	return strings.Join(steps, "\n")
}
