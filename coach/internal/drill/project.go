package drill

import (
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
)

// A Project is what a drill on the learner's own code keeps of that code. Its JSON keys are a stored format.
type Project struct {
	Copy Copy `json:"copy"`
	// Seconds is how long its tests may take.
	Seconds int `json:"seconds"`
	// Function is the one that the drill is about, with its class or type.
	Function string `json:"function"`
	// Lines counts those of the function, down to the confidence line.
	Lines int `json:"lines,omitempty"`
	// Tests are those of the project that prove a drill whose answer they do not grade.
	Tests []string `json:"tests,omitempty"`
	// Hidden files are not handed out, since they would give the answer away.
	Hidden []string `json:"hidden,omitempty"`
	Watch  *Watch   `json:"watch,omitempty"`
	Path   *Path    `json:"path,omitempty"`
}

// A Copy is a runner.Project.
type Copy struct {
	Root     string   `json:"root"`
	Archive  []byte   `json:"archive"`
	Within   string   `json:"within,omitempty"`
	Tool     string   `json:"tool,omitempty"`
	Packages []string `json:"packages,omitempty"`
}

// A Watch is how a trace drill's values are seen.
type Watch struct {
	// Files hold the watched function, and the test that makes a typed call.
	Files Files `json:"files"`
	// Inputs tell the call from the test's others. Without any it is the first.
	Inputs map[string]string `json:"inputs,omitempty"`
	Asks   []Ask             `json:"asks"`
}

// An Ask is what one question is about: a name, on one pass through a line.
type Ask struct {
	Line int    `json:"line"`
	Name string `json:"name"`
	Pass int    `json:"pass"`
}

// A Path makes a locate drill one of marking the functions between a test and its failure.
type Path struct {
	// Stop is the failure's message.
	Stop string `json:"stop"`
	// Steps run from the test inward.
	Steps []Step `json:"steps"`
}

// A Step is a function on a Path, by its place among the functions of its file.
type Step struct {
	File  string `json:"file"`
	Index int    `json:"index"`
	Name  string `json:"name"`
	// Optional is for the one that fails, and for one that only holds a closure on the path.
	Optional bool `json:"optional,omitempty"`
}

// FrameAt puts the task above a project's file, and the blanks for notes and
// confidence below one of its lines. It also returns how far that line has moved down.
func (d *Instance) FrameAt(code string, line int, indent string, notes ...analysis.Keyword) (framed string, shift int) {
	foot := ""
	for _, note := range notes {
		foot += indent + analysis.Marker(d.Language) + " " + string(note) + ": ?\n"
	}
	lines := slices.Insert(strings.SplitAfter(code, "\n"), line, foot+indent+d.confidenceLine())
	return d.heading() + strings.Join(lines, ""), strings.Count(d.heading(), "\n")
}
