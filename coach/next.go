package coach

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/check"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/route"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
)

// maxUnsound bounds how many unsound instances one next passes over.
const maxUnsound = 12

// Next issues a drill. A bare next after a pass stops at that drill's feedback.
func (c *Coach) Next(ctx context.Context, request Request) (*Result, error) {
	if request.Policy != "" {
		if err := drill.Choose("policy", &request.Policy, progress.Policies); err != nil {
			return nil, err
		}
	}
	g, err := c.enterToWork(request)
	if err != nil {
		return nil, err
	}
	at := g.drillAtHand()
	if request.isBare() && at != nil && isExplaining(at) && !g.awaitsOnlyTheGate(at) {
		s, err := g.sitAt(at)
		if err != nil {
			return nil, err
		}
		return s.declineToExplain()
	}
	if request.isBare() {
		if unfinished, err := g.goBackOnRoadmap(ctx); unfinished != nil || err != nil {
			return unfinished, err
		}
	}
	picks, err := g.picks()
	if err != nil {
		return nil, err
	}
	return g.issueFirstSound(ctx, picks)
}

func (g *gym) issueFirstSound(ctx context.Context, picks []route.Pick) (*Result, error) {
	pick, instance, err := g.firstSound(ctx, picks, g.freeze)
	if err != nil && pick.Entry != nil && g.request.Language == "" && ctx.Err() == nil {
		err = fmt.Errorf("%w (next --language picks another language)", err)
	}
	if err != nil {
		return nil, err
	}
	return g.issue(instance, pick)
}

// A freezer makes a pick into a checked drill.
type freezer func(context.Context, grade.Run, route.Pick) (*drill.Instance, error)

// firstSound passes over each seed whose drill breaks a rule.
func (g *gym) firstSound(ctx context.Context, picks []route.Pick, freeze freezer) (route.Pick, *drill.Instance, error) {
	if len(picks) == 0 {
		return route.Pick{}, nil, errNothingFits
	}
	tried, lacking := 0, map[string]error{}
	for each := range g.freshDrafts(picks) {
		if lacking[each.Entry.ID] == nil {
			lacking[each.Entry.ID] = g.lacksToolsFor(ctx, *each.Entry)
		}
		if lacking[each.Entry.ID] != nil {
			continue
		}
		instance, err := freeze(ctx, g.run, each)
		if _, unsound := errors.AsType[grade.UnsoundError](err); !unsound {
			return each, instance, err
		}
		if tried++; tried == maxUnsound {
			break
		}
	}
	if err := lacking[picks[0].Entry.ID]; err != nil && tried == 0 {
		return route.Pick{}, nil, err
	}
	if picks[0].Seen > 0 && g.request.Drill == "" && g.request.Seed == nil {
		return route.Pick{}, nil, refusal("You have met every drill that fits that choice. Widen it, or name one with --drill to play it again.")
	}
	// The reason may quote a true value, so only the author's command gives it.
	return route.Pick{}, nil, errors.New("the drill is unsound, so it was not issued; `etude-lsp pack check` on its file says why")
}

func freeze(ctx context.Context, run grade.Run, each route.Pick) (*drill.Instance, error) {
	return check.Instance(ctx, run, each.Source, each.Seed)
}

func (g *gym) issue(instance *drill.Instance, pick route.Pick) (*Result, error) {
	id := workspace.NewID()
	folder := path.Join(workspace.DrillsFolder, g.now().Format(time.DateOnly)+"-"+slug(instance.Title)+"-"+id[:4])
	if instance.Project != nil {
		id = workspace.Private + id
	}
	event := journal.Event{
		Type: journal.Issued, Drill: id, Replay: pick.Seen > 0, Repeat: pick.Repeat, Instance: instance.Identity(),
		Folder: folder, Title: instance.Title, Module: instance.Module, Tier: instance.Tier, Kind: instance.Kind, Language: instance.Language,
		Purpose: pick.Purpose, Policy: g.practicePolicy(), Reason: pick.Reason, From: pick.From, Retention: pick.Retention,
		Round: pick.Round.Number, Full: pick.Round.Full, Last: pick.Last, Step: pick.Step, Named: g.request.Drill != "",
		Lesson: !pick.IsCheck() && pick.Purpose != progress.TeachBack && pick.Purpose != progress.Own && g.practicePolicy() != progress.StrictUnaided &&
			!g.history.Standing(instance.Module).Opened && drill.TierRank(instance.Tier) <= drill.Advanced,
	}
	if pick.IsCheck() && !progress.ForbidsHints(event.Policy) {
		event.Policy = progress.StandardUnaided
	}
	news := g.placeOnRoadmap(instance, &event)
	err := g.space.Seal(id, instance)
	if err == nil && event.Lesson {
		opening := g.lessonFor(instance.Module, drill.TierRank(instance.Tier), instance.Language)
		err = workspace.WriteNew(opening.File, opening.Text)
	}
	if err == nil {
		err = writeMissing(filepath.Join(g.space.Root, event.Folder), instance)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write the drill: %w", err)
	}
	if err := g.recordAlways(event); err != nil {
		return nil, err
	}
	s, err := g.sitAt(g.history.Find(id))
	if err != nil {
		return nil, err
	}
	if event.Replay && pick.Purpose != progress.Mastery {
		news = sentences("You have met this variant before, so it is practice only and moves no review.", news)
	}
	if err := s.noticeOffPlan(); err != nil {
		return nil, err
	}
	result := s.show(news)
	if result.Ask = s.readyAsk(); result.Offer != nil {
		result.Message += " " + result.Offer.Text
	}
	return result, nil
}

var slugGapPattern = regexp.MustCompile(`[^\pL\pN]+`)

func slug(title string) string {
	letters := []rune(slugGapPattern.ReplaceAllString(strings.ToLower(title), "-"))
	return strings.Trim(string(letters[:min(len(letters), 40)]), "-")
}

func writeMissing(folder string, instance *drill.Instance) error {
	if instance.Project != nil {
		if err := handOutProject(folder, instance); err != nil {
			return err
		}
	}
	for _, files := range []drill.Files{instance.Starter, instance.Extras} {
		for name, text := range files {
			if err := workspace.WriteNew(filepath.Join(folder, name), text); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *sitting) handOut() error { return writeMissing(s.path("."), s.instance) }

// Resume goes back to a drill, and brings back any of its files that are gone.
// Without a file, that is the current drill or else the newest open one.
func (c *Coach) Resume(_ context.Context, request Request) (*Result, error) {
	s, err := c.sitToWork(request)
	if err != nil {
		return nil, err
	}
	if open := s.openHere(); request.File == "" && !slices.Contains(open, s.story) {
		if len(open) == 0 {
			return s.refuse("No drill is open. Next gives a new one."), nil
		}
		return s.resume(open[len(open)-1])
	}
	return s.resume(s.story)
}

func (g *gym) resume(story *progress.Drill) (*Result, error) {
	s, err := g.sitAt(story)
	if err != nil {
		return nil, err
	}
	if err := s.handOut(); err != nil {
		return nil, err
	}
	if s.story != s.history.Current {
		if _, err := s.recordIf(always, journal.Event{Type: journal.Resumed}); err != nil {
			return nil, err
		}
	}
	return s.show(""), nil
}
