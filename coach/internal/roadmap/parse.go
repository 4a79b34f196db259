// Package roadmap reads a learner's plan, and says how far the journal has come on it. docs/partner.md has the rules.
package roadmap

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/gate"
	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

const (
	formatVersion = 1
	maxBytes      = 128 << 10
)

// The kinds of step.
const (
	Exercise  = "exercise"
	TeachBack = "teach_back"
	// A Tier step is a milestone that winning a tier reaches.
	Tier = "tier"
	// An Own step is the learner's to do, and to tick.
	Own = "own"
)

// A Plan is what a roadmap's text says.
type Plan struct {
	Topics []*Topic
	// Problems name the lines that look like a step, and are none.
	Problems []string
}

// A Topic is a heading, and the steps below it.
type Topic struct {
	Title string
	Steps []*Step
}

// A Step is one line of a plan.
type Step struct {
	Kind, Label string
	Line        int
	Topic       *Topic
	// Key names an exercise in the journal, wherever its line goes and whatever else that says.
	Key string
	// An exercise has a Family, or else only a Module, perhaps with a Tier and a Language.
	Family, Module, Tier, Language string
	Ticked                         bool
	// BuildsOn is the exercise that its line names, or else the one before it. It may be nil.
	BuildsOn *Step

	after string
	// box is the offset of its empty tick box, or 0.
	box, end int
}

// A Catalogue holds every family, by its id in lower case.
type Catalogue map[string]drill.Entry

var (
	versionPattern  = regexp.MustCompile(`(?i)<!--\s*etude roadmap,\s*format\s*(\d+)`)
	startPattern    = regexp.MustCompile(`^\s*([-*+•◦–—]|\d+[.)])?\s*(\[\s*([xX✓✔-]?)\s*\])?\s*`)
	boldPattern     = regexp.MustCompile(`^(?:\*\*|__)([^*_]+)(?:\*\*|__):?$`)
	donePattern     = regexp.MustCompile(`(?i)^~~.*~~|[✓✔✅☑]|\(done\)`)
	afterPattern    = regexp.MustCompile("(?i)\\(\\s*(?:builds on|after)\\s+`?([\\w/-]+)`?\\s*\\)")
	wordPattern     = regexp.MustCompile("`?[\\pL\\pN][\\pL\\pN/_-]*`?")
	teachPattern    = regexp.MustCompile(`(?i)\bteach[\s-]*(?:it[\s-]+)?back\b`)
	tierGoalPattern = regexp.MustCompile(`(?i)\b(milestone|win)\b`)
	leftoverPattern = regexp.MustCompile(`\(\s*\)|~~|\*\*`)
)

type reader struct {
	Plan
	source string
	known  Catalogue
	topic  *Topic
	// counts numbers the exercises that ask for the same.
	counts map[string]int
}

// Parse reads clean text. Whatever it does not recognise is the learner's notes.
func Parse(source string, known Catalogue) (*Plan, error) {
	if len(source) > maxBytes {
		return nil, fmt.Errorf("it is longer than the limit of %d KiB", maxBytes>>10)
	}
	if match := versionPattern.FindStringSubmatch(source); match != nil {
		if version, _ := strconv.ParseInt(match[1], 10, 64); version > formatVersion {
			return nil, textfile.NewerFormat(version, formatVersion)
		}
	}
	r := &reader{source: source, known: known, topic: &Topic{Title: "Roadmap"}, counts: map[string]int{}}
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader([]byte(source))), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && slices.Contains([]ast.NodeKind{ast.KindHeading, ast.KindParagraph, ast.KindTextBlock, ast.KindCodeBlock}, node.Kind()) {
			for index := range node.Lines().Len() {
				r.readLine(node, index)
			}
		}
		return ast.WalkContinue, nil
	})
	r.link()
	return &r.Plan, nil
}

func (r *reader) readLine(block ast.Node, index int) {
	at := block.Lines().At(index)
	line := strings.TrimRight(r.source[at.Start:at.Stop], " \t\n")
	start := startPattern.FindStringSubmatchIndex(line)
	isItem, hasBox := index == 0 && block.Parent().Kind() == ast.KindListItem && block.PreviousSibling() == nil, start[4] >= 0
	if hasBox && strings.HasPrefix(line[start[5]:], "(") { // a link
		hasBox, start[1] = false, start[4]
	}
	if bold := boldPattern.FindStringSubmatch(line); !hasBox && !isItem && (bold != nil || block.Kind() == ast.KindHeading) {
		r.topic = &Topic{Title: strings.Trim(line, "*_: ")}
		return
	}
	if !isItem && !hasBox && (start[2] < 0 || !strings.HasPrefix(line[start[3]:], " ")) {
		return
	}
	step := &Step{Line: 1 + strings.Count(r.source[:at.Start], "\n"), Topic: r.topic, end: at.Start + len(line)}
	if step.Ticked = (hasBox && start[7] > start[6]) || donePattern.MatchString(line[start[1]:]); hasBox && !step.Ticked {
		step.box = at.Start + start[4]
	}
	if !r.recognise(step, line[start[1]:], hasBox, isItem && r.isUnderAStep(block)) {
		return
	}
	if len(r.topic.Steps) == 0 {
		r.Topics = append(r.Topics, r.topic)
	}
	r.topic.Steps = append(r.topic.Steps, step)
}

