package coach

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/own"
	"github.com/etude-lsp/etude-lsp/runner"
)

// BenchmarkOwnCode asks for a drill on each of a sample of the functions under ETUDE_SOURCES, of each kind
// in turn until one is made, and plays its right answer. It takes its own samples, so run it once. docs/own-code.md has the method.
func BenchmarkOwnCode(b *testing.B) {
	folder := os.Getenv("ETUDE_SOURCES")
	wanted, _ := strconv.Atoi(os.Getenv("ETUDE_FUNCTIONS"))
	if folder == "" || wanted == 0 {
		b.Skip("set ETUDE_SOURCES to a project's source folder, and ETUDE_FUNCTIONS to the size of the sample")
	}
	teacher, err := New(Options{ConfigFile: filepath.Join(b.TempDir(), "config.toml")})
	succeed(b, err)
	defer teacher.Close()
	gym := b.TempDir()
	_, err = teacher.Init(b.Context(), Request{Folder: gym})
	succeed(b, err)
	tested, yielding, made := 0, 0, map[string]int{}
	var seconds, overAim []float64
	for _, request := range functionsUnder(b, folder) {
		request.Folder, request.Yes, request.Seed = gym, true, new(uint64(1))
		var took float64
		var tests *drill.Instance
		isTested := true
		for offset := 0; offset < len(own.Kinds) && tests == nil; offset++ {
			kind := own.Kinds[(tested+offset)%len(own.Kinds)]
			request.Kind = kind.Name
			began := time.Now()
			result, err := teacher.Own(b.Context(), request)
			fmt.Printf("%s:%d %s %.1fs %v\n", request.File, request.Line, kind.Name, time.Since(began).Seconds(), err)
			if why, refused := errors.AsType[RefusalError](err); refused {
				if isTested = !strings.Contains(why.Message, "no test reaches") && !strings.Contains(why.Message, "has no body"); !isTested {
					break
				}
				continue
			}
			succeed(b, err)
			if took, made[kind.Name] = time.Since(began).Seconds(), made[kind.Name]+1; offset == 0 {
				made["first-kind"]++
			}
			s, err := teacher.sit(Request{File: result.Drill.File})
			succeed(b, err)
			if tests = s.instance; kind.Name != drill.Test {
				if answered := answerRightly(b, teacher, result); answered.Verdict != "pass" {
					b.Errorf("the right answer was refused: %s %+v", answered.Message, answered.Findings)
				}
			}
		}
		if tests != nil {
			yielding++
			aim := 3*timeTests(b, teacher, tests, request.File) + 1
			seconds, overAim = append(seconds, took), append(overAim, took/aim)
		}
		if isTested {
			tested++
		}
		if tested == wanted {
			break
		}
	}
	for kind, count := range made {
		b.ReportMetric(float64(count), kind)
	}
	b.ReportMetric(float64(tested), "tested")
	b.ReportMetric(float64(yielding), "yielding")
	b.ReportMetric(slices.Sorted(slices.Values(seconds))[len(seconds)/2], "median-s")
	b.ReportMetric(slices.Sorted(slices.Values(overAim))[len(overAim)/2], "median-of-aim")
}

func functionsUnder(b *testing.B, folder string) (requests []Request) {
	succeed(b, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (strings.IndexAny(entry.Name(), "._") == 0 || entry.Name() == "tests") {
			return fs.SkipDir
		}
		text, _ := os.ReadFile(path)
		functions, _ := analysis.Functions(own.LanguageOf(path), string(text))
		for _, each := range functions {
			if _, err := own.SubjectAt(path, string(text), each.First); err == nil {
				requests = append(requests, Request{File: path, Line: each.First})
			}
		}
		return err
	}))
	rand.New(rand.NewPCG(1, 0)).Shuffle(len(requests), func(i, j int) { requests[i], requests[j] = requests[j], requests[i] })
	return requests
}

// timeTests runs the whole of each file that holds one of a drill's tests, as after an edit.
func timeTests(b *testing.B, teacher *Coach, instance *drill.Instance, file string) float64 {
	tests := instance.Project.Tests
	for _, each := range slices.Concat(instance.Examples, instance.Withheld) {
		tests = append(tests, each.Call)
	}
	text, err := os.ReadFile(file)
	succeed(b, err)
	name, _ := filepath.Rel(instance.Project.Copy.Root, file)
	edited := analysis.Comment(instance.Language, time.Now().String()) + "\n\n" + string(text)
	job := grade.TestsJob(instance.Language, drill.Files{name: edited}, tests)
	job.Only, job.Project = nil, (*runner.Project)(&instance.Project.Copy)
	began := time.Now()
	_, err = teacher.runner.Run(b.Context(), job)
	succeed(b, err)
	return time.Since(began).Seconds()
}

// answerRightly commits what the sealed drill says is right. It is for every kind but test.
func answerRightly(t testing.TB, teacher *Coach, issued *Result) *Result {
	t.Helper()
	request := Request{File: issued.Drill.File, Confidence: new(4)}
	s, err := teacher.sit(request)
	succeed(t, err)
	text := s.instance.Starter[s.instance.Main]
	if s.instance.IsCode() {
		text = s.instance.Solution[s.instance.Main] + analysis.Marker(s.instance.Language) + " why: one line was not as I wrote it\n"
	}
	for _, truth := range s.instance.Truth {
		if s.instance.Kind == drill.Trace {
			at := strings.Index(text, " = ?\n")
			text = text[:at] + " = " + truth.Value + text[at+len(" = ?"):]
		}
	}
	succeed(t, os.WriteFile(request.File, []byte(text), 0o600))
	faults := slices.Clone(s.instance.Faults) // from the bottom up, since a mark may take a line of its own
	slices.SortFunc(faults, func(a, b drill.Fault) int { return b.At[0].First - a.At[0].First })
	for _, fault := range faults {
		marked, err := teacher.Mark(t.Context(), Request{File: s.path(fault.At[0].File), Line: fault.At[0].First, Text: "this one"})
		if succeed(t, err); marked.Refused {
			t.Error(marked.Message)
		}
	}
	result, err := teacher.Submit(t.Context(), request)
	succeed(t, err)
	return result
}
