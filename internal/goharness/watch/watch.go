// Package watch serves the calls that were put into a project's watched function.
// It reports on standard output, between the lines that say which test is running.
package watch

import (
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/etude-lsp/etude-lsp/internal/goharness/literal"
)

const (
	maxCharacters = 300
	maxInATest    = 600
	maxInARun     = 8000
	// Finding the test takes microseconds, so past this many calls only some look for it.
	eagerCalls = 200_000
)

var (
	out   = os.Stdout // an example test replaces it
	calls atomic.Int64

	looking sync.Mutex // guards the rest
	inTest  = map[string]int{}
	inRun   int
	test    string
)

// Enter returns the number of a call that is to be followed, or else 0.
func Enter() int {
	call := int(calls.Add(1))
	if (call > eagerCalls && call%1024 != 0) || !looking.TryLock() {
		return 0
	}
	defer looking.Unlock()
	if name := callingTest(); name != "" {
		test = name
	}
	switch {
	case inTest[test] < maxInATest && inRun < maxInARun:
		return call
	case inTest[test] == 0:
		inTest[test]++
		send("{}")
	}
	return 0
}

// callingTest is empty in a goroutine that a test started.
func callingTest() string {
	var stack [64]uintptr
	for _, at := range stack[:runtime.Callers(2, stack[:])] {
		name := runtime.FuncForPC(at - 1).Name()
		for _, part := range strings.Split(name[strings.LastIndexByte(name, '/')+1:], ".") {
			if strings.HasPrefix(part, "Test") || strings.HasPrefix(part, "Example") || strings.HasPrefix(part, "Fuzz") {
				return part
			}
		}
	}
	return ""
}

// See takes names and their values in turn.
func See(call, line int, pairs ...any) {
	if call == 0 || !looking.TryLock() { // spelling a value may call the function again
		return
	}
	defer looking.Unlock()
	if inTest[test] >= maxInATest {
		return
	}
	inTest[test]++
	inRun++
	var values []string
	for at := 0; at+1 < len(pairs); at += 2 {
		name, _ := pairs[at].(string)
		values = append(values, literal.Quote(name)+":"+literal.Quote(literal.Within(pairs[at+1], maxCharacters)))
	}
	send(`{"call":` + strconv.Itoa(call) + `,"line":` + strconv.Itoa(line) + `,"values":{` + strings.Join(values, ",") + "}}")
}

func send(sighting string) { _, _ = out.WriteString("\x16=== SEEN " + sighting + "\n") }
