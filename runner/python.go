package runner

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
)

//go:embed harness/python/*.py harness/python/etude_explore/*.py
var pythonHarness embed.FS

const (
	oldestPythonMinor = 9
	pythonRemedy      = "install Python 3.9 or newer, and put it first on PATH as python3"
	pytestRemedy      = "run `python3 -m pip install pytest`"
)

// pythonInquiry prints the version, the interpreter, the folder that holds
// pytest, and the one that packages are installed in.
const pythonInquiry = `import sys, sysconfig
try:
    import importlib.util, os
    found = importlib.util.find_spec("pytest")
    site = os.path.dirname(os.path.dirname(found.origin))
except Exception:
    site = ""
print("%d.%d.%d\t%s\t%s\t%s" % (sys.version_info[:3] + (sys.executable, site, sysconfig.get_path("purelib"))))`

type python struct {
	noExtras
	found atomic.Pointer[pythonTools]
}

type pythonTools struct{ interpreter, pytestFolder, packages string }

func init() { adapters["python"] = func() adapter { return &python{} } }

func (p *python) find(ctx context.Context) (Toolchain, error) {
	found, err := exec.LookPath("python3")
	if err != nil {
		return Toolchain{}, errors.New("python3 is not on PATH: " + pythonRemedy)
	}
	// Runs go straight to the interpreter, since a version manager's shim is slow.
	answer, err := Ask(ctx, found, "-E", "-c", "import sys; del sys.path[0]\n"+pythonInquiry)
	fields := append(strings.Split(lastLine(answer), "\t"), "", "", "")
	var minor int
	if _, unread := fmt.Sscanf(fields[0], "3.%d", &minor); err != nil || unread != nil {
		return Toolchain{}, fmt.Errorf("%s does not work (%s): %s", found, lastLine(answer), pythonRemedy)
	}
	if minor < oldestPythonMinor {
		return Toolchain{}, fmt.Errorf("%s is Python %s: %s", found, fields[0], pythonRemedy)
	}
	p.found.Store(&pythonTools{fields[1], fields[2], fields[3]})
	note := "pytest is installed"
	if fields[2] == "" {
		note = "no pytest; for the drills that need it, " + pytestRemedy
	}
	return Toolchain{Path: fields[1], Version: fields[0], Notes: []string{note}}, nil
}

func pythonHarnessFolder() (string, error) {
	return cachedFiles("python", embedded(pythonHarness, "harness/python/", "*.py", "etude_explore/*.py"))
}

func (p *python) host(context.Context, Policy) (launch, error) {
	folder, err := pythonHarnessFolder()
	return launch{
		// Not -I, which would ignore PYTHONHASHSEED. -u keeps what was printed before a kill.
		argv: []string{p.found.Load().interpreter, "-S", "-B", "-u", "-X", "utf8", filepath.Join(folder, "harness.py")},
		env:  []string{"PYTHONHASHSEED=0", "PYTHONBREAKPOINT=0", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1"},
	}, err
}

var unittestPattern = regexp.MustCompile(`(?m)^class \w+\(.*TestCase\)`)

func (p *python) build(_ context.Context, job Job, _ string) ([]byte, *SyntaxError, error) {
	pytestFolder := ""
	for _, name := range job.Tests {
		if text := job.Files[name]; strings.Contains(text, "import pytest") || !unittestPattern.MatchString(text) {
			if pytestFolder = p.found.Load().pytestFolder; pytestFolder == "" {
				return nil, nil, errors.New("these tests need pytest: " + pytestRemedy)
			}
		}
	}
	packages := ""
	if job.InstalledPackages {
		packages = p.found.Load().packages
	}
	input, err := json.Marshal(map[string]any{
		"sources": job.sources(".py"), "main": job.Main, "cases": job.Cases, "tests": job.Tests,
		"pytest_folder": pytestFolder, "packages": packages, "explore": job.Explore, "schedule": job.Schedule, "steps": job.Steps,
	})
	return input, nil, err
}
