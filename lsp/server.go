// Package lsp translates between the Language Server Protocol and the coach.
// It holds no rule, and sees only what the coach lets a learner see.
package lsp

import (
	"context"
	"encoding/json"
	"io"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/etude-lsp/etude-lsp/coach"
	"github.com/etude-lsp/etude-lsp/lsp/internal/wire"
)

type server struct {
	coach *coach.Coach
	conn  jsonrpc2.Conn
	// life ends with the session, and every task ends with it.
	life  context.Context
	end   context.CancelFunc
	tasks sync.WaitGroup
	// client is set once, by initialize, before any task starts.
	client *clientInfo

	mu        sync.Mutex // guards the fields below, and each document's
	documents map[string]*document
	running   map[protocol.ProgressToken]context.CancelFunc
	lastToken int
	shutDown  bool
	stopped   bool
	pin       pin

	publishing sync.Mutex // held from reading a document to sending its diagnostics, so versions never go back
}

// Serve speaks the protocol until exit, the end of in, or the end of ctx. It
// reports whether the client asked for a shutdown first. No run outlives it.
func Serve(ctx context.Context, teacher *coach.Coach, in io.Reader, out io.Writer) (orderly bool, err error) {
	s := &server{coach: teacher, documents: map[string]*document{}, running: map[protocol.ProgressToken]context.CancelFunc{}}
	s.life, s.end = context.WithCancel(ctx)
	defer s.end()
	s.conn = wire.NewConn(in, out, s.end)
	s.conn.Go(context.WithoutCancel(ctx), wire.Ordered(s.life, s.handle))
	select {
	case <-s.life.Done():
	case <-s.conn.Done():
		s.end()
		err = s.conn.Err()
	}
	s.mu.Lock()
	s.stopped, orderly = true, s.shutDown
	s.mu.Unlock()
	s.tasks.Wait()
	teacher.Close()
	return orderly, err
}

// admit counts a task that Serve must wait for, unless it is too late for one.
func (s *server) admit() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.stopped {
		s.tasks.Add(1)
	}
	return !s.stopped
}

// spawn does work off the read loop. A panic there costs only that work.
func (s *server) spawn(work func()) {
	if !s.admit() {
		return
	}
	go func() {
		defer s.tasks.Done()
		defer func() {
			if recovered := recover(); recovered != nil {
				s.showMessage(protocol.MessageTypeError, wire.Panicked(recovered).Error())
			}
		}()
		work()
	}()
}

type handler func(s *server, ctx context.Context, params []byte) (any, error)

func invalidParams(err error) error { return jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error()) }

func decoded[P any](handle func(*server, context.Context, *P) (any, error)) handler {
	return func(s *server, ctx context.Context, raw []byte) (any, error) {
		var params P
		if err := protocol.Unmarshal(raw, &params); err != nil {
			return nil, invalidParams(err)
		}
		return handle(s, ctx, &params)
	}
}

// aboutDocument also passes the URI as the client spelled it, which decoding loses.
func aboutDocument[P any](handle func(*server, string, *P) any) handler {
	return func(s *server, _ context.Context, raw []byte) (any, error) {
		var params P
		var spelled struct {
			TextDocument struct{ URI string } `json:"textDocument"`
		}
		if err := protocol.Unmarshal(raw, &params); err != nil {
			return nil, invalidParams(err)
		}
		if err := json.Unmarshal(raw, &spelled); err != nil {
			return nil, invalidParams(err)
		}
		return handle(s, spelled.TextDocument.URI, &params), nil
	}
}

var handlers = map[string]handler{
	protocol.MethodInitialize:                   decoded((*server).initialize),
	protocol.MethodInitialized:                  (*server).initialized,
	protocol.MethodShutdown:                     (*server).shutdown,
	protocol.MethodTextDocumentDidOpen:          aboutDocument((*server).didOpen),
	protocol.MethodTextDocumentDidChange:        aboutDocument((*server).didChange),
	protocol.MethodTextDocumentWillSave:         aboutDocument((*server).willSave),
	protocol.MethodTextDocumentDidSave:          aboutDocument((*server).didSave),
	protocol.MethodTextDocumentDidClose:         aboutDocument((*server).didClose),
	protocol.MethodTextDocumentCodeAction:       aboutDocument((*server).codeActions),
	protocol.MethodTextDocumentCodeLens:         aboutDocument((*server).codeLenses),
	protocol.MethodTextDocumentHover:            aboutDocument((*server).hover),
	protocol.MethodTextDocumentInlayHint:        aboutDocument((*server).inlayHints),
	protocol.MethodWorkspaceExecuteCommand:      decoded((*server).executeCommand),
	protocol.MethodWindowWorkDoneProgressCancel: decoded((*server).cancelProgress),
}

func (s *server) handle(ctx context.Context, request *jsonrpc2.Request) (any, error) {
	method := request.Method()
	if method == protocol.MethodExit {
		s.end()
		return nil, nil
	}
	if !s.admit() {
		return nil, context.Canceled
	}
	defer s.tasks.Done()
	s.mu.Lock()
	shutDown := s.shutDown
	s.mu.Unlock()
	handle, known := handlers[method]
	switch {
	case !known:
		return jsonrpc2.MethodNotFoundHandler(ctx, request)
	case s.client == nil && method != protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "initialize must come first")
	case shutDown || (s.client != nil && method == protocol.MethodInitialize):
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, method+" comes too late in this session")
	}
	return handle(s, ctx, request.Params())
}
