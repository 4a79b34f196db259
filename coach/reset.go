package coach

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

// Reset puts the starter back. It keeps the old text, and clears no history.
func (c *Coach) Reset(_ context.Context, request Request) (*Result, error) {
	s, err := c.sitToWork(request)
	if err != nil {
		return nil, err
	}
	if s.ambiguity() != "" {
		return s.refuse(s.ambiguity()), nil
	}
	if passed, found := s.passedIn(s.stage - 1); found {
		return s.rewrite(journal.Reset, s.instance.Starter.With(passed.Files), "Your answer to the stage before is back.")
	}
	return s.rewrite(journal.Reset, s.instance.Starter, "The starter is back.")
}

// Restore puts a trace or locate drill's code and questions back, and keeps the predictions and marks.
func (c *Coach) Restore(_ context.Context, request Request) (*Result, error) {
	s, err := c.sitToWork(request)
	if err != nil {
		return nil, err
	}
	files, restorable := grade.Restore(s.grader, s.answer)
	if !restorable || !s.answer.Edited {
		return s.refuse("There is nothing to restore: that is for a trace or locate drill whose code or questions were changed."), nil
	}
	return s.rewrite(journal.Restored, files, "The code and questions are back.")
}

func (s *sitting) rewrite(eventType string, files drill.Files, news string) (*Result, error) {
	kept, err := s.keepTexts(eventType)
	if err != nil {
		return nil, fmt.Errorf("cannot keep a copy of your text, so nothing was changed: %w", err)
	}
	if err := s.handOut(); err != nil {
		return nil, err
	}
	if err := s.replaceTexts(files); err != nil {
		return nil, err
	}
	if _, err := s.recordIf(always, journal.Event{Type: eventType}); err != nil {
		return nil, err
	}
	s.remember(func(memory *drillMemory) { memory.trial = nil })
	s.trial = nil
	if err := s.read(files); err != nil {
		return nil, err
	}
	return s.show(news + " Your earlier text is in " + kept + "."), nil
}

// keepTexts copies the answer, and also the files on disk where a buffer differs.
func (s *sitting) keepTexts(reason string) (folder string, err error) {
	onDisk := map[string]string{}
	for name := range s.instance.Starter {
		text, err := textfile.Read(s.path(name))
		if err == nil {
			onDisk[name] = text
		} else if !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	var label string
	for _, files := range []map[string]string{onDisk, s.answer.Files} {
		label = "before-" + reason + "-" + gate.Digest(s.story.ID(), fmt.Sprint(files))[:8]
		if err := s.space.KeepAttempt(s.story.ID(), label, files); err != nil {
			return "", err
		}
	}
	return s.space.AttemptFolder(s.story.ID(), label), nil
}

func (s *sitting) replaceTexts(files drill.Files) error {
	for _, name := range files.Names() {
		file, err := s.request.read(s.path(name))
		if err == nil {
			err = s.request.replace(file, files[name])
		}
		if err != nil {
			return err
		}
	}
	return nil
}
