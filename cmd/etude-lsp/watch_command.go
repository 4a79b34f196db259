package main

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/etude-lsp/etude-lsp/coach"
)

const (
	watchInterval = 100 * time.Millisecond
	watchHelp     = `Type a command here as you would after "etude-lsp", such as hint or next. "help" lists them, and "quit" leaves.`
)

func (a *app) watchCommand() *cobra.Command {
	var autoSave bool
	watch := &cobra.Command{
		Use: "watch [FILE]", Short: "Run your drill each time that you save it, beside any editor", Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) (err error) {
			request := a.request
			if request.File, err = firstPath(args); err != nil {
				return err
			}
			result, err := a.coach.Continue(command.Context(), request)
			if err != nil {
				return err
			}
			if request.File != "" {
				if err := a.enterWorkspaceOf(command.Context(), request); err != nil {
					return err
				}
			}
			a.watching = true
			w := &watcher{app: a, autoSave: autoSave}
			w.follow(result)
			w.show("next", result)
			printNotice("Watching. " + map[bool]string{
				true:  "No save commits; submit does.",
				false: "If your editor saves by itself, use --auto-save, or a half-typed answer may be committed.",
			}[autoSave] + "\n" + watchHelp)
			w.loop(command.Context())
			return nil
		},
	}
	watch.Flags().BoolVar(&autoSave, "auto-save", false, "your editor saves by itself, so only submit commits")
	return watch
}

// enterWorkspaceOf makes every typed command mean that workspace, and not the default one.
func (a *app) enterWorkspaceOf(ctx context.Context, request coach.Request) error {
	status, err := a.coach.Status(ctx, request)
	if err != nil {
		return err
	}
	a.request.Folder = status.Workspace
	return os.Chdir(status.Workspace)
}

// A watcher follows the current drill, and plays the part of an editor's client.
type watcher struct {
	*app
	autoSave bool
	drill    *coach.Result
	files    fileWatch
	// revision is the journal's when drill was last looked up.
	revision string
	// cancelRun and runEnded belong to the run of the last save. They are nil once that is over.
	cancelRun context.CancelFunc
	runEnded  chan struct{}
}

func (w *watcher) loop(ctx context.Context) {
	defer w.awaitRun()
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	typed := typedLines()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			w.poll(ctx)
		case <-w.runEnded:
			w.awaitRun()
		case line, more := <-typed:
			if !more || slices.Contains([]string{"quit", "q", "exit"}, strings.ToLower(strings.TrimSpace(line))) {
				return
			}
			w.obey(ctx, line)
		}
	}
}

func (w *watcher) poll(ctx context.Context) {
	if w.files.saved() {
		w.run(ctx)
	}
	if w.runEnded == nil && w.followCurrent() { // another terminal or editor has moved on
		w.show("resume", w.drill)
	}
}

func (w *watcher) follow(result *coach.Result) {
	if w.drill == nil || !slices.Equal(w.drill.Display.Files, result.Display.Files) {
		w.files = watchFiles(result.Display.Files)
	}
	w.drill = result
}

// followCurrent reports whether another drill has become the current one.
func (w *watcher) followCurrent() (moved bool) {
	revision := w.coach.Revision(w.drill.Drill.File)
	if revision == w.revision {
		return false
	}
	w.revision = revision
	request := w.request
	request.Folder = w.drill.Drill.File // only picks the workspace
	result, err := w.coach.Current(request)
	if err != nil {
		w.printError(err)
		return false
	}
	moved = result.Drill.File != w.drill.Drill.File
	w.follow(result)
	return moved
}

// run stops the run of an older save, whose result nobody wants now.
func (w *watcher) run(ctx context.Context) {
	if w.cancelRun != nil {
		w.cancelRun()
		w.awaitRun()
	}
	request, ended := w.request, make(chan struct{})
	request.File = w.files.last
	ctx, w.cancelRun = context.WithCancel(ctx)
	w.runEnded = ended
	go func() {
		defer close(ended)
		defer announceIfSlow()()
		result, err := w.coach.Save(ctx, request, w.autoSave)
		if err != nil && ctx.Err() == nil {
			w.printError(err)
		} else if result != nil {
			w.show("submit", result)
		}
	}()
}

func (w *watcher) awaitRun() {
	if w.runEnded != nil {
		<-w.runEnded
		w.cancelRun()
		w.cancelRun, w.runEnded = nil, nil
	}
}

func (w *watcher) show(after string, result *coach.Result) {
	_ = w.print(result, func() string { return "\n" + strings.Repeat("─", 40) + "\n" + w.drillText(after, result) })
}
