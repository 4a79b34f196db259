package drill

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
)

// A drafter renders one stage of one seed. Here stages count from 0.
type drafter struct {
	*Instance
	*expander
	header *header
	files  Files
	stage  int
	// bare is the starter before it was framed.
	bare Files
}

// Draft implements Source. Its error is a FormatError.
func (f *Family) Draft(seed uint64) (*Instance, error) {
	h, fill := &f.header, &expander{values: f.draw(seed), journal: f.journal}
	first := &Instance{
		Family: h.ID, Variant: f.VariantOf(seed), Seed: seed,
		Title:  strings.Join(strings.Fields(fill.expand("title", h.Title)), " "),
		Module: h.Module, Tier: h.Tier, Kind: h.Kind, Language: h.Language, Minutes: h.Minutes,
		Narrow: unwrap(fill.expand("narrow", h.Narrow)), Main: fill.trimmed("main", h.Main), Explore: h.Explore,
		Deeper: unwrap(fill.expand("deeper", h.Deeper)),
	}
	first.Concepts = f.conceptsOf(fill)
	current := first
	for stage, files := range f.stages {
		if stage > 0 {
			current = current.following()
			first.Later = append(first.Later, current)
		}
		err := (&drafter{Instance: current, expander: fill, header: h, files: files, stage: stage}).draft()
		if err = cmp.Or(fill.err, err); err != nil {
			found := f.placed(err)
			if len(f.variants) > 1 && !errors.Is(err, fill.err) {
				found.Message = "variant " + first.Variant + ": " + found.Message
			}
			return nil, found
		}
	}
	return first, nil
}

// following returns what the next stage keeps: the files, and the cases so far.
func (d *Instance) following() *Instance {
	next := *d
	next.Kind, next.Inherited = Implement, d.Solution
	next.Narrow, next.Leave, next.Measures, next.Wrong, next.Evidence, next.Later = "", false, nil, nil, nil, nil
	next.Examples, next.Withheld, next.Given = slices.Clone(d.Examples), slices.Clone(d.Withheld), slices.Clone(d.Given)
	return &next
}

func (d *drafter) draft() error {
	d.Task = d.trimmed(d.prefixed(taskFile), d.files[taskFile])
	d.Walkthrough = strings.TrimSpace(d.Walkthrough + "\n\n" + d.prose(walkthroughFile))
	d.Plan = cmp.Or(d.Plan, d.prose(planFile))
	d.Backstage = d.Backstage.With(d.folder(backstageFolder))
	d.Tests, d.WithheldTests = d.Tests.With(d.folder(testsFolder)), d.WithheldTests.With(d.folder(withheldFolder))
	d.Examples = append(d.Examples, d.cases("example", d.header.Examples)...)
	d.Withheld = append(d.Withheld, d.cases("withheld", d.header.Withheld)...)
	for _, step := range []func() error{
		d.addHints, d.addStarter, d.addSolution, d.addFaults, d.addMeasures, d.addEvidence, d.addRubric, d.checkParts, d.addWrongs,
	} {
		if err := cmp.Or(d.err, step()); err != nil {
			return err
		}
	}
	return nil
}

func (d *drafter) prefixed(name string) string { return StagePrefix(d.stage) + name }

func (d *drafter) prose(name string) string { return unwrap(d.expand(d.prefixed(name), d.files[name])) }

func (d *drafter) folder(prefix string) Files {
	files := Files{}
	for _, name := range d.files.Names() {
		local, inside := strings.CutPrefix(name, prefix)
		if !inside {
			continue
		}
		text := strings.Trim(d.expand(d.prefixed(name), d.files[name]), "\n")
		// A template that gives nothing is a file of other variants. In before/, it is a file that the change adds.
		if text != "" || strings.TrimSpace(d.files[name]) == "" || prefix == beforeFolder {
			files[local] = text + "\n"
		}
	}
	return files
}

// inScope returns the tables that belong to the draft's variant and stage.
func inScope[Spec interface{ scoped() scope }](d *drafter, specs []Spec) []Spec {
	return slices.DeleteFunc(slices.Clone(specs), func(spec Spec) bool {
		s := spec.scoped()
		return max(s.Stage, 1) != d.stage+1 || (len(s.Only) > 0 && !slices.Contains(s.Only, d.Variant))
	})
}

