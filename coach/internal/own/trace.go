package own

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/runner"
)

const (
	// maxSteps is about as many statements as anyone follows in their head.
	maxSteps           = 40
	maxInputCharacters = 400
	maxLabelCharacters = 50
)

var (
	// hiddenStatePattern matches code whose values a reader could not know.
	hiddenStatePattern = regexp.MustCompile(`(?i)\b(now|today|utcnow|random|rand|uuid\d?|getenv|getpid|getcwd|cwd|monotonic|since)\b\s*[(.]|\btime\.time\b|new Date\(\)|\benviron\b|process\.env`)
	stringPattern      = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`)
)

// isWhole is false for a value of which some part could not be spelled.
func isWhole(spelled string) bool {
	return !strings.Contains(stringPattern.ReplaceAllString(spelled, ""), "<")
}

// inputsOf spells a call's inputs, and reports whether that tells all there is to them.
func (m *maker) inputsOf(call grade.Call) (inputs []string, whole bool) {
	whole = true
	for _, name := range m.Function.Inputs() {
		if value, seen := call.Inputs[name]; seen && isWhole(value) {
			inputs = append(inputs, name+" = "+value)
		} else {
			whole = false
		}
	}
	return inputs, whole && len(strings.Join(inputs, "")) <= maxInputCharacters
}

// A tracing is one call, and what could be asked about it.
type tracing struct {
	grade.Call
	blanks []blank
	worth  int
}

func (m *maker) traces(context.Context) iter.Seq2[*drill.Instance, error] {
	if found := hiddenStatePattern.FindString(m.Function.Text()); found != "" {
		return one(nil, noDrill("%s depends on the time, on chance or on its surroundings (%s), so its values cannot be predicted", m.name(), strings.Trim(found, "(. ")))
	}
	tracings, why := m.tracings()
	return func(yield func(*drill.Instance, error) bool) {
		for _, each := range tracings {
			if !yield(m.trace(each), nil) {
				return
			}
		}
		yield(nil, why)
	}
}

// tracings returns the calls that are worth tracing, the best first, and what to say if there are none.
func (m *maker) tracings() (tracings []tracing, why error) {
	why = noDrill("no test gives %s inputs that can be written down. %s", m.name(), typeACall)
	calls, points, met := m.calls, m.Function.Points(), map[string]bool{}
	if m.Call != "" {
		calls = calls[:min(1, len(calls))]
	}
	for _, call := range calls {
		// Of a test's calls with the same inputs, only the first can be found again.
		key := fmt.Sprint(call.Test, call.Inputs)
		if _, whole := m.inputsOf(call); met[key] || !slices.Contains(m.tests, call.Test) || (!whole && m.Call == "") {
			continue
		}
		met[key] = true
		why = noDrill("in the calls that were seen, %s computes nothing that is short enough to predict and not plain to see. Type a call with small inputs", m.name())
		found := tracing{Call: call, blanks: m.blanksIn(call, points)}
		if len(found.blanks) == 0 || len(call.Steps) > maxSteps {
			continue
		}
		for _, each := range found.blanks {
			found.worth += 10 + 3*each.surprise
		}
		if found.worth += m.Dice.IntN(6) - len(call.Steps)/5; m.Seen(m.family(), m.variant(call.Inputs)) {
			found.worth -= 1000
		}
		tracings = append(tracings, found)
	}
	slices.SortStableFunc(tracings, func(a, b tracing) int { return cmp.Compare(b.worth, a.worth) })
	return tracings, why
}

func (m *maker) trace(call tracing) *drill.Instance {
	inputs, _ := m.inputsOf(call.Call)
	task := fmt.Sprintf("In the test %s, %s is called", testTitle(call.Test), m.name())
	watch := &drill.Watch{Files: m.watched, Inputs: call.Inputs}
	if m.Call != "" {
		task, watch.Inputs = fmt.Sprintf("You call `%s`. The first call of %s is the one to follow", plain(m.Call, maxInputCharacters), m.name()), nil
	} else if len(inputs) > 0 {
		task += " with\n  " + strings.Join(inputs, "\n  ")
	}
	if !strings.Contains(task, "\n") {
		task += "."
	}
	instance := m.draft(m.variant(call.Inputs), task+"\nPredict each value in that one call, without running it. @2 means the second time through a line.",
		"Which lines run for these inputs, and in which order?",
		m.route(call.Call),
		"Make a table with a column for each variable, and a row for each statement that runs. Fill it in as far as the blank that you doubt.",
		ideaOf(call.blanks),
		m.statesBefore(call))
	for _, each := range call.blanks {
		watch.Asks = append(watch.Asks, drill.Ask{Line: each.Line, Name: each.name, Pass: each.pass})
		instance.Truth = append(instance.Truth, drill.Result{Value: each.value})
	}
	starter, _ := m.frame(instance, m.withBlanks(call.blanks))
	instance.Starter, instance.Narrow = drill.Files{m.File: starter}, "Say what the function's first statement does with these inputs."
	instance.Deeper = "Which input would take this function down a way that this call never went?"
	instance.Walkthrough = "The call, a statement at a time:\n\n" + m.story(call.Call)
	instance.Project.Tests, instance.Project.Watch = []string{call.Test}, watch
	return instance
}

func (m *maker) withBlanks(blanks []blank) string {
	lines := strings.Split(m.source, "\n")
	for _, each := range slices.Backward(blanks) {
		asked := each.name
		if each.name == analysis.Returned {
			asked = m.resultLabel(each.Result)
		}
		if each.pass > 1 {
			asked += fmt.Sprint(" @", each.pass)
		}
		comment, start := analysis.Marker(m.Language)+" trace: "+asked+" = ?", lines[each.Line-1]
		indent := start[:len(start)-len(strings.TrimLeft(start, " \t"))]
		switch {
		case each.name == analysis.Returned:
			lines = slices.Insert(lines, each.Line-1, indent+comment)
		case each.Remarked:
			lines = slices.Insert(lines, each.Last, indent+comment)
		default:
			lines[each.Last-1] += map[bool]string{true: "  ", false: " "}[m.Language == "python"] + comment
		}
	}
	return strings.Join(lines, "\n")
}

func (m *maker) resultLabel(expression string) string {
	if m.Language == "go" && m.Function.Results() > 1 {
		return "the first result"
	}
	if len(expression) > maxLabelCharacters || strings.ContainsAny(expression, "\n@?~") {
		return "the result"
	}
	return expression
}

func ideaOf(blanks []blank) string {
	switch {
	case slices.ContainsFunc(blanks, func(each blank) bool { return each.shared }):
		return "Aliasing: one of the values changes on a line that never names it."
	case slices.ContainsFunc(blanks, func(each blank) bool { return each.pass > 1 }):
		return "State that is carried round a loop: each pass starts from what the last one left."
	}
	return "Evaluation, from the inside out: settle each operand and each call before the line as a whole."
}

// route tells the branches that the call takes, by the statements that it never runs.
func (m *maker) route(call grade.Call) string {
	var skipped []string
	for _, point := range m.Function.Points() {
		if !slices.ContainsFunc(call.Steps, func(step runner.Sighting) bool { return step.Line == point.Line }) {
			first, _, _ := strings.Cut(point.Code, "\n")
			skipped = append(skipped, "`"+plain(first, 50)+"`")
		}
	}
	if skipped == nil {
		return fmt.Sprintf("Every statement runs at least once, and %d run in all.", len(call.Steps))
	}
	return "In this call these never run: " + listed(skipped, 4) + "."
}

// statesBefore leaves out each value that another blank asks for.
func (m *maker) statesBefore(call tracing) string {
	var lines []string
	for number, each := range call.blanks {
		known := drill.Files{}
		for _, step := range call.Steps[:each.step] {
			known = known.With(step.Values)
		}
		maps.DeleteFunc(known, func(_, held string) bool {
			return slices.ContainsFunc(call.blanks, func(other blank) bool { return strings.Contains(held, other.value) })
		})
		if state := spellState(known, call.Inputs); state != "" {
			lines = append(lines, fmt.Sprintf("Just before blank %d: `%s`.", number+1, plain(state, 200)))
		}
	}
	return cmp.Or(strings.Join(lines, "\n"), "Put the inputs, and then each value that you have found, into the line of the blank, and evaluate it.")
}

// story shows what each statement changed.
func (m *maker) story(call grade.Call) string {
	var lines []string
	points, known := m.Function.Points(), drill.Files(call.Inputs).With()
	for _, step := range call.Steps {
		if at := slices.IndexFunc(points, func(point analysis.Point) bool { return point.Line == step.Line }); at >= 0 {
			lines = append(lines, "    "+strings.TrimSuffix(plain(points[at].Code, 70)+"   → "+plain(spellState(step.Values, known), 160), "   → "))
		}
		known = known.With(step.Values)
	}
	return strings.Join(lines, "\n")
}

func spellState(values, known drill.Files) string {
	var parts []string
	for _, name := range values.Names() {
		if values[name] != known[name] && isWhole(values[name]) {
			parts = append(parts, strings.TrimPrefix(name+" = ", analysis.Returned+" = ")+values[name])
		}
	}
	return strings.Join(parts, ", ")
}
