package coach

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/bank"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
	"github.com/etude-lsp/etude-lsp/runner"
)

// A PackOffer says what adding a pack changes. It holds the pack's text, so
// Accept adds exactly what was shown.
type PackOffer struct {
	PackReport
	Origin string `json:"origin"`
	// Updates is the added pack of the same name, and Drops are its families that this one lacks.
	Updates *Pack    `json:"updates,omitempty"`
	Drops   []string `json:"drops,omitempty"`
	// Replaces gives, by id, the other pack whose family is set aside, or "built-in".
	Replaces map[string]string `json:"replaces,omitempty"`

	gym  *gym
	pack *bank.Pack
}

// PackAdd reads the pack at a path or a git URL. Checking it runs its code, so
// without request.Yes it stops at the offer.
func (c *Coach) PackAdd(ctx context.Context, request Request, source string) (*PackOffer, error) {
	g, err := c.enterToWork(request)
	if err != nil {
		return nil, err
	}
	offer := &PackOffer{gym: g}
	if offer.pack, offer.Origin, err = fetchPack(ctx, source); err != nil {
		return nil, err
	}
	offer.PackReport = *reportOn(offer.pack)
	if err := offer.compare(); err != nil {
		return nil, err
	}
	switch {
	case len(offer.Problems) > 0:
		offer.Message = "The pack has " + plural(len(offer.Problems), "problem") + ". Nothing was run or added."
	case request.Yes:
		return offer, offer.Accept(ctx)
	default:
		offer.Message = "Nothing was added. A pack's drills run code on your machine; if you trust it, repeat this with --yes."
	}
	return offer, nil
}

func fetchPack(ctx context.Context, source string) (pack *bank.Pack, origin string, err error) {
	if _, err := os.Stat(source); err == nil || !runner.IsRepository(source) {
		if origin, err = filepath.Abs(source); err == nil {
			pack, err = bank.Load(origin)
		}
		return pack, origin, err
	}
	repository, err := runner.ParseRepository(source)
	if err != nil {
		return nil, "", fmt.Errorf("there is no such file or folder, and %w", err)
	}
	err = repository.Clone(ctx, func(folder string) (err error) {
		pack, err = bank.LoadFolder(folder, repository.Name())
		return err
	})
	return pack, repository.String(), err
}

func (o *PackOffer) compare() error {
	added, err := addedPacks(o.gym.space)
	if err != nil {
		return err
	}
	builtIn, err := allSources(nil)
	if err != nil {
		return err
	}
	ownerOf := map[string]string{}
	for _, source := range builtIn {
		ownerOf[strings.ToLower(source.Catalogue().ID)] = "built-in"
	}
	for _, pack := range added {
		if pack.Is(o.Name) {
			o.Updates = new(pack.row())
			continue
		}
		for _, family := range pack.families {
			ownerOf[strings.ToLower(family.Catalogue().ID)] = pack.Name
		}
	}
	o.Replaces = map[string]string{}
	for _, family := range o.Families {
		if owner, taken := ownerOf[strings.ToLower(family.ID)]; taken {
			o.Replaces[family.ID] = owner
		}
	}
	if o.Updates != nil {
		for _, old := range o.Updates.Families {
			if !slices.ContainsFunc(o.Families, func(kept Family) bool { return strings.EqualFold(kept.ID, old.ID) }) {
				o.Drops = append(o.Drops, old.ID)
			}
		}
	}
	return nil
}

// Accept checks the pack, which runs its code, and then adds all of it or nothing. The report says which.
func (o *PackOffer) Accept(ctx context.Context) error {
	if err := o.gym.checkPack(ctx, o.gym.run, o.pack, &o.PackReport, 1); err != nil {
		return err
	}
	if !o.OK {
		o.Message += " Nothing was added."
		return nil
	}
	stored := workspace.Pack{Name: o.Name, Origin: o.Origin, Paths: o.pack.Paths}
	for _, family := range o.pack.Families {
		stored.Drills = append(stored.Drills, workspace.DrillFile{Name: filepath.Base(family.Path), Text: family.Text})
	}
	if err := o.gym.space.AddPack(stored); err != nil {
		o.OK = false
		return err
	}
	o.Message = fmt.Sprintf("Added %s from %s.", plural(len(stored.Drills), "drill file"), o.Name)
	return nil
}
