package coach

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/etude-lsp/etude-lsp/coach/internal/course"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
)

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

// trustIfCourse gives no Setup for anything else.
func (c *Coach) trustIfCourse(request Request) (*Setup, error) {
	path := request.File
	if request.Dir != "" || path == "" {
		path, _ = request.directory() // Trust reports the error
	}
	folder, isCourse := courseAt(path)
	if _, relative, _ := workspace.Around(path); !isCourse || relative == "." {
		return nil, nil
	}
	return &Setup{Project: folder, Trusted: true, Message: "The code of the courses in " + folder + " may now run, with your rights, your keys and your network."},
		c.config.TrustProject(folder)
}

func (c *Coach) trustsCourse(folder string, yes bool) (bool, error) {
	if yes {
		return true, c.config.TrustProject(workspace.RealPath(folder))
	}
	return c.config.TrustsProject(workspace.RealPath(folder))
}

func (c *Coach) requireCourseTrust(folder string, yes bool) error {
	trusted, err := c.trustsCourse(folder, yes)
	if err == nil && !trusted {
		return refusal("A course's code runs with your rights, your keys and your network. If you trust %s, run `etude-lsp trust %[1]s`, or repeat this with --yes.", folder)
	}
	return err
}
