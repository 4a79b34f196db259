package lsp

import (
	"encoding/json"
	"maps"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/etude-lsp/etude-lsp/coach"
)

func (s *server) commandFor(action coach.Action, spelled string) protocol.Command {
	arguments := map[string]any{"uri": spelled}
	maps.Copy(arguments, action.Arguments)
	encoded, _ := json.Marshal(arguments) // strings, numbers and booleans only
	return protocol.Command{Title: s.inert(action.Title), Command: commandPrefix + action.Command, Arguments: []protocol.LSPAny{encoded}}
}

func (s *server) codeActions(spelled string, params *protocol.CodeActionParams) any {
	offered := []protocol.CodeAction{}
	// Editors ask for "source" actions on save, and apply whatever they get.
	if only := params.Context.Only; len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return offered
	}
	var actions []coach.Action
	if _, result, _ := s.view(pathOf(spelled)); result != nil {
		if at := result.Display.ActionsAt; at != nil {
			actions = at(pathOf(spelled), int(params.Range.Start.Line)+1)
		}
		actions = append(actions, result.Display.Actions...)
		s.movePin(pathOf(spelled), params.Range.Start.Line)
	} else if walking := s.courseActions(spelled, params); walking != nil {
		actions = walking
	} else if params.Context.TriggerKind == protocol.CodeActionTriggerKindInvoked {
		request := s.request(pathOf(spelled))
		request.Line = int(params.Range.Start.Line) + 1
		actions = s.coach.Invitations(request)
	}
	for _, action := range actions {
		if action.Button == nil {
			offered = append(offered, protocol.CodeAction{
				Title: "Etude: " + s.inert(action.Title), Kind: new(protocol.CodeActionKindQuickFix), Command: s.commandFor(action, spelled),
			})
		}
	}
	return offered
}

// Errors are left to the diagnostics, or an editor would report them at every keystroke.
func (s *server) displayOf(spelled string) (document, coach.Display) {
	doc, result, _ := s.view(pathOf(spelled))
	if result == nil {
		return doc, s.coach.CourseView(s.request(pathOf(spelled))).Display
	}
	return doc, result.Display
}

func (s *server) codeLenses(spelled string, _ *protocol.CodeLensParams) any {
	doc, display := s.displayOf(spelled)
	lenses := []protocol.CodeLens{}
	for _, action := range display.Actions {
		for _, at := range action.Button {
			if doc.is(at.File) {
				lenses = append(lenses, protocol.CodeLens{Range: doc.rangeOf(at), Command: s.commandFor(action, spelled)})
			}
		}
	}
	return lenses
}

func (s *server) hover(spelled string, params *protocol.HoverParams) any {
	doc, display := s.displayOf(spelled)
	for _, at := range display.HoverOver {
		if span := doc.rangeOf(at); doc.is(at.File) && doc.text.Holds(span, params.Position) {
			// Plain text, so that nothing in a drill is obeyed as Markdown.
			return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: s.inert(display.Hover)}, Range: &span}
		}
	}
	return nil
}

func (s *server) inlayHints(spelled string, params *protocol.InlayHintParams) any {
	doc, display := s.displayOf(spelled)
	hints := []protocol.InlayHint{}
	for _, inlay := range display.Inlays {
		if at := doc.rangeOf(inlay.Place).End; doc.is(inlay.File) && doc.text.Holds(params.Range, at) {
			hints = append(hints, protocol.InlayHint{Position: at, Label: protocol.String(s.inert(inlay.Text)), PaddingLeft: new(true)})
		}
	}
	return hints
}
