package runner

import (
	"encoding/json"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// testResults is jest's JSON, which vitest and our own node:test runner also write.
type testResults struct {
	TestResults []struct {
		Name, Message, Status string
		AssertionResults      []struct {
			AncestorTitles, FailureMessages []string
			Title, Status                   string
		}
	}
}

var typeErrorPattern = regexp.MustCompile(`(?m)^\s*(\S+\.ts)[:(](\d+)[:,](\d+)\)?:? (?:- )?error (TS\d+: .*)`)

func (r *Report) readTestResults(encoded []byte, folder string, job Job) {
	var results testResults
	if r.Finished = json.Unmarshal(encoded, &results) == nil; !r.Finished {
		return
	}
	for _, suite := range results.TestResults {
		file, anyFailed := strings.TrimPrefix(suite.Name, folder+"/"), false
		for _, test := range suite.AssertionResults {
			result := Result{Name: TestName(file, strings.Join(append(test.AncestorTitles, test.Title), " > "))}
			if test.Status == "failed" {
				result.Raised, anyFailed = javaScriptFailure(append(test.FailureMessages, "")[0], folder), true
			}
			if test.Status == "failed" || test.Status == "passed" {
				r.Cases = append(r.Cases, result)
			}
		}
		if suite.Status != "failed" || anyFailed {
			continue
		}
		message := colourPattern.ReplaceAllString(suite.Message, "")
		if match := typeErrorPattern.FindStringSubmatch(message); match != nil && job.Files[path.Join(job.Project.Within, match[1])] != "" {
			line, _ := strconv.Atoi(match[2])
			column, _ := strconv.Atoi(match[3])
			r.Syntax = &SyntaxError{File: path.Join(job.Project.Within, match[1]), Line: line, Column: column, Message: match[4]}
		} else if r.Raised == nil {
			r.Raised = javaScriptFailure(strings.ReplaceAll(message, "● Test suite failed to run", ""), folder)
		}
	}
}

var (
	javaScriptFramePattern = regexp.MustCompile(`(?m)^\s+at (?:async )?(?:(.*?) \()?(?:file://)?([^()\n]+):(\d+):\d+\)?$`)
	javaScriptErrorPattern = regexp.MustCompile(`^(\w+)(?: \[\w+\])?: `)
	// javaScriptNamePattern finds the name in "Store.save [as put]", "get size" and "new Store".
	javaScriptNamePattern = regexp.MustCompile(`([^\s.]*)(?: \[as .*\])?$`)
)

func javaScriptFailure(stack, folder string) *Exception {
	stack = strings.TrimSpace(colourPattern.ReplaceAllString(stack, ""))
	var frames []Frame
	for _, match := range javaScriptFramePattern.FindAllStringSubmatch(stack, -1) {
		if file, inside := strings.CutPrefix(match[2], folder+"/"); inside {
			line, _ := strconv.Atoi(match[3])
			frame := Frame{File: file, Line: line, Function: javaScriptNamePattern.FindStringSubmatch(match[1])[1]}
			if strings.HasPrefix(match[1], "new ") {
				frame.Function = "constructor"
			}
			frames = append(frames, frame)
		}
	}
	message, _, _ := strings.Cut(strings.ReplaceAll(stack, folder+"/", ""), "\n    at ")
	if match := javaScriptErrorPattern.FindStringSubmatch(message); match != nil {
		return failure(match[1], message[len(match[0]):], frames)
	}
	return failure("Error", message, frames)
}

var colourPattern = regexp.MustCompile("\x1b\\[[0-9;?]*[A-Za-z]")
