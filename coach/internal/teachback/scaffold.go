// Package teachback starts the page that closes a topic, and checks in it what a program can.
package teachback

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/lesson"
	"github.com/etude-lsp/etude-lsp/coach/internal/report"
)

// The forms of a teach-back.
const (
	Post      = "post"
	Recording = "recording"
	Questions = "questions"
)

// Forms lists them all.
var Forms = []string{Post, Recording, Questions}

// Criteria are all needed, and only the learner can score them.
var Criteria = []string{
	"Could a beginner follow it, with every term that you use explained?",
	"Does it say why, and not only what to do?",
	"Does it have an analogy from your own field?",
	"Does it name two pitfalls?",
	"Does it admit what is still unclear to you?",
}

// A Brief is what a teach-back is about.
type Brief struct {
	Topic, Form, Field string
	Modules            []string
}

// A part is a section that every teach-back has. Its pattern finds it under a heading of the learner's own.
type part struct {
	heading, question string
	pattern           *regexp.Regexp
}

var (
	pitfalls   = part{"Two pitfalls", "Which two pitfalls will I fall into?", regexp.MustCompile(`(?i)pitfall|mistake|\btraps?\b|gotcha`)}
	derivation = part{"A worked derivation", "I do not trust formulas. Can you show the derivation, a step on each line?", regexp.MustCompile(`(?i)deriv|proof`)}
	everyParts = []part{
		{"Why it works", "It sounds like a ritual to me. Why does it work?", regexp.MustCompile(`(?i)\bwhy\b`)},
		{"An analogy", "I still cannot picture it. Is there an analogy from your own work?", regexp.MustCompile(`(?i)analog`)},
		pitfalls,
		{"What is still unclear", "You sound very sure. What is still unclear to you?", regexp.MustCompile(`(?i)unclear|unsure|open question|n.t understand`)},
	}
	mathematicalPattern = regexp.MustCompile(`(?i)\bmath|complexity (analysis|class)|big.o\b|probabilit|statistic|algebra|calculus|\bproofs?\b`)
)

// isMathematical also holds for the modules on growth and on capacity.
func (b Brief) isMathematical() bool {
	return mathematicalPattern.MatchString(b.Topic) || slices.Contains(b.Modules, "D4") || slices.Contains(b.Modules, "E2")
}

func (b Brief) parts() []part {
	if b.isMathematical() {
		return slices.Insert(slices.Clone(everyParts), 1, derivation)
	}
	return everyParts
}

// Scaffold has headings, and no word of the answer.
func (b Brief) Scaffold() string {
	how := map[string]string{
		Post:      fmt.Sprintf("Write a post of %d words or more for a beginner, from memory. Add headings as you like.", postWords),
		Recording: fmt.Sprintf("Record yourself teaching a beginner. Link to the recording, and sum up each part in %d words or more.", minWords[Recording]),
		Questions: fmt.Sprintf("A sceptical beginner asks. Answer each question from memory, in %d words or more.", minWords[Questions]),
	}[b.Form]
	if field := strings.Join(strings.Fields(strings.ReplaceAll(b.Field, "--", "")), " "); field != "" {
		how += "\nTake the analogy from your field: " + field + "."
	}
	text := fmt.Sprintf("# %s\n\n<!-- %s\nWhen it is written, ask for the teach-back again. -->\n", report.Escape(b.Topic), how)
	headings := []string{"What it is"}
	switch b.Form {
	case Recording:
		text += "\nRecording: \n"
	case Questions:
		headings = []string{"I am new to this. What is it, in plain words?"}
		for _, module := range b.Modules[:min(len(b.Modules), 2)] {
			headings = append(headings, "I do this, and it has never hurt me. What is wrong with it? “"+lesson.Errors(module)[0]+"”")
		}
	}
	for _, each := range b.parts() {
		headings = append(headings, map[bool]string{true: each.question, false: each.heading}[b.Form == Questions])
	}
	return text + "\n## " + strings.Join(headings, "\n\n## ") + "\n"
}
