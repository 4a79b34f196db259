package coach

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// stepFromTheFirstGap follows playTrace, whose first commit went wrong at an alias.
func (p *pupil) stepFromTheFirstGap(t *testing.T) {
	recording := must(p.Step(t.Context(), p.request))(t)
	start := recording.Steps[recording.At-1]
	if start.Line != lineOf(t, p.request.File, "alias[0] = 9") || !strings.Contains(start.Variables[0], "9, 2") || recording.At == 1 {
		t.Errorf("it starts at %+v, of %+v", start, recording.Steps)
	}
}

const sharingProgram = `id = "sharing"
title = "Sharing"
module = "A1"
tier = "foundations"
kind = "trace"
language = "python"
concepts = ["sharing"]
minutes = 1
-- task.md --
Predict.
-- starter/main.py --
class Box:
    def __init__(self, items):
        self.items = items
    def __repr__(self):
        raise SystemExit

def grow(box):
    box.items.append(box)
    return 1 // 0

items = []
box, count = Box(items), 0
for n in iter([5, 6, 7]):
    count += n  # trace: count @2 = ?
try:
    grow(box)
except ZeroDivisionError:
    pass
-- hints.md --
## 1
Look.
-- walkthrough.md --
So.
`

func TestStepsMarkWhatIsSharedAndRunNoneOfTheProgramsMethods(t *testing.T) {
	t.Parallel()
	teacher, request := gymWith(t, sharingProgram)
	request.Drill, request.Yes, request.Confidence = "sharing", true, new(3)
	request.File = must(teacher.Next(t.Context(), request))(t).Drill.File
	(&pupil{}).writeFile(t, request.File, edited(textOf(t, request.File), "@2 = ?", "@2 = 5", "\n", "\r\n"))
	must(teacher.Submit(t.Context(), request))(t)
	if _, err := teacher.Step(t.Context(), request); !errors.As(err, new(RefusalError)) {
		t.Fatalf("a sealed run gave %v", err)
	}
	must(teacher.Reveal(t.Context(), request))(t)
	recording := must(teacher.Step(t.Context(), request))(t)
	expect(t, "the start", recording.Steps[recording.At-1].Variables[0], "count = 11")
	expectIn(t, fmt.Sprint(recording.Steps), "box = Box(items=①[])", "items = ①[]", "in grow: enters", "in grow: raises ZeroDivisionError [box = ②Box(items=①[②])]")
	request.At = len(recording.Steps)
	expectIn(t, must(teacher.Step(t.Context(), request))(t).Message, "main.py: pass")
	actions := fmt.Sprint(must(teacher.View(request))(t).Display.Actions)
	if !strings.Contains(actions, "Step backwards") || strings.Contains(actions, "Step forwards") {
		t.Errorf("at the last step: %s", actions)
	}
}

func TestTheReportDrawsTheRecordAndObeysNoText(t *testing.T) {
	s := simulate(t)
	if empty := do(s, s.Report); !strings.Contains(empty.HTML, "Nothing to draw yet") || strings.Contains(empty.HTML, "<svg") {
		t.Errorf("the empty page:\n%s", empty.HTML)
	}
	expect(t, "the first row", do(s, s.Today)[0].Items[0].Label, "Your first drill")
	s.drills("C1", "foundations", "rrrwr")
	s.put(roadmapName, "- [ ] <script>alert(1)</script> [x](command:etude.skip) `A1-working-shop`\n")
	open := do(s, s.Next, in("A2", "working"))
	page := do(s, s.Report)
	expectIn(t, page.HTML, `<circle cx="250" cy="52"`, "4 of 5", "foundations, provisional", "&lt;script&gt;", "</html>")
	expectIn(t, page.Text, "3 fairly sure  ████████████████····  4 of 5", "▒")
	style := sha256.Sum256([]byte(regexp.MustCompile(`(?s)<style>(.*)</style>`).FindStringSubmatch(page.HTML)[1]))
	expectIn(t, html.UnescapeString(page.HTML), "default-src 'none'; style-src 'sha256-"+base64.StdEncoding.EncodeToString(style[:]))
	if found := regexp.MustCompile(`<script|<a |href=|src=|url\(|secret-`).FindString(page.HTML); found != "" || s.read("etude-report.html") != page.HTML {
		t.Errorf("the page holds %q, or was not written", found)
	}
	expectIn(t, s.read(".gitignore"), filepath.Base(page.File))
	s.put("etude-report.html", "mine")
	expect(t, "over a file of the learner's", do(s, s.Report).File+s.read("etude-report.html"), "mine")

	groups := do(s, s.Today)
	expect(t, "the open drill", groups[0].Items[0].File, open.Drill.File)
	expect(t, "a step's command", fmt.Sprint(groups[1].Items[0].Items[0].Arguments), "map[drill:A1-working-shop]")
	expect(t, "modules by tier", slices.IndexFunc(groups[2].Items, func(item Item) bool { return item.Label == "Foundations" && item.Detail == "1" }), 0)
}
