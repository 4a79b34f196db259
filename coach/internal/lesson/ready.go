package lesson

import (
	"slices"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
)

// A Question is a quick check of a prerequisite. With Code, Right is what that prints.
type Question struct {
	ID, Language, Asks, Code, Right, Because string
	Concepts, Wrong                          []string
	Module                                   string `toml:"-"`
}

// Questions returns a module's.
func Questions(module string) []Question {
	var part struct{ Question []Question }
	_ = toml.Unmarshal([]byte(partsOf(module)["ready.toml"]), &part) // a test holds that each has some
	for index := range part.Question {
		part.Question[index].Module = module
	}
	return part.Question
}

var questionsByID = sync.OnceValue(func() map[string]*Question {
	byID := map[string]*Question{}
	for _, module := range drill.Modules {
		for _, each := range Questions(module) {
			byID[each.ID] = &each
		}
	}
	return byID
})

// QuestionNamed returns nil for one that a later release has dropped.
func QuestionNamed(id string) *Question { return questionsByID()[id] }

// QuestionOn returns the id of the question that is nearest to a drill's concepts, of those not asked before. It may be empty.
func QuestionOn(entry drill.Entry, asked []string) (id string) {
	best := 0
	for _, each := range Questions(entry.Module) {
		shared := len(slices.DeleteFunc(slices.Clone(each.Concepts), func(name string) bool { return !slices.Contains(entry.Concepts, name) }))
		fit := 1 + 4*shared - (len(each.Concepts) - shared)
		if (each.Language == "" || (each.Language == entry.Language && shared > 0)) && fit > best && !slices.Contains(asked, each.ID) {
			id, best = each.ID, fit
		}
	}
	return id
}
