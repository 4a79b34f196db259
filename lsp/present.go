package lsp

import (
	"cmp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/etude-lsp/etude-lsp/coach"
)

// present puts a command's result on screen.
func (s *server) present(name string, request coach.Request, result any) {
	switch result := result.(type) {
	case *coach.Result:
		s.presentDrill(name, request, result)
		request.File = result.Drill.File
		s.refresh(request)
	case *coach.Assessed:
		if result.Result != nil {
			s.present(name, request, result.Result)
		} else {
			s.present(name, request, &coach.Notice{Message: result.Message})
		}
	case *coach.Turn:
		s.presentTurn(name, request, result)
	case *coach.Recording:
		if step := result.Steps[result.At-1]; !s.client.ShowsResults {
			s.showDocument(coach.Place{File: step.File, Line: step.Line, Column: 1, EndLine: step.Line, EndColumn: 1})
			s.tell(protocol.MessageTypeInfo, result.Message)
		}
	case *coach.Report:
		s.tell(protocol.MessageTypeInfo, cmp.Or(result.File, result.Text))
	case *coach.Notice:
		s.tell(protocol.MessageTypeInfo, result.Message)
		s.refresh(request)
	case coach.CourseResult:
		s.presentCourse(request, result)
	case *coach.Imported:
		s.tell(protocol.MessageTypeInfo, result.Message)
	case *coach.Reflection:
		s.present(name, request, &coach.Notice{Message: result.Message})
	case *coach.Profile:
		// A client that cannot ask for a text can still edit the settings.
		if s.present(name, request, &coach.Notice{Message: result.Message}); request.Goal == nil && request.Field == nil && request.Languages == nil {
			s.showFile(result.File)
		}
	case *coach.Lesson:
		if result.File == "" {
			s.tell(protocol.MessageTypeInfo, result.Text)
		} else {
			s.showFile(result.File)
		}
	case *coach.Setup:
		s.tell(protocol.MessageTypeInfo, result.Message)
		s.refresh(coach.Request{Folder: result.Workspace})
	case *coach.Status:
		s.tell(protocol.MessageTypeInfo, result.Text)
	case *coach.Schedule:
		s.tell(protocol.MessageTypeInfo, result.Text)
	case *coach.Diagnosis:
		s.tell(protocol.MessageTypeInfo, result.String())
	}
}

func (s *server) presentTurn(name string, request coach.Request, turn *coach.Turn) {
	if turn.Result != nil {
		s.present(name, request, turn.Result)
		return
	}
	s.tell(protocol.MessageTypeInfo, withAsk(turn.Message, turn.Ask))
	if turn.Page != "" {
		s.showDocument(topOf(turn.Page))
	}
	s.refresh(request)
}

// withAsk is for a client that cannot ask, whose user can still answer in a terminal.
func withAsk(message string, ask *coach.Ask) string {
	if ask == nil {
		return message
	}
	return strings.TrimSpace(message + "\n" + ask.Text() + "\nAnswer with: etude-lsp " + ask.Command + " --answer …")
}

func (s *server) presentDrill(name string, request coach.Request, result *coach.Result) {
	s.sendResult(name, result)
	opens := !result.Refused && (name == "resume" || (slices.Contains([]string{"next", "assess", "transfer", "teach", "own", "gate"}, name) && result.Feedback == nil))
	if opens {
		s.movePin(result.Drill.File, uint32(result.Display.Cursor.Line-1))
		s.tell(protocol.MessageTypeInfo, withAsk(result.Contract.Text+"\n"+result.Message, result.Ask))
	} else {
		s.tell(protocol.MessageTypeInfo, result.Message)
	}
	switch {
	case result.Refused:
	case name == "check":
		s.pinOutput(result)
	case opens:
		s.showDocument(result.Display.Cursor)
	case name == "mark":
		// A new mark's blank is selected, so that typing gives the reason.
		if at := result.Display.Cursor; request.Line != 0 && !request.Remove && request.Text == "" && at.Line == at.EndLine && at.EndColumn == at.Column+1 {
			s.askWithoutWaiting(protocol.MethodWindowShowDocument, s.showingEdited(request, at))
		}
	case request.Score != nil:
	case result.Feedback != nil && slices.Contains([]string{"explain", "reveal", "feedback", "next", "score"}, name):
		s.showFile(result.Feedback.File)
	case result.Rubric != nil && (name == "submit" || name == "feedback"):
		s.showFile(result.Rubric.File)
	}
}

// showFile is for a page, which our own clients lay out by themselves.
func (s *server) showFile(path string) {
	if !s.client.ShowsResults {
		s.showDocument(topOf(path))
	}
}

func topOf(path string) coach.Place {
	return coach.Place{File: path, Line: 1, Column: 1, EndLine: 1, EndColumn: 1}
}
