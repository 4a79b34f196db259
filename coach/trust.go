package coach

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/course"
	"github.com/etude-lsp/etude-lsp/coach/internal/own"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
	"github.com/etude-lsp/etude-lsp/runner"
)

// Trust lets the workspace, project or course at request.Dir, or else the one at hand, run code.
func (c *Coach) Trust(_ context.Context, request Request) (*Setup, error) {
	path := request.File
	if request.Dir != "" || path == "" {
		var err error
		if path, err = request.directory(); err != nil {
			return nil, err
		}
	}
	space, relative, found := workspace.Around(path)
	if folder, isCourse := courseAt(path); isCourse && relative != "." {
		return &Setup{Project: folder, Trusted: true, Message: "The code of the courses in " + folder + " may now run, with your rights, your keys and your network."},
			c.config.TrustProject(folder)
	}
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

// projectAt takes the top of a project, or a source file in one.
func projectAt(path string) (root string, found bool) {
	path = workspace.RealPath(path)
	if root, err := own.RootOf(path); err == nil {
		return root, true
	}
	return path, own.IsProject(path)
}

// courseAt takes a course's file or folder, or the folder above some courses if that is no project.
func courseAt(path string) (folder string, found bool) {
	if course.IsInstructions(path) || course.IsAnswers(path) {
		files, err := course.Locate(path)
		return workspace.RealPath(files.Folder()), err == nil
	}
	_, isProject := projectAt(path)
	_, _, inWorkspace := workspace.Around(path)
	entries, _ := os.ReadDir(path)
	return workspace.RealPath(path), len(course.In(path)) > 0 || (!isProject && !inWorkspace && slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return entry.IsDir() && len(course.In(filepath.Join(path, entry.Name()))) > 0
	}))
}

// trustsFolder is for a project or a course. A yes trusts it from now on.
func (c *Coach) trustsFolder(folder string, yes bool) (bool, error) {
	if yes {
		return true, c.config.TrustProject(workspace.RealPath(folder))
	}
	return c.config.TrustsProject(workspace.RealPath(folder))
}

func (c *Coach) requireCourseTrust(folder string, yes bool) error {
	trusted, err := c.trustsFolder(folder, yes)
	if err == nil && !trusted {
		return refusal("A course's code runs with your rights, your keys and your network. If you trust %s, run `etude-lsp trust %[1]s`, or repeat this with --yes.", folder)
	}
	return err
}
