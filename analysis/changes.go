package analysis

import (
	"regexp"
	"slices"
	"strings"
)

// A Change is a statement of a function that gives a variable, or a field of one, a new value.
type Change struct {
	Line       int
	Code, Name string
}

var (
	// assignedPattern allows keywords and a type before the name, and an index, more names or a type after it.
	assignedPattern = regexp.MustCompile(`^(?:[\w.]+(?:<.*>)?(?:\[\])* +)*?([\pL_][\w.]*)(?:\[.*\])*(?: *, *[\w.]+)*(?: *: *[^=]+?)? *(?:[-+*/%|&^:]{0,2}=[^=>]|\+\+|--)`)
	receiverPattern = regexp.MustCompile(`^([\pL_][\w.]*?)(?:\[.*\])*\.\w+\(`)
	goDeclaration   = regexp.MustCompile(`^var (\w+) `)
)

// WatchChanges returns the source with a probe after each Change, in any language. A probe's key is its index.
func WatchChanges(language, source string) (watched string, changes []Change, err error) {
	file, err := Parse(language, source)
	if err != nil {
		return "", nil, err
	}
	lines, variables, byLine := strings.Split(source, "\n"), []string{"self", "this"}, map[int]Change{}
	for _, each := range file.statements {
		code, last := source[each.start:each.end], file.text.line(each.end-1)
		rest, _, _ := strings.Cut(source[each.end:], "\n")
		after := strings.TrimLeft(rest, "; \t")
		if each.compound || each.jump || file.functionAround(each.start) == nil || (after != "" && !strings.HasPrefix(after, file.language.marker)) {
			continue
		}
		name := changedName(language, code, &variables)
		if name != "" && name != "_" {
			first, _, _ := strings.Cut(code, "\n")
			byLine[last] = Change{file.text.line(each.start), first, name}
			lines[last-1] = strings.TrimSuffix(lines[last-1], after) + " " + file.language.marker + " trace: changed"
		}
	}
	if file, err = Parse(language, strings.Join(lines, "\n")); err != nil {
		return "", nil, err
	}
	probes := map[int]Probe{}
	for _, each := range file.Annotations {
		if change, isOurs := byLine[each.Span.Start.Line]; isOurs && each.Place != 0 {
			probes[len(changes)], changes = Probe{At: each, Expression: change.Name}, append(changes, change)
		}
	}
	watched, err = file.Instrument(probes)
	return watched, changes, err
}

// changedName takes a call for a change only on what was assigned before, since a package's name is no value.
func changedName(language, code string, variables *[]string) string {
	match := assignedPattern.FindStringSubmatch(code)
	if declared := goDeclaration.FindStringSubmatch(code); language == "go" && declared != nil {
		match = declared
	}
	if match != nil {
		*variables = append(*variables, match[1])
		return match[1]
	}
	if match = receiverPattern.FindStringSubmatch(code); match == nil || match[1] == "self" || match[1] == "this" {
		return ""
	}
	if root, _, _ := strings.Cut(match[1], "."); !slices.Contains(*variables, root) {
		return ""
	}
	return match[1]
}
