package course

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
	"github.com/gofrs/flock"

	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
	"github.com/etude-lsp/etude-lsp/runner"
)

const (
	stateVersion = 1
	// A longer gap between two commands is a break, of which only this much counts.
	longestGap = 20 * time.Minute
)

// A State is how far a learner has come. It names sections by their labels.
type State struct {
	Version int `json:"version"`
	// Current is the section at hand, and Reached the furthest whose code was handed out.
	Current   string   `json:"current"`
	Reached   string   `json:"reached"`
	ReadAhead []string `json:"read_ahead"`
	// Opened holds the keys of folds, and Spent the gate's marks of the attempts that opened them.
	Opened []string `json:"opened"`
	Spent  []string `json:"spent"`

	Seconds    float64   `json:"seconds"`
	LastActive time.Time `json:"last_active"`
	// Experience is what the learner said when they last finished.
	Experience string `json:"experience"`

	// Runs holds each cell's last run in the kernel whose id is Kernel. A failure's line counts within its cell.
	Kernel string                    `json:"kernel"`
	Runs   map[string]runner.CellRun `json:"runs"`
}

func (f Files) statePath() string { return filepath.Join(f.Folder(), stateFolder, f.name+".json") }

// Revision changes with the state, and is empty before the start.
func (f Files) Revision() string {
	info, err := os.Stat(f.statePath())
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.ModTime().UnixNano(), info.Size())
}

// State is nil before the start.
func (f Files) State() (*State, error) {
	raw, err := os.ReadFile(f.statePath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var state State
	err = json.Unmarshal(raw, &state)
	switch {
	case state.Version > stateVersion:
		return nil, fmt.Errorf("%s has format %d, which needs a newer etude-lsp", f.statePath(), state.Version)
	case err != nil || state.Version < 1:
		return nil, fmt.Errorf("%s is damaged; delete it, and `course start` resumes from your answers file", f.statePath())
	}
	return &state, nil
}

// Lock keeps other commands from changing the folder's files.
func (f Files) Lock() (unlock func(), err error) {
	folder := filepath.Join(f.Folder(), stateFolder)
	if err := workspace.WriteNew(filepath.Join(folder, ".gitignore"), "*\n"); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(folder, "lock"))
	return func() { _ = lock.Close() }, lock.Lock()
}

// Save also counts the time since the last command.
func (f Files) Save(state *State, now time.Time) error {
	state.Tick(now)
	state.Version = stateVersion
	raw, err := json.MarshalIndent(state, "", " ")
	if err != nil {
		return err
	}
	return textfile.Replace(f.statePath(), raw, 0o600)
}

// Tick adds the time since the last command.
func (s *State) Tick(now time.Time) {
	if !s.LastActive.IsZero() {
		s.Seconds += min(max(now.Sub(s.LastActive), 0), longestGap).Seconds()
	}
	s.LastActive = now
}

// foldKey tells apart the folds of a section that share a summary.
func foldKey(section *Section, fold *Fold) string {
	earlier := 0
	for _, each := range section.Folds[:fold.Number-1] {
		if each.Summary == fold.Summary {
			earlier++
		}
	}
	return fmt.Sprintf("%s / %s / %d", section.Label, fold.Summary, earlier+1)
}

// IsOpen reports whether a fold of the section has been opened.
func (s *State) IsOpen(section *Section, fold *Fold) bool {
	return slices.Contains(s.Opened, foldKey(section, fold))
}

// NoteReadAhead records a section once.
func (s *State) NoteReadAhead(section *Section) {
	if !slices.Contains(s.ReadAhead, section.Label) {
		s.ReadAhead = append(s.ReadAhead, section.Label)
	}
}
