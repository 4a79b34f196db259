package lsp

import (
	"context"

	"github.com/etude-lsp/etude-lsp/coach"
)

// checkDrillFile shows what pack check finds in an author's drill file, and
// reports whether the saved document is one.
// The findings stay until the next save: editors move them along with the text.
func (s *server) checkDrillFile(ctx context.Context, cancel context.CancelFunc, request coach.Request) bool {
	isDrillFile := s.coach.IsDrillFile(request)
	var wasChecked bool
	saved, _ := s.withDocument(request.File, func(doc *document) { wasChecked, doc.checked = doc.checked, isDrillFile })
	if !isDrillFile {
		if wasChecked {
			s.publishCheck(ctx, saved, nil)
		}
		return false
	}
	s.spawn(func() {
		defer cancel()
		defer context.AfterFunc(s.life, cancel)()
		checkCtx, finish := s.startProgress(ctx, nil, "Checking the drill file")
		findings, err := s.coach.CheckDrillFile(checkCtx, request)
		if finish(); err == nil {
			s.publishCheck(ctx, saved, findings)
		}
	})
	return true
}

// publishCheck sends nothing once a newer save, or closing the file, has cancelled ctx.
func (s *server) publishCheck(ctx context.Context, saved document, findings []coach.Finding) {
	s.publishing.Lock()
	defer s.publishing.Unlock()
	if ctx.Err() == nil {
		s.sendDiagnostics(saved, findings)
	}
}
