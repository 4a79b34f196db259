package exercism

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
)

// A suite is an exercise's tests, as far as reading them tells.
type suite struct {
	// tests is in the order of a run.
	tests []drill.Case
	// groups each give up about a third of their parts: the rows of one table, or whole tests.
	groups [][]*part
}

// A part is a test, or a row of a table of cases.
type part struct {
	file       string
	start, end int
	// test is the name of the test that it is. A row has users in its place: the tests that read its table.
	test  string
	users []string
	// description is a row's, if it has one.
	description string
	// names is what it calls or mentions, and messages the texts that it wants errors to have.
	names, messages []string
	// pinned says that the rest would not work without it.
	pinned bool
}

// withhold chooses parts which ask for no name and no error text that the learner could not know.
// shown is the stub and the instructions.
func (s *suite) withhold(shown string) (withheld []*part) {
	// Best is that every name keeps a public test. Where each has only one, it must do that the name is shown.
	for _, shownNames := range [][]string{nil, wordPattern.FindAllString(shown, -1)} {
		for _, group := range s.groups {
			withheld = append(withheld, thirdOf(group, shownNames, shown)...)
		}
		if withheld != nil {
			break
		}
	}
	return withheld
}

var wordPattern = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// thirdOf takes parts from all along a group, since they go from easy to hard. It never takes the first.
func thirdOf(group []*part, shownNames []string, shown string) (taken []*part) {
	names, messages := map[string]int{}, map[string]int{}
	count := func(each *part, step int) {
		for _, name := range each.names {
			names[name] += step
		}
		for _, message := range each.messages {
			messages[message] += step
		}
	}
	for _, each := range group {
		count(each, 1)
	}
	count(&part{names: shownNames}, 1)
	isLostName := func(name string) bool { return names[name] == 0 }
	isLostMessage := func(message string) bool { return messages[message] == 0 && !strings.Contains(shown, message) }
	for _, first := range []int{2, 1, 3} {
		for index := first; index < len(group) && len(taken) < (len(group)+1)/3; index += 3 {
			each := group[index]
			if count(each, -1); each.pinned || slices.ContainsFunc(each.names, isLostName) || slices.ContainsFunc(each.messages, isLostMessage) {
				count(each, 1)
			} else {
				taken = append(taken, each)
			}
		}
	}
	slices.SortFunc(taken, func(a, b *part) int { return cmp.Compare(slices.Index(group, a), slices.Index(group, b)) })
	return taken
}

// cases lists a withheld row before its test, which stands for whatever else fails there.
func (s *suite) cases(withheld []*part) (public, sealed []drill.Case) {
	for _, test := range s.tests {
		isWithheld, hasRows := false, false
		for _, each := range withheld {
			isWithheld = isWithheld || each.test == test.Call
			if slices.Contains(each.users, test.Call) {
				if hasRows = true; each.description != "" {
					sealed = append(sealed, drill.Case{Call: test.Call + "/" + subtestName(each.description), Class: oneLine(each.description), MaySkip: test.MaySkip})
				}
			}
		}
		if !isWithheld {
			public = append(public, drill.Case{Call: test.Call, MaySkip: test.MaySkip})
		}
		if hasRows {
			test.Class = "a further case of " + test.Call
		}
		if isWithheld || hasRows {
			sealed = append(sealed, test)
		}
	}
	return public, sealed
}

// without returns the files less the parts.
func without(files drill.Files, parts []*part, tidy func(string) string) drill.Files {
	kept, cut := files.With(), map[string]bool{}
	for _, each := range slices.SortedFunc(slices.Values(parts), func(a, b *part) int { return cmp.Compare(b.start, a.start) }) {
		kept[each.file], cut[each.file] = kept[each.file][:each.start]+kept[each.file][each.end:], true
	}
	for name := range cut {
		kept[name] = tidy(kept[name])
	}
	return kept
}
