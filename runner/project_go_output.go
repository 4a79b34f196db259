package runner

import (
	"cmp"
	"encoding/json"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// Under -test.v=test2json, this starts each line that is the test runner's own, so no print is mistaken for one.
const goFraming = "\x16"

var (
	goCallPattern   = regexp.MustCompile(`(?m)^(\S+)\(.*\)\n\t(.+\.go):(\d+)`)
	goPanicPattern   = regexp.MustCompile(`(?m)^(panic|fatal error): (.*?)(?: \[recovered.*)?$`)
	goLoggedPattern  = regexp.MustCompile(`^\s+([^\s:]+\.go):(\d+): `)
	goControlEscapes = strings.NewReplacer("\x0f", "", "\x0e", "") // newer releases frame a test's errors too
)

// read adds a process's results to the report. It reports whether a test took the process down.
func (r *goPackageRun) read(ran *Report) (crashed bool) {
	var printed strings.Builder
	var running, failed string
	logged, firstFailed := map[string]string{}, map[string]string{}
	for index, piece := range strings.Split(goControlEscapes.Replace(ran.Stdout), goFraming) {
		heading, text, _ := strings.Cut(piece, "\n")
		if index == 0 {
			heading, text = "", piece
		}
		words := append(strings.Fields(heading), "", "", "")
		test, _, _ := strings.Cut(words[2], "/")
		switch verb := words[0] + " " + words[1]; {
		case verb == "=== SEEN":
			r.sight(running, strings.TrimPrefix(heading, verb))
		case verb == "=== RUN" || verb == "=== CONT" || verb == "=== NAME":
			running = words[2]
		case verb == "--- FAIL:" && test != words[2]:
			firstFailed[test] = cmp.Or(firstFailed[test], words[2])
		case verb == "--- FAIL:":
			failed, running = test, ""
			r.finish(test, r.loggedFailure(test, cmp.Or(firstFailed[test], test), cmp.Or(logged[firstFailed[test]], logged[test], text)))
		case verb == "--- PASS:" && test == words[2]:
			failed, running = "", ""
			r.finish(test, nil)
		case verb == "--- SKIP:" && test == words[2]:
			delete(r.fileOf, test)
		case heading == "PASS" || heading == "FAIL":
			ran.Finished = true
		}
		logged[running] += text
		printed.WriteString(text)
	}
	r.report.Stdout, r.report.Took = r.report.Stdout+printed.String(), r.report.Took+ran.Took
	r.report.Stderr += strings.ReplaceAll(ran.Stderr, r.sources+"/", "")
	if r.report.Limit = ran.Limit; ran.Finished || ran.Limit != "" {
		r.report.Finished = r.report.Finished && ran.Finished
		return false
	}
	test, _, _ := strings.Cut(running, "/")
	switch crash := r.crash(ran.Stderr); {
	case test != "":
		r.finish(test, crash)
	case failed != "":
		r.report.Cases[len(r.report.Cases)-1].Raised = crash
	default:
		r.report.Raised, r.report.Finished = crash, false
		return false
	}
	return true
}

func (r *goPackageRun) sight(running, encoded string) {
	var seen Sighting
	if json.Unmarshal([]byte(encoded), &seen) != nil {
		return
	}
	if test, _, _ := strings.Cut(running, "/"); r.fileOf[test] != "" {
		seen.Test = TestName(r.fileOf[test], test)
	}
	r.report.Sightings = append(r.report.Sightings, seen)
}

func (r *goPackageRun) finish(test string, raised *Exception) {
	r.report.Cases = append(r.report.Cases, Result{Name: TestName(r.fileOf[test], test), Raised: raised})
	delete(r.fileOf, test)
}

// loggedFailure is what a test, or the first of its subtests to fail, said.
func (r *goPackageRun) loggedFailure(test, subtest, logged string) *Exception {
	var frames []Frame
	var lines []string
	for line := range strings.Lines(logged) {
		if match := goLoggedPattern.FindStringSubmatch(line); match != nil && frames == nil {
			number, _ := strconv.Atoi(match[2])
			frames, lines = []Frame{{File: path.Join(r.folder, match[1]), Line: number, Function: test}}, nil
		}
		lines = append(lines, strings.TrimSpace(line))
	}
	return failure(strings.TrimPrefix(subtest, test+"/"), strings.Join(lines, "\n"), frames)
}

// crash reads the goroutine that panicked, which is printed first.
func (r *goPackageRun) crash(stderr string) *Exception {
	at := goPanicPattern.FindStringSubmatchIndex(stderr)
	if at == nil {
		return failure("exit", "the process ended in the middle of the tests", nil)
	}
	_, stack, _ := strings.Cut(stderr[at[0]:], "\ngoroutine ")
	stack, _, _ = strings.Cut(stack, "\n\n")
	var frames []Frame
	for _, match := range goCallPattern.FindAllStringSubmatch(stack, -1) {
		if file, inside := strings.CutPrefix(match[2], r.sources+"/"); inside {
			line, _ := strconv.Atoi(match[3])
			name := strings.ReplaceAll(match[1], "[...]", "")
			frames = append(frames, Frame{File: file, Line: line, Function: name[strings.LastIndexByte(name, '.')+1:]})
		}
	}
	return failure(stderr[at[2]:at[3]], stderr[at[4]:at[5]], frames)
}
