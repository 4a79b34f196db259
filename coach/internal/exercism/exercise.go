package exercism

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
)

// An Exercise is what its folder says, in either layout.
type Exercise struct {
	// ID is its drill's: exercism/TRACK/SLUG.
	ID    string
	Track string

	listing
	blurb, instructions, hints string
	main                       string
	// model is empty in a download. given is what the tests or the stub need beside them.
	stub, model, tests, given drill.Files
}

type exerciseConfig struct {
	Files struct {
		Solution, Test, Editor, Example, Exemplar []string
	}
	Blurb, Source string
	SourceURL     string `json:"source_url"`
}

// A track knows the tests of one language.
type track interface {
	// takes reports whether a run of the tests takes this file, which the exercise may not have listed.
	takes(name, text string, isListed bool, tests drill.Files) bool
	// isHelper reports whether a listed test file only serves the others.
	isHelper(name, text string) bool
	// survey names the tests in the order that they run, and finds the parts that could be withheld.
	survey(exercise *Exercise) (*suite, error)
	// tidy repairs a file that has lost parts.
	tidy(text string) string
}

var tracks = map[string]track{"python": python{}, "go": golang{}}

var slugPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,99}$`)

// Read reads an exercise. Even with an error, the result has an ID if one is known.
func Read(directory string) (*Exercise, error) {
	exercise := &Exercise{}
	root, err := os.OpenRoot(directory)
	if err != nil {
		return exercise, err
	}
	defer func() { _ = root.Close() }()
	from, configName := folder{root}, downloadConfig
	isCheckout := exists(root.FS(), checkoutConfig)
	if isCheckout {
		configName = checkoutConfig
	}
	var config exerciseConfig
	configErr := from.decode(configName, &config)
	if configErr == nil && (len(config.Files.Solution) == 0 || len(config.Files.Test) == 0) {
		configErr = fmt.Errorf("%s lists no solution file, or no test file", configName)
	}
	if err := cmp.Or(configErr, exercise.identify(from, config)); err != nil {
		return exercise, err
	}
	if err := exercise.readCode(from, config); err != nil {
		return exercise, err
	}
	exercise.blurb = config.Blurb
	if !isCheckout {
		return exercise, exercise.readDownloadedProse(from)
	}
	if err := exercise.readModel(from, config); err != nil {
		return exercise, err
	}
	return exercise, exercise.readCheckedOutProse(from, config)
}

// identify goes by a download's metadata or a track's list, and without them by the names of the folder and its files.
func (e *Exercise) identify(from folder, config exerciseConfig) error {
	var metadata struct{ Track, Exercise string }
	if err := from.decode(".exercism/metadata.json", &metadata); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	slug := strings.ToLower(cmp.Or(metadata.Exercise, filepath.Base(from.Name())))
	e.listing = listingOf(from.Name(), slug)
	e.Track = cmp.Or(metadata.Track, e.listedBy)
	for name := range tracks {
		if e.Track == "" && len(config.Files.Solution) > 0 && analysis.IsSource(name, config.Files.Solution[0]) {
			e.Track = name
		}
	}
	if !slugPattern.MatchString(slug) {
		return fmt.Errorf("%q is no exercise's slug", slug)
	}
	if e.Track != "" {
		e.ID = path.Join(Prefix, e.Track, slug)
	}
	if tracks[e.Track] == nil {
		return fmt.Errorf("it is of %s track, and only python and go can be imported", cmp.Or(strings.TrimSuffix("the "+e.Track, "the "), "another"))
	}
	return nil
}

func (e *Exercise) readCode(from folder, config exerciseConfig) (err error) {
	var failures [3]error
	e.stub, failures[0] = from.texts(config.Files.Solution)
	e.tests, failures[1] = from.texts(config.Files.Test)
	e.given, failures[2] = from.texts(config.Files.Editor)
	if err := cmp.Or(failures[:]...); err != nil {
		return err
	}
	if e.main = path.Clean(config.Files.Solution[0]); !analysis.IsSource(e.Track, e.main) {
		return fmt.Errorf("its solution file, %s, is not %s", e.main, e.Track)
	}
	listed, language := e.stub.With(e.tests, e.given), tracks[e.Track]
	for _, name := range listed.Names() {
		if strings.HasPrefix(name, ".") {
			return fmt.Errorf("it lists %s, which is hidden, among the files to hand out", name)
		}
	}
	others := e.tests.With(e.given)
	entries, err := fs.ReadDir(from.FS(), ".")
	for _, entry := range entries {
		name := entry.Name()
		if _, isListed := listed[name]; !isListed && !strings.HasPrefix(name, ".") && path.Ext(name) != ".md" {
			if text, err := from.text(name); err == nil && language.takes(name, text, false, e.tests) {
				others[name] = text
			}
		}
	}
	maps.DeleteFunc(others, func(name, text string) bool {
		_, isStub := e.stub[name]
		return isStub || !language.takes(name, text, true, e.tests)
	})
	listedTests := e.tests
	e.tests, e.given = drill.Files{}, drill.Files{}
	for name, text := range others {
		_, isTest := listedTests[name]
		if (isTest || strings.HasSuffix(name, "_test.go")) && !language.isHelper(name, text) {
			e.tests[name] = text
		} else {
			e.given[name] = text
		}
	}
	return err
}

// readModel pairs the example's files with the stub's by their order.
func (e *Exercise) readModel(from folder, config exerciseConfig) error {
	examples := slices.Concat(config.Files.Exemplar, config.Files.Example)
	for index, name := range examples[:min(len(examples), len(config.Files.Solution))] {
		text, err := from.optionalText(name)
		if err != nil {
			return err
		}
		if text != "" {
			e.model = e.model.With(drill.Files{path.Clean(config.Files.Solution[index]): text})
		}
	}
	return nil
}
