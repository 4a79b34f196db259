package own

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/value"
)

const (
	maxBlanks           = 3
	maxAnswerCharacters = 60
	maxPass             = 4
)

// A blank is a value that could be asked for.
type blank struct {
	analysis.Point
	name, value string
	// step is its place in the call, and pass counts the times through its line.
	step, pass int
	// shared says that it changed through another name.
	shared bool
	// surprise is higher the less plain the value is from its line.
	surprise int
}

var (
	// tediousPattern matches what tests arithmetic or spelling and not understanding: long numbers, bytes, errors, dates, objects.
	tediousPattern    = regexp.MustCompile(`\d{8}|\d\.\d{4}|\de[+-]?\d|byte[{(]|errors\.New|new [A-Z]\w*\("|&|\b[A-Z]\w* ?[({]`)
	emptyPattern      = regexp.MustCompile(`^(\S*(\[\]|\{\}|\(\)|\(nil\))|""|''|nil|None|null|undefined|new \w+\(\[\]\))$`)
	collectionPattern = regexp.MustCompile(`[\]})]$`)
)

// isAskable also requires the value to be found nowhere that the learner could copy it from.
func (m *maker) isAskable(spelled string, point analysis.Point, call grade.Call) bool {
	_, err := value.Dialect(m.Language).Parse(spelled)
	if err != nil || len(spelled) > maxAnswerCharacters || tediousPattern.MatchString(stringPattern.ReplaceAllString(spelled, `""`)) || emptyPattern.MatchString(spelled) {
		return false
	}
	bare := strings.Trim(spelled, `"'`)
	isWritten := regexp.MustCompile(`(^|=|return)\s*["'` + "`" + `]?` + regexp.QuoteMeta(bare) + `["'` + "`" + `]?(,.*|;)?$`).MatchString(point.Code)
	// A docstring's example may be the very call.
	isWritten = isWritten || (len(bare) > 8 && strings.Contains(m.Function.Text(), bare))
	return !isWritten && !slices.Contains(slices.Collect(maps.Values(call.Inputs)), spelled)
}

// blanksIn picks the least obvious changes of a call, at most one on a line, in the order of the text.
func (m *maker) blanksIn(call grade.Call, points []analysis.Point) (chosen []blank) {
	var found []blank
	known, passes := map[string]string{}, map[int]int{}
	maps.Copy(known, call.Inputs)
	for index, step := range call.Steps[:min(len(call.Steps), maxSteps)] {
		passes[step.Line]++
		at := slices.IndexFunc(points, func(point analysis.Point) bool { return point.Line == step.Line })
		for _, name := range slices.Sorted(maps.Keys(step.Values)) {
			before, spelled := known[name], step.Values[name]
			if known[name] = spelled; at < 0 || spelled == before || passes[step.Line] > maxPass || !m.canHoldABlank(points[at]) {
				continue
			}
			each := blank{Point: points[at], name: name, value: spelled, step: index, pass: passes[step.Line]}
			if each.weigh(before) && m.isAskable(spelled, each.Point, call) {
				found = append(found, each)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b blank) int { return cmp.Or(b.surprise-a.surprise, b.step-a.step) })
	for _, each := range found {
		if len(chosen) < maxBlanks && !slices.ContainsFunc(chosen, func(other blank) bool { return other.Line == each.Line || other.value == each.value }) {
			chosen = append(chosen, each)
		}
	}
	slices.SortFunc(chosen, func(a, b blank) int { return a.Line - b.Line })
	return chosen
}

// canHoldABlank is also true of an arrow function's one expression, whose blank goes above it.
func (m *maker) canHoldABlank(point analysis.Point) bool {
	return point.Alone || (point.Result == point.Code && point.Line == m.Function.First)
}

// weigh sets the surprise. It is false for a change that the statement did not make, such as a loop's own.
func (b *blank) weigh(before string) bool {
	isCollection := collectionPattern.MatchString(b.value)
	isNamed := b.name == analysis.Returned || regexp.MustCompile(`(^|[^\w.])`+regexp.QuoteMeta(b.name)+`\b`).MatchString(b.Code)
	b.shared = !isNamed && isCollection && before != "" && !slices.Contains(b.Rebound, b.name)
	b.surprise = min(b.pass-1, 2) + min(strings.Count(b.Code, "(")+strings.Count(b.Code, "["), 2)
	if b.shared {
		b.surprise += 4
	}
	if before != "" && isCollection {
		b.surprise++
	}
	if strings.EqualFold(b.value, "true") || strings.EqualFold(b.value, "false") {
		b.surprise -= 3 // a coin would get half of them
	}
	return isNamed || b.shared
}
