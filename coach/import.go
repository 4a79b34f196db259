package coach

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/etude-lsp/etude-lsp/coach/internal/check"
	"github.com/etude-lsp/etude-lsp/coach/internal/exercism"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
)

// manyExercises take long enough to call for a word beforehand.
const manyExercises = 10

// Imported says what became of each exercise that Import found.
type Imported struct {
	Drills  []ImportedDrill   `json:"drills"`
	Refused []RefusedExercise `json:"refused"`
	Message string            `json:"message"`
}

// An ImportedDrill is an exercise that can now be practised.
type ImportedDrill struct {
	ID string `json:"id"`
	// Withheld counts tests, and rows of tables of cases.
	Withheld int `json:"withheld"`
	Hints    int `json:"hints"`
	// Missing says what it lacks, such as "no hints" or "no model solution".
	Missing []string `json:"missing"`
}

// A RefusedExercise is named by the id that it would have had, or else by its folder.
type RefusedExercise struct {
	Name   string `json:"name"`
	Folder string `json:"folder"`
	Reason string `json:"reason"`
}

// Import makes a drill of each Exercism exercise in request.Dir, which it only reads. It runs their tests.
// Each drill is stored as soon as it is checked, so an import that is cancelled can be taken up again.
func (c *Coach) Import(ctx context.Context, request Request) (*Imported, error) {
	g, err := c.enterToWork(request)
	if err != nil {
		return nil, err
	}
	if request.Dir == "" {
		return nil, errors.New("say which folder to import: an exercise, a folder of them, or a track's checkout")
	}
	directory, err := request.directory()
	if err != nil {
		return nil, err
	}
	folders, err := exercism.Find(ctx, directory)
	if err != nil {
		return nil, err
	}
	if len(folders) > manyExercises {
		request.notify(fmt.Sprintf("Checking %d exercises. If you stop this, those that are done are kept.", len(folders)))
	}
	drills, refused, folderOf := make([]ImportedDrill, len(folders)), make([]RefusedExercise, len(folders)), map[string]string{}
	var checking errgroup.Group
	checking.SetLimit(runtime.GOMAXPROCS(0))
	for index := 0; index < len(folders) && ctx.Err() == nil; index++ {
		folder := folders[index]
		request.step(fmt.Sprintf("Checking exercise %d of %d", index+1, len(folders)))
		exercise, err := exercism.Read(folder)
		if first, isTaken := folderOf[exercise.ID]; err == nil && isTaken {
			err = fmt.Errorf("%s holds the same exercise", first)
		} else if err == nil {
			folderOf[exercise.ID] = folder
		}
		checking.Go(func() error {
			var passed *storedImport
			if err == nil {
				passed, drills[index], err = g.checkExercise(ctx, exercise)
			}
			if err != nil {
				refused[index] = RefusedExercise{cmp.Or(exercise.ID, filepath.Base(folder)), folder, err.Error()}
				return nil //nolint:nilerr // one exercise's fault does not stop the others
			}
			passed.Origin = directory
			return g.space.AddImport(exercise.ID, passed)
		})
	}
	if err := checking.Wait(); err != nil {
		return nil, fmt.Errorf("cannot store an imported drill: %w", err)
	}
	if err := ctx.Err(); err != nil {
		return nil, fmt.Errorf("the import was stopped; the drills that were done are kept, and importing again goes on from there: %w", err)
	}
	result := &Imported{
		Drills:  slices.DeleteFunc(drills, func(each ImportedDrill) bool { return each.ID == "" }),
		Refused: slices.DeleteFunc(refused, func(each RefusedExercise) bool { return each.Name == "" }),
	}
	result.Message = result.summary()
	return result, nil
}

// checkExercise returns the first of an exercise's drafts that passes the checks. One that has passed before is not run again.
func (g *gym) checkExercise(ctx context.Context, exercise *exercism.Exercise) (*storedImport, ImportedDrill, error) {
	drafts, err := exercise.Drafts(check.Screen)
	if err != nil {
		return nil, ImportedDrill{}, err
	}
	earlier, _ := readImport(g.space, exercise.ID)
	for _, draft := range drafts {
		text, _ := json.Marshal(draft.Source) // it holds nothing but text and numbers
		stored := &storedImport{Source: draft.Source, Digest: fmt.Sprintf("%x", sha256.Sum256(text))}
		row := ImportedDrill{exercise.ID, draft.Withheld, len(draft.Drill.Hints), draft.Missing}
		if earlier != nil && earlier.Digest == stored.Digest {
			return earlier, row, nil
		}
		if err := g.wrongVersionFor(ctx, draft.Catalogue()); err != nil {
			return nil, ImportedDrill{}, err
		}
		if stored.Drill, err = check.Instance(ctx, grade.Run(g.run).InBatch(), draft.Source, 0); err == nil {
			stored.Frozen = true
			return stored, row, nil
		}
		fault, isUnsound := errors.AsType[grade.UnsoundError](err)
		if fault.Rule == grade.StarterPasses {
			return nil, ImportedDrill{}, errors.New("its stub already passes every test")
		}
		if !isUnsound {
			break
		}
	}
	return nil, ImportedDrill{}, withoutQuotes(err)
}

// withoutQuotes words a fault for a learner, since the author's wording may quote the model solution.
func withoutQuotes(err error) error {
	switch fault, isUnsound := errors.AsType[grade.UnsoundError](err); {
	case !isUnsound:
		return err
	case fault.Rule == grade.SolutionFails:
		return errors.New("its own example solution does not pass its tests here")
	case fault.Rule == grade.RunsDisagree:
		return errors.New("its own example solution passes its tests only some of the time")
	default:
		return fmt.Errorf("it breaks the rule %q for drills", fault.Rule)
	}
}

func (i *Imported) summary() string {
	var sentences []string
	switch total := len(i.Drills) + len(i.Refused); {
	case total > 1:
		sentences = []string{fmt.Sprintf("Imported %d of %d exercises.", len(i.Drills), total)}
	case len(i.Drills) == 1:
		sentences = []string{"Imported " + i.Drills[0].ID + "."}
	}
	lacking, lacks := map[string]int{}, []string{}
	for _, each := range i.Drills {
		for _, what := range each.Missing {
			if lacking[what]++; lacking[what] == 1 {
				lacks = append(lacks, what)
			}
		}
	}
	for index, what := range lacks {
		if len(i.Drills) > 1 {
			lacks[index] = fmt.Sprintf("%s (%d)", what, lacking[what])
		}
	}
	if len(lacks) > 0 {
		sentences = append(sentences, "Missing: "+strings.Join(lacks, "; ")+".")
	}
	for _, each := range i.Refused[:min(len(i.Refused), manyExercises)] {
		sentences = append(sentences, "Refused "+each.Name+": "+strings.TrimSuffix(each.Reason, ".")+".")
	}
	if more := len(i.Refused) - manyExercises; more > 0 {
		sentences = append(sentences, fmt.Sprintf("Refused %d more.", more))
	}
	if len(i.Drills) == 1 {
		sentences = append(sentences, "Start it with `etude-lsp next --drill "+i.Drills[0].ID+"`.")
	} else if len(i.Drills) > 1 {
		sentences = append(sentences, "`etude-lsp next --drill "+trackOf(i.Drills[0].ID)+"` gives them one after another.")
	}
	return strings.Join(sentences, "\n")
}
