package runner

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/etude-lsp/etude-lsp/internal/goharness"
	"github.com/etude-lsp/etude-lsp/internal/gosource"
)

// The harness's packages.
const (
	goHarnessRoot = "github.com/etude-lsp/etude-lsp/internal/goharness/"
	goLiteral     = goHarnessRoot + "literal"
	goSession     = goHarnessRoot + "session"
	goTestrun     = goHarnessRoot + "testrun"
)

// goSettings keep the go command off the network, and away from the user's modules and flags.
var goSettings = []string{"GOTOOLCHAIN=local", "GOPROXY=off", "GO111MODULE=off", "GOWORK=off", "GOFLAGS=-p=4", "CGO_ENABLED=0"}

// goArchives maps import paths to compiled packages.
type goArchives map[string]string

func (a goArchives) importcfg() string {
	var text strings.Builder
	for imported, archive := range a {
		fmt.Fprintf(&text, "packagefile %s=%s\n", imported, archive)
	}
	return text.String()
}

// exist is false once the go command has trimmed one from its build cache.
func (a goArchives) exist() bool {
	for _, archive := range a {
		if _, err := os.Stat(archive); err != nil {
			return false
		}
	}
	return true
}

// goTools is one installation of Go.
type goTools struct {
	root, toolFolder, buildCache string
	identity                     string

	mu sync.Mutex // guards standard
	// standard holds each standard package that was asked for, and all that it imports.
	standard goArchives
}

func (t *goTools) command() string         { return filepath.Join(t.root, "bin", executable("go")) }
func (t *goTools) tool(name string) string { return filepath.Join(t.toolFolder, executable(name)) }

func (t *goTools) env() []string {
	return append([]string{"GOENV=off", "GOROOT=" + t.root, "GOTMPDIR=" + os.TempDir()}, goSettings...)
}

// isStandard spares a half-typed import the wait for the go command.
func (t *goTools) isStandard(imported string) bool {
	if !fs.ValidPath(imported) || slices.Contains([]string{"unsafe", "builtin", "cmd", "."}, strings.Split(imported, "/")[0]) {
		return false
	}
	entries, _ := os.ReadDir(filepath.Join(t.root, "src", imported))
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return path.Ext(entry.Name()) == ".go" })
}

// archives returns at least those of the imports that are standard or the
// harness's, with all that they import.
func (t *goTools) archives(ctx context.Context, imports []string) (goArchives, error) {
	ours := []string{goLiteral, goSession}
	if slices.Contains(imports, goTestrun) {
		ours = append(ours, goTestrun)
	}
	sources, identity := map[string]map[string]string{}, t.identity
	for _, name := range ours {
		sources[name] = goHarnessFiles(name)
		for _, text := range sources[name] {
			imports = slices.Concat(imports, gosource.Imports(gosource.Parse(text)))
		}
	}
	archives, err := t.standardArchives(ctx, imports)
	if err != nil {
		return nil, err
	}
	for _, name := range ours {
		identity += fmt.Sprint(sources[name])
		folder, err := Cached("go-"+path.Base(name), identity, func(folder string) error {
			return t.compileHarness(ctx, folder, name, sources[name], archives)
		})
		if err != nil {
			return nil, err
		}
		archives[name] = filepath.Join(folder, "harness.a")
	}
	return archives, nil
}

func goHarnessFiles(name string) map[string]string {
	files := map[string]string{}
	for file, text := range embedded(goharness.Sources, "", strings.TrimPrefix(name, goHarnessRoot)+"/*") {
		files[path.Join(goWork, file)] = text
	}
	return files
}

func (t *goTools) compileHarness(ctx context.Context, folder, name string, files map[string]string, imports goArchives) error {
	if err := writeFiles(folder, files); err != nil {
		return err
	}
	output, succeeded, err := t.compile(ctx, folder, name, slices.Sorted(maps.Keys(files)), imports, filepath.Join(folder, "harness.a"))
	if err == nil && !succeeded {
		err = fmt.Errorf("%s cannot compile our harness (%s): %s", t.command(), lastLine(output), goRemedy)
	}
	return err
}

// standardArchives asks the go command only for what neither this process nor an earlier one has seen.
func (t *goTools) standardArchives(ctx context.Context, imports []string) (goArchives, error) {
	folder, err := Cached("go-standard", t.identity, func(string) error { return nil })
	if err != nil {
		return nil, err
	}
	index := filepath.Join(folder, "archives.json")
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.standard == nil {
		saved, _ := os.ReadFile(index)
		_ = json.Unmarshal(saved, &t.standard)
	}
	if t.standard == nil || !t.standard.exist() {
		t.standard = goArchives{}
	}
	missing := slices.DeleteFunc(slices.Clone(imports), func(name string) bool { return t.standard[name] != "" || !t.isStandard(name) })
	if len(missing) > 0 {
		listed, err := t.list(ctx, folder, missing)
		if err != nil {
			return nil, err
		}
		maps.Copy(t.standard, listed)
		// Failing to save it only costs the next process some time.
		encoded, _ := json.Marshal(t.standard)
		if unfinished := index + rand.Text(); os.WriteFile(unfinished, encoded, 0o600) == nil {
			_ = os.Rename(unfinished, index)
		}
	}
	return maps.Clone(t.standard), nil
}

// list builds standard packages. One that this system does not have is left out.
func (t *goTools) list(ctx context.Context, folder string, imports []string) (goArchives, error) {
	buildCache := t.buildCache
	if !filepath.IsAbs(buildCache) { // it is "off"
		buildCache = filepath.Join(folder, "build")
	}
	argv := append([]string{t.command(), "list", "-e", "-export", "-deps", "-f", "{{if .Export}}{{.ImportPath}}\t{{.Export}}{{end}}", "runtime"}, imports...)
	output, _, err := runTool(ctx, folder, append(t.env(), "GOCACHE="+buildCache), argv...)
	if err != nil {
		return nil, err
	}
	listed := goArchives{}
	for line := range strings.SplitSeq(output, "\n") {
		if imported, archive, _ := strings.Cut(line, "\t"); filepath.IsAbs(archive) {
			listed[imported] = archive
		}
	}
	if listed["runtime"] == "" {
		return nil, fmt.Errorf("%s cannot build its standard library (run `etude-lsp doctor`): %s", t.command(), lastLine(output))
	}
	return listed, nil
}

// compile gives files their names within the folder, in tracebacks too.
func (t *goTools) compile(ctx context.Context, folder, name string, files []string, imports goArchives, archive string) (output string, succeeded bool, err error) {
	args := []string{"-p", name, "-o", archive, "-pack", "-complete", "-dwarf=false", "-nolocalimports", "-trimpath", folder}
	for _, file := range files {
		args = append(args, filepath.Join(folder, file))
	}
	return t.run(ctx, folder, "compile", archive+".cfg", imports, args...)
}

func (t *goTools) run(ctx context.Context, folder, tool, config string, imports goArchives, args ...string) (output string, succeeded bool, err error) {
	if err := os.WriteFile(config, []byte(imports.importcfg()), 0o600); err != nil {
		return "", false, err
	}
	// A tool that lives for milliseconds has no use for a collector, unless the source is huge.
	env := append(t.env(), "GOGC=off", "GOMEMLIMIT=512MiB")
	output, succeeded, err = runTool(ctx, folder, env, append([]string{t.tool(tool), "-importcfg", config}, args...)...)
	return strings.ReplaceAll(output, folder+string(os.PathSeparator), ""), succeeded, err
}
