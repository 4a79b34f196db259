package coach

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/lesson"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
)

// maxBridges keeps a lesson to one screen.
const maxBridges = 2

// A Lesson is a module's, with its example worked as far as suits the tier.
type Lesson struct {
	Module string `json:"module"`
	Tier   string `json:"tier"`
	// File holds Text, as Markdown. It is empty where there is no workspace to write to.
	File string `json:"file"`
	Text string `json:"text"`
}

func (g *gym) lessonFor(module string, tier int, language string) *Lesson {
	name := drill.TierName(min(tier, drill.Advanced+1))
	known := slices.Compact(slices.DeleteFunc(g.knownLanguages(), func(each string) bool { return each == language }))
	known = known[:min(len(known), maxBridges)]
	// A copy is never replaced, so one with other bridges needs another name.
	file := filepath.Join(g.space.Root, workspace.LessonsFolder, strings.Join(append([]string{module + "-" + name + "-" + language}, known...), "-from-")+".md")
	return &Lesson{module, name, file, lesson.Text(module, tier, language, known...)}
}

// Lesson returns that of request.Module, or else of the drill at hand. It is whole unless request.Tier fades it.
func (c *Coach) Lesson(_ context.Context, request Request) (*Lesson, error) {
	g, err := c.enter(request)
	if errors.Is(err, errNoWorkspace) {
		g = &gym{Coach: c, request: request, history: progress.Fold(nil)}
	} else if err != nil {
		return nil, err
	}
	module, err := g.moduleAtHand()
	if err == nil && request.Tier != "" {
		err = drill.ChooseTier(&request.Tier)
	}
	language := cmp.Or(request.Language, g.languageInUse())
	if err = cmp.Or(err, drill.Choose("language", &language, drill.Languages)); err != nil {
		return nil, err
	}
	found := g.lessonFor(module, max(drill.TierRank(request.Tier), drill.Foundations), language)
	if !g.trusted {
		found.File = ""
		return found, nil
	}
	return found, workspace.WriteNew(found.File, found.Text)
}
