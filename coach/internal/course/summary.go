package course

import (
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
)

// A Summary sums up a walkthrough.
type Summary struct {
	Minutes    int    `json:"minutes"`
	Experience string `json:"experience"`
	// TopIssues are at most three, as Markdown.
	TopIssues   []string `json:"top_issues"`
	Reached     int      `json:"reached"`
	Sections    int      `json:"sections"`
	FoldsOpened int      `json:"folds_opened"`
	ReadAhead   []string `json:"read_ahead"`
}

var (
	anyHeading  = regexp.MustCompile(`(?m)^#{1,6}[ \t]`)
	noteHeading = regexp.MustCompile(`(?i)\A\PL*(bug|missing[ -]context|ambiguous|suggestion)\s*[:—–-]\s*(.*)`)
	noteWhat    = regexp.MustCompile(`(?im)^[-*]\s*What happened:[ \t]*(.*)`)
	noteLink    = regexp.MustCompile(`\]\(([^)#]*)#L\d+`)
)

// TopIssues reads the file, so that notes count as they were edited by hand. Of one kind, the earlier comes first.
func (r *Review) TopIssues() []string {
	byKind := map[string][]string{}
	for _, entry := range anyHeading.Split(textfile.Clean(r.Text), -1) {
		heading, target := noteHeading.FindStringSubmatch(entry), noteLink.FindStringSubmatch(entry)
		if heading == nil || (target != nil && !strings.HasSuffix(target[1], url.PathEscape(filepath.Base(r.files.Instructions)))) {
			continue
		}
		kind, _ := KindNamed(heading[1])
		issue := heading[1] + ", in " + strings.TrimSpace(heading[2])
		if what := noteWhat.FindStringSubmatch(entry); what != nil && strings.Trim(what[1], " "+Blank) != "" {
			issue += ": " + strings.TrimSpace(what[1])
		}
		if !slices.Contains(byKind[kind], issue) {
			byKind[kind] = append(byKind[kind], issue)
		}
	}
	issues := []string{}
	for _, kind := range Kinds {
		issues = append(issues, byKind[kind]...)
	}
	return issues[:min(len(issues), 3)]
}

func (s Summary) markdown(files Files) string {
	var text strings.Builder
	fmt.Fprintf(&text, "## Summary of %s\n\n- Time spent: %d min\n- Overall experience: %s\n- Sections reached: %d of %d\n- Folds opened: %d\n- Read ahead: %s\n\nTop issues:\n\n",
		literal(filepath.Base(files.Instructions)), s.Minutes, cmp.Or(literal(s.Experience), Blank), s.Reached, s.Sections, s.FoldsOpened,
		cmp.Or(literal(strings.Join(s.ReadAhead, "; ")), "no"))
	for index, issue := range s.TopIssues {
		fmt.Fprintf(&text, "%d. %s\n", index+1, issue)
	}
	if len(s.TopIssues) == 0 {
		text.WriteString("None was filed.\n")
	}
	return text.String()
}
