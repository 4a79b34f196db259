// Package wiki starts the learner's pages on concepts, and finds their own words in one.
package wiki

import (
	"cmp"
	_ "embed"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/etude-lsp/etude-lsp/coach/internal/report"
)

//go:embed docs.toml
var docsTable []byte

// Documentation returns the official page that is nearest to a concept.
func Documentation(language, module, concept string) string {
	var pages map[string]map[string]string
	_ = toml.Unmarshal(docsTable, &pages) // a test holds that it is whole
	return cmp.Or(pages[language][concept], pages[language][module], pages[language]["*"])
}

// Start returns a page with room for the learner's words, and none of ours on the concept.
func Start(concept string) string {
	return "# " + concept + `

## In my own words

## Where I went wrong

## An example of mine

## Documentation

## Drills
`
}

// A Link is a line for one of a page's sections.
type Link struct{ Section, Title, Target string }

// DrillLink leads from a page to a file of a drill's folder.
func DrillLink(title, file string) Link {
	return Link{"Drills", title, (&url.URL{Path: "../" + file}).EscapedPath()}
}

// WithLinks adds each link that a page lacks, below the others of its section, or else at the end.
func WithLinks(page string, links []Link) string {
	for _, link := range links {
		if strings.Contains(page, link.Target) {
			continue
		}
		line := fmt.Sprintf("- [%s](%s)\n", report.Escape(link.Title), link.Target)
		page = strings.TrimSuffix(page, "\n") + "\n"
		at := regexp.MustCompile(`(?im)^#+ *` + link.Section + ` *\n(\n*(?:[-*+] .*\n)+)?`).FindStringSubmatchIndex(page)
		switch {
		case at == nil:
			page += "\n## " + link.Section + "\n\n" + line
		case at[2] < 0:
			page = page[:at[1]] + "\n" + line + page[at[1]:]
		default:
			page = page[:at[1]] + line + page[at[1]:]
		}
	}
	return page
}

var scaffoldPattern = regexp.MustCompile(`^\s*$|^#+ |^[-*+] \[.*\]\(\S+\)\s*$`)

// Written returns a page without its headings and its lists of links.
func Written(page string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(page, "\n"), scaffoldPattern.MatchString), "\n")
}
