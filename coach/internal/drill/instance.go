// Package drill holds the frozen form of a drill, and the txtar format that is
// one source of it.
package drill

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
)

// A Source yields drills. Nothing downstream of an Instance knows its source.
type Source interface {
	Catalogue() Entry
	// Draft returns the seed's drill, still without its truth.
	Draft(seed uint64) (*Instance, error)
	// VariantOf names the structure of the seed's drill, without drafting it.
	VariantOf(seed uint64) string
}

// An Entry describes a source to authors. It has no title, since a title would
// tie an open drill to its concepts.
type Entry struct {
	ID       string   `json:"id"`
	Module   string   `json:"module"`
	Tier     string   `json:"tier"`
	Kind     string   `json:"kind"`
	Language string   `json:"language"`
	Concepts []string `json:"concepts"`
	Variants []string `json:"variants"`

	// From is a language that the learner must know already.
	From string `json:"-"`
	// Needs is about the toolchain of Language.
	Needs Needs `json:"-"`

	Minutes int `json:"-"`
	// Assessment keeps a source for the assessment, so that practice does not use it up.
	Assessment bool `json:"-"`
	// Teaches has an element for each variant.
	Teaches []Teaching `json:"-"`
}

// A Teaching names the concepts that a variant has, and the misconceptions that it can show.
type Teaching struct{ Concepts, Misconceptions []string }

// The kinds of drill.
const (
	Trace     = "trace"
	Implement = "implement"
	Fix       = "fix"
	Locate    = "locate"
	Test      = "test"
	Refactor  = "refactor"
	Judge     = "judge"
)

// Files maps slash-separated relative paths to text.
type Files map[string]string

// Names returns the paths in order.
func (f Files) Names() []string { return slices.Sorted(maps.Keys(f)) }

// With returns a copy in which each layer's files replace the earlier ones.
func (f Files) With(layers ...Files) Files {
	merged := Files{}
	for _, layer := range append([]Files{f}, layers...) {
		maps.Copy(merged, layer)
	}
	return merged
}

// An Instance is one drill, or one stage of it. It is stored as JSON, so its keys are a format.
type Instance struct {
	Family   string   `json:"family"`
	Variant  string   `json:"variant"`
	Seed     uint64   `json:"seed"`
	Concepts []string `json:"concepts"`

	Title    string `json:"title"`
	Module   string `json:"module"`
	Tier     string `json:"tier"`
	Kind     string `json:"kind"`
	Language string `json:"language"`
	Minutes  int    `json:"minutes"`

	Task        string   `json:"task"`
	Narrow      string   `json:"narrow,omitempty"`
	Hints       []string `json:"hints"`
	Walkthrough string   `json:"walkthrough"`
	// Deeper is a question for the feedback.
	Deeper string `json:"deeper,omitempty"`
	// Plan is the model's. A drill that has one takes the learner's before any code.
	Plan string `json:"plan,omitempty"`

	Main string `json:"main"`
	// Starter is the learner's files, exactly as they are handed out.
	Starter Files `json:"starter"`
	// Given names those of them that every run takes as they were handed out.
	Given []string `json:"given,omitempty"`
	// Backstage files join every run, and are never handed out.
	Backstage Files `json:"backstage,omitempty"`
	// Extras are handed out too, but never read back.
	Extras Files `json:"extras,omitempty"`
	// OwnTests names the extra in which the learner writes tests first. It is run, and never graded.
	OwnTests string `json:"own_tests,omitempty"`
	// Before holds what a change under review replaced. A file that it added is "".
	Before   Files      `json:"before,omitempty"`
	Evidence []Evidence `json:"evidence,omitempty"`

	// Solution may be empty: a source can bring its Truth instead.
	Solution Files  `json:"solution,omitempty"`
	Examples []Case `json:"examples,omitempty"`
	Withheld []Case `json:"withheld,omitempty"`
	// Tests and WithheldTests grade a drill in place of calls. Each test in
	// them becomes a Case, with its name for a Call, when the drill is frozen.
	Tests         Files `json:"tests,omitempty"`
	WithheldTests Files `json:"withheld_tests,omitempty"`
	// Seconds is the least time that a run of those files is given.
	Seconds int `json:"seconds,omitempty"`
	// Explore runs each case under every schedule of its threads.
	Explore  bool      `json:"explore,omitempty"`
	Measures []Measure `json:"measures,omitempty"`
	Faults   []Fault   `json:"faults,omitempty"`
	// Leave says that the right answer is `fault: none`.
	Leave  bool    `json:"leave,omitempty"`
	Rubric *Rubric `json:"rubric,omitempty"`
	// Project is set for a drill on the learner's own code. Starter and Solution are then laid over it.
	Project *Project `json:"project,omitempty"`

	// Truth has a result for each question, or for each example, withheld case and measure.
	Truth []Result        `json:"truth"`
	Wrong []Misconception `json:"wrong,omitempty"`

	// Later holds the stages that follow a pass, each a whole drill on the same files.
	Later []*Instance `json:"later,omitempty"`
	// Inherited is the code that a later stage starts from: the model solution of the one before.
	Inherited Files `json:"-"`
}

// Stages returns the drill's first stage, which is itself, and the later ones.
func (d *Instance) Stages() []*Instance { return append([]*Instance{d}, d.Later...) }

// HasTestFiles reports whether the cases are the names of tests.
func (d *Instance) HasTestFiles() bool {
	return len(d.Tests)+len(d.WithheldTests) > 0 || d.Project != nil
}

// IsCode reports whether the answer is a program that cases grade.
func (d *Instance) IsCode() bool { return d.Kind == Implement || d.Kind == Fix || d.Kind == Refactor }

// RunsOnSave reports whether the answer is something to run.
func (d *Instance) RunsOnSave() bool { return d.IsCode() || d.Kind == Test }

// Runnable returns what a run of a learner's or an author's files is given.
func (d *Instance) Runnable(files Files) Files {
	whole := files.With(d.Backstage)
	for _, name := range d.Given {
		whole[name] = d.Starter[name]
	}
	return whole
}

// Identity is the same for two seeds that put the same drill before a learner,
// whether or not it is frozen yet.
func (d *Instance) Identity() string {
	shown := d.Starter.With(Files{d.Main: d.WithoutExhibits(d.Starter[d.Main])})
	examples := d.Examples
	if d.HasTestFiles() {
		examples = nil
	}
	sum := sha256.Sum256(fmt.Append(nil, d.Family, d.Variant, shown, d.Tests, d.Backstage, examples))
	return hex.EncodeToString(sum[:8])
}
