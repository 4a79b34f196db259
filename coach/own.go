package coach

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/own"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/route"
	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
	"github.com/etude-lsp/etude-lsp/runner"
)

const maxCallBytes = 1000

// Own issues a drill of request.Kind on the function at request.Line of request.File,
// in one of the learner's projects. request.Yes trusts that project.
func (c *Coach) Own(ctx context.Context, request Request) (*Result, error) {
	order, err := orderOf(request)
	if err != nil {
		return nil, err
	}
	g, err := c.enterToWork(request)
	if err != nil {
		return nil, err
	}
	if trusted, err := c.trustsFolder(order.Root, request.Yes); err != nil {
		return nil, err
	} else if !trusted {
		return nil, refusal("A drill on your own code runs the tests of %s, on a copy. If you trust that project, run `etude-lsp trust %[1]s`, or repeat this with --yes.", order.Root)
	}
	seen := g.seen(true).variants
	order.Dice, order.Run = g.random(), g.runner.Run
	order.Seen = func(family, variant string) bool { return seen[family][variant] > 0 }
	instance, err := own.Make(ctx, order)
	if why, none := errors.AsType[own.NoDrillError](err); none {
		return nil, refusal("No drill could be made: %s.", strings.TrimRight(why.Reason, ".?"))
	}
	if err != nil {
		return nil, err
	}
	return g.issue(instance, route.Pick{
		Option:  route.Option{Seen: seen[instance.Family][instance.Variant]},
		Purpose: progress.Own, Reason: "A drill on a copy of your own code. Your project is untouched.",
	})
}

func orderOf(request Request) (order own.Order, err error) {
	order.Call, order.Progress = strings.TrimSpace(request.Call), request.step
	if order.Call != "" && request.Kind == "" {
		request.Kind = drill.Trace
	}
	if order.Kind, err = own.KindNamed(request.Kind); err != nil {
		return order, err
	}
	switch {
	case order.Call != "" && order.Kind.Name != drill.Trace:
		return order, errors.New("a call of your own is for the kind trace")
	case len(order.Call) > maxCallBytes || strings.ContainsAny(order.Call, "\r\n"):
		return order, fmt.Errorf("a call is one line, of at most %d bytes", maxCallBytes)
	}
	order.Subject, err = subjectOf(request)
	return order, err
}

func subjectOf(request Request) (*own.Subject, error) {
	if request.File == "" || request.Line < 1 {
		return nil, errors.New("say which function, by its file and one of its lines")
	}
	if _, relative, found := workspace.Around(request.File); found && strings.HasPrefix(relative, workspace.DrillsFolder+"/") {
		return nil, errors.New("that file is part of a drill; choose a function in one of your projects")
	}
	text, isOpen := request.Buffers[request.File]
	err := textfile.CheckSize(request.File, text)
	if !isOpen {
		text, err = textfile.Load(request.File)
	}
	if err != nil {
		return nil, err
	}
	return own.SubjectAt(workspace.RealPath(request.File), text, request.Line)
}

// ownActions reads the file, and runs nothing.
func (c *Coach) ownActions(space workspace.Workspace, request Request) (actions []Action) {
	if settings, err := space.Settings(); err != nil || !settings.OwnCode {
		return nil
	}
	subject, err := subjectOf(request)
	if err != nil {
		return nil
	}
	name := subject.Function.FullName()
	if trusted, _ := c.config.TrustsProject(subject.Root); !trusted {
		return []Action{{
			Title:   fmt.Sprintf("To practise on %s, trust %s and let its tests run", name, filepath.Base(subject.Root)),
			Command: "trust", Arguments: map[string]any{"dir": subject.Root},
		}}
	}
	for _, kind := range own.Kinds {
		actions = append(actions, Action{Title: kind.Action + ": " + name, Command: "own", Arguments: map[string]any{"line": request.Line, "kind": kind.Name}})
	}
	return actions
}

// handOutProject surrounds a drill's files with the rest of the project, so that the learner's tools work on them.
func handOutProject(folder string, instance *drill.Instance) error {
	if err := workspace.KeepFromGit(folder); err != nil {
		return err
	}
	return (*runner.Project)(&instance.Project.Copy).Unpack(folder, func(name string) bool {
		_, isStarter := instance.Starter[name]
		return isStarter || slices.Contains(instance.Project.Hidden, name)
	})
}

func (s *sitting) followsAPath() bool {
	return s.instance.Project != nil && s.instance.Project.Path != nil
}

// openHere leaves out the drills on own code that another machine has open.
func (g *gym) openHere() []*progress.Drill {
	return slices.DeleteFunc(g.history.Open(), func(story *progress.Drill) bool { return g.space.Lacks(story.ID()) })
}
