package exercism

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
)

type python struct{}

var (
	pythonTestPattern  = regexp.MustCompile(`^(?:async +)?def +(test\w*)`)
	pythonClassPattern = regexp.MustCompile(`^class +(\w+) *(?:\(([^)]*)\))?`)
	hasTestPattern     = regexp.MustCompile(`(?m)^\s*(?:async +)?def +test`)
	testCasePattern    = regexp.MustCompile(`^\s*(unittest\.)?\w*TestCase,?\s*$`)
	neverRunPattern    = regexp.MustCompile(`(?m)^@(\w+\.)*(skip|expectedFailure|xfail)\b`)
	maySkipPattern     = regexp.MustCompile(`\b(skipIf|skipUnless|skipif|skipTest|SkipTest|importorskip|pytest\.skip)\b`)
	// pythonNamePattern finds calls, attributes, keyword arguments and constants, and steps over what is the test's own.
	pythonNamePattern    = regexp.MustCompile(`\b(?:def +|self\.)\w+|\.(\w+)|(\w+)\(|[(,]\s*(\w+)=[^=]|\b([A-Z]\w*)`)
	pythonMessagePattern = regexp.MustCompile(`(?:exception(?:\.\w+|\[0\]|\))*|Raises\w*\(\s*\w+)\s*,\s*\(?\s*r?(` + pythonString + `)`)
)

func (python) takes(name, _ string, isListed bool, tests drill.Files) bool {
	mention := `["']` + regexp.QuoteMeta(name) + `["']`
	if module, isCode := strings.CutSuffix(name, ".py"); isCode {
		mention = `(?m)^\s*(from|import) +` + regexp.QuoteMeta(module) + `\b`
	}
	pattern, err := regexp.Compile(mention) // a file's name may not be UTF-8
	return isListed || (err == nil && slices.ContainsFunc(tests.Names(), func(test string) bool { return pattern.MatchString(tests[test]) }))
}

func (python) isHelper(name, text string) bool {
	return path.Ext(name) != ".py" || !hasTestPattern.MatchString(text)
}

func (python) tidy(text string) string { return text }

func (python) survey(exercise *Exercise) (*suite, error) {
	found := &suite{}
	for _, name := range exercise.tests.Names() {
		file := pythonFile{name, exercise.tests[name]}
		var parts []*part
		blocks := pythonBlocks(pythonLines(file.text), 0)
		// As in the runner, unittest takes what does not need pytest. It goes by the alphabet.
		isUnittest := !strings.Contains(file.text, "import pytest") && strings.Contains(file.text, "TestCase)")
		ofClasses := map[string][]drill.Case{}
		for _, block := range blocks {
			tests, more, err := file.testsOf(block, isUnittest)
			if err != nil {
				return nil, err
			}
			parts = append(parts, more...)
			ofClasses[block.head.code] = tests
		}
		if isUnittest {
			slices.SortStableFunc(blocks, func(a, b pythonBlock) int { return cmp.Compare(a.head.code, b.head.code) })
		}
		for _, block := range blocks {
			found.tests = append(found.tests, ofClasses[block.head.code]...)
		}
		found.groups = append(found.groups, parts)
	}
	return found, nil
}

type pythonFile struct{ name, text string }

// testsOf reads one statement at the top of the file: a class of tests, a test, or neither.
func (f pythonFile) testsOf(top pythonBlock, isUnittest bool) (tests []drill.Case, parts []*part, err error) {
	prefix, members, isTestCase := "", []pythonBlock{top}, false
	if class := pythonClassPattern.FindStringSubmatch(top.head.code); class != nil {
		prefix, members, isTestCase = class[1]+".", pythonBlocks(top.body, top.head.end), testCasePattern.MatchString(class[2])
		if isPlain := strings.HasPrefix(class[1], "Test") && class[2] == ""; !isTestCase && !isPlain && strings.Contains(class[1]+class[2], "Test") {
			return nil, nil, fmt.Errorf("%w: the class %s inherits its tests, or lends them", errUnnamed, class[1])
		}
	}
	for _, member := range members {
		name := pythonTestPattern.FindStringSubmatch(member.head.code)
		switch {
		case name == nil && hasTestPattern.MatchString(member.code()) && !strings.HasPrefix(member.head.code, "def "):
			return nil, nil, fmt.Errorf("%w: %s defines a test inside another statement", errUnnamed, f.name)
		case name == nil || neverRunPattern.MatchString(top.decorators+member.decorators):
			continue
		case !isTestCase && (isUnittest || (prefix != "" && !strings.HasPrefix(prefix, "Test"))):
			return nil, nil, fmt.Errorf("%w: %s stands outside a class of tests", errUnnamed, prefix+name[1])
		}
		test := drill.Case{
			Call: prefix + name[1], Class: strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(name[1], "test"), "_", " ")),
			MaySkip: maySkipPattern.MatchString(top.decorators + member.decorators + top.code()),
		}
		test.Class = cmp.Or(test.Class, test.Call)
		each := f.partOf(member, test.Call)
		// A class must keep a statement, and a test that is defined twice must not fall back to its first form.
		each.pinned = (prefix != "" && parts == nil) || len(regexp.MustCompile(`\b`+name[1]+`\b`).FindAllString(top.code(), 2)) > 1
		if parts = append(parts, each); !slices.Contains(tests, test) {
			tests = append(tests, test)
		}
	}
	if isTestCase {
		slices.SortFunc(tests, func(a, b drill.Case) int { return cmp.Compare(a.Call, b.Call) })
	}
	return tests, parts, nil
}

func (f pythonFile) partOf(block pythonBlock, test string) *part {
	found := &part{file: f.name, start: block.start, end: block.end, test: test}
	for _, match := range pythonNamePattern.FindAllStringSubmatch(block.code(), -1) {
		if name := cmp.Or(match[1:]...); name != "" {
			found.names = append(found.names, name)
		}
	}
	for _, match := range pythonMessagePattern.FindAllStringSubmatch(f.text[block.start:block.end], -1) {
		found.messages = append(found.messages, strings.Trim(match[1], `"'`))
	}
	return found
}
