package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"
	"unicode"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/etude-lsp/etude-lsp/coach"
	"github.com/etude-lsp/etude-lsp/lsp/internal/text"
)

// clientTimeout bounds every wait on the client, which may never answer.
const clientTimeout = 4 * time.Second

// plainJSON encodes the coach's results just as the CLI does.
func plainJSON(value any) (protocol.LSPAny, error) { return json.Marshal(value) }

// notify ignores a failure, which means that the session is ending.
func (s *server) notify(method string, params any) {
	_ = s.conn.Notify(context.WithoutCancel(s.life), method, params)
}

func (s *server) notifyJSON(method string, params any) {
	if encoded, err := plainJSON(params); err == nil {
		s.notify(method, encoded)
	}
}

func (s *server) ask(ctx context.Context, method string, params, result any) error {
	ctx, cancel := context.WithTimeout(ctx, clientTimeout)
	defer cancel()
	_, err := s.conn.Call(ctx, method, params, result)
	return err
}

func (s *server) askWithoutWaiting(method string, params any) {
	s.spawn(func() { _ = s.ask(s.life, method, params, nil) })
}

// inert blanks control characters, which an editor in a terminal may pass on to it. Our own clients spell them out.
func (s *server) inert(shown string) string {
	if s.client.ShowsResults {
		return shown
	}
	return blankControls(shown)
}

func blankControls(shown string) string {
	return strings.Map(func(char rune) rune {
		if unicode.IsControl(char) && char != '\n' && char != '\t' {
			return ' '
		}
		return char
	}, shown)
}

func (s *server) showMessage(kind protocol.MessageType, message string) {
	// VS Code would turn [text](command:…) into a link.
	s.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: kind, Message: strings.ReplaceAll(s.inert(message), "](", "] (")})
}

// tell is showMessage for what our own clients display by themselves.
func (s *server) tell(kind protocol.MessageType, message string) {
	if !s.client.ShowsResults {
		s.showMessage(kind, message)
		s.pinIfLong(message)
	}
}

func (s *server) sendStatus(about coach.Request) {
	if status, err := s.coach.Status(s.life, about); err == nil {
		s.notifyJSON("etude/status", status)
	}
}

func (s *server) sendResult(trigger string, result *coach.Result) {
	s.notifyJSON("etude/result", map[string]any{"uri": s.documentAt(result.Drill.File).uri, "trigger": trigger, "result": result})
}

// documentAt returns the open document for a path, or else one read from the disk.
func (s *server) documentAt(path string) document {
	for _, doc := range s.snapshots() {
		if doc.is(path) {
			return doc
		}
	}
	content, _ := os.ReadFile(path) // only positions depend on it
	return document{path: path, uri: uri.File(path), text: text.Text{Content: string(content), Encoding: s.client.encoding}}
}

// showDocument is sent to every client, since Helix obeys it without saying so.
func (s *server) showDocument(at coach.Place) {
	s.askWithoutWaiting(protocol.MethodWindowShowDocument, s.documentAt(at.File).showing(at))
}

// showingEdited places at in the text that a request left, since the editor's word of that change may still be on its way.
func (s *server) showingEdited(request coach.Request, at coach.Place) *protocol.ShowDocumentParams {
	doc := s.documentAt(at.File)
	doc.text.Content = cmp.Or(request.Buffers[doc.path], doc.text.Content)
	return doc.showing(at)
}

func (d document) showing(at coach.Place) *protocol.ShowDocumentParams {
	return &protocol.ShowDocumentParams{URI: d.uri, TakeFocus: new(true), Selection: new(d.rangeOf(at))}
}

// replaceText names the version that it replaces, so that an editor refuses it
// if the learner has typed since.
func (s *server) replaceText(doc document, content string) error {
	change := doc.text.EditTo(content)
	edit := protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{doc.uri: {change}}}
	if s.client.versionedEdits {
		target := protocol.OptionalVersionedTextDocumentIdentifier{Version: &doc.version}
		target.URI = doc.uri
		edit = protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{
			&protocol.TextDocumentEdit{TextDocument: target, Edits: []protocol.TextDocumentEditElement{&change}},
		}}
	}
	var reply protocol.ApplyWorkspaceEditResult
	if err := s.ask(s.life, protocol.MethodWorkspaceApplyEdit, &protocol.ApplyWorkspaceEditParams{Label: new("Etude"), Edit: edit}, &reply); err != nil || !reply.Applied {
		return fmt.Errorf("the editor did not accept the change to %s; try again", doc.path)
	}
	return nil
}
