package grade

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/runner"
)

// A testBody is the lines of a Python or Go function in a test file. first is the number of its heading.
type testBody struct {
	file  string
	first int
	lines []string
}

// findTest takes a name such as Class.test_x, Class::test_x[1] or TestX/row.
func findTest(files drill.Files, name string) (testBody, bool) {
	name, _, _ = strings.Cut(name, "/")
	name, _, _ = strings.Cut(name, "[")
	for _, file := range files.Names() {
		body := testBody{file, 1, strings.Split(files[file], "\n")}
		for _, step := range namePattern.FindAllString(name, -1) {
			body = body.definition(step)
		}
		if len(body.lines) > 0 {
			return body, true
		}
	}
	return testBody{}, false
}

var headingPattern = regexp.MustCompile(`^(\s*)(?:def|async def|class|func(?: \([^)]*\))?) (\w+)`)

// definition narrows the lines to those from the named heading to the next that is no deeper.
func (b testBody) definition(name string) testBody {
	start, indent := -1, 0
	for index, line := range b.lines {
		if start < 0 && !strings.Contains(line, name) {
			continue // every keystroke comes here, for each failing test
		}
		switch heading := headingPattern.FindStringSubmatch(line); {
		case heading == nil:
		case start >= 0 && len(heading[1]) <= indent:
			return testBody{b.file, b.first + start, b.lines[start:index]}
		case start < 0 && heading[2] == name:
			start, indent = index, len(heading[1])
		}
	}
	if start < 0 {
		return testBody{}
	}
	return testBody{b.file, b.first + start, b.lines[start:]}
}

var loggedLinePattern = regexp.MustCompile(`(\S+\.go):(\d+): `)

// upToFailure leaves out what follows the assertion that failed, if that is known.
func (b testBody) upToFailure(raised *runner.Exception) testBody {
	if raised == nil {
		return b
	}
	frames := slices.Clone(raised.Frames)
	if logged := loggedLinePattern.FindStringSubmatch(raised.Message); logged != nil {
		line, _ := strconv.Atoi(logged[2])
		frames = append(frames, runner.Frame{File: logged[1], Line: line})
	}
	for _, frame := range frames {
		if count := frame.Line - b.first + 1; frame.File == b.file && count > 0 && count <= len(b.lines) {
			// The assertion may go on over deeper lines, as its arguments or as a block that must raise.
			for depth := indentOf(b.lines[count-1]); count < len(b.lines) && indentOf(b.lines[count]) > depth; {
				count++
			}
			b.lines = b.lines[:count]
			break
		}
	}
	return b
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

var (
	callPattern    = regexp.MustCompile(`(\.?)(\w+)[(\[]`)
	mentionPattern = regexp.MustCompile(`(\.?)(\w+)`)
	quotedPattern  = regexp.MustCompile(`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?:#|//).*`)
)

// lastUse returns the learner's definition that the lines use last. Within a line that is the last method, or else the outermost call.
func (b testBody) lastUse(use *regexp.Regexp, defined map[string]Place) (at Place, found bool) {
	for _, line := range slices.Backward(b.lines[1:]) {
		for _, match := range use.FindAllStringSubmatch(quotedPattern.ReplaceAllString(line, ""), -1) {
			if place, isTheirs := defined[match[2]]; isTheirs && (!found || match[1] == ".") {
				at, found = place, true
			}
		}
		if found {
			break
		}
	}
	return at, found
}

// calledBy returns the learner's definition that a test calls last before it fails, by itself or through a helper.
func (g *codeGrader) calledBy(answer *Answer, index int, raised *runner.Exception) (Place, bool) {
	files, cases := g.drill.Tests, g.cases()
	if index < 0 || index >= len(cases) {
		return Place{}, false
	}
	if index >= len(g.drill.Examples) {
		files = g.drill.WithheldTests
	}
	test, found := findTest(files, cases[index].Call)
	if !found {
		return Place{}, false
	}
	defined := map[string]Place{}
	for _, file := range slices.Backward(ownFiles(g.drill, answer.Files).Names()) {
		if parsed := answer.parsed[file]; parsed != nil {
			for _, definition := range slices.Backward(parsed.Definitions) {
				defined[definition.Name] = Place{file, definition.NameSpan}
			}
		}
	}
	test = test.upToFailure(raised)
	if at, found := test.lastUse(callPattern, defined); found {
		return at, true
	}
	for _, call := range callPattern.FindAllStringSubmatch(strings.Join(test.lines[1:], "\n"), -1) {
		if helper, found := findTest(files, call[2]); found {
			if at, found := helper.upToFailure(raised).lastUse(callPattern, defined); found {
				return at, true
			}
		}
	}
	return test.lastUse(mentionPattern, defined)
}
