package runner

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// jvmDiagnostic starts a message of javac, which gives no column, or of kotlinc.
var jvmDiagnostic = regexp.MustCompile(`(?m)^(.+\.(?:java|kt)):(\d+)(?::(\d+))?: (error|warning): `)

// jvmRefusal picks the first error in the learner's files, since that often
// causes those in the cases and tests. It is nil if the compiler itself failed.
func jvmRefusal(job Job, messages string) *SyntaxError {
	var first *SyntaxError
	headers := jvmDiagnostic.FindAllStringIndex(messages, -1)
	for index, header := range headers {
		end := len(messages)
		if index+1 < len(headers) {
			end = headers[index+1][0]
		}
		match := jvmDiagnostic.FindStringSubmatch(messages[header[0]:header[1]])
		if match[4] != "error" {
			continue
		}
		found := &SyntaxError{File: filepath.ToSlash(match[1]), All: messages}
		found.Line, _ = strconv.Atoi(match[2])
		found.Column, _ = strconv.Atoi(match[3])
		readJVMMessage(found, strings.Split(messages[header[1]:end], "\n"))
		if _, given := job.Files[found.File]; given && !slices.Contains(job.Tests, found.File) {
			return found
		}
		if first == nil {
			first = found
		}
	}
	if first == nil && strings.Contains(messages, "java.lang.StackOverflowError") {
		return &SyntaxError{File: job.Main, Line: 1, Column: 1, Message: "the code is nested too deeply for the compiler"}
	}
	return first
}

var (
	jvmCaret = regexp.MustCompile(`^\s*\^+$`)
	// jvmAside is what javac adds that does not explain the error.
	jvmAside = regexp.MustCompile(`^(\d+ (error|warning)s?$|Note: |location: |where .*:$|$)`)
)

// readJVMMessage takes the message from around the quoted line and its caret.
func readJVMMessage(into *SyntaxError, lines []string) {
	const maxDetails = 3
	if caret := slices.IndexFunc(lines, jvmCaret.MatchString); caret >= 2 {
		if into.Column == 0 {
			into.Column = strings.IndexByte(lines[caret], '^') + 1
		}
		into.Column = characterColumn(lines[caret-1], into.Column)
		lines = slices.Delete(lines, caret-1, caret+1)
	}
	into.Column = max(into.Column, 1)
	var details []string
	for _, line := range lines[1:] {
		if line = strings.Join(strings.Fields(line), " "); !jvmAside.MatchString(line) && len(details) < maxDetails {
			details = append(details, line)
		}
	}
	if into.Message = lines[0]; len(details) > 0 {
		into.Message += " (" + strings.Join(details, "; ") + ")"
	}
}
