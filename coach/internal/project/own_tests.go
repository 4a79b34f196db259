package project

import (
	"fmt"
	"path"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/internal/gosource"
)

const firstTest = "One small case of your own: call the code, and check its result. Save, and see it fail."

// ownTests holds a file's name and text. The text takes the main file's module or package, and firstTest.
var ownTests = map[string][2]string{
	"python":     {"test_mine.py", "import unittest\n\nfrom %s import *  # noqa: F403\n\n\nclass Mine(unittest.TestCase):\n    def test_first(self):\n        # %s\n        pass\n"},
	"go":         {"mine_test.go", "package %s\n\nimport \"testing\"\n\nfunc TestMine(t *testing.T) {\n\t// %s\n}\n"},
	"typescript": {"mine.test.ts", "import assert from \"node:assert/strict\";\nimport { test } from \"node:test\";\nimport * as drill from \"./%s.js\";\n\ntest(\"first\", () => {\n  // %s\n  assert.ok(drill);\n});\n"},
	"java":       {"MineTest.java", "// Tests of %s. Check with assert.\npublic class MineTest {\n  public static void main(String[] args) throws Exception {\n    // %s\n  }\n}\n"},
	"kotlin":     {"MineTest.kt", "// Tests of %s. Check with check(…).\nfun main() {\n    // %s\n}\n"},
}

// AddOwnTests gives each stage of a furnished drill a file for the learner's own tests, unless its name is taken.
func AddOwnTests(instance *drill.Instance) {
	folder, main := path.Split(instance.Main)
	subject, name := strings.TrimSuffix(main, path.Ext(main)), folder+ownTests[instance.Language][0]
	if instance.Language == "go" {
		subject = gosource.PackageName(gosource.Parse(instance.Starter[instance.Main]))
	}
	if instance.Starter.With(instance.Extras, instance.Backstage)[name] != "" {
		return
	}
	for _, stage := range instance.Stages() {
		stage.OwnTests, stage.Extras = name, stage.Extras.With(drill.Files{name: fmt.Sprintf(ownTests[instance.Language][1], subject, firstTest)})
	}
}
