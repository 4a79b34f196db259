package coach

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/etude-lsp/etude-lsp/coach/internal/bank"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
)

func newTestCoach(t *testing.T) *Coach {
	teacher, err := New(Options{ConfigFile: filepath.Join(t.TempDir(), "config.toml")})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(teacher.Close)
	return teacher
}

func everyVariant(t *testing.T) (drafts []*drill.Instance) {
	sources, err := allSources(nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range sources {
		for seed := range source.Catalogue().Variants {
			draft, err := source.Draft(uint64(seed))
			if err != nil {
				t.Fatal(err)
			}
			if taught := source.Catalogue().Teaches[seed]; !slices.Equal(taught.Concepts, draft.Concepts) || len(taught.Misconceptions) < len(draft.Wrong) {
				t.Errorf("%s/%s is listed with %v", draft.Family, draft.Variant, taught)
			}
			drafts = append(drafts, draft)
		}
	}
	return drafts
}

// oneVariant stands for its family, where running them all would take too long.
type oneVariant struct {
	drill.Source
	seed uint64
}

func (o oneVariant) Catalogue() drill.Entry {
	entry := o.Source.Catalogue()
	entry.Variants = []string{o.VariantOf(o.seed)}
	return entry
}

func (o oneVariant) Draft(uint64) (*drill.Instance, error) { return o.Source.Draft(o.seed) }

// Outside Python a run is much slower, so RAPID_SEED picks one variant of each family. `make bank` runs them all.
func TestTheBankIsSound(t *testing.T) {
	turn, _ := strconv.ParseUint(os.Getenv("RAPID_SEED"), 10, 32)
	for _, language := range drill.Languages {
		t.Run(language, func(t *testing.T) {
			var sources []drill.Source
			for index, source := range sourcesOf(must(bank.BuiltIn())(t)) {
				if source.Catalogue().Language != language {
					continue
				}
				if language != "python" {
					source = oneVariant{source, turn + uint64(index)}
				}
				sources = append(sources, source)
			}
			teacher, report := newTestCoach(t), &PackReport{}
			needToolchain(t, teacher, language)
			if err := teacher.checkSources(t.Context(), teacher.runner.Run, sources, report, CheckOptions{Seeds: 1}); err != nil || !report.OK {
				t.Errorf("%v, %s %+v", err, report.Message, report.Problems)
			}
		})
	}
}

func TestEveryKindHasTwoFamilies(t *testing.T) {
	families := map[string]int{}
	for _, family := range must(bank.BuiltIn())(t).Families {
		families[family.Catalogue().Kind]++
	}
	for _, kind := range drill.Kinds {
		if families[kind] < 2 {
			t.Errorf("%s has %d", kind, families[kind])
		}
	}
}

var unansweredNote = regexp.MustCompile(`(why|plan): \?\n *(#|//)`)

func TestEveryVariantIsCompleteAndKeepsItsSecret(t *testing.T) {
	for _, draft := range everyVariant(t) {
		name := draft.Family + "/" + draft.Variant
		if len(draft.Hints) != 5 || draft.Narrow == "" || (len(draft.Wrong) < 2 && draft.Kind != drill.Judge) {
			t.Errorf("%s needs five rungs, a narrow text and two misconceptions", name)
			continue
		}
		if unansweredNote.MatchString(draft.Starter[draft.Main]) {
			t.Errorf("%s has a comment straight under a blank note, which would be read as its answer", name)
		}
		early := strings.Join(append(draft.Starter.Names(), draft.Starter[draft.Main], draft.Narrow, draft.Hints[0], draft.Hints[1], draft.Hints[2]), "\n")
		for _, secret := range append(draft.Concepts, draft.Family) {
			if strings.Contains(strings.ToLower(early), secret) {
				t.Errorf("%s names %q before rung 4", name, secret)
			}
		}
	}
}

func TestBlackChangesNoAnswer(t *testing.T) {
	if _, err := exec.LookPath("black"); err != nil {
		t.Skip("black is not installed")
	}
	drafts := slices.DeleteFunc(everyVariant(t), func(draft *drill.Instance) bool { return draft.Language != "python" })
	for _, width := range []string{"24", "200"} {
		folder := t.TempDir()
		path := func(draft *drill.Instance) string { return filepath.Join(folder, draft.Family+draft.Variant+".py") }
		for _, draft := range drafts {
			if err := os.WriteFile(path(draft), []byte(draft.Starter[draft.Main]), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if output, err := exec.CommandContext(t.Context(), "black", "--line-length", width, folder).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		for _, draft := range drafts {
			formatted, _ := os.ReadFile(path(draft))
			grader, err := grade.For(draft)
			if err != nil {
				t.Fatal(err)
			}
			before, _ := grader.Read(draft.Starter)
			after, _ := grader.Read(draft.Starter.With(drill.Files{draft.Main: string(formatted)}))
			if after.Edited || after.Fingerprint != before.Fingerprint || len(after.Findings) != len(before.Findings) {
				t.Errorf("%s/%s at width %s: %+v\n%s", draft.Family, draft.Variant, width, after.Findings, formatted)
			}
		}
	}
}
