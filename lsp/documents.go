package lsp

import (
	"context"
	"errors"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/etude-lsp/etude-lsp/coach"
	"github.com/etude-lsp/etude-lsp/lsp/internal/text"
)

// quitGrace lets the commit of a "save and quit" finish.
const quitGrace = 1500 * time.Millisecond

// A document is an open file. Its fields are guarded by server.mu, so handlers work on copies.
type document struct {
	path string
	// uri is the client's own spelling.
	uri     uri.URI
	version int32
	text    text.Text

	automaticSave bool
	cancelRun     context.CancelFunc
	// fault is why the last save could not be run.
	fault string
	// revision is the journal's at the last diagnostics. It is empty if none were ever sent.
	revision string
	// checked says that it was an author's drill file at its last save.
	checked bool
	// walked is the course's revision at the last diagnostics, in a course's answers file.
	walked string
}

// pathOf gives one path for every spelling of a file's URI, and "" for any other URI.
func pathOf(spelled string) string {
	parsed, err := uri.Parse(spelled)
	if err != nil || spelled == "" || !parsed.IsFile() {
		return ""
	}
	return parsed.FsPath()
}

// withDocument changes an open document under the lock, and returns a copy.
func (s *server) withDocument(path string, change func(*document)) (doc document, isOpen bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	open := s.documents[path]
	if open == nil {
		return document{}, false
	}
	change(open)
	return *open, true
}

func (s *server) snapshot(path string) (doc document, isOpen bool) {
	return s.withDocument(path, func(*document) {})
}

func (s *server) snapshots() (docs []document) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, doc := range s.documents {
		docs = append(docs, *doc)
	}
	return docs
}

// request holds the buffers as they are now, whatever is typed while it runs.
func (s *server) request(file string) coach.Request {
	request := coach.Request{
		File: file, Folder: s.client.folder, Buffers: map[string]string{},
		Notify: func(message string) { s.showMessage(protocol.MessageTypeWarning, message) },
	}
	docs := map[string]document{}
	for _, doc := range s.snapshots() {
		docs[doc.path], request.Buffers[doc.path] = doc, doc.text.Content
	}
	if s.client.applyEdit {
		request.Edit = func(path, content string) error {
			err := s.replaceText(docs[path], content)
			if err == nil {
				request.Buffers[path] = content
			}
			return err
		}
	}
	return request
}

func (s *server) didOpen(spelled string, params *protocol.DidOpenTextDocumentParams) any {
	path := pathOf(spelled)
	if path == "" {
		return nil
	}
	s.mu.Lock()
	s.documents[path] = &document{
		path: path, uri: uri.URI(spelled), version: params.TextDocument.Version, cancelRun: func() {},
		text: text.Text{Content: params.TextDocument.Text, Encoding: s.client.encoding},
	}
	s.mu.Unlock()
	if result := s.publish(path); result != nil {
		s.coach.Warm(s.request(path))
		s.sendResult("open", result)
		s.sendStatus(s.request(path))
	}
	return nil
}

func (s *server) didChange(spelled string, params *protocol.DidChangeTextDocumentParams) any {
	s.withDocument(pathOf(spelled), func(doc *document) {
		doc.version = params.TextDocument.Version
		for _, change := range params.ContentChanges {
			switch change := change.(type) {
			case *protocol.TextDocumentContentChangePartial:
				doc.text = doc.text.Replace(change.Range, change.Text)
				s.pin = pin{path: doc.path, line: change.Range.Start.Line}
			case *protocol.TextDocumentContentChangeWholeDocument:
				doc.text.Content = change.Text
			}
		}
	})
	if s.publish(pathOf(spelled)) != nil {
		s.spawn(func() { s.coach.Worked(coach.Request{File: pathOf(spelled)}) })
	}
	return nil
}

func (s *server) willSave(spelled string, params *protocol.WillSaveTextDocumentParams) any {
	s.withDocument(pathOf(spelled), func(doc *document) {
		doc.automaticSave = params.Reason != protocol.TextDocumentSaveReasonManual
	})
	return nil
}

func (s *server) didSave(spelled string, _ *protocol.DidSaveTextDocumentParams) any {
	path := pathOf(spelled)
	ctx, cancel := context.WithCancel(context.WithoutCancel(s.life))
	var automatic bool
	_, isOpen := s.withDocument(path, func(doc *document) {
		doc.cancelRun()
		doc.cancelRun, automatic, doc.automaticSave = cancel, doc.automaticSave, false
	})
	if !isOpen || !s.inWorkspace(path) {
		cancel()
		return nil
	}
	request := s.request(path)
	if s.checkDrillFile(ctx, cancel, request) {
		return nil
	}
	s.spawn(func() {
		defer cancel()
		defer context.AfterFunc(s.life, func() { time.AfterFunc(quitGrace, cancel) })()
		s.runSaved(ctx, request, automatic)
	})
	return nil
}

func (s *server) runSaved(saveCtx context.Context, request coach.Request, automatic bool) {
	ctx, finish := s.startProgress(saveCtx, nil, "Running your code")
	request.Interim = func() { s.publish(request.File) }
	result, err := s.coach.Save(ctx, request, automatic)
	finish()
	if errors.Is(err, context.Canceled) || (result == nil && err == nil) {
		return
	}
	fault, isNews := "", false
	if err != nil {
		fault = err.Error()
	}
	s.withDocument(request.File, func(doc *document) { doc.fault, isNews = fault, fault != "" && fault != doc.fault })
	if isNews {
		s.showMessage(protocol.MessageTypeError, fault)
	}
	if result != nil && saveCtx.Err() == nil {
		s.sendResult("save", result)
		s.pinOutput(result)
	}
	s.refresh(request)
}

// didClose lets a run finish, since "save and quit the file" may be a commit.
func (s *server) didClose(spelled string, _ *protocol.DidCloseTextDocumentParams) any {
	s.publishing.Lock()
	defer s.publishing.Unlock()
	doc, _ := s.withDocument(pathOf(spelled), func(doc *document) { delete(s.documents, doc.path) })
	if doc.checked {
		doc.cancelRun()
	}
	if doc.revision != "" || doc.checked || doc.walked != "" {
		s.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: doc.uri, Diagnostics: []protocol.Diagnostic{}})
	}
	return nil
}
