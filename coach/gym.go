package coach

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
	"github.com/etude-lsp/etude-lsp/runner"
)

var errNoWorkspace = errors.New("there is no practice workspace yet; make one with `etude-lsp init DIR`")

// A gym is a workspace, opened for one command.
type gym struct {
	*Coach
	request  Request
	space    workspace.Workspace
	settings workspace.Settings
	trusted  bool
	journal  journal.Journal
	history  *progress.History
}

// A foldedJournal is what is kept of a workspace's journal between commands. Its history is shared, and never changed.
type foldedJournal struct {
	cache *journal.Cache
	// stamp is the file's from before events were read, or empty if that is unknown.
	stamp   string
	events  []journal.Event
	history *progress.History
}

func (c *Coach) findWorkspace(request Request) (workspace.Workspace, error) {
	for _, path := range []string{request.File, request.Folder} {
		if path == "" {
			continue
		}
		if space, _, found := workspace.Around(path); found {
			return space, nil
		}
	}
	space, found, err := c.config.Default()
	if err == nil && !found {
		err = errNoWorkspace
		if space.Root != "" {
			err = fmt.Errorf("your workspace is no longer at %s; run `etude-lsp trust DIR` on its new place", space.Root)
		}
	}
	return space, err
}

func (c *Coach) enter(request Request) (*gym, error) {
	space, err := c.findWorkspace(request)
	if err != nil {
		return nil, err
	}
	g := &gym{Coach: c, request: request, space: space, journal: journal.Journal{Path: space.JournalPath(), Report: request.notify}}
	g.journal.Cache = g.folded().cache
	if g.settings, err = space.Settings(); err != nil {
		return nil, err
	}
	g.warnOnce(g.settings.Warning)
	if g.trusted, err = c.config.Trusts(space); err != nil {
		return nil, err
	}
	return g, g.readHistory()
}

// enterToWork is enter for a command that runs code or records something.
func (c *Coach) enterToWork(request Request) (*gym, error) {
	g, err := c.enter(request)
	if err != nil {
		return nil, err
	}
	return g, g.requireTrust()
}

func (g *gym) warnOnce(warning string) {
	g.mu.Lock()
	repeated := g.warned[warning]
	g.warned[warning] = true
	g.mu.Unlock()
	if warning != "" && !repeated {
		g.request.notify(warning)
	}
}

func (g *gym) folded() foldedJournal {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.journals[g.journal.Path].cache == nil {
		g.journals[g.journal.Path] = foldedJournal{cache: new(journal.Cache), history: progress.Fold(nil)}
	}
	return g.journals[g.journal.Path]
}

// fold keeps its result, and gives it again for the same events.
func (g *gym) fold(events []journal.Event, stamp string) *progress.History {
	folded := g.folded()
	if !journal.Same(folded.events, events) {
		folded.events, folded.history = events, progress.Fold(events)
	}
	folded.stamp = stamp
	g.mu.Lock()
	defer g.mu.Unlock()
	g.journals[g.journal.Path] = folded
	return folded.history
}

// readHistory reads the journal only when it has changed, since every keystroke comes here.
func (g *gym) readHistory() error {
	stamp := g.journal.Stamp()
	if folded := g.folded(); folded.stamp == stamp {
		g.history = folded.history
		return nil
	}
	events, err := g.journal.Read()
	if err == nil {
		g.history = g.fold(events, stamp)
	}
	return err
}

// record appends the event that decide returns, if any. The history that decide
// sees is the latest, so two editors cannot both take the same step.
func (g *gym) record(decide func(*progress.History) *journal.Event) (recorded bool, err error) {
	events, err := g.journal.Update(func(events []journal.Event) (*journal.Event, error) {
		event := decide(g.fold(events, ""))
		if recorded = event != nil; recorded {
			event.Time = g.now()
		}
		return event, nil
	})
	if err != nil {
		return false, err
	}
	g.history = g.fold(events, "")
	return recorded, nil
}

// recordAlways is record for an event that depends on nothing.
func (g *gym) recordAlways(event journal.Event) error {
	_, err := g.record(func(*progress.History) *journal.Event { return &event })
	return err
}

func (g *gym) requireTrust() error {
	if !g.trusted {
		return refusal("%s was not made on this machine, and its drills run code. If you trust it, run `etude-lsp trust` there.", g.space.Root)
	}
	return nil
}

func (g *gym) run(ctx context.Context, job runner.Job) (*runner.Report, error) {
	deadline := job.Policy.Deadline // a project's tests may need longer
	job.Policy = g.policy()
	job.Policy.Deadline = max(job.Policy.Deadline, deadline)
	return g.runner.Run(ctx, job)
}

func (g *gym) policy() runner.Policy {
	return runner.Policy{Deadline: time.Duration(g.settings.DeadlineSeconds) * time.Second}
}

// Revision returns a text that changes when any process records something in
// the workspace around path. Outside a workspace it is empty.
func (c *Coach) Revision(path string) string {
	space, _, found := workspace.Around(path)
	if !found {
		return ""
	}
	return space.Root + " " + journal.Journal{Path: space.JournalPath()}.Stamp()
}
