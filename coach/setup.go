package coach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/etude-lsp/etude-lsp/coach/internal/clients"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
	"github.com/etude-lsp/etude-lsp/runner"
)

// A Setup is the result of init and trust.
type Setup struct {
	Workspace string `json:"workspace"`
	Trusted   bool   `json:"trusted"`
	Message   string `json:"message"`
	// Project is what was trusted, if that is no workspace.
	Project string `json:"project,omitempty"`
}

// directory resolves Dir, which an editor passes on with no shell to expand it.
func (r Request) directory() (string, error) {
	if rest, inHome := strings.CutPrefix(r.Dir+"/", "~/"); inHome {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	if filepath.IsAbs(r.Dir) {
		return filepath.Clean(r.Dir), nil
	}
	if r.Folder == "" {
		return "", errors.New("say which folder, as an absolute path")
	}
	return filepath.Join(r.Folder, r.Dir), nil
}

// Init makes a workspace in request.Dir, trusts it, and makes it the default.
func (c *Coach) Init(_ context.Context, request Request) (*Setup, error) {
	root, err := request.directory()
	if err != nil {
		return nil, err
	}
	space, isNew, err := workspace.Create(root)
	if err != nil {
		return nil, err
	}
	if err := clients.QuietVSCodeAI(root); err != nil {
		request.notify("VS Code's AI completion is not turned off here: " + err.Error())
	}
	if isNew {
		return &Setup{Workspace: root, Trusted: true, Message: "Made a practice workspace in " + root + ". Next gives your first drill; or Assess first finds your tiers, in about 20 minutes."}, c.config.Trust(space, true)
	}
	setup := &Setup{Workspace: root, Message: root + " is a workspace already, and was kept as it is."}
	if setup.Trusted, err = c.config.Trusts(space); !setup.Trusted {
		setup.Message += " It runs nothing until you trust it."
	}
	return setup, err
}

// Trust lets the workspace, project or course at request.Dir, or else the one at hand, run code.
func (c *Coach) Trust(_ context.Context, request Request) (*Setup, error) {
	if setup, err := c.trustIfCourse(request); setup != nil {
		return setup, err
	}
	path := request.File
	if request.Dir != "" || path == "" {
		var err error
		if path, err = request.directory(); err != nil {
			return nil, err
		}
	}
	space, relative, found := workspace.Around(path)
	isOwn := request.Dir != "" && relative != "." && !strings.HasPrefix(relative, workspace.DrillsFolder+"/") // a project may lie in a workspace
	if root, isProject := projectAt(path); isProject && (!found || isOwn) {
		return &Setup{Project: root, Trusted: true, Message: "Copies of " + root + " may now run its tests, for drills on your own code. Its tests can reach " + runner.ProjectNetwork() + "."},
			c.config.TrustProject(root)
	}
	if !found {
		return nil, fmt.Errorf("%s is not in a practice workspace, and not the top of a project; init makes a workspace", path)
	}
	return &Setup{Workspace: space.Root, Trusted: true, Message: "Drills in " + space.Root + " may now run code."}, c.config.Trust(space, false)
}

// A Diagnosis is the result of doctor. It stays OK if only a language that is not in use is missing.
type Diagnosis struct {
	OK     bool      `json:"ok"`
	Checks []Checkup `json:"checks"`
}

// A Checkup is one thing that doctor looked at. A failed one's Detail holds the remedy.
type Checkup struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

// Doctor tries each toolchain and opens the workspace.
func (c *Coach) Doctor(ctx context.Context, request Request) (*Diagnosis, error) {
	diagnosis := &Diagnosis{OK: true}
	add := func(name, detail string, err error) {
		if err != nil {
			diagnosis.OK, detail = false, err.Error()
		}
		diagnosis.Checks = append(diagnosis.Checks, Checkup{name, err == nil, detail})
	}
	g, err := c.enter(request)
	inUse := firstLanguage
	if err == nil {
		inUse = g.languageInUse()
	}
	for _, check := range checkToolchains(ctx) {
		diagnosis.Checks = append(diagnosis.Checks, check)
		diagnosis.OK = diagnosis.OK && (check.OK || check.Name != inUse)
	}
	add("containment", runner.Containment()+". This guards against accidents, and is no sandbox for hostile code.", nil)
	switch {
	case errors.Is(err, errNoWorkspace):
		add("workspace", err.Error(), nil)
	case err != nil:
		add("workspace", "", err)
	default:
		add("workspace", g.space.Root, g.requireTrust())
		torn := cmp.Or(strings.Join(g.journal.SetAside(), ", "), "none")
		add("journal", plural(len(g.history.Drills), "drill")+"; torn lines set aside: "+torn, nil)
		sources, err := g.sources()
		add("drills", fmt.Sprintf("%d families", len(sources)), err)
	}
	return diagnosis, ctx.Err()
}

func checkToolchains(ctx context.Context) []Checkup {
	var fresh runner.Runner // remembers nothing from before a repair
	defer fresh.Close()
	checks := make([]Checkup, len(drill.Languages))
	var group sync.WaitGroup
	for i, language := range drill.Languages {
		group.Go(func() {
			tools, err := fresh.Toolchain(ctx, language)
			checks[i] = Checkup{language, true, strings.Join(append([]string{tools.Version + " at " + tools.Path}, tools.Notes...), "; ")}
			if err != nil {
				checks[i] = Checkup{language, false, err.Error()}
			}
		})
	}
	group.Wait()
	return checks
}

// String gives a line for each check.
func (d *Diagnosis) String() string {
	lines := make([]string, len(d.Checks))
	for i, check := range d.Checks {
		lines[i] = map[bool]string{true: "ok    ", false: "FAIL  "}[check.OK] + check.Name + ": " + check.Detail
	}
	return strings.Join(lines, "\n")
}
