package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/schedule"
)

const (
	daysAhead    = 14
	textBarWidth = 20
)

// A Page is the progress in pictures. Without any result it has no charts.
type Page struct {
	Day     schedule.Day
	Roadmap string
	Charts  []Chart
}

// A Chart is a row of bars. A Curve is also drawn as a line through them.
type Chart struct {
	Title, Note string
	Bars        []Bar
	Curve       bool
}

// A Bar has a Share from 0 to 1. It is not drawn while Unknown, and is drawn faint while Provisional.
type Bar struct {
	Label, Words         string
	Share                float64
	Unknown, Provisional bool
}

// Page takes the day of each review to come.
func (p *Progress) Page(today schedule.Day, reviews []schedule.Day) Page {
	page := Page{Day: today}
	if tiers := p.tiersChart(); len(tiers.Bars) > 0 {
		page.Charts = []Chart{p.calibrationChart(), tiers, p.resultsChart(), reviewsChart(today, reviews)}
	}
	return page
}

func rate(label string, right, count int) Bar {
	bar := Bar{Label: label, Words: fmt.Sprintf("%d of %d", right, count), Share: float64(right) / float64(max(count, 1)), Unknown: count < enough}
	if count == 0 {
		bar.Words = "none yet"
	} else if bar.Unknown {
		bar.Words += ", too few to draw"
	}
	return bar
}

func (p *Progress) calibrationChart() Chart {
	chart := Chart{Title: "Calibration", Curve: true, Note: "How often your first commit was right, at each confidence. It should rise. A rate needs five commits."}
	for index, level := range p.Calibration.Levels {
		chart.Bars = append(chart.Bars, rate(fmt.Sprintf("%d %s", level.Confidence, ConfidenceWords[index]), level.Right, level.Count))
	}
	return chart
}

// ConfidenceWords name the confidences from 1 up.
var ConfidenceWords = []string{"guessing", "unsure", "fairly sure", "confident", "certain"}

func (p *Progress) tiersChart() Chart {
	chart := Chart{Title: "Tiers by module", Note: "A tier is won by passing several unseen variants in it unaided. A faint bar is provisional, until an unaided check or a drill on your own code upholds it."}
	for _, m := range p.Modules {
		bar := Bar{Label: m.Module + " " + m.Skill, Words: fmt.Sprintf("no tier yet, %d passed", m.Passed), Provisional: m.Standing == "provisional"}
		if m.Tier != "" {
			bar.Share, bar.Words = float64(drill.TierRank(m.Tier)+1)/float64(len(drill.Tiers)), m.Tier+", "+m.Standing+either(m.SettledBy == byRun, "", ", partly self-scored")
		}
		if m.Frontier > 0 {
			bar.Words += fmt.Sprint(", frontier ", m.Frontier)
		}
		if m.touched {
			chart.Bars = append(chart.Bars, bar)
		}
	}
	return chart
}

func (p *Progress) resultsChart() Chart {
	chart := Chart{Title: "Assisted, transfer and retention", Note: "The share passed, as settled by a run. These are separate results, and none implies the next."}
	for _, kind := range measures {
		score := p.Results[slices.IndexFunc(p.Results, func(score Score) bool { return score.Name == kind.name })]
		chart.Bars = append(chart.Bars, rate(kind.label, *score.Passed, score.Count))
	}
	return chart
}

func reviewsChart(today schedule.Day, reviews []schedule.Day) Chart {
	counts := make([]int, daysAhead+1)
	for _, day := range reviews {
		counts[min(max(day.Since(today), 0), daysAhead)]++
	}
	chart := Chart{Title: "Reviews ahead", Note: either(len(reviews) == 0, "None is scheduled yet. A finished drill schedules its concept.", "Concepts that come back on each day.")}
	for offset, count := range counts {
		if label := cmp.Or(map[int]string{0: "today", 1: "tomorrow", daysAhead: "later"}[offset], string(today.Plus(offset))); count > 0 {
			chart.Bars = append(chart.Bars, Bar{Label: label, Words: fmt.Sprint(count), Share: float64(count) / float64(slices.Max(counts))})
		}
	}
	return chart
}

const (
	emptyPage = "Nothing to draw yet. After a few drills, this shows your calibration, your tiers, your results and your reviews."
	pageFoot  = "This is a diary of one person's practice, and no certificate."
)

// Text draws the charts with block characters.
func (p Page) Text() string {
	parts := []string{p.Roadmap, either(p.Charts == nil, emptyPage, "")}
	for _, chart := range p.Charts {
		text, width := chart.Title+"\n", 0
		for _, bar := range chart.Bars {
			width = max(width, min(len(bar.Label), 36))
		}
		for _, bar := range chart.Bars {
			filled := int(bar.Share*textBarWidth + 0.5)
			if bar.Unknown {
				filled = 0
			}
			text += fmt.Sprintf("  %-*.*s  %s%s  %s\n", width, width, bar.Label, strings.Repeat(either(bar.Provisional, "▒", "█"), filled), strings.Repeat("·", textBarWidth-filled), bar.Words)
		}
		parts = append(parts, text+"  "+strings.ReplaceAll(chart.Note, ". ", ".\n  "))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}
