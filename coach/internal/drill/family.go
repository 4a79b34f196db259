package drill

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

const (
	taskFile        = "task.md"
	hintsFile       = "hints.md"
	walkthroughFile = "walkthrough.md"
	planFile        = "plan.md"
	exemplarsFile   = "exemplars.md"

	starterFolder   = "starter/"
	givenFolder     = "given/"
	backstageFolder = "backstage/"
	beforeFolder    = "before/"
	solutionFolder  = "solution/"
	testsFolder     = "tests/"
	withheldFolder  = "withheld/"
)

// kindsOf lists the files and folders of an archive, with the kinds that have a use for each.
var kindsOf = map[string][]string{
	taskFile: Kinds, hintsFile: Kinds, walkthroughFile: Kinds, planFile: codeKinds, exemplarsFile: {Judge},
	starterFolder: Kinds, givenFolder: append(codeKinds, Trace, Test, Judge), backstageFolder: Kinds, beforeFolder: {Locate},
	solutionFolder: append(codeKinds, Test, Judge), testsFolder: codeKinds, withheldFolder: append(codeKinds, Locate),
}

// A Family is a parsed txtar drill file.
type Family struct {
	// Path is where it was read from, for messages.
	Path string
	Text string

	header header
	// stages holds each stage's files, without the number that a later stage's start with.
	stages   []Files
	params   map[string]param
	variants []string
	concepts []string
	teaches  []Teaching
	journal  func() string
}

// Parse reads a family from clean text, and renders each variant once. Its error is a FormatError.
func Parse(path, text string) (*Family, error) {
	family, err := Skim(path, text)
	if err != nil {
		return nil, err
	}
	for seed := range family.variants {
		if _, err := family.Draft(uint64(seed)); err != nil {
			return nil, err
		}
	}
	return family, nil
}

// Skim is Parse without a draft of each variant, which takes most of the time. It is for files that tests have drafted.
func Skim(path, text string) (*Family, error) {
	family := &Family{Path: path, Text: text, stages: []Files{{}}}
	if err := family.parse(); err != nil {
		return nil, family.placed(err)
	}
	return family, nil
}

func (f *Family) parse() (err error) {
	lines := strings.Split(f.Text, "\n")
	for index, line := range lines {
		// txtar would take a marker with spaces after it for file content.
		if bare := strings.TrimRight(line, " \t"); len(bare) > len("--  --") && strings.HasPrefix(bare, "-- ") && strings.HasSuffix(bare, " --") {
			lines[index] = bare
		}
	}
	archive := txtar.Parse([]byte(strings.Join(lines, "\n")))
	if err := textfile.DecodeTOML(string(archive.Comment), "format", formatVersion, &f.header); err != nil {
		return fault(HeaderRule, "format", "%v", err)
	}
	if f.params, f.variants, err = parseParams(f.header.Params); err != nil {
		return err
	}
	for _, file := range archive.Files {
		if err := f.addFile(file.Name, string(file.Data)); err != nil {
			return err
		}
	}
	if err := f.checkHeader(); err != nil {
		return err
	}
	if err := f.checkFilesFitKind(); err != nil {
		return err
	}
	for seed := range f.variants {
		f.teaches = append(f.teaches, f.teaching(uint64(seed)))
		f.concepts = append(f.concepts, f.teaches[seed].Concepts...)
	}
	slices.Sort(f.concepts)
	f.concepts = slices.Compact(f.concepts)
	return nil
}

// teaching reads only the header.
func (f *Family) teaching(seed uint64) Teaching {
	taught := Teaching{Concepts: f.conceptsOf(&expander{values: f.draw(seed)})}
	for stage := range f.stages {
		scoped := &drafter{Instance: &Instance{Variant: f.VariantOf(seed)}, stage: stage}
		for _, spec := range append(inScope(scoped, f.header.Wrong), inScope(scoped, f.header.Right)...) {
			taught.Misconceptions = append(taught.Misconceptions, spec.ID)
		}
	}
	return taught
}

func (f *Family) conceptsOf(fill *expander) (concepts []string) {
	for _, concept := range f.header.Concepts {
		if concept = fill.trimmed("concepts", concept); concept != "" {
			concepts = append(concepts, concept)
		}
	}
	return concepts
}

var laterStagePattern = regexp.MustCompile(`^([2-9])/(.*)`)

func staysInside(name string) bool { return fs.ValidPath(name) && !strings.ContainsAny(name, `\:`) }

// roleOf returns the key of kindsOf that a file falls under.
func roleOf(name string) string { return strings.SplitAfter(name, "/")[0] }

func (f *Family) addFile(marked, text string) error {
	name, stage := marked, 1
	if match := laterStagePattern.FindStringSubmatch(marked); match != nil {
		name = match[2]
		stage, _ = strconv.Atoi(match[1])
	}
	for len(f.stages) < stage {
		f.stages = append(f.stages, Files{})
	}
	_, repeated := f.stages[stage-1][name]
	switch {
	case !staysInside(marked):
		return fault(FilePathRule, marked, "the file %q leaves the drill's folder", marked)
	case repeated:
		return fault(FormatRule, marked, "the file %q appears twice", marked)
	case kindsOf[roleOf(name)] == nil:
		return fault(FormatRule, marked, "the file %q is none of, and is in none of: %s", marked, strings.Join(slices.Sorted(maps.Keys(kindsOf)), ", "))
	}
	f.stages[stage-1][name] = text
	return nil
}

func (f *Family) checkFilesFitKind() error {
	kind := f.header.Kind
	if len(f.stages) > 1 && !slices.Contains(codeKinds, kind) {
		return fault(FormatRule, "kind", "a %s drill has no later stages", kind)
	}
	for stage, files := range f.stages {
		for _, name := range files.Names() {
			if role := roleOf(name); !slices.Contains(kindsOf[role], kind) {
				return fault(FormatRule, name, "a %s drill has no %s", kind, role)
			} else if stage > 0 && role == planFile {
				return fault(FormatRule, StagePrefix(stage)+name, "only the first stage has a %s", role)
			}
		}
	}
	return nil
}

// StagePrefix returns what starts the names of a stage's files. Here stages count from 0.
func StagePrefix(stage int) string {
	if stage == 0 {
		return ""
	}
	return strconv.Itoa(stage+1) + "/"
}

// Catalogue implements Source.
func (f *Family) Catalogue() Entry {
	h := f.header
	return Entry{
		ID: h.ID, Module: h.Module, Tier: h.Tier, Kind: h.Kind, Language: h.Language, Concepts: f.concepts, Variants: f.variants,
		From: h.From, Needs: h.Needs, Minutes: h.Minutes, Assessment: h.Assessment, Teaches: f.teaches,
	}
}

// WithJournal returns the family as one learner gets it. Its templates' journal function gives their record.
func (f *Family) WithJournal(record func() string) *Family {
	own := *f
	own.journal = record
	return &own
}

// VariantOf implements Source.
func (f *Family) VariantOf(seed uint64) string { return f.variants[seed%uint64(len(f.variants))] }
