package lsp

import (
	"os"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/etude-lsp/etude-lsp/coach"
)

var severities = map[string]protocol.DiagnosticSeverity{
	"error": protocol.DiagnosticSeverityError, "warning": protocol.DiagnosticSeverityWarning,
	"info": protocol.DiagnosticSeverityInformation, "hint": protocol.DiagnosticSeverityHint,
}

// is reports whether a path from the coach means this document.
func (d document) is(path string) bool {
	if path == d.path {
		return true
	}
	ours, oursErr := os.Stat(d.path)
	theirs, theirsErr := os.Stat(path)
	return oursErr == nil && theirsErr == nil && os.SameFile(ours, theirs)
}

func (d document) rangeOf(at coach.Place) protocol.Range {
	return protocol.Range{Start: d.text.Position(at.Line, at.Column), End: d.text.Position(at.EndLine, at.EndColumn)}
}

// sendDiagnostics leaves out the findings of other files. The caller holds s.publishing.
func (s *server) sendDiagnostics(doc document, findings []coach.Finding) {
	diagnostics := []protocol.Diagnostic{}
	for _, finding := range findings {
		if doc.is(finding.File) {
			diagnostics = append(diagnostics, protocol.Diagnostic{
				Range: doc.rangeOf(finding.Place), Severity: severities[finding.Severity],
				Code: protocol.String(finding.Code), Source: protocol.NewOptional("etude"), Message: protocol.String(s.inert(finding.Message)),
			})
		}
	}
	s.notify(protocol.MethodTextDocumentPublishDiagnostics,
		&protocol.PublishDiagnosticsParams{URI: doc.uri, Version: protocol.NewOptional(doc.version), Diagnostics: diagnostics})
}

// view asks the coach about an open document. The result is nil unless the
// document is part of an answer.
func (s *server) view(path string) (doc document, result *coach.Result, err error) {
	doc, isOpen := s.snapshot(path)
	if !isOpen {
		return doc, nil, nil
	}
	request := s.request(path)
	request.Buffers[path] = doc.text.Content // in case a change came in between
	if result, err = s.coach.View(request); result == nil || !slices.ContainsFunc(result.Display.Files, doc.is) {
		return doc, nil, err
	}
	return doc, result, nil
}

// publish sends the diagnostics for a document's latest version, if it is a drill's.
func (s *server) publish(path string) *coach.Result {
	s.publishing.Lock()
	defer s.publishing.Unlock()
	if s.publishCourse(path) {
		return nil
	}
	revision := s.coach.Revision(path)
	doc, result, err := s.view(path)
	if result == nil && err == nil && doc.revision == "" {
		return nil
	}
	var findings []coach.Finding
	if result != nil {
		findings = slices.Concat(result.Findings, s.pinned(doc, result.Findings))
	}
	if err != nil {
		doc.fault = err.Error()
	}
	if doc.fault != "" {
		firstLine := coach.Place{File: path, Line: 1, Column: 1, EndLine: 1, EndColumn: len(doc.text.Content) + 1}
		findings = append(findings, coach.Finding{Place: firstLine, Code: "fault", Severity: "warning", Message: doc.fault})
	}
	s.withDocument(path, func(doc *document) { doc.revision = revision })
	s.sendDiagnostics(doc, findings)
	return result
}

// refresh brings everything on screen up to date. The status goes last.
func (s *server) refresh(about coach.Request) {
	for _, doc := range s.snapshots() {
		s.publish(doc.path)
	}
	if s.client.lensRefresh {
		s.askWithoutWaiting(protocol.MethodWorkspaceCodeLensRefresh, nil)
	}
	if s.client.inlayRefresh {
		s.askWithoutWaiting(protocol.MethodWorkspaceInlayHintRefresh, nil)
	}
	s.sendStatus(about)
}
