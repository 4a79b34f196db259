// Package coach holds the commands, which the CLI and the language server both
// offer. It alone decides what a learner may see.
package coach

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
	"github.com/etude-lsp/etude-lsp/runner"
)

// Options configure a Coach. The zero value uses the real clock and the user's config folder.
type Options struct {
	Now        func() time.Time
	ConfigFile string
}

// A Coach may be used from several goroutines, beside other processes.
type Coach struct {
	now     func() time.Time
	config  workspace.Config
	runner  runner.Runner
	ahead   lookahead
	summed  atomic.Pointer[summing]
	plotted atomic.Pointer[plotting]
	walks   walkMemory
	// A simulation replaces these, to practise for months on drills that need no run.
	catalogue func([]addedPack) ([]drill.Source, error)
	freeze    freezer
	dice      func() *rand.Rand

	mu       sync.Mutex // guards the three maps, and all that they point to
	journals map[string]foldedJournal
	drills   map[string]*frozenDrill
	warned   map[string]bool
}

// New returns a Coach. It touches no file until a command needs one.
func New(options Options) (*Coach, error) {
	if options.Now == nil {
		options.Now = time.Now
	}
	if options.ConfigFile == "" {
		folder, err := os.UserConfigDir()
		if err != nil {
			return nil, fmt.Errorf("cannot find your config folder: %w", err)
		}
		options.ConfigFile = filepath.Join(folder, "etude-lsp", "config.toml")
	}
	c := &Coach{
		catalogue: allSources, dice: func() *rand.Rand { return rand.New(rand.NewPCG(rand.Uint64(), 0)) },
		now: options.Now, config: workspace.Config{Path: options.ConfigFile},
		journals: map[string]foldedJournal{}, drills: map[string]*frozenDrill{}, warned: map[string]bool{},
	}
	c.freeze = c.ahead.take
	return c, nil
}

// Close stops the compilers and spare processes that were kept running.
func (c *Coach) Close() {
	c.ahead.stop()
	c.walks.releaseKernels()
	c.runner.Close()
}

// A Request is a command's arguments. Its JSON keys are the flags' names.
type Request struct {
	// File is an absolute path in a drill's folder. Without it, a command means
	// the drill last issued or resumed.
	File string `json:"-"`
	// Folder is where the caller is. Its workspace comes before the default one.
	Folder string `json:"-"`
	// Buffers holds an editor's text by absolute path, and is read in place of the disk.
	Buffers map[string]string `json:"-"`
	// Edit replaces the text of one of Buffers.
	Edit func(path, text string) error `json:"-"`
	// Notify is told of a repair or a warning, which is no part of the result.
	Notify func(message string) `json:"-"`

	// Interim is called once View shows a run whose type check is still to come.
	Interim func() `json:"-"`
	// Progress is told each step of long work.
	Progress func(step string) `json:"-"`

	CourseFlags

	Dir        string  `json:"dir"`
	Module     string  `json:"module"`
	Tier       string  `json:"tier"`
	Language   string  `json:"language"`
	Drill      string  `json:"drill"`
	Seed       *uint64 `json:"seed"`
	Confidence *int    `json:"confidence"`
	Yes        bool    `json:"yes"`
	Skip       bool    `json:"skip"`
	Text       string  `json:"text"`
	Line       int     `json:"line"`
	None       bool    `json:"none"`
	Remove     bool    `json:"remove"`
	Criterion  int     `json:"criterion"`
	Met        string  `json:"met"`
	Schedule   string  `json:"schedule"`
	Policy     string  `json:"policy"`
	Full       bool    `json:"full"`
	Predict    string  `json:"predict"`
	Score      *int    `json:"score"`
	Goal       *string `json:"goal"`
	Field      *string `json:"field"`
	Languages  *string `json:"languages"`
	Ratings    string  `json:"ratings"`
	Kind       string  `json:"kind"`
	Call       string  `json:"call"`
	Answer     string  `json:"answer"`
	From       string  `json:"from"`
	Add        bool    `json:"add"`
	Off        bool    `json:"off"`
	Form       string  `json:"form"`
	Topic      string  `json:"topic"`
	Concept    string  `json:"concept"`
	At         int     `json:"at"`
}

func (r Request) notify(message string) {
	if r.Notify != nil {
		r.Notify(message)
	}
}

func (r Request) step(text string) {
	if r.Progress != nil {
		r.Progress(text)
	}
}

// A RefusalError is a rule saying no where there is no drill to report on.
// Any other error is bad usage or a fault.
type RefusalError struct{ Message string }

func (e RefusalError) Error() string { return e.Message }

func refusal(format string, args ...any) error { return RefusalError{fmt.Sprintf(format, args...)} }

func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
