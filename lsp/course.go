package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"github.com/etude-lsp/etude-lsp/coach"
)

func init() {
	for step, method := range map[string]func(*coach.Coach, context.Context, coach.Request) (coach.CourseResult, error){
		"plan":      (*coach.Coach).CoursePlan,
		"start":     (*coach.Coach).CourseStart,
		"next":      (*coach.Coach).CourseNext,
		"show":      (*coach.Coach).CourseShow,
		"fold":      (*coach.Coach).CourseFold,
		"run":       (*coach.Coach).CourseRun,
		"interrupt": (*coach.Coach).CourseInterrupt,
		"kernel":    (*coach.Coach).CourseKernel,
		"note":      (*coach.Coach).CourseNote,
		"finish":    (*coach.Coach).CourseFinish,
		"check":     (*coach.Coach).CourseCheck,
	} {
		commands[commandPrefix+"course."+step] = func(teacher *coach.Coach, ctx context.Context, request coach.Request) (any, error) {
			request.Resident = true
			return method(teacher, ctx, request)
		}
	}
}

// publishCourse sends the cells' output and errors, and reports whether the document is a course's answers.
// The caller holds s.publishing.
func (s *server) publishCourse(path string) bool {
	revision, was := coach.CourseRevision(path), ""
	doc, isOpen := s.withDocument(path, func(doc *document) { was, doc.walked = doc.walked, revision })
	if !isOpen || (revision == "" && was == "") {
		return false
	}
	request := s.request(path)
	request.Buffers[path] = doc.text.Content // in case a change came in between
	s.sendDiagnostics(doc, s.coach.CourseView(request).Findings)
	return true
}

// courseActions offers nothing unasked in a course that has not been started.
func (s *server) courseActions(spelled string, params *protocol.CodeActionParams) []coach.Action {
	request := s.request(pathOf(spelled))
	request.Line = int(params.Range.Start.Line) + 1
	if params.Context.TriggerKind != protocol.CodeActionTriggerKindInvoked && coach.CourseRevision(request.File) == "" {
		return nil
	}
	return s.coach.CourseActions(request)
}

func (s *server) presentCourse(request coach.Request, result coach.CourseResult) {
	news := result.Told()
	s.refresh(request)
	if s.client.ShowsResults {
		return
	}
	if news.ShowPage || news.Cursor != nil {
		s.showMessage(protocol.MessageTypeInfo, news.Message)
	} else {
		s.showMessage(protocol.MessageTypeInfo, news.Message+"\n"+news.Text)
	}
	var places []coach.Place
	if news.Cursor != nil {
		places = append(places, *news.Cursor)
	}
	if news.ShowPage {
		places = append(places, coach.Place{File: news.Course.Page, Line: news.PageLine, EndLine: news.PageLine})
	}
	s.spawn(func() { // in turn, so that the page ends up in front
		for _, at := range places {
			_ = s.ask(s.life, protocol.MethodWindowShowDocument, s.showingEdited(request, at), nil)
		}
	})
}
