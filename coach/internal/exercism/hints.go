package exercism

import (
	"regexp"
	"slices"
	"strings"
)

// A section of a hints file has a heading, and points: its bullets, and any prose before them.
type section struct {
	heading string
	points  []string
}

var (
	headingPattern = regexp.MustCompile(`^##? +(.*)`)
	bulletPattern  = regexp.MustCompile(`^[-*+] +`)
)

func sectionsOf(markdown string) []section {
	sections, inCode := []section{{}}, false
	for line := range strings.Lines(withInlineLinks(markdown)) {
		last := &sections[len(sections)-1]
		switch heading := headingPattern.FindStringSubmatch(line); {
		case heading != nil && !inCode:
			sections = append(sections, section{heading: strings.TrimSpace(heading[1])})
		case last.points == nil && strings.TrimSpace(line) == "":
		case last.points == nil || (bulletPattern.MatchString(line) && !inCode):
			last.points = append(last.points, line)
		default:
			last.points[len(last.points)-1] += line
		}
		if trimmed := strings.TrimSpace(line); strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~") {
			inCode = !inCode
		}
	}
	return sections
}

// rungsOf makes a rung of each section, or of each point where there is one section. It leaves out the points that leak.
func rungsOf(markdown string, leaks func(text string) bool) (rungs []string, leaked int) {
	sections := sectionsOf(markdown)
	for index := range sections {
		before := len(sections[index].points)
		sections[index].points = slices.DeleteFunc(sections[index].points, leaks)
		leaked += before - len(sections[index].points)
	}
	sections = slices.DeleteFunc(sections, func(each section) bool { return len(each.points) == 0 })
	if len(sections) == 1 {
		for _, point := range sections[0].points {
			rungs = append(rungs, strings.TrimSpace(bulletPattern.ReplaceAllString(point, "")))
		}
		return slices.DeleteFunc(rungs, func(rung string) bool { return rung == "" }), leaked
	}
	for _, each := range sections {
		if leaks(each.heading) {
			each.heading = ""
		}
		rungs = append(rungs, strings.TrimSpace(each.heading+"\n"+strings.Join(each.points, "")))
	}
	return rungs, leaked
}
