package runner

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/etude-lsp/etude-lsp/internal/goharness"
	"github.com/etude-lsp/etude-lsp/internal/gosource"
)

const (
	// maxGoRestarts bounds how often the tests after a panic get a new process.
	maxGoRestarts = 8
	// keepSourcesFor is how long the cache keeps a project that is not run.
	keepSourcesFor = 7 * 24 * time.Hour
)

func runGoProject(ctx context.Context, tools Toolchain, job Job) (*Report, error) {
	sources, err := goSources(job.Project)
	if err != nil {
		return nil, err
	}
	byPackage := map[string][]string{}
	for _, file := range job.Tests {
		byPackage[path.Dir(file)] = append(byPackage[path.Dir(file)], file)
	}
	report := &Report{Finished: true}
	for _, folder := range slices.Sorted(maps.Keys(byPackage)) {
		part := goPackageRun{command: tools.Path, job: job, sources: sources, folder: folder, files: byPackage[folder], report: report}
		if err := part.run(ctx); err != nil {
			return nil, err
		}
		if report.Syntax != nil || report.Limit != "" {
			break
		}
	}
	return report, nil
}

// goSources is a copy that only the compiler reads. Its path stays the same, since Go's build cache goes by paths.
func goSources(project *Project) (string, error) {
	folder, err := Cached("project", fmt.Sprint(sha256.Sum256(project.Archive)), func(folder string) error {
		others, _ := filepath.Glob(filepath.Join(filepath.Dir(folder), "project-*"))
		for _, other := range others {
			if info, err := os.Stat(other); err == nil && time.Since(info.ModTime()) > keepSourcesFor {
				_ = os.RemoveAll(other)
			}
		}
		return project.Unpack(folder, nil)
	})
	if err != nil {
		return "", err
	}
	_ = os.Chtimes(folder, time.Time{}, time.Now())
	return filepath.EvalSymlinks(folder)
}

// A goPackageRun adds the tests of one package to a report.
type goPackageRun struct {
	command, sources, folder string
	job                      Job
	files                    []string
	report                   *Report
	// fileOf holds the file of each test that is still to run.
	fileOf map[string]string
}

var goTestFunctionPattern = regexp.MustCompile(`(?m)^func ((?:Test|Example|Fuzz)[\pL\pN_]*)\(`)

func (r *goPackageRun) text(name string) string {
	if text, laidOver := r.job.Files[name]; laidOver {
		return text
	}
	text, _ := os.ReadFile(filepath.Join(r.sources, name))
	return string(text)
}

func (r *goPackageRun) run(ctx context.Context) error {
	r.fileOf = map[string]string{}
	for _, file := range r.files {
		for _, match := range goTestFunctionPattern.FindAllStringSubmatch(r.text(file), -1) {
			if len(r.job.Only) == 0 || slices.Contains(r.job.Only, TestName(file, match[1])) {
				r.fileOf[match[1]] = file
			}
		}
	}
	first, err := r.start(besideCopy(r.folder, executable("tests")))
	if err != nil {
		return err
	}
	defer first.Close()
	program := filepath.Join(first.folder, executable("tests"))
	if err := r.build(ctx, first.folder, program); err != nil || r.report.Syntax != nil {
		return err
	}
	crashed, err := r.watch(ctx, first)
	for restarts := 0; err == nil && crashed && len(r.fileOf) > 0 && restarts < maxGoRestarts; restarts++ {
		var again *host
		if again, err = r.start(program); err == nil {
			crashed, err = r.watch(ctx, again)
			again.Close()
		}
	}
	return err
}

func (r *goPackageRun) start(program string) (*host, error) {
	// One test at a time, so that each line of output has one owner.
	pattern := "^(" + strings.Join(slices.Sorted(maps.Keys(r.fileOf)), "|") + ")$"
	return startOnCopy(r.job, launch{argv: []string{program, "-test.v=test2json", "-test.parallel=1", "-test.run=" + pattern}, within: r.folder})
}

func (r *goPackageRun) watch(ctx context.Context, on *host) (crashed bool, err error) {
	ran, err := superviseTests(ctx, on, nil)
	if err != nil {
		return false, err
	}
	return r.read(ran), nil
}

