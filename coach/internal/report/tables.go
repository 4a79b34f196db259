package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
)

const maxDrillsListed = 50

// Sections returns the report's tables. Without every, modules that were never touched are left out.
func (p *Progress) Sections(every bool) []Section {
	sections := []Section{p.modulesSection(every), p.resultsSection(), p.calibrationSection()}
	if p.Assessment != nil {
		sections = append(sections, p.Assessment.Section())
	}
	if own := p.SelfReport; own != nil {
		rows := [][]string{{"Statement", "1 to 5"}}
		for index, rating := range own.Ratings {
			rows = append(rows, []string{own.Statements[index], strconv.Itoa(rating)})
		}
		sections = append(sections, Section{"How practice feels", rows, "Your own report of " + own.Day + ". It is no validated scale, and has no bearing on what comes next."})
	}
	return sections
}

func (p *Progress) modulesSection(every bool) Section {
	rows, notes := [][]string{{"Module", "Tier won", "Frontier", "Baseline", "Passed", "Recurring errors", "Last review", "Badge"}}, ""
	for _, m := range p.Modules {
		name, tier := m.Module, m.Tier
		if every {
			name += " " + m.Skill
		} else if !m.touched {
			continue
		}
		if tier != "" {
			tier += ", " + m.Standing + either(m.SettledBy == byRun, "", ", partly self-scored")
		}
		if m.AwaitsTeachBack {
			notes += " " + m.Module + " needs only a teach-back for advanced."
		}
		rows = append(rows, []string{name, tier, either(m.Frontier > 0, strconv.Itoa(m.Frontier), ""), m.Baseline, strconv.Itoa(m.Passed), firstFew(m.Recurring), m.LastReview, m.Badge})
	}
	return Section{"Modules", rows, "A tier is provisional until an unaided check upholds it a week later. A badge says how far research backs the skill." + notes}
}

func firstFew(names []string) string {
	const few = 2
	if len(names) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
	}
	return strings.Join(names, ", ")
}

func (p *Progress) resultsSection() Section {
	rows := [][]string{{"Result", "Count", "Passed", "Settled by", "Medians"}}
	for _, score := range p.Results {
		all := append(slices.Clone(measures), breakages, explanations)
		kind, passed := all[slices.IndexFunc(all, func(m measure) bool { return m.name == score.Name })], ""
		if score.Passed != nil {
			passed = strconv.Itoa(*score.Passed)
		}
		var medians []string
		for _, name := range slices.Sorted(maps.Keys(score.Medians)) {
			medians = append(medians, fmt.Sprintf("%s %g", strings.ReplaceAll(name, "_", " "), score.Medians[name]))
		}
		rows = append(rows, []string{kind.label, strconv.Itoa(score.Count), passed, either(score.SettledBy == byRun, "a run", "you"), either(score.TooFew, "too few to say", strings.Join(medians, ", "))})
	}
	note := fmt.Sprintf("A transfer or a retention check passes only unaided. None of these implies another, and every score is %s. Explanations declined, and so absent: %d. Deviations from an unaided policy: %d.",
		evaluator, p.Declined, p.Deviations)
	if p.Logged > 0 {
		note += fmt.Sprintf(" Sessions logged from elsewhere, which `progress status` reports apart: %d.", p.Logged)
	}
	return Section{"Results", rows, note}
}

func (l Level) String() string {
	switch {
	case l.Count == 0:
		return ""
	case l.HitRate == nil:
		return fmt.Sprintf("%d of %d, too few for a rate", l.Right, l.Count)
	}
	return fmt.Sprintf("%d of %d (%.0f%%)", l.Right, l.Count, 100**l.HitRate)
}

func (p *Progress) calibrationSection() Section {
	rows := [][]string{{"Confidence", "First commits right", "Single predictions right"}}
	for index, level := range p.Calibration.Levels {
		rows = append(rows, []string{strconv.Itoa(level.Confidence), level.String(), p.Predictions.Levels[index].String()})
	}
	rows = append(rows,
		[]string{"wrong at 4 or 5", strconv.Itoa(p.Calibration.ConfidentWrong), strconv.Itoa(p.Predictions.ConfidentWrong)},
		[]string{"right at 1 or 2", strconv.Itoa(p.Calibration.UncertainCorrect), strconv.Itoa(p.Predictions.UncertainCorrect)})
	if !slices.ContainsFunc(p.Predictions.Levels, func(level Level) bool { return level.Count > 0 }) {
		for index := range rows {
			rows[index] = rows[index][:2]
		}
	}
	return Section{"Calibration", rows, "Each was settled by a run."}
}

// Tracker returns the whole report as a Markdown page, with the last drills that were closed.
func (p *Progress) Tracker(history *progress.History) string {
	rows := [][]string{{"Day", "Drill", "Module", "Concepts", "For", "Outcome", "Commits", "Hints"}}
	for _, story := range slices.Backward(history.Drills) {
		if closing := story.Closing; closing != nil && len(rows) <= maxDrillsListed {
			concepts := either(story.Unsealed(), strings.Join(closing.Concepts, ", "), "") // a skipped drill keeps its secrets
			purpose := either(story.IsReplay(), "replay", strings.ReplaceAll(cmp.Or(story.Issued.Purpose, "practice"), "_", "-"))
			rows = append(rows, []string{closing.Time.Format(time.DateOnly), story.Issued.Title, story.Issued.Module, concepts,
				purpose, OutcomeWords(story), strconv.Itoa(len(story.Commits)), strconv.Itoa(story.Hints())})
		}
	}
	return "# Progress\n\nA diary of your own practice, not a certificate.\n\n" + Markdown(append(p.Sections(true), Section{Heading: "Latest drills", Rows: rows})...)
}
