package lesson

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/runner"
)

var packagePattern = regexp.MustCompile(`\b(fmt|errors|context|strings|io|sync|slices)\.`)

func programOf(question Question) string {
	if question.Language != "go" {
		return question.Code
	}
	imports := "package main\n"
	for _, match := range packagePattern.FindAllStringSubmatch(question.Code, -1) {
		if line := "import \"" + match[1] + "\"\n"; !strings.Contains(imports, line) {
			imports += line
		}
	}
	return imports + "func main() {\n" + question.Code + "\n}\n"
}

func TestEachQuestionsAnswerIsWhatItsCodePrints(t *testing.T) {
	t.Parallel()
	var programs runner.Runner
	defer programs.Close()
	for _, module := range drill.Modules {
		if QuestionOn(drill.Entry{Module: module}, nil) == "" {
			t.Errorf("%s has no question for every language", module)
		}
		for _, each := range Questions(module) {
			if len(each.Wrong) < 2 || slices.Contains(each.Wrong, each.Right) || each.Because == "" || QuestionNamed(each.ID).Asks+QuestionNamed(each.ID).Code != each.Asks+each.Code {
				t.Errorf("%s is malformed, or shares its id", each.ID)
			}
			if each.Code == "" {
				continue
			}
			main := path.Base(exampleFiles[each.Language])
			report, err := programs.Run(t.Context(), runner.Job{Language: each.Language, Main: main, Files: map[string]string{main: programOf(each)}})
			if err != nil || strings.TrimSpace(report.Stdout) != each.Right {
				t.Errorf("%s: %v, %+v", each.ID, err, report)
			}
		}
	}
}

func TestEachLessonBridgesFromEachLanguage(t *testing.T) {
	for _, module := range drill.Modules {
		bridged := regexp.MustCompile(`(?m)^- \*\*In \w+(, which you know)?:\*\* \S`).FindAllString(Text(module, drill.Working, drill.Languages[0], drill.Languages[1:]...), -1)
		if len(bridged) != len(drill.Languages) {
			t.Errorf("%s has only %q", module, bridged)
		}
	}
}
