package exercism

import (
	"fmt"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
)

// Prefix starts the id of every imported drill.
const Prefix = "exercism"

// A Source yields an exercise's one drill. It is stored as JSON, so its keys are a format.
type Source struct {
	Drill *drill.Instance `json:"drill"`
	// Place is the exercise's in its track, from 1, or 0 if that is unknown.
	Place int `json:"place,omitempty"`
	// Since is the oldest toolchain that the exercise says it takes.
	Since string `json:"since,omitempty"`
	// Frozen says that Drill has passed the checks.
	Frozen bool `json:"frozen"`

	// Round stands in for a variant: each time that the exercise counts afresh is a new one. It starts at 0.
	Round int `json:"-"`
}

// Catalogue describes the drill.
func (s Source) Catalogue() drill.Entry {
	d := s.Drill
	return drill.Entry{
		ID: d.Family, Module: d.Module, Tier: d.Tier, Kind: d.Kind, Language: d.Language, Concepts: d.Concepts, Minutes: d.Minutes,
		Variants: []string{s.VariantOf(0)}, Teaches: []drill.Teaching{{Concepts: d.Concepts}}, Needs: drill.Needs{Since: s.Since},
	}
}

// VariantOf names the round.
func (s Source) VariantOf(uint64) string { return fmt.Sprintf("round-%d", s.Round+1) }

// Draft gives the same drill for every seed.
func (s Source) Draft(seed uint64) (*drill.Instance, error) {
	instance := *s.Drill
	instance.Variant = s.VariantOf(seed)
	return &instance, nil
}

// IsChecked spares a learner the wait for checks that the import has made.
func (s Source) IsChecked() bool { return s.Frozen }
