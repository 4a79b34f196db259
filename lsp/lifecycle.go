package lsp

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"go.lsp.dev/protocol"

	"github.com/etude-lsp/etude-lsp/coach"
	"github.com/etude-lsp/etude-lsp/lsp/internal/text"
)

const journalPollInterval = time.Second

// clientInfo is what initialize said.
type clientInfo struct {
	encoding protocol.PositionEncodingKind
	// folder is the editor's first folder, if it has one.
	folder string

	applyEdit, versionedEdits, progress, lensRefresh, inlayRefresh bool
	// ShowsResults says that the client displays etude/result itself.
	ShowsResults bool `json:"showsResults"`
	// PinsMessages says that the client has one line for a message, so a longer one is also a diagnostic.
	PinsMessages bool `json:"pinsMessages"`
}

func isSet(flag *bool) bool { return flag != nil && *flag }

func readClient(params *protocol.InitializeParams) *clientInfo {
	client := &clientInfo{encoding: text.Negotiate(nil)}
	_ = json.Unmarshal(params.InitializationOptions, client) // options are optional
	offered := params.Capabilities
	if offered.General != nil {
		client.encoding = text.Negotiate(offered.General.PositionEncodings)
	}
	client.progress = offered.Window != nil && isSet(offered.Window.WorkDoneProgress)
	if workspace := offered.Workspace; workspace != nil {
		client.applyEdit = isSet(workspace.ApplyEdit)
		client.versionedEdits = workspace.WorkspaceEdit != nil && isSet(workspace.WorkspaceEdit.DocumentChanges)
		client.lensRefresh = workspace.CodeLens != nil && isSet(workspace.CodeLens.RefreshSupport)
		client.inlayRefresh = workspace.InlayHint != nil && isSet(workspace.InlayHint.RefreshSupport)
	}
	if folders, _ := params.WorkspaceFolders.Get(); len(folders) > 0 {
		client.folder = pathOf(string(folders[0].URI))
	} else if root := params.RootURI; root != nil { //nolint:staticcheck // older clients send nothing else
		client.folder = pathOf(string(*root))
	}
	return client
}

func (s *server) initialize(_ context.Context, params *protocol.InitializeParams) (any, error) {
	s.client = readClient(params)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "etude-lsp"},
		// No completion, formatting or navigation: those are the language's own server's.
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: s.client.encoding,
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental),
				WillSave: new(true), Save: &protocol.SaveOptions{IncludeText: new(false)},
			},
			HoverProvider:      protocol.Boolean(true),
			CodeActionProvider: &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}},
			CodeLensProvider:   &protocol.CodeLensOptions{},
			InlayHintProvider:  protocol.Boolean(true),
			ExecuteCommandProvider: protocol.ExecuteCommandOptions{
				WorkDoneProgressOptions: protocol.WorkDoneProgressOptions{WorkDoneProgress: new(true)},
				Commands:                slices.Sorted(maps.Keys(commands)),
			},
		},
	}, nil
}

func (s *server) initialized(context.Context, []byte) (any, error) {
	if s.inWorkspace(s.client.folder) {
		s.sendStatus(s.request(""))
	}
	s.spawn(s.followJournals)
	return nil, nil
}

func (s *server) shutdown(context.Context, []byte) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.shutDown = true
	return nil, nil
}

func (s *server) inWorkspace(path string) bool { return path != "" && s.coach.Revision(path) != "" }

// followJournals shows what another editor or the CLI has done to an open drill.
func (s *server) followJournals() {
	ticker := time.NewTicker(journalPollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-s.life.Done():
			return
		case <-ticker.C:
		}
		for _, doc := range s.snapshots() {
			if (doc.revision != "" && doc.revision != s.coach.Revision(doc.path)) || doc.walked != coach.CourseRevision(doc.path) {
				s.refresh(s.request(doc.path))
				break
			}
		}
	}
}
