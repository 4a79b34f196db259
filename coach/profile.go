package coach

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/report"
)

// A Profile is what the learner chose to tell. File is where it can also be edited.
type Profile struct {
	Goal      string   `json:"goal"`
	Field     string   `json:"field"`
	Languages []string `json:"languages"`
	File      string   `json:"file"`
	Message   string   `json:"message"`
}

// Profile sets the parts that the request gives, and returns all of it.
func (c *Coach) Profile(_ context.Context, request Request) (*Profile, error) {
	g, err := c.enter(request)
	if err != nil {
		return nil, err
	}
	changes := map[string]any{}
	for key, given := range map[string]*string{"goal": request.Goal, "field": request.Field} {
		if given != nil {
			changes[key] = strings.Join(strings.Fields(*given), " ")
		}
	}
	if request.Languages != nil {
		changes["languages"] = append([]string{}, listedIn(*request.Languages)...)
	}
	if len(changes) > 0 {
		if g.settings, err = g.space.ChangeSettings(changes); err != nil {
			return nil, err
		}
	}
	profile := &Profile{g.settings.Goal, g.settings.Field, append([]string{}, g.settings.Languages...), g.space.SettingsPath(), ""}
	profile.Message = fmt.Sprintf("Goal: %s\nField: %s\nLanguages: %s",
		cmp.Or(profile.Goal, "none yet. What do you want to get better at?"),
		cmp.Or(profile.Field, "none yet. What kind of software do you work on?"),
		cmp.Or(strings.Join(profile.Languages, ", "), "none yet. Which do you know, best first?"))
	return profile, nil
}

func listedIn(text string) []string {
	return strings.Fields(strings.ReplaceAll(strings.ToLower(text), ",", " "))
}

// A Reflection is the self-report's statements, and what the command made of the ratings.
type Reflection struct {
	Statements []string `json:"statements"`
	Recorded   bool     `json:"recorded"`
	Message    string   `json:"message"`
}

// Reflect records how practice feels, from request.Ratings. Without them it returns the statements to rate.
func (c *Coach) Reflect(_ context.Context, request Request) (*Reflection, error) {
	g, err := c.enterToWork(request)
	if err != nil {
		return nil, err
	}
	words := listedIn(request.Ratings)
	if len(words) == 0 {
		message := "Rate each from 1 (not at all) to 5 (fully), as in 4,3,2:"
		for index, statement := range report.Statements {
			message += fmt.Sprintf("\n%d. %s", index+1, statement)
		}
		return &Reflection{report.Statements, false, message}, nil
	}
	event := journal.Event{Type: journal.Reflected}
	for _, word := range words {
		rating, _ := strconv.Atoi(word)
		if event.Ratings = append(event.Ratings, rating); rating < 1 || rating > 5 || len(words) != len(report.Statements) {
			return nil, fmt.Errorf("ratings takes %d numbers from 1 to 5, as in 4,3,2", len(report.Statements))
		}
	}
	if err := g.recordAlways(event); err != nil {
		return nil, err
	}
	g.refreshTracker()
	return &Reflection{report.Statements, true, "Noted. Status shows it apart, and it has no bearing on what comes next."}, nil
}
