// Package journal keeps a workspace's events, durably, as lines of JSON.
package journal

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/diary"
)

const formatVersion = 1

// The types of event. A reader passes over a type that it does not know.
const (
	Issued    = "issued"
	Resumed   = "resumed"
	Committed = "committed"
	Hinted    = "hinted"
	Narrowed  = "narrowed"
	Planned   = "planned"
	Scored    = "scored"
	Reset     = "reset"
	Restored  = "restored"
	Explained = "explained"
	Revealed  = "revealed"
	Skipped   = "skipped"
	// Worked is a sign of life between commands, which tells active time from idle.
	Worked     = "worked"
	Declared   = "declared"
	Predicted  = "predicted"
	SelfScored = "self_scored"

	// These are the partner's. Adopted puts a drill on the roadmap after its issue, and Cycled is a test-first phase.
	Adopted  = "adopted"
	Readied  = "readied"
	Cycled   = "cycled"
	Tried    = "tried"
	Paired   = "paired"
	Focused  = "focused"
	Recalled = "recalled"

	// These need no drill.
	TaughtBack = "taught_back"
	Wrapped    = "wrapped"
	Offered    = "offered"
	Declined   = "declined"
	Reflected  = "reflected"

	// These log practice that was done elsewhere.
	Recorded = "recorded"
	Reviewed = "reviewed"
	Imported = "imported"
)

// An Event holds metadata only: never code, an answer, or anything still sealed.
type Event struct {
	Version int `json:"v"`
	// ID starts with a number above every earlier one, so it orders events of one instant.
	ID string `json:"id"`
	// Time keeps the learner's UTC offset, which fixes their calendar day.
	Time  time.Time `json:"time"`
	Type  string    `json:"type"`
	Drill string    `json:"drill,omitempty"`

	// Set when a drill is issued.
	Folder   string `json:"folder,omitempty"`
	Title    string `json:"title,omitempty"`
	Module   string `json:"module,omitempty"`
	Tier     string `json:"tier,omitempty"`
	Kind     string `json:"kind,omitempty"`
	Language string `json:"language,omitempty"`
	// Replay is also set by a first commit, if a replay of the variant was worked on before it.
	Replay bool `json:"replay,omitempty"`
	// Repeat marks an imported exercise that was met before. It moves its review, but no tier.
	Repeat bool `json:"repeat,omitempty"`
	// Instance is the same for two issues of one drill.
	Instance string `json:"instance,omitempty"`
	Purpose  string `json:"purpose,omitempty"`
	// Policy is also set when the learner declares one.
	Policy string `json:"policy,omitempty"`
	// Reason is the line that the learner was given for the choice.
	Reason string `json:"reason,omitempty"`
	// From is the drill that led to a transfer or a targeted one.
	From string `json:"from,omitempty"`
	// Round numbers the assessments from 1. A Full one has the longer list of modules, and Last marks its final task.
	Round int  `json:"round,omitempty"`
	Full  bool `json:"full,omitempty"`
	Last  bool `json:"last,omitempty"`
	// Retention says that a check-in is of a concept that was first passed a week or more before.
	Retention bool `json:"retention,omitempty"`
	// Lesson says that the drill came with its module's.
	Lesson bool `json:"lesson,omitempty"`

	// Stage counts the stages that were passed before a commit or a hint.
	Stage int `json:"stage,omitempty"`

	// Set by a commit. Answer is a digest, and Gap the index of the first miss.
	Answer      string `json:"answer,omitempty"`
	Confidence  int    `json:"confidence,omitempty"`
	Confidences []int  `json:"confidences,omitempty"`
	Pass        bool   `json:"pass,omitempty"`
	Gap         int    `json:"gap,omitempty"`
	Limit       string `json:"limit,omitempty"`
	// Advances says that a pass opens another stage. A Soft commit passes by itself, and is then self-scored.
	Advances bool `json:"advances,omitempty"`
	Soft     bool `json:"soft,omitempty"`

	// Late says that the code was begun before the plan.
	Late bool `json:"late,omitempty"`
	// Met holds the learner's answers to the criteria, from number Criterion on.
	Criterion int    `json:"criterion,omitempty"`
	Met       []bool `json:"met,omitempty"`

	Rung int `json:"rung,omitempty"`
	// Deviation says that a hint or a declaration broke an unaided policy.
	Deviation bool `json:"deviation,omitempty"`
	// Marks are digests of the attempt that opened a rung, or of the notes at a passing commit.
	Marks []string `json:"marks,omitempty"`

	// Set by the event that closes a drill. After a soft commit, so is Pass.
	Family         string   `json:"family,omitempty"`
	Variant        string   `json:"variant,omitempty"`
	Concepts       []string `json:"concepts,omitempty"`
	Misconceptions []string `json:"misconceptions,omitempty"`
	Declined       bool     `json:"declined,omitempty"`
	// Hits says which of the first commit's predictions were right, where each had its own confidence.
	Hits []bool `json:"hits,omitempty"`

	// Choice answers the explain-back's question, from 1. Pass says whether it was right.
	Choice int `json:"choice,omitempty"`
	// Score is the learner's own for their explanation, and Ratings are a self-report's.
	Score   *int  `json:"score,omitempty"`
	Ratings []int `json:"ratings,omitempty"`
	// Offer names what was offered or declined.
	Offer string `json:"offer,omitempty"`

	// Step is a digest that names a step or a topic of the roadmap.
	Step string `json:"step,omitempty"`
	// Named says that the learner asked for the drill by its family.
	Named bool `json:"named,omitempty"`
	// Question is the id of the one that came before a roadmap's exercise.
	Question string `json:"question,omitempty"`
	// Part is that of the mastery gate, or a test-first phase.
	Part string `json:"part,omitempty"`

	// Diary is what was recorded, reviewed or imported. Its texts are the learner's own.
	Diary *diary.Entries `json:"diary,omitempty"`
}

func compare(a, b Event) int { return cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.ID, b.ID)) }

func nextID(events []Event) string {
	highest := 0
	for _, event := range events {
		counter, _, _ := strings.Cut(event.ID, "-")
		number, _ := strconv.Atoi(counter)
		highest = max(highest, number)
	}
	// The random part keeps two machines' events apart when git merges them.
	return fmt.Sprintf("%08d-%s", highest+1, strings.ToLower(rand.Text()[:8]))
}