func (d *drafter) cases(key string, specs []caseSpec) (cases []Case) {
	for _, spec := range inScope(d, specs) {
		cases = append(cases, Case{Call: d.trimmed(key, spec.Call), Class: d.trimmed(key, spec.Class)})
	}
	return cases
}

func (d *drafter) addHints() (err error) {
	if d.Hints, err = splitHints(d.expand(d.prefixed(hintsFile), d.files[hintsFile])); err != nil {
		return fault(FormatRule, d.prefixed(hintsFile), "%s%v", StagePrefix(d.stage), err)
	}
	return nil
}

func (d *drafter) addStarter() error {
	own, given := d.folder(starterFolder), d.folder(givenFolder)
	taken := d.Starter.With()
	for _, files := range []Files{own, given, d.Backstage, d.Tests, d.WithheldTests} {
		for _, name := range files.Names() {
			if _, clashes := taken[name]; clashes {
				return fault(FormatRule, name, "two of the drill's files are named %s, and they would share one folder", name)
			}
		}
		maps.Copy(taken, files)
	}
	for _, name := range taken.Names() {
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			if _, clashes := taken[folder]; clashes {
				return fault(FormatRule, name, "%s is the name of both a file and a folder", folder)
			}
		}
	}
	d.bare, d.Given = own.With(given), append(d.Given, given.Names()...)
	if d.Starter = d.Starter.With(d.bare); d.stage > 0 {
		d.Inherited = d.Inherited.With(d.bare)
		return nil
	}
	sources := slices.DeleteFunc(own.Names(), func(name string) bool { return !analysis.IsSource(d.Language, name) })
	if d.Main == "" && len(sources) == 1 {
		d.Main = sources[0]
	}
	switch {
	case len(sources) == 0:
		return fault(FormatRule, starterFolder, "starter/ holds no %s file", d.Language)
	case !slices.Contains(sources, d.Main):
		return fault(HeaderRule, "main", "main must name one of: %s", strings.Join(sources, ", "))
	}
	d.Starter[d.Main] = d.frame(d.bare[d.Main])
	d.addBefore()
	return nil
}

// addBefore frames the old main file too, so that a diff shows only the change.
func (d *drafter) addBefore() {
	d.Before = d.folder(beforeFolder)
	for name, text := range d.Before {
		if text == "\n" {
			text = ""
		}
		if d.Before[name] = text; name == d.Main {
			d.Before[name] = d.frame(text)
		}
	}
}

func (d *drafter) addSolution() error {
	changed := d.folder(solutionFolder)
	for _, name := range changed.Names() {
		if _, handedOut := d.Starter[name]; !handedOut || slices.Contains(d.Given, name) {
			return fault(FormatRule, d.prefixed(solutionFolder)+name, "solution/%s has no starter/%[1]s", name)
		}
	}
	if len(changed) == 0 && (d.IsCode() || d.Kind == Test) {
		return fault(FormatRule, "", "%s is missing", d.prefixed(solutionFolder))
	}
	if len(changed) > 0 {
		d.Solution = d.Inherited.With(d.bare, changed)
	}
	return nil
}

func (d *drafter) addMeasures() error {
	for _, spec := range inScope(d, d.header.Measures) {
		added := Measure{What: d.trimmed("what", spec.What), Metric: spec.Metric, Call: d.trimmed("measure", spec.Call)}
		var err error
		if added.AtMost, err = strconv.Atoi(d.trimmed("at_most", fmt.Sprint(spec.AtMost))); err != nil || added.AtMost < 0 {
			return fault(HeaderRule, "at_most", "a [[measure]] needs at_most, a whole number")
		}
		if (added.Metric == "") == (added.Call == "") || (added.Call != "" && added.What == "") {
			return fault(HeaderRule, "measure", "a [[measure]] needs either a metric, or a call and what it counts")
		}
		if added.Metric != "" {
			if err := Choose("metric", &added.Metric, analysis.Metrics); err != nil {
				return fault(HeaderRule, spec.Metric, "%v", err)
			}
		}
		d.Measures = append(d.Measures, added)
	}
	return nil
}

