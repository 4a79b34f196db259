package analysis

import (
	"regexp"
	"slices"
	"strings"
)

// A Script is Python code as the statements that a notebook would run in turn.
type Script struct {
	Statements  []Statement
	Fingerprint string
	// Broken code is one Statement.
	Broken bool
	// Todo holds the comments around each TODO that stands in no stub.
	Todo string
}

// A Statement is one at the top level.
type Statement struct {
	Line, EndLine     int
	Text, Fingerprint string
	// Binds are the names that it sets, and Changes those whose attributes or items it sets.
	Binds, Changes []string
	// Reads are the global names that it uses, in a function's body too.
	Reads []string
	// Calls are the last names of what it calls when it runs.
	Calls []string

	Defines, Imports, ImportsAll, Asserts bool
	// Stub says that it is left for the learner to write.
	Stub bool
}

var todoPattern = regexp.MustCompile(`(?i)#[\s\pZ]*(todo\b|your code\b)`)

// ParseScript reads Python source whose lines end in "\n".
func ParseScript(source string) (Script, error) {
	file, root, err := parseWithTree("python", source)
	if err != nil {
		return Script{}, err
	}
	script := Script{Fingerprint: file.Fingerprint, Broken: file.Broken}
	parts := root.namedChildren()
	if file.Broken {
		parts = []*node{root}
	}
	read := 0
	for _, part := range parts {
		statement := file.statementOf(part)
		end := min(part.end+strings.IndexByte(source[part.end:]+"\n", '\n'), len(source))
		if statement.Defines {
			end = max(end, file.indentedEnd(file.codeEndBefore(part.end), 0))
		}
		above, own := source[min(read, part.start):part.start], source[part.start:end]
		statement.Stub = len(statement.Binds) > 0 && !statement.Imports && (todoPattern.MatchString(own) || isPlaceholder(part, source) ||
			(todoPattern.MatchString(above) && !statement.Defines && len(statement.Calls) == 0))
		if !statement.Stub && todoPattern.MatchString(above+own) {
			script.Todo += above + own
		}
		script.Statements, read = append(script.Statements, statement), end
	}
	if todoPattern.MatchString(source[read:]) {
		script.Todo += source[read:]
	}
	return script, nil
}

func (f *File) statementOf(part *node) Statement {
	source := f.text.source
	names := scope{source: source}
	names.scan(part)
	return Statement{
		Line: f.text.line(part.start), EndLine: f.text.line(max(f.codeEndBefore(part.end)-1, part.start)),
		Text: source[part.start:part.end], Fingerprint: f.language.fingerprint(part, source),
		Binds: names.binds, Changes: names.changes, Reads: names.reads, Calls: names.calls,
		Defines: strings.HasSuffix(part.kind, "_definition"), Asserts: part.kind == "assert_statement",
		Imports: strings.Contains(part.kind, "import_"), ImportsAll: hasChild(part, "wildcard_import"),
	}
}

// isPlaceholder knows a function that does nothing, or ignores its arguments and returns a constant.
func isPlaceholder(function *node, source string) bool {
	if function.kind == "decorated_definition" {
		function = function.children[len(function.children)-1]
	}
	if function.kind != "function_definition" {
		return false
	}
	body := slices.DeleteFunc(function.children[len(function.children)-1].namedChildren(), func(each *node) bool {
		return each.kind == "expression_statement" && (isPlainString(each.children[0]) || each.children[0].kind == "ellipsis")
	})
	if len(body) != 1 {
		return len(body) == 0
	}
	names := scope{source: source}
	names.scan(body[0])
	switch body[0].kind {
	case "raise_statement":
		return slices.Contains(names.reads, "NotImplementedError")
	case "return_statement":
		takesArguments := slices.ContainsFunc(function.children, func(each *node) bool { return each.kind == "parameters" && len(each.namedChildren()) > 0 })
		return takesArguments && len(names.reads) == 0
	}
	return body[0].kind == "pass_statement"
}
