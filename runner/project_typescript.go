package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// The test runners of a TypeScript project.
const (
	Vitest   = "vitest"
	Jest     = "jest"
	NodeTest = "node:test"
)

const (
	resultsFile   = "etude-results.json"
	sightingsFile = "etude-sightings.jsonl"
	// bundleSuffix ends the JavaScript that is made of a node:test file, beside it.
	bundleSuffix = ".etude.mjs"
	// maxPatternBytes stays below what Linux takes as one argument.
	maxPatternBytes = 100_000
)

func runTypeScriptProject(ctx context.Context, tools Toolchain, job Job) (*Report, error) {
	for _, name := range job.sources(".ts") {
		if _, refusal := stripTypes(tools.Version, name, job.Files[name], api.SourceMapNone); refusal != nil {
			return &Report{Syntax: refusal}, nil
		}
	}
	harness, err := projectHarness()
	if err != nil {
		return nil, err
	}
	arguments, err := testArguments(job, harness)
	if err != nil {
		return nil, err
	}
	on, err := startOnCopy(job, launch{
		argv: append([]string{tools.Path}, arguments...),
		env:  []string{"NODE_OPTIONS=--no-warnings --stack-trace-limit=100 --require " + strconv.Quote(filepath.Join(harness, "watch.cjs"))},
	})
	if err != nil {
		return nil, err
	}
	defer on.Close()
	if job.Project.Tool == NodeTest {
		if refusal := bundleTests(on.copy(), job.Tests); refusal != nil {
			return &Report{Syntax: refusal}, nil
		}
	}
	report, err := superviseTests(ctx, on, nil)
	if err != nil {
		return nil, err
	}
	sightings, _ := os.ReadFile(filepath.Join(on.folder, sightingsFile))
	results, _ := os.ReadFile(filepath.Join(on.folder, resultsFile)) // a killed run leaves none
	report.Stdout = reportNoticePattern.ReplaceAllString(report.Stdout, "")
	report.Stderr = reportNoticePattern.ReplaceAllString(report.Stderr, "")
	report.readTestResults(results, on.copy(), job)
	return report, report.collect(bytes.NewReader(sightings), nil)
}

var reportNoticePattern = regexp.MustCompile(`(?m)^(JSON report|Test results) written to.*\n`)

// projectHarness holds our modules as CommonJS, which --require can load into every worker.
func projectHarness() (string, error) {
	sources := typescriptHarness()
	return Cached("typescript-project", fmt.Sprint(sources), func(folder string) error {
		sources["quiet.cjs"] = "module.exports = class {};\n" // a reporter for jest
		if err := writeFiles(folder, sources); err != nil {
			return err
		}
		built := api.Build(api.BuildOptions{
			EntryPoints: []string{filepath.Join(folder, "watch.mjs")}, Outfile: filepath.Join(folder, "watch.cjs"),
			Bundle: true, Write: true, Platform: api.PlatformNode, Format: api.FormatCommonJS, LogLevel: api.LogLevelSilent,
		})
		if len(built.Errors) > 0 {
			return errors.New(built.Errors[0].Text)
		}
		return nil
	})
}

func testArguments(job Job, harness string) (arguments []string, err error) {
	project := job.Project
	var files, names []string
	for _, file := range job.Tests {
		relative, _ := filepath.Rel(filepath.FromSlash(path.Clean(project.Within)), file)
		files = append(files, relative)
	}
	for _, test := range job.Only {
		_, name := SplitTestName(test)
		names = append(names, strings.ReplaceAll(strings.ReplaceAll(regexp.QuoteMeta(name), "\n", `\n`), " > ", "(?: > | )"))
	}
	pattern := "(?:" + strings.Join(names, "|") + ")$"
	if len(pattern) > maxPatternBytes || strings.Contains(pattern, "\x00") {
		pattern = "$"
	}
	results := besideCopy(project.Within, resultsFile)
	program := ""
	switch project.Tool {
	case NodeTest:
		return append([]string{filepath.Join(harness, "project.mjs")}, files...), nil
	case Vitest:
		program, arguments = "vitest/vitest.mjs", []string{"run", "--reporter=json", "--coverage.enabled=false", "--bail=0", "--retry=0", "--disable-console-intercept"}
	default:
		program, arguments = "jest/bin/jest.js", []string{
			"--json", "--ci", "--runInBand", "--verbose", "--forceExit", "--coverage=false", "--watchman=false", "--bail=0",
			"--reporters=" + filepath.Join(harness, "quiet.cjs"), "--runTestsByPath",
		}
	}
	for folder := filepath.Join(project.Root, project.Within); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "node_modules", program)); err == nil {
			arguments = append([]string{filepath.Join(folder, "node_modules", program)}, arguments...)
			return append(append(arguments, "--outputFile="+results, "--testNamePattern="+pattern), files...), nil
		}
	}
	return nil, fmt.Errorf("%s is not installed in %s; install the project's dependencies", project.Tool, project.Root)
}

// bundleTests stands in for whichever loader the project gives Node.
func bundleTests(folder string, tests []string) *SyntaxError {
	for _, name := range tests {
		file := filepath.Join(folder, name)
		built := api.Build(api.BuildOptions{
			EntryPoints: []string{file}, Outfile: file + bundleSuffix, AbsWorkingDir: folder, Bundle: true, Write: true, KeepNames: true,
			Platform: api.PlatformNode, Format: api.FormatESModule, Packages: api.PackagesExternal, Sourcemap: api.SourceMapInline, LogLevel: api.LogLevelSilent,
			Banner: map[string]string{"js": `const require = process.etude.requireFrom(import.meta.url), __dirname = import.meta.dirname;`},
		})
		if len(built.Errors) == 0 {
			continue
		}
		refusal := &SyntaxError{File: name, Line: 1, Column: 1, Message: built.Errors[0].Text}
		if at := built.Errors[0].Location; at != nil {
			refusal.File, refusal.Line = at.File, at.Line
		}
		return refusal
	}
	return nil
}
