package coach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
)

// Mark types a `fault:` comment for the learner, or removes one: on request.Line
// of request.File, or with request.None for the whole drill. It commits nothing.
func (c *Coach) Mark(_ context.Context, request Request) (*Result, error) {
	s, err := c.sitToAnswer(request)
	switch {
	case err != nil:
		return nil, err
	case request.None == (request.Line != 0) || (request.None && (request.Remove || request.Text != "")) || (request.Remove && request.Text != ""):
		return nil, errors.New("mark takes a line, with a text or with remove; or else none")
	case !s.story.Answering():
		return s.refuseAsOver(), nil
	case request.None && len(s.answer.Marks) > 0:
		return s.refuse(fmt.Sprintf("Remove your marks first, beginning with that on line %d of %s.", s.answer.Marks[0].Line, s.answer.Marks[0].File)), nil
	case request.None && !s.maySayNone():
		return s.refuse("Saying that nothing should change is for a locate drill with no marks, or a fix or refactor drill with unchanged code."), nil
	case request.None:
		return s.retype(s.answer.SayingNone(), "You say that nothing should change.")
	case s.instance.Kind != drill.Locate:
		return s.refuse("Lines are marked only in a locate drill. " + s.nextStep()), nil
	}
	s.noteWork(s.story)
	name, err := s.fileToMark()
	if err != nil {
		return nil, err
	}
	if request.Remove {
		mark, marked := s.answer.MarkOn(name, request.Line)
		if !marked {
			return s.refuse(fmt.Sprintf("Line %d of %s has no mark.", request.Line, name)), nil
		}
		return s.retype(s.answer.Without(mark.Place), "The mark is gone.")
	}
	if s.followsAPath() {
		request.Text = cmp.Or(request.Text, grade.OnThePath)
	}
	files, err := s.answer.Marked(name, request.Line, request.Text)
	if err != nil {
		return s.refuse("Not marked: " + err.Error() + "."), nil //nolint:nilerr // a refusal is a result
	}
	return s.retype(files, "Marked.")
}

func (s *sitting) maySayNone() bool {
	if s.instance.Kind == drill.Locate {
		return len(s.answer.Marks) == 0 && s.instance.Project == nil
	}
	return (s.instance.Kind == drill.Fix || s.instance.Kind == drill.Refactor) && s.answer.Untouched && s.instance.Project == nil
}

// nameOf returns the name of one of the answer's files, or "".
func (s *sitting) nameOf(path string) string {
	for name := range s.instance.Starter {
		if filepath.Base(path) == filepath.Base(name) && workspace.RealPath(path) == workspace.RealPath(s.path(name)) {
			return name
		}
	}
	return ""
}

// fileToMark never guesses among several, since a line number would fit most of them.
func (s *sitting) fileToMark() (string, error) {
	notSource := func(name string) bool { return !analysis.IsSource(s.instance.Language, name) }
	names, named := slices.DeleteFunc(s.instance.Starter.Names(), notSource), s.request.File != "" && workspace.RealPath(s.request.File) != workspace.RealPath(s.path("."))
	if name := s.nameOf(s.request.File); name != "" {
		return name, nil
	}
	if len(names) == 1 && !named {
		return names[0], nil
	}
	return "", fmt.Errorf("a mark goes in a source file, so open or name one of those in %s: %s", s.story.Issued.Folder, strings.Join(names, ", "))
}

func (s *sitting) retype(files drill.Files, news string) (*Result, error) {
	if err := s.replaceTexts(files); err != nil {
		return nil, err
	}
	if err := s.read(files); err != nil {
		return nil, err
	}
	return s.show(news), nil
}

func (s *sitting) markActions(file string, line int) []Action {
	name := s.nameOf(file)
	if _, marked := s.answer.MarkOn(name, line); marked {
		return []Action{{Title: "Remove this mark", Command: "mark", Arguments: map[string]any{"line": line, "remove": true}}}
	}
	if s.answer.CanMark(name, line) && s.followsAPath() {
		return []Action{{Title: "Mark this function as on the path", Command: "mark", Arguments: map[string]any{"line": line, "text": grade.OnThePath}}}
	}
	if s.answer.CanMark(name, line) {
		return []Action{{Title: "Mark this line as faulty", Command: "mark", Arguments: map[string]any{"line": line}}}
	}
	return nil
}
