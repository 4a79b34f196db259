package course

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

func planOf(c *Course) (plan string) {
	for _, section := range c.Sections {
		plan += fmt.Sprintf("%s %d-%d;", section.Title, section.Start, section.End)
		for _, fold := range section.Folds {
			plan += fmt.Sprintf("fold %s %d-%d;", fold.Summary, fold.Start, fold.End)
		}
		for _, cell := range section.Cells {
			plan += fmt.Sprintf("cell %d-%d;", cell.Start, cell.End)
		}
	}
	return plan
}

func allShown(c *Course) string {
	shown := planOf(c)
	for _, section := range c.Sections {
		shown += c.Page(section, func(fold *Fold) bool { return fold.Free })
	}
	answers, _ := c.ReadAnswers("")
	return shown + answers.Addition(c.Sections, "") + fmt.Sprint(c.faults)
}

func TestUntidyMarkdown(t *testing.T) {
	for source, want := range map[string]string{
		"intro\n\nTitle\n=====\n> # quoted\n":                                                                 "Introduction 1-2;Title 3-5;",
		"# *A* `b<c>` &amp; d #\nUse `<details>` or \\<details>.\n":                                           "A b<c> & d 1-2;",
		"# A <details><summary>S</summary>secret</details>\n":                                                 "A 1-1;fold S 1-1;",
		"# A\n<!-- <details>\nsecret\n-->\n":                                                                  "A 1-4;",
		"# A\n<details>secret</details>\n## B\n":                                                              "A 1-2;fold Details 2-2;B 3-3;",
		"# A\n<details><summary>S secret</details>\n":                                                         "A 1-2;fold Details 2-2;",
		"## A\n<details><summary>S</summary>\n\n### secret\n## B\n":                                           "A 1-4;fold S 2-4;B 5-5;",
		"# A\n\n    <details><summary>S</summary>\n\nsecret\n\n    </details>\n":                              "A 1-7;fold S 3-7;",
		"# A\n<details><summary>Vocabulary</summary><details><summary>secret</summary></details></details>\n": "A 1-2;fold Vocabulary 2-2;",
		"# A\n<details title='is open'><summary>S</summary>secret</details>\n":                                "A 1-2;fold S 2-2;",
		"# A\n```Python\n\nx = 1\n#%%\n\n# %% two\ny = 2\n```\n":                                              "A 1-9;cell 4-4;cell 8-8;",
		"# A\n1. Like:\n   ```python\n   [1]\n   ```\n2. Run:\n   ```py\n   import os\n   ```\n":              "A 1-9;cell 8-8;",
		"# A\n```python no-run\nx = 1\n```\n```pycon\nx\n```\n```\nx = 1\n```\n":                              "A 1-10;",
		"": "",
	} {
		c, err := Parse(source)
		if err != nil {
			t.Fatal(err)
		}
		if planOf(c) != want || strings.Contains(allShown(c), "secret") {
			t.Errorf("%q: want %s, got %s", source, want, allShown(c))
		}
	}
}

func TestLimits(t *testing.T) {
	for source, complaint := range map[string]string{
		strings.Repeat("# A\n", maxParts+1):                       "more than 2000",
		strings.Repeat("[a](\n", maxParts+1):                      "2000 links",
		strings.Repeat("[", maxLineBytes+1):                       "longer than",
		"```python\n" + strings.Repeat("(\n", 20_000) + "\n```\n": "line 2: the code",
	} {
		if _, err := Parse(source); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("got %v, want %s", err, complaint)
		}
	}
}

var (
	openings  = []string{"<details>\n<summary>S</summary>", "<DETAILS style=\"a: b>c\"><Summary><b>S</b></Summary><blockquote>", "<details\n  class=x>\n\n<summary>\nS\n</summary>\n"}
	hidden    = []string{"secret", "\n# secret\n", "```python\n# secret\n\n# secret\n</details>\nsecret()\n```", "- secret `</details>`", "<details><summary>secret</summary>secret</details>"}
	closings  = []string{"</details>", "</blockquote></DETAILS >"}
	ordinary  = []string{"Prose with `<details>`.", "```bash\n# no heading\n```", "~~~\n<details>\n~~~", "> # no heading", "<!-- secret -->"}
	fragments = append(append(append([]string{"```", "```python", "<summary>", "</summary>", "# ", "---", "`", "<!--", "> ", "    ", "x = 1", "# %%", "[a](b)"}, openings...), hidden...), closings...)
)

// A document is built with its plan, and saved as people save files.
func TestThePlanIsAsWrittenAndNoBodyShows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var text, want string
		pick := func(from []string) string { return rapid.SampledFrom(from).Draw(t, "part") }
		lines := func() int { return strings.Count(text, "\n") }
		for range rapid.IntRange(1, 5).Draw(t, "sections") {
			start, title := lines()+1, pick([]string{"Exercise 1", "Setup"})
			text += pick([]string{"#", "###", "  ######"}) + " " + title + "\n"
			var folds, cells string
			for _, part := range rapid.SliceOfN(rapid.IntRange(0, 2), 0, 4).Draw(t, "parts") {
				text += "\n"
				first := lines() + 1
				switch part {
				case 0:
					text += pick(ordinary) + "\n"
				case 1:
					text += "```python\n# no heading\nx = 1\n```\n"
					cells += fmt.Sprintf("cell %d-%d;", first+1, first+2)
				default:
					text += pick(openings) + "\n" + pick([]string{"", "\n"}) + pick(hidden[:3]) + "\n\n" + pick(hidden) + "\n" + pick(closings) + "\n"
					folds += fmt.Sprintf("fold S %d-%d;", first, lines())
				}
			}
			want += fmt.Sprintf("%s %d-%d;", title, start, lines()) + folds + cells
		}
		c, err := Parse(textfile.Clean(pick([]string{"", "\uFEFF"}) + strings.ReplaceAll(text, "\n", pick([]string{"\n", "\r\n", " \n"}))))
		if err != nil || planOf(c) != want || strings.Contains(allShown(c), "secret") {
			t.Fatalf("%s\nwant %s, got %s, %v", text, want, allShown(c), err)
		}
	})
}

func TestSectionsCoverAnyText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.SampledFrom(append([]string{"\n", "\n", "\n\n"}, fragments...)), 0, 30).Draw(t, "parts")
		text := "x" + strings.Join(parts, rapid.SampledFrom([]string{"", "\n"}).Draw(t, "between"))
		c, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		next := 1
		for _, section := range c.Sections {
			if section.Start != next || section.End < section.Start {
				t.Fatalf("%q: %s", text, planOf(c))
			}
			for _, fold := range section.Folds {
				if fold.Start < section.Start || fold.End > section.End || len(c.Body(fold)) > len(text) {
					t.Fatalf("%q: %s", text, planOf(c))
				}
			}
			next = section.End + 1
		}
		if next != strings.Count(strings.TrimSuffix(text, "\n"), "\n")+2 || allShown(c) == "" {
			t.Fatalf("%q: %s", text, planOf(c))
		}
	})
}