var goBuildErrorPattern = regexp.MustCompile(`(?m)^(\S+\.go):(\d+):(\d+): (.*)`)

func (r *goPackageRun) build(ctx context.Context, work, program string) error {
	overlay, err := r.overlay(work)
	if err != nil {
		return err
	}
	// The learner's own settings find their module cache. Nothing is downloaded.
	env := append(os.Environ(), "GOPROXY=off", "GOTMPDIR="+work, "PWD="+r.sources)
	output, built, err := runTool(ctx, r.sources, env, r.command, "test", "-c", "-vet=off", "-buildvcs=false", "-ldflags=-s -w", "-overlay", overlay, "-o", program, "./"+r.folder)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil || built {
		return err
	}
	output = strings.NewReplacer(filepath.Join(work, "overlay")+string(os.PathSeparator), "", r.sources+string(os.PathSeparator), "").Replace(output)
	match := goBuildErrorPattern.FindStringSubmatch(output)
	if match == nil {
		return fmt.Errorf("go cannot build the project's tests offline (does `go mod download` help?): %s", lastLine(strings.TrimSpace(output)))
	}
	line, _ := strconv.Atoi(match[2])
	column, _ := strconv.Atoi(match[3])
	_, file, _ := strings.Cut("overlay/"+match[1], "overlay/")
	if _, laidOver, found := strings.Cut(file, "overlay/"); found { // the go command shortens paths as it likes
		file = laidOver
	}
	r.report.Syntax = &SyntaxError{File: path.Clean(file), Line: line, Column: column, Message: match[4], All: output}
	return nil
}

// overlay writes the job's files, and the list by which the go command takes them for the project's.
func (r *goPackageRun) overlay(work string) (string, error) {
	files, replace := maps.Clone(r.job.Files), map[string]string{}
	for name, text := range r.job.Files {
		if strings.Contains(text, "_etudeEnter(") {
			maps.Copy(files, r.watchFiles(name))
		}
	}
	// Tests that the job brings stand alone, so that no name of theirs clashes with one that their author cannot see.
	if _, brought := files[r.files[0]]; brought {
		others, _ := os.ReadDir(filepath.Join(r.sources, r.folder))
		for _, other := range others {
			if strings.HasSuffix(other.Name(), "_test.go") {
				replace[filepath.Join(r.sources, r.folder, other.Name())] = ""
			}
		}
	}
	for name := range files {
		replace[filepath.Join(r.sources, name)] = filepath.Join(work, "overlay", name)
	}
	list, _ := json.Marshal(map[string]any{"Replace": replace})
	if err := writeFiles(filepath.Join(work, "overlay"), files); err != nil {
		return "", err
	}
	return filepath.Join(work, "overlay.json"), os.WriteFile(filepath.Join(work, "overlay.json"), list, 0o600)
}

var goModulePattern = regexp.MustCompile(`(?m)^\s*module\s+"?([^\s"]+)`)

// watchFiles put our packages into the module of a watched file, and their functions into its package.
func (r *goPackageRun) watchFiles(watched string) map[string]string {
	root, module := path.Dir(watched), ""
	for ; ; root = path.Dir(root) {
		if match := goModulePattern.FindStringSubmatch(r.text(path.Join(root, "go.mod"))); match != nil {
			module = match[1]
		}
		if module != "" || root == "." {
			break
		}
	}
	files := map[string]string{path.Join(path.Dir(watched), "etude_watch.go"): fmt.Sprintf(
		"package %s\n\nimport etudewatch %q\n\nfunc _etudeEnter() int { return etudewatch.Enter() }\n"+
			"func _etudeSee(call, line int, pairs ...interface{}) { etudewatch.See(call, line, pairs...) }\n",
		gosource.PackageName(gosource.Parse(r.text(watched))), module+"/etudeharness/watch")}
	for name, text := range embedded(goharness.Sources, "", "watch/watch.go", "literal/literal.go") {
		// The constraint gives these files our language version, whatever the module's is.
		files[path.Join(root, "etudeharness", name)] = "//go:build go" + gosource.Oldest + "\n\n" + strings.ReplaceAll(text, goHarnessRoot, module+"/etudeharness/")
	}
	return files
}
