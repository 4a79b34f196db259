package runner

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/etude-lsp/etude-lsp/runner/internal/contain"
)

// A resident is a compiler that stays running. It reads a request as a line on
// its standard input, and answers with a line of JSON on its result channel.
// It runs no learner's code, so it is not confined. Its zero value is ready.
type resident struct {
	turn sync.Mutex // held for a whole exchange

	mu      sync.Mutex // guards running
	running *residentProcess
}

type residentProcess struct {
	*contain.Process
	replies *bufio.Reader
	// complaint receives its standard error, once it has died.
	complaint <-chan string
}

// ask starts the compiler if it is not running, and once more if it has crashed.
// If ctx ends first, the compiler finishes unheard and stays warm.
func (r *resident) ask(ctx context.Context, plan launch, request string, reply any) error {
	var line []byte
	done := make(chan error, 1)
	go func() {
		r.turn.Lock()
		defer r.turn.Unlock()
		var err error
		for try := 0; try < 2 && line == nil && ctx.Err() == nil; try++ {
			line, err = r.exchange(plan, request)
		}
		done <- err
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err := <-done:
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return err
		}
		return json.Unmarshal(line, reply)
	}
}

func (r *resident) exchange(plan launch, request string) ([]byte, error) {
	process, err := r.process(plan)
	if err != nil {
		return nil, err
	}
	defer time.AfterFunc(toolDeadline, process.Kill).Stop()
	_, _ = io.WriteString(process.Stdin, request+"\n")
	line, err := process.replies.ReadBytes('\n')
	if err == nil {
		return line, nil
	}
	process.Kill()
	complaint := lastLine(<-process.complaint)
	r.discard()
	return nil, fmt.Errorf("the compiler in %s stopped (run `etude-lsp doctor`): %s", plan.argv[0], complaint)
}

func (r *resident) process(plan launch) (*residentProcess, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.running != nil {
		return r.running, nil
	}
	started, _, err := startIn(plan, nil)
	if err != nil {
		return nil, err
	}
	process := &residentProcess{started, bufio.NewReader(started.Results), complaintOf(started.Stderr)}
	go func() { _, _ = io.Copy(io.Discard, started.Stdout) }()
	r.running = process
	return process, nil
}

func (r *resident) discard() {
	r.mu.Lock()
	running := r.running
	r.running = nil
	r.mu.Unlock()
	if running != nil {
		running.Close()
	}
}

// stop ends the compiler. The next ask starts it again.
func (r *resident) stop() {
	r.discard()
	// An exchange that was under way may have started another.
	r.turn.Lock()
	defer r.turn.Unlock()
	r.discard()
}
