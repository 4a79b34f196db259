package grade

import (
	"maps"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
)

const stillTheStarter = "the code is still the starter"

// readWork reads an answer that is code: its stubs, its shape, and any change to what was only given.
func readWork(instance *drill.Instance, starter parsedFiles, files drill.Files) (*Answer, error) {
	answer, err := readChanged(instance, starter, files)
	if err != nil {
		return nil, err
	}
	own := ownFiles(instance, files)
	for name, annotation := range answer.parsed.annotations(own) {
		if annotation.Keyword != analysis.Todo {
			continue
		}
		function, at := annotation.Function.Name, Place{name, annotation.Span}
		if isUntouchedStub(starter[name], annotation.Function) {
			answer.block(Finding{at, "todo", Info, "Implement " + function + "."}, function+" is still a stub")
		} else {
			answer.Findings = append(answer.Findings, Finding{at, "todo", Faint, "A TODO in " + function + ". It does not stand in the way of a commit."})
		}
	}
	for _, name := range instance.Given {
		if answer.parsed.fingerprint(drill.Files{name: files[name]}) != starter.fingerprint(drill.Files{name: instance.Starter[name]}) {
			answer.Findings = append(answer.Findings, Finding{linePlace(files, name, 1), "edited", Warning,
				"This file is only for reading. Every run takes it as it was given, without your change."})
		}
	}
	answer.Fingerprint = answer.parsed.fingerprint(own)
	answer.Untouched = answer.Fingerprint == starter.fingerprint(ownFiles(instance, instance.Starter))
	if gradesComments(instance) {
		given, err := readChanged(instance, starter, instance.Starter)
		if err != nil {
			return nil, err
		}
		answer.Fingerprint += answer.wording()
		answer.Untouched = answer.Untouched && answer.wording() == given.wording()
	}
	answer.Attempt.Work = []string{answer.Fingerprint}
	for name, file := range answer.parsed {
		answer.Doubtful = answer.Doubtful || (file.Broken && !slices.Contains(instance.Given, name))
	}
	return answer, nil
}

// wording is the main file with its comments, and without its spacing.
func (a *Answer) wording() string { return strings.Join(strings.Fields(a.Code(a.drill.Main)), "") }

// ownFiles leaves out those that were given only to read.
func ownFiles(instance *drill.Instance, files drill.Files) drill.Files {
	own := files.With()
	maps.DeleteFunc(own, func(name, _ string) bool { return slices.Contains(instance.Given, name) })
	return own
}

func isUntouchedStub(starter *analysis.File, function *analysis.Definition) bool {
	return starter != nil && slices.ContainsFunc(starter.Annotations, func(each analysis.Annotation) bool {
		return each.Keyword == analysis.Todo && each.Function.Fingerprint == function.Fingerprint
	})
}

func (a *Answer) asksForPlan() bool {
	for _, annotation := range a.parsed.annotations(a.Files) {
		if annotation.Keyword == analysis.Plan && noteText(annotation) == "" {
			return true
		}
	}
	return false
}