// isUnderAStep reports whether a list's item is nested in that of the last step.
func (r *reader) isUnderAStep(block ast.Node) bool {
	outer := block.Parent().Parent().Parent()
	return outer.Kind() == ast.KindListItem && len(r.topic.Steps) > 0 && outer.FirstChild().Lines().Len() > 0 &&
		outer.FirstChild().Lines().At(0).Start < r.topic.Steps[len(r.topic.Steps)-1].end
}

// recognise reports whether a line is a step. Without a tick box it must name its exercise plainly, or a note would become one.
func (r *reader) recognise(step *Step, line string, hasBox, isNested bool) bool {
	if match := afterPattern.FindStringSubmatch(line); match != nil {
		step.after, line = strings.ToLower(match[1]), strings.Replace(line, match[0], "", 1)
	}
	stray, label := "", line
	for place, written := range wordPattern.FindAllString(line, -1) {
		word, isCode := strings.ToLower(strings.Trim(written, "`")), strings.HasPrefix(written, "`")
		isPlain := place == 0 || (isCode && (hasBox || !isNested))
		switch entry, isFamily := r.known[word]; {
		case isFamily && step.Family == "" && (isPlain || (hasBox && strings.Contains(word, "-"))):
			step.Family, step.Module, step.Tier, step.Language = entry.ID, entry.Module, entry.Tier, entry.Language
			label = strings.Replace(line, written, "", 1)
		case step.Family != "":
		case slices.Contains(drill.Modules, strings.ToUpper(word)) && step.Module == "" && (isPlain || hasBox || tierGoalPattern.MatchString(line)):
			step.Module = strings.ToUpper(word)
		case step.Module != "" && step.Tier == "" && drill.ChooseTier(&word) == nil:
			step.Tier = word
		case step.Module != "" && slices.Contains(drill.Languages, word):
			step.Language = word
		case strings.Contains(word, "-") && (written == line || (isCode && hasBox)):
			stray = word
		}
	}
	step.Label = cmp.Or(strings.Trim(strings.Join(strings.Fields(leftoverPattern.ReplaceAllString(label, "")), " "), " :,-–—"), step.Family)
	switch {
	case step.Family == "" && teachPattern.MatchString(line) && (hasBox || len(gate.Words(line)) <= 5):
		step.Kind = TeachBack
	case step.Family == "" && step.Tier != "" && tierGoalPattern.MatchString(line):
		step.Kind = Tier
	case step.Module != "" && (step.Family+step.Tier+step.Language != "" || len(gate.Words(line)) == 1 || strings.Contains(strings.ToUpper(line), "`"+step.Module+"`")):
		target := cmp.Or(step.Family, step.Module+" "+step.Tier+" "+step.Language)
		r.counts[target]++
		step.Kind, step.Key = Exercise, gate.Digest(strconv.Itoa(r.counts[target]), strings.ToLower(target))
	case stray != "" && !step.Ticked:
		r.Problems = append(r.Problems, fmt.Sprintf("line %d: there is no drill %q; list shows them all", step.Line, stray))
		fallthrough
	default:
		step.Kind, step.Module = Own, ""
		return hasBox && step.Label != ""
	}
	return true
}

func (r *reader) link() {
	exercises := r.Exercises()
	for index, step := range exercises {
		if index > 0 {
			step.BuildsOn = exercises[index-1]
		}
		named := slices.IndexFunc(exercises, func(other *Step) bool {
			return other != step && strings.EqualFold(cmp.Or(other.Family, other.Module), step.after)
		})
		if named >= 0 {
			step.BuildsOn = exercises[named]
		} else if strings.Contains(step.after, "-") {
			r.Problems = append(r.Problems, fmt.Sprintf("line %d: it builds on %q, which is no other step", step.Line, step.after))
		}
	}
}

// Steps returns them all, in order.
func (p *Plan) Steps() (steps []*Step) {
	for _, topic := range p.Topics {
		steps = append(steps, topic.Steps...)
	}
	return steps
}

// Exercises returns the steps that are drills.
func (p *Plan) Exercises() []*Step { return exercisesOf(p.Steps()) }

// Exercises returns the topic's steps that are drills.
func (t *Topic) Exercises() []*Step { return exercisesOf(slices.Clone(t.Steps)) }

func exercisesOf(steps []*Step) []*Step {
	return slices.DeleteFunc(steps, func(step *Step) bool { return step.Kind != Exercise })
}

// Takes reports whether a drill would serve for the step.
func (s *Step) Takes(d *drill.Instance) bool {
	if s.Family != "" {
		return strings.EqualFold(s.Family, d.Family)
	}
	return s.Module == d.Module && cmp.Or(s.Tier, d.Tier) == d.Tier && cmp.Or(s.Language, d.Language) == d.Language
}
