package runner

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"net/url"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
)

//go:embed harness/typescript/*.mjs harness/typescript/project
var typescriptFiles embed.FS

const (
	oldestNodeMajor = 20
	nodeRemedy      = "install Node.js 20 or newer, and put it first on PATH as node"
	// nodeOverheadBytes covers the young generation, compiled code and the threads' stacks.
	nodeOverheadBytes = 256 << 20
)

type typescript struct {
	noExtras
	found atomic.Pointer[typescriptTools]
}

// typescriptTools has no tsc if there is none that we can use.
type typescriptTools struct{ node, nodeVersion, tsc string }

func init() { adapters["typescript"] = func() adapter { return &typescript{} } }

func (t *typescript) find(ctx context.Context) (Toolchain, error) {
	found, err := exec.LookPath("node")
	if err != nil {
		return Toolchain{}, errors.New("node is not on PATH: " + nodeRemedy)
	}
	var tsc, note string
	var asking sync.WaitGroup
	asking.Go(func() { tsc, note = findTsc(ctx) })
	// Runs go straight to the runtime, since a version manager's shim is slow.
	answer, err := Ask(ctx, found, "-p", `process.versions.node + "\t" + process.execPath`)
	asking.Wait()
	version, node, _ := strings.Cut(lastLine(answer), "\t")
	var major int
	if _, unread := fmt.Sscanf(version, "%d.", &major); err != nil || unread != nil || node == "" {
		return Toolchain{}, fmt.Errorf("%s does not work (%s): %s", found, lastLine(answer), nodeRemedy)
	}
	if major < oldestNodeMajor {
		return Toolchain{}, fmt.Errorf("%s is Node.js %s: %s", found, version, nodeRemedy)
	}
	t.found.Store(&typescriptTools{node, version, tsc})
	return Toolchain{Path: node, Version: version, Notes: []string{note}}, nil
}

func typescriptHarness() map[string]string {
	return embedded(typescriptFiles, "harness/typescript/", "*.mjs")
}

func (t *typescript) host(_ context.Context, policy Policy) (launch, error) {
	folder, err := cachedFiles("typescript", typescriptHarness())
	reporter := url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(folder), "reporter.mjs")}
	return launch{
		argv: []string{
			t.found.Load().node, "--experimental-vm-modules", "--test-reporter=" + reporter.String(),
			fmt.Sprintf("--max-old-space-size=%d", max(policy.MemoryBytes>>20, 16)), filepath.Join(folder, "harness.mjs"),
		},
		overheadBytes: nodeOverheadBytes,
	}, err
}

// nodeOutOfMemory matches from the start of what V8 prints as it aborts.
var nodeOutOfMemory = regexp.MustCompile(
	`\s*(<--- Last few GCs --->|FATAL ERROR: .*(out of memory|Allocation failed)|#\s+# Fatal (process|JavaScript|javascript|error in .*\s+# Fatal JavaScript) (out of memory|OOM|invalid)|terminate called .*bad_alloc)`)

func (*typescript) interpret(_ Job, report *Report) {
	if report.Finished || report.ExitCode == 0 || report.Limit != "" {
		return
	}
	if at := nodeOutOfMemory.FindStringIndex(report.Stderr); at != nil {
		report.Limit, report.Stderr = MemoryLimit, report.Stderr[:at[0]]
	}
}
