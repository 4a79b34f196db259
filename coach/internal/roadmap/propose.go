package roadmap

import (
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/lesson"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/route"
)

//go:embed shipped
var shipped embed.FS

// Shipped names the roadmaps that come with the bank.
var Shipped = []string{"debugging", "reading", "go-for-python"}

// Preface tops a new roadmap.
const Preface = `<!-- etude roadmap, format 1
This file is yours: reorder it, tick or delete steps, and write notes anywhere. Next follows it.
A heading starts a topic. A step names a drill by its id (see list), or a module, as in "C1 working". -->

`

const (
	// A made-up plan has this many topics of the learner's goal, each of at most stepsPerTopic exercises.
	topicsPerPlan = 3
	stepsPerTopic = 3
	teachLine     = "- [ ] Milestone: teach it back\n"
)

// A Learner is what a proposal goes by.
type Learner struct {
	*progress.History
	Goal, Language string
	Known          []string
	Catalogue      Catalogue
	// Sealed are families that a made-up topic must not name.
	Sealed []string
}

var goPattern = regexp.MustCompile(` Go\b|(?i:\bgolang\b|\b(learn|learning|in|with|at|write|writing|read|reading) go\b|^go$)`)

// Fitting returns the shipped roadmap that a learner's goal calls for, or "".
func (l Learner) Fitting() string {
	switch wanted := route.GoalModules(l.Goal); {
	case goPattern.MatchString(l.Goal) && slices.Contains(l.Known, "python"):
		return "go-for-python"
	case l.Language != "python" || goPattern.MatchString(l.Goal):
	case slices.Contains(wanted, "C1"):
		return "debugging"
	case slices.Contains(wanted, "E1"):
		return "reading"
	}
	return ""
}

// Propose returns a shipped roadmap as the assessment adjusts it or, without a name, one made from the goal.
func (l Learner) Propose(name string) string {
	if goPattern.MatchString(l.Goal) {
		l.Language = "go"
	}
	order := slices.DeleteFunc(route.ModuleOrder(l.History, l.Goal), func(module string) bool { return l.topicFor(module) == "" })
	if name == "" {
		text := "# Roadmap\n"
		for _, module := range order[:min(len(order), topicsPerPlan)] {
			text += l.topicFor(module)
		}
		return text
	}
	written, _ := shipped.ReadFile("shipped/" + name + ".md") // a test holds that each is there
	text := l.withoutOutgrown(string(written))
	plan, _ := Parse(text, l.Catalogue)
	for _, module := range order {
		isCovered := slices.ContainsFunc(plan.Exercises(), func(step *Step) bool { return step.Module == module })
		if task := l.Standing(module).Baseline; task != nil && l.Level(module) == drill.Foundations && !task.Right() && !isCovered {
			head, topics, _ := strings.Cut(text, "\n## ")
			return head + strings.Replace(l.topicFor(module), "\n\n", "\n\nThis comes first, since you missed it in the assessment.\n\n", 1) + "\n## " + topics
		}
	}
	return text
}

// withoutOutgrown makes a note of each step below the learner's tier, while its topic has two others. It leaves a new language whole.
func (l Learner) withoutOutgrown(text string) string {
	plan, _ := Parse(text, l.Catalogue)
	lines, dangling := strings.SplitAfter(text, "\n"), []string{}
	for _, topic := range plan.Topics {
		left := len(topic.Exercises())
		for _, step := range topic.Exercises() {
			standing := l.Standing(step.Module)
			isPlaced := standing.Baseline != nil && standing.Baseline.Issued.Language == step.Language
			if isPlaced && left > 2 && drill.TierRank(step.Tier) < l.Level(step.Module) {
				dangling = append(dangling, " (builds on `"+step.Family+"`)", "")
				lines[step.Line-1], left = fmt.Sprintf("<!-- Left out, as your assessment put you above it: %s -->\n", step.Family), left-1
			}
		}
	}
	return strings.NewReplacer(dangling...).Replace(strings.Join(lines, ""))
}

// topicFor takes a module's families from the learner's tier up. It is empty if there are none.
func (l Learner) topicFor(module string) string {
	var entries []drill.Entry
	level := min(l.Level(module), drill.Advanced)
	for _, entry := range l.Catalogue {
		tier := drill.TierRank(entry.Tier)
		if slices.Contains(l.Sealed, entry.ID) {
			continue
		}
		if entry.Module == module && entry.Language == l.Language && !entry.Assessment && entry.From == "" && level <= tier && tier <= drill.Advanced {
			entries = append(entries, entry)
		}
	}
	if len(entries) == 0 {
		return ""
	}
	slices.SortFunc(entries, func(a, b drill.Entry) int {
		return strings.Compare(fmt.Sprint(drill.TierRank(a.Tier), a.ID), fmt.Sprint(drill.TierRank(b.Tier), b.ID))
	})
	text := fmt.Sprintf("\n## %s (%s)\n\n", lesson.Modules[module].Skill, module)
	for index, entry := range entries[:min(len(entries), stepsPerTopic)] {
		text += fmt.Sprintf("- [ ] Drill %d in %s: %s, at %s `%s`\n", index+1, module, entry.Kind, entry.Tier, entry.ID)
	}
	return text + teachLine
}
