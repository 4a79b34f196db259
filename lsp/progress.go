package lsp

import (
	"context"
	"fmt"
	"sync"
	"time"

	"go.lsp.dev/protocol"
)

// progressDelay keeps quick work, which is most, from flashing a spinner.
const progressDelay = 300 * time.Millisecond

// startProgress shows that work is under way, and lets the learner cancel it.
// The token is the client's, or nil for one of our own.
func (s *server) startProgress(parent context.Context, token protocol.ProgressToken, title string) (ctx context.Context, finish func()) {
	steps := make(chan string, 1)
	ctx, cancel := context.WithCancel(context.WithValue(parent, stepsKey{}, steps))
	if token != nil {
		end := s.beginProgress(ctx, token, title, cancel)
		return ctx, func() { cancel(); end() }
	}
	if !s.client.progress {
		return ctx, cancel
	}
	s.spawn(func() {
		select {
		case <-ctx.Done():
			return
		case <-time.After(progressDelay):
		}
		s.mu.Lock()
		s.lastToken++
		token := protocol.String(fmt.Sprint("etude-", s.lastToken))
		s.mu.Unlock()
		if s.ask(ctx, protocol.MethodWindowWorkDoneProgressCreate, &protocol.WorkDoneProgressCreateParams{Token: token}, nil) == nil {
			s.beginProgress(ctx, token, title, cancel)()
		}
	})
	return ctx, cancel
}

type stepsKey struct{}

// reportStep replaces any step that is not shown yet. Only the work itself calls it.
func reportStep(ctx context.Context, step string) {
	steps, _ := ctx.Value(stepsKey{}).(chan string)
	select {
	case <-steps:
	default:
	}
	steps <- step
}

// beginProgress shows each step until ctx ends, which end waits for.
func (s *server) beginProgress(ctx context.Context, token protocol.ProgressToken, title string, cancel context.CancelFunc) (end func()) {
	report := func(value any) {
		encoded, _ := protocol.Marshal(value)
		s.notify(protocol.MethodProgress, &protocol.ProgressParams{Token: token, Value: encoded})
	}
	s.mu.Lock()
	s.running[token] = cancel
	s.mu.Unlock()
	report(&protocol.WorkDoneProgressBegin{Kind: "begin", Title: "Etude", Message: &title, Cancellable: new(true)})
	var showing sync.WaitGroup
	showing.Go(func() {
		steps, _ := ctx.Value(stepsKey{}).(chan string)
		for {
			select {
			case <-ctx.Done():
				return
			case step := <-steps:
				report(&protocol.WorkDoneProgressReport{Kind: "report", Message: &step, Cancellable: new(true)})
			}
		}
	})
	return func() {
		showing.Wait()
		s.mu.Lock()
		delete(s.running, token)
		s.mu.Unlock()
		report(&protocol.WorkDoneProgressEnd{Kind: "end"})
	}
}

func (s *server) cancelProgress(_ context.Context, params *protocol.WorkDoneProgressCancelParams) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.running[params.Token]; cancel != nil {
		cancel()
	}
	return nil, nil
}
