package runner

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"
)

// typescriptCases is the file that an error in a case is reported in.
const typescriptCases = "<case>"

type compiledTypeScript struct {
	Code string `json:"code"`
	Map  string `json:"map"`
}

// build strips each file's types. Bundling would turn a top-level const into a
// var, and so change what a program does.
func (t *typescript) build(_ context.Context, job Job, _ string) ([]byte, *SyntaxError, error) {
	files := map[string]compiledTypeScript{}
	for _, name := range job.sources(".ts") {
		if strings.HasSuffix(name, ".d.ts") {
			continue
		}
		compiled, refusal := t.transform(name, job.Files[name], api.SourceMapExternal)
		if refusal != nil {
			return nil, refusal, nil
		}
		files[name] = compiled
	}
	if _, found := files[job.Main]; !found && len(job.Tests) == 0 {
		return nil, nil, fmt.Errorf("%s is not a TypeScript program: its name must end in .ts", job.Main)
	}
	var cases compiledTypeScript
	if len(job.Cases) > 0 {
		var refusal *SyntaxError
		if cases, refusal = t.transform(typescriptCases, typescriptCaseScript(job.Cases), api.SourceMapNone); refusal != nil {
			return nil, refusal, nil
		}
	}
	input, err := json.Marshal(map[string]any{"files": files, "main": job.Main, "cases": cases.Code, "tests": job.Tests})
	return input, nil, err
}

// typescriptCaseScript has an array of functions for its value.
func typescriptCaseScript(cases []string) string {
	var script strings.Builder
	for _, call := range cases {
		statements, expression := splitCase(call)
		fmt.Fprintf(&script, "async () => {\n%s;return (%s\n)},\n", statements, expression)
	}
	return "[" + script.String() + "]"
}

func (t *typescript) transform(name, text string, sourceMap api.SourceMap) (compiledTypeScript, *SyntaxError) {
	return stripTypes(t.found.Load().nodeVersion, name, text, sourceMap)
}

func stripTypes(nodeVersion, name, text string, sourceMap api.SourceMap) (compiledTypeScript, *SyntaxError) {
	result := api.Transform(text, api.TransformOptions{
		Loader: api.LoaderTS, Sourcefile: name, Sourcemap: sourceMap, SourcesContent: api.SourcesContentExclude,
		Engines: []api.Engine{{Name: api.EngineNode, Version: nodeVersion}},
		// Every file is a module, so strict. esbuild renames a name that shadows another.
		TsconfigRaw: `{"compilerOptions": {"alwaysStrict": true}}`, KeepNames: true,
		Platform: api.PlatformNeutral, Charset: api.CharsetUTF8, LogLevel: api.LogLevelSilent,
	})
	if len(result.Errors) == 0 {
		return compiledTypeScript{string(result.Code), string(result.Map)}, nil
	}
	first := result.Errors[0]
	refusal := &SyntaxError{
		File: name, Line: 1, Column: 1, Message: first.Text,
		All: strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage}), ""),
	}
	if at := first.Location; at != nil {
		refusal.Line, refusal.Column = at.Line, utf8.RuneCountInString(at.LineText[:min(at.Column, len(at.LineText))])+1
	}
	return compiledTypeScript{}, refusal
}

// warm has esbuild make its tables, which it does on first use.
func (t *typescript) warm(context.Context) {
	t.transform("warm.ts", "export const warm: number = 1", api.SourceMapExternal)
}
