package runner

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const tscRemedy = "types are not checked until you run `npm install --global typescript`"

// TypeScriptProject returns the files under which types are checked. An editor
// that has them agrees with that check.
func TypeScriptProject() map[string]string {
	return embedded(typescriptFiles, "harness/typescript/project/", "*")
}

// findTsc returns no path if tsc is missing, broken or too old, and says which.
func findTsc(ctx context.Context) (path, note string) {
	path, err := exec.LookPath("tsc")
	if err != nil {
		return "", "no tsc; " + tscRemedy
	}
	answer, err := Ask(ctx, path, "--version")
	version := strings.TrimPrefix(lastLine(answer), "Version ")
	var major, minor int
	if _, unread := fmt.Sscanf(version, "%d.%d", &major, &minor); err != nil || unread != nil {
		return "", fmt.Sprintf("%s does not work (%s); %s", path, version, tscRemedy)
	}
	// 5.7 is the first that can emit an import of a .ts file.
	if slices.Compare([]int{major, minor}, []int{5, 7}) < 0 {
		return "", fmt.Sprintf("tsc %s is older than 5.7; %s", version, tscRemedy)
	}
	return path, "tsc " + version + " checks types"
}

// tscError matches a message with its indented explanation.
var tscError = regexp.MustCompile(`(?m)^(.+?)\((\d+),(\d+)\): error (TS\d+): (.*(?:\n +.*)*)`)

func (t *typescript) checkTypes(ctx context.Context, job Job, folder string) (*SyntaxError, error) {
	tsc := t.found.Load().tsc
	if tsc == "" {
		return nil, nil
	}
	if err := writeFiles(folder, TypeScriptProject()); err != nil {
		return nil, err
	}
	// The user's environment, since tsc may be a version manager's shim.
	output, passed, err := runTool(ctx, folder, os.Environ(), tsc, "--project", ".", "--noEmit", "--pretty", "false")
	if passed || err != nil {
		return nil, err
	}
	output = strings.ReplaceAll(output, "\r\n", "\n")
	var chosen []string
	for _, match := range tscError.FindAllStringSubmatch(output, -1) {
		// An error in the learner's own file is the likelier cause.
		if _, ours := job.Files[match[1]]; ours && (chosen == nil || slices.Contains(job.Tests, chosen[1]) && !slices.Contains(job.Tests, match[1])) {
			chosen = match
		}
	}
	if chosen == nil {
		return nil, fmt.Errorf("%s could not check the types (run `etude-lsp doctor`): %s", tsc, lastLine(output))
	}
	line, _ := strconv.Atoi(chosen[2])
	column, _ := strconv.Atoi(chosen[3])
	if lines := strings.Split(job.Files[chosen[1]], "\n"); line <= len(lines) {
		column = characterColumn(lines[line-1], column)
	}
	message := strings.Join(strings.Fields(chosen[5]), " ") + " (" + chosen[4] + ")"
	return &SyntaxError{File: chosen[1], Line: line, Column: column, Message: message, All: output}, nil
}
