package exercism

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

const instructionsName = "README.md"

var (
	titlePattern = regexp.MustCompile(`\A\s*# +(.*)\n`)
	// welcomePattern finds the lines that point to files which a drill's folder does not have.
	welcomePattern = regexp.MustCompile("(?m)^.*`(HELP|HINTS)\\.md`.*\n")
)

func (e *Exercise) readDownloadedProse(from folder) error {
	readme, err := from.optionalText(instructionsName)
	if err != nil {
		return err
	}
	if title := titlePattern.FindStringSubmatch(readme); title != nil && strings.TrimSpace(title[1]) != "" {
		e.title = oneLine(title[1])
	}
	e.instructions = welcomePattern.ReplaceAllString(readme, "")
	e.hints, err = from.optionalText("HINTS.md")
	return err
}

// readCheckedOutProse joins the documents as a download's README.md does.
func (e *Exercise) readCheckedOutProse(from folder, config exerciseConfig) (err error) {
	var parts []string
	for _, name := range []string{"introduction", "introduction.append", "instructions", "instructions.append"} {
		text, err := from.optionalText(".docs/" + name + ".md")
		if err != nil {
			return err
		}
		if text = strings.TrimSpace(titlePattern.ReplaceAllString(text, "")); text == "" {
			continue
		}
		if !strings.HasSuffix(name, ".append") {
			text = "## " + titleOf(name) + "\n\n" + text
		}
		parts = append(parts, text)
	}
	if parts != nil {
		credit := strings.TrimSpace("From Exercism's " + e.Track + " track.\n" + config.Source + "\n" + config.SourceURL)
		e.instructions = strings.Join(slices.Concat([]string{"# " + e.title}, parts, []string{"## Source", credit}), "\n\n") + "\n"
	}
	e.hints, err = from.optionalText(".docs/hints.md")
	return err
}

// task is short, since it heads the learner's file.
func (e *Exercise) task() string {
	where := "The instructions are in " + instructionsName + ", and each save runs the tests beside it."
	if e.instructions == "" {
		where = "It came with no instructions, so go by the tests beside this file. Each save runs them."
	}
	return strings.TrimSpace(wrapped(e.blurb) + "\n" + where)
}

func wrapped(text string) string {
	const width = 96
	lines := []string{""}
	for _, word := range strings.Fields(text) {
		if last := &lines[len(lines)-1]; *last == "" || len(*last)+len(word) < width {
			*last = strings.TrimSpace(*last + " " + word)
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}

var (
	linkTargetPattern = regexp.MustCompile(`(?m)^ {0,3}\[([^\]\n]+)\]:[ \t]*(\S+).*\n?`)
	// referencePattern also matches code, to step over it.
	referencePattern = regexp.MustCompile("(?s:```.*?```)|`[^`\n]*`|\\[((?:`[^`\n]*`|[^\\[\\]`])+)\\](\\(|\\[[^\\]\n]*\\])?")
)

// withInlineLinks lets a passage stand without the definitions at the foot of its document.
func withInlineLinks(markdown string) string {
	targets, label := map[string]string{}, func(text string) string { return strings.ToLower(oneLine(text)) }
	for _, match := range linkTargetPattern.FindAllStringSubmatch(markdown, -1) {
		targets[label(match[1])] = match[2]
	}
	return referencePattern.ReplaceAllStringFunc(linkTargetPattern.ReplaceAllString(markdown, ""), func(found string) string {
		match := referencePattern.FindStringSubmatch(found)
		if target := targets[label(cmp.Or(strings.Trim(match[2], "[]"), match[1]))]; target != "" && match[2] != "(" {
			return "[" + match[1] + "](" + target + ")"
		}
		return found
	})
}