func (d *drafter) addEvidence() error {
	for _, spec := range inScope(d, d.header.Evidence) {
		added := Evidence{
			Title: d.trimmed("evidence", spec.Title), Run: d.trimmed("run", spec.Run), File: spec.File,
			Sealed: spec.Sealed || spec.OfSolution, OfSolution: spec.OfSolution,
		}
		if from := d.header.From; from != "" && from != d.Language && analysis.IsSource(from, added.Run) {
			added.Language = from
		}
		_, runs := d.Runnable(d.Starter)[added.Run]
		_, clashes := d.Starter.With(d.Tests)[added.File]
		switch {
		case added.Title == "" || !runs:
			return fault(HeaderRule, "evidence", "[[evidence]] needs a title, and run must name a file of starter/, given/ or backstage/")
		case added.File != "" && !staysInside(added.File):
			return fault(FilePathRule, "file", "the file %q leaves the drill's folder", added.File)
		case added.File != "" && (clashes || added.Sealed):
			return fault(HeaderRule, "file", "file must be a new name, and is not for sealed evidence")
		case added.OfSolution && d.Solution == nil:
			return fault(HeaderRule, "of_solution", "of_solution needs a solution")
		case d.stage > 0 && !added.Sealed:
			return fault(HeaderRule, "evidence", "a later stage's evidence must be sealed, since the code is the learner's by then")
		}
		d.Evidence = append(d.Evidence, added)
	}
	return nil
}

func (d *drafter) addRubric() error {
	if d.Kind != Judge {
		return nil
	}
	d.Rubric = &Rubric{Exemplars: d.prose(exemplarsFile)}
	for _, spec := range inScope(d, d.header.Criteria) {
		d.Rubric.Criteria = append(d.Rubric.Criteria, strings.Join(strings.Fields(d.expand("asks", spec.Asks)), " "))
	}
	count := len(d.Rubric.Criteria)
	d.Rubric.PassMark = cmp.Or(d.header.PassMark, count-count/3)
	switch {
	case count == 0 || slices.Contains(d.Rubric.Criteria, ""):
		return fault(HeaderRule, "criterion", "a judge drill needs [[criterion]] tables, each of which asks something")
	case d.Rubric.PassMark < 1 || d.Rubric.PassMark > count:
		return fault(HeaderRule, "pass_mark", "pass_mark must be from 1 to %d, the number of criteria", count)
	case d.Rubric.Exemplars == "":
		return fault(FormatRule, exemplarsFile, "exemplars.md is missing or empty")
	}
	return nil
}

func (d *drafter) checkParts() error {
	cases := slices.Concat(d.Examples, d.Withheld)
	switch {
	case d.Title == "":
		return fault(HeaderRule, "title", "title is empty")
	case len(d.Concepts) == 0:
		return fault(HeaderRule, "concepts", "concepts names no concept")
	case d.Task == "":
		return fault(FormatRule, d.prefixed(taskFile), "%s is missing or empty", d.prefixed(taskFile))
	case d.Walkthrough == "":
		return fault(FormatRule, walkthroughFile, "walkthrough.md is missing or empty")
	case (d.IsCode() || d.Kind == Locate) && (len(cases) > 0) == d.HasTestFiles():
		return fault(FormatRule, "", "it needs either [[example]] and [[withheld]] cases, or files in tests/ and withheld/")
	case slices.ContainsFunc(cases, func(each Case) bool { return each.Call == "" }):
		return fault(HeaderRule, "call", "a case has no call")
	case d.IsCode() && slices.ContainsFunc(d.Withheld, func(each Case) bool { return each.Class == "" }):
		return fault(HeaderRule, "withheld", "a [[withheld]] case has no class")
	case d.Kind == Refactor && len(d.Measures) == 0:
		return fault(HeaderRule, "kind", "a refactor drill needs a [[measure]]")
	case d.Kind == Test && (len(d.Given) == 0 || len(inScope(d, d.header.Wrong)) == 0):
		return fault(FormatRule, "kind", "a test drill needs the right code in given/, and a [[wrong]] version of it")
	}
	for _, name := range d.Before.Names() {
		if _, handedOut := d.Starter[name]; !handedOut {
			return fault(FormatRule, beforeFolder+name, "before/%s has no starter/%[1]s", name)
		}
	}
	return nil
}
