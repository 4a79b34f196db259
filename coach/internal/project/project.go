// Package project makes a drill's folder an ordinary project of its language,
// in which the public examples can be run and debugged by hand.
package project

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
)

// layouts is filled by each language's own file.
var layouts = map[string]func(*drill.Instance) (drill.Files, error){}

// Files returns what is handed out beside the starter of a frozen drill.
func Files(instance *drill.Instance) (drill.Files, error) {
	var files drill.Files
	var err error
	if instance.Project == nil { // which brings its own
		files, err = layouts[instance.Language](instance)
	}
	files = files.With(instance.Tests)
	for _, each := range Evidence(instance) {
		files[each.File] = each.Text + "\n"
	}
	maps.DeleteFunc(files, func(name, _ string) bool { return instance.Starter[name] != "" })
	return files, err
}

// Furnish gives each stage of a frozen drill its Extras.
func Furnish(instance *drill.Instance) (err error) {
	for number, stage := range instance.Stages() {
		if stage.Extras, err = Files(stage); err != nil {
			return err
		}
		if number > 0 {
			stage.Extras[fmt.Sprintf("stage-%d.md", number+1)] = stage.Task + "\n"
		}
	}
	return nil
}

// Evidence returns what is handed out in files of its own: real output, and the change under review.
func Evidence(instance *drill.Instance) []drill.Evidence {
	evidence := slices.DeleteFunc(slices.Clone(instance.Evidence), func(each drill.Evidence) bool { return each.File == "" })
	if len(instance.Before) == 0 {
		return evidence
	}
	diff := "The change under review. Put your marks in the source files, not here.\n\n"
	for _, name := range instance.Before.Names() {
		diff += udiff.Unified("before/"+name, name, instance.Before[name], instance.Starter[name])
	}
	return append(evidence, drill.Evidence{Title: "The change under review", File: "change.diff", Text: strings.TrimSuffix(diff, "\n")})
}

// hasExampleCalls reports whether there are examples that are not a test file already.
func hasExampleCalls(instance *drill.Instance) bool {
	return len(instance.Examples) > 0 && !instance.HasTestFiles()
}
