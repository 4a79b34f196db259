package coach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/runner"
)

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
