package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

func runPythonProject(ctx context.Context, tools Toolchain, job Job) (*Report, error) {
	harness, err := pythonHarnessFolder()
	if err != nil {
		return nil, err
	}
	interpreter := cmp.Or(job.Project.Tool, tools.Path)
	if _, err := os.Stat(interpreter); err != nil {
		return nil, fmt.Errorf("the project's Python is no longer at %s; make its virtual environment again", interpreter)
	}
	home, _ := os.UserHomeDir()
	on, err := startOnCopy(job, launch{
		argv: []string{interpreter, "-u", filepath.Join(harness, "etude_project.py")},
		env: []string{
			"PATH=" + filepath.Dir(interpreter) + string(os.PathListSeparator) + os.Getenv("PATH"), "PYTHONDONTWRITEBYTECODE=1", "PYTHONBREAKPOINT=0",
			"PYTHONHASHSEED=" + map[bool]string{false: "0", true: "1"}[job.Varied], "PYTHONUSERBASE=" + cmp.Or(os.Getenv("PYTHONUSERBASE"), filepath.Join(home, ".local")),
		},
	})
	if err != nil {
		return nil, err
	}
	defer on.Close()
	input, err := json.Marshal(map[string]any{
		"original": job.Project.Root, "copy": on.copy(), "packages": job.Project.Packages,
		"sources": slices.Collect(maps.Keys(job.Files)), "tests": job.Tests, "only": job.Only,
	})
	if err != nil {
		return nil, err
	}
	report, err := superviseTests(ctx, on, input)
	if err == nil && report.misfit != "" {
		return nil, errors.New(report.misfit)
	}
	return report, err
}
