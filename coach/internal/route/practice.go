package route

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
)

const (
	// modulesInPlay take turns. More would leave each too thin to win a tier.
	modulesInPlay = 4
	// placesPerTier is how far back in the order a won tier moves its module, which lets others in.
	placesPerTier = 5
)

// usualOrder has reading before writing, and what a run settles before judgment.
var usualOrder = strings.Fields("A1 A3 C1 A2 C2 B2 B3 F1 E3 B1 A4 D3 C3 D4 D1 D2 E1 E2 F3 F2")

var goalWords = []struct {
	pattern *regexp.Regexp
	modules []string
}{
	{regexp.MustCompile(`(?i)\b(debug|bug|incident|on.?call)`), []string{"C1", "C2", "C3"}},
	{regexp.MustCompile(`(?i)\breview`), []string{"E3"}},
	{regexp.MustCompile(`(?i)\b(test|tdd)`), []string{"B3"}},
	{regexp.MustCompile(`(?i)\b(concurren|thread|async|races?\b|parallel)`), []string{"A4", "C3"}},
	{regexp.MustCompile(`(?i)\b(read(ing)?\b|unfamiliar|legacy|codebase)`), []string{"A2", "A3", "E1"}},
	{regexp.MustCompile(`(?i)\b(design|architect)`), []string{"D1", "E2", "B1"}},
	{regexp.MustCompile(`(?i)\b(refactor|naming)`), []string{"D3", "D2"}},
	{regexp.MustCompile(`(?i)\b(performance|optimi[sz])`), []string{"D4"}},
}

// GoalModules returns those that the words of a goal name.
func GoalModules(goal string) (modules []string) {
	for _, each := range goalWords {
		if each.pattern.MatchString(goal) {
			modules = append(modules, each.modules...)
		}
	}
	return modules
}

// ModuleOrder returns every module, the most pressing first: those missed in the assessment, then the goal's.
func ModuleOrder(history *progress.History, goal string) []string {
	wanted, order := GoalModules(goal), slices.Clone(usualOrder)
	pressing := func(module string) []int {
		task := cmp.Or(history.Standing(module).Retest, history.Standing(module).Baseline)
		return []int{penalty(task == nil || task.Suggests() > drill.Foundations), penalty(!slices.Contains(wanted, module))}
	}
	slices.SortStableFunc(order, func(a, b string) int { return slices.Compare(pressing(a), pressing(b)) })
	place := map[string]int{}
	for index, module := range order {
		place[module] = index + placesPerTier*(history.Standing(module).Won+1+history.Standing(module).Frontier())
	}
	slices.SortStableFunc(order, func(a, b string) int { return cmp.Compare(place[a], place[b]) })
	return order
}

// How well an option suits ordinary practice, best first.
const (
	suits = iota
	oneTierOff
	keptForReview
	farOff
	replay
	leap
)

func (s *Situation) fit(o Option, unseen map[string]int, narrowed bool) int {
	standing, level := s.Standing(o.Entry.Module), s.Level(o.Entry.Module)
	above, below := o.tier()-s.reach(o.Entry.Module), level-1-o.tier()
	needed := func(name string) bool { return s.Concept(name) != nil && unseen[name] <= s.Concept(name).ChecksLeft() }
	switch onFrontier := o.tier() > drill.Advanced; {
	case onFrontier && (above > 0 || (above == 0 && standing.SteppingBack())), above > 1 && !narrowed:
		return leap
	case o.Seen > 0:
		return replay
	case above > 1 || below > 1 || o.Early:
		return farOff
	case !onFrontier && slices.ContainsFunc(o.Concepts, needed):
		return keptForReview
	// A module that starts a tier higher must still get its turn, and the frontier never runs out.
	case (above == 1 && standing.Opened) || below == 1 || (onFrontier && o.tier() != level):
		return oneTierOff
	}
	return suits
}

// Practice orders all options, as ordinary drills. A learner who narrowed the choice gets every unseen written variant before any replay.
func (s *Situation) Practice(narrowed bool) []Pick {
	unseen, bestFit := s.unseenOf(), map[string]int{}
	for _, option := range s.Options {
		fit := s.fit(option, unseen, narrowed)
		if best, known := bestFit[option.Entry.Module]; !option.Entry.Assessment && (!known || fit < best) {
			bestFit[option.Entry.Module] = fit
		}
	}
	order := slices.DeleteFunc(ModuleOrder(s.History, s.Goal), func(module string) bool { _, known := bestFit[module]; return !known })
	slices.SortStableFunc(order, func(a, b string) int { return cmp.Compare(bestFit[a], bestFit[b]) })
	lastTurn := map[string]int{}
	for index, story := range s.past() {
		if !story.IsAssessment() {
			lastTurn[story.Issued.Module] = index + 1
		}
	}
	picks := s.best(Pick{}, func(o Option) ([]int, bool) {
		module := o.Entry.Module
		place, level := slices.Index(order, module), s.Level(module)
		return []int{
			s.fit(o, unseen, narrowed), o.Seen, penalty(place >= modulesInPlay), lastTurn[module], place,
			distance(o.tier(), level), o.tier(), o.FamilySeen,
		}, !o.Entry.Assessment
	})
	for index := range picks {
		picks[index].Reason = s.reasonToPractise(picks[index].Option)
	}
	return picks
}

func (s *Situation) reasonToPractise(o Option) string {
	module := o.Entry.Module
	standing, level := s.Standing(module), s.Level(module)
	passes, outOf := progress.TierRule(module)
	switch {
	case o.Seen > 0:
		return "No unseen variant fits, so this is a known one with new names and numbers. Another language may have some: list shows them."
	case !standing.Opened && standing.Baseline != nil && o.tier() <= drill.Advanced:
		return fmt.Sprintf("%s starts here, as near to your assessment's tier as there is a drill.", module)
	case standing.Last == nil && slices.Contains(GoalModules(s.Goal), module):
		return fmt.Sprintf("%s is a new module, and serves your goal.", module)
	case standing.Last == nil:
		return fmt.Sprintf("%s is a new module.", module)
	case standing.SteppingBack() && o.tier() <= level:
		return fmt.Sprintf("After two misses in a row in %s, one easier drill.", module)
	case o.tier() != level:
		return fmt.Sprintf("It is %s's turn, and this is the nearest tier with a variant to spare.", module)
	case level > drill.Advanced:
		return fmt.Sprintf("It is %s's turn, at your frontier: a pass goes up one.", module)
	}
	return fmt.Sprintf("It is %s's turn: %d of %d unseen variants, unaided, win this tier.", module, passes, outOf)
}
