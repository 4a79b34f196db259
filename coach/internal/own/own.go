// Package own makes drills of a function in the learner's own project. docs/own-code.md says how.
package own

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/check"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
)

// Path is the one kind here that is no kind of the bank's. Its drills are locate drills.
const Path = "path"

// A Kind is one way to practise on a function.
type Kind struct {
	Name, Action string

	title, module string
	// drafts yields drills, the best first, until one is sound. It ends with the reason that there is no other.
	drafts func(*maker, context.Context) iter.Seq2[*drill.Instance, error]
}

// Kinds lists them all. No title names the function, since the journal keeps titles.
var Kinds = []Kind{
	{drill.Trace, "Trace it", "Trace your own code", "A3", (*maker).traces},
	{drill.Fix, "Debug it", "Debug your own code", "C1", (*maker).fixes},
	{drill.Locate, "Review it", "Review your own code", "E3", (*maker).reviews},
	{drill.Test, "Test it", "Test your own code", "B3", (*maker).testings},
	{drill.Implement, "Rebuild it", "Rebuild your own code", "B2", (*maker).rebuilds},
	{Path, "Find your way", "Find your way in your own code", "E1", (*maker).paths},
}

// KindNamed also knows each by its action's first word, and by its module.
func KindNamed(name string) (Kind, error) {
	var names []string
	for _, kind := range Kinds {
		verb, _, _ := strings.Cut(kind.Action, " ")
		if slices.ContainsFunc([]string{kind.Name, verb, kind.module}, func(each string) bool { return strings.EqualFold(each, strings.TrimSpace(name)) }) {
			return kind, nil
		}
		names = append(names, kind.Name)
	}
	return Kind{}, fmt.Errorf("the kind must be one of: %s", strings.Join(names, ", "))
}

// A NoDrillError tells the learner why their function yields no drill of a kind.
type NoDrillError struct{ Reason string }

func (e NoDrillError) Error() string { return e.Reason }

func noDrill(format string, args ...any) error { return NoDrillError{fmt.Sprintf(format, args...)} }

// An Order asks for a drill.
type Order struct {
	*Subject
	Kind Kind
	// Call is one that the learner typed, for a trace.
	Call string
	Dice *rand.Rand
	// Seen reports whether a variant was issued before.
	Seen     func(family, variant string) bool
	Run      grade.Run
	Progress func(step string)
}

// A maker is one order being filled.
type maker struct {
	Order
	*snapshot
	survey
}

// maxDrafts bounds how many drills may fail the gate.
const maxDrafts = 3

// Make returns a frozen drill that has passed the same gate as the bank's, or else a NoDrillError.
func Make(ctx context.Context, order Order) (*drill.Instance, error) {
	order.Progress("Copying the project")
	copied, err := takeSnapshot(ctx, order.Subject)
	if err != nil {
		return nil, err
	}
	m := &maker{Order: order, snapshot: copied}
	if err := m.surveyTests(ctx); err != nil {
		return nil, err
	}
	instance, err := m.firstSound(ctx)
	if !errors.Is(err, errRunsDisagree) {
		return instance, err
	}
	dropped, err := m.dropUnsteady(ctx)
	if err != nil {
		return nil, err
	}
	if dropped != "" && len(m.tests) > 0 {
		if instance, err = m.firstSound(ctx); !errors.Is(err, errRunsDisagree) {
			return instance, err
		}
	}
	if dropped != "" {
		return nil, noDrill("the tests of %s are flaky: a second run gave another result, as in %s", m.name(), plain(dropped, 200))
	}
	return nil, noDrill("%s or its tests are flaky: a second run gave another result. They may depend on the time, on chance, or on each other", m.name())
}

var errRunsDisagree = errors.New("two runs disagree")

// firstSound may quote the gate, since what that would give away is a drill that is never issued.
func (m *maker) firstSound(ctx context.Context) (*drill.Instance, error) {
	var broken []grade.UnsoundError
	for draft, err := range m.Kind.drafts(m, ctx) {
		if _, ranOut := errors.AsType[NoDrillError](err); ranOut && broken != nil {
			break
		}
		if err != nil {
			return nil, err
		}
		m.Progress("Checking the drill")
		instance, err := check.Instance(ctx, m.Run, drafted{draft}, 0)
		fault, unsound := errors.AsType[grade.UnsoundError](err)
		if !unsound {
			return instance, err
		}
		if broken = append(broken, fault); len(broken) == maxDrafts || fault.Rule == grade.RunsDisagree && len(broken) > 1 {
			break
		}
	}
	last := broken[len(broken)-1]
	if last.Rule == grade.RunsDisagree {
		return nil, errRunsDisagree
	}
	return nil, noDrill("each drill that was tried proved unsound (%s)", grade.Shorten(last.Reason, 200))
}

// drafted is the source of one drill.
type drafted struct{ *drill.Instance }

func (d drafted) Catalogue() drill.Entry                { return drill.Entry{ID: d.Family} }
func (d drafted) Draft(uint64) (*drill.Instance, error) { return d.Instance, nil }
func (d drafted) VariantOf(uint64) string               { return d.Variant }

func digest(parts ...any) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendln(nil, parts...)))[:12]
}

// family and variant reach the journal, so they are digests.
func (m *maker) family() string {
	return "own/" + m.Kind.Name + "/" + digest(m.File, m.Function.FullName())
}

func (m *maker) variant(parts ...any) string {
	return digest(strings.Fields(m.Function.Text()), parts)
}

func (m *maker) name() string { return "`" + m.Function.FullName() + "`" }

// draft has all that the kinds share. Its tier goes by the function's branches.
func (m *maker) draft(variant, task string, hints ...string) *drill.Instance {
	statements, branches := m.Function.Size()
	tier := drill.Foundations
	if branches > 7 {
		tier = drill.Advanced
	} else if branches > 2 {
		tier = drill.Working
	}
	return &drill.Instance{
		Family: m.family(), Variant: variant, Title: m.Kind.title, Module: m.Kind.module, Tier: drill.TierName(tier),
		Kind: strings.Replace(m.Kind.Name, Path, drill.Locate, 1), Language: m.Language, Minutes: min(3+statements/3+branches/2, 15),
		Task: task, Hints: hints, Main: m.File,
		Project: &drill.Project{Copy: m.copy, Seconds: m.seconds(), Function: m.Function.FullName(), Hidden: m.testFiles},
	}
}

// frame lays a drill's task and blanks into a version of the function's file.
func (m *maker) frame(instance *drill.Instance, source string, notes ...analysis.Keyword) (framed string, shift int) {
	function := m.within(source)
	instance.Project.Lines = function.Last - function.First + 1 + len(notes)
	return instance.FrameAt(source, function.Last, function.Indent(), notes...)
}

// one is for a kind that has a single draft.
func one(instance *drill.Instance, err error) iter.Seq2[*drill.Instance, error] {
	return func(yield func(*drill.Instance, error) bool) { yield(instance, err) }
}

// plain keeps text from a run to one line of a comment.
func plain(text string, most int) string {
	return grade.Shorten(strings.Join(strings.Fields(text), " "), most)
}
