// Package check holds the rules that a drill must meet before anyone sees it.
// docs/pack-check.md states them.
package check

import (
	"context"
	"errors"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/project"
)

// A fault is a broken rule. line is set where the drill's format has already placed it.
type fault struct {
	grade.UnsoundError
	line int
}

// Instance drafts a seed's drill, freezes it and holds it to every rule. If it
// breaks one, the error is a grade.UnsoundError. A source may say that it has been through this.
func Instance(ctx context.Context, run grade.Run, source drill.Source, seed uint64) (*drill.Instance, error) {
	if stored, isStored := source.(interface{ IsChecked() bool }); isStored && stored.IsChecked() {
		return source.Draft(seed)
	}
	instance, faults, err := examine(ctx, run, source, seed)
	if err != nil {
		return nil, err
	}
	if len(faults) > 0 {
		return nil, faults[0].UnsoundError
	}
	return instance, nil
}

// examine returns as many of a seed's faults as can be found. An error is the machine's.
func examine(ctx context.Context, run grade.Run, source drill.Source, seed uint64) (instance *drill.Instance, faults []fault, err error) {
	if instance, err = source.Draft(seed); err != nil {
		return nil, []fault{draftFault(err)}, nil
	}
	broken, err := freeze(ctx, run, instance)
	if last, isDrills := errors.AsType[grade.UnsoundError](err); isDrills {
		broken, err = append(broken, last), nil
	}
	for _, each := range broken {
		faults = append(faults, fault{UnsoundError: each})
	}
	return instance, faults, err
}

func draftFault(err error) fault {
	format, known := errors.AsType[drill.FormatError](err)
	if !known {
		format = drill.FormatError{Rule: drill.FormatRule, Message: err.Error()}
	}
	return fault{grade.UnsoundError{Rule: format.Rule, Reason: format.Message}, format.Line}
}

func freeze(ctx context.Context, run grade.Run, instance *drill.Instance) (broken []grade.UnsoundError, err error) {
	if err := grade.Freeze(ctx, run, instance); err != nil {
		return nil, err
	}
	for index, stage := range instance.Stages() {
		prefix := drill.StagePrefix(index)
		if err := checkRunsAgree(ctx, run, stage, prefix); err != nil {
			return broken, err
		}
		broken = append(broken, leaks(stage, prefix)...)
	}
	return broken, project.Furnish(instance)
}
