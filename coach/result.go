package coach

// A Result is a drill as the learner may see it now.
type Result struct {
	Drill   Drill   `json:"drill"`
	Phase   string  `json:"phase"`
	Verdict string  `json:"verdict"`
	Outcome *string `json:"outcome"`
	// Hints are the opened rungs, out of Rungs.
	Hints    []string  `json:"hints"`
	Rungs    int       `json:"rungs"`
	Output   string    `json:"output"`
	Findings []Finding `json:"findings"`
	Message  string    `json:"message"`

	Contract Contract `json:"contract"`
	// Lesson comes with the first drill of a module.
	Lesson   *Lesson   `json:"lesson,omitempty"`
	Task     string    `json:"task"`
	Examples []Example `json:"examples,omitempty"`
	// Evidence is what was handed out with the task, beside the code.
	Evidence []Evidence `json:"evidence,omitempty"`
	// Stage counts from 1, out of Stages. Both are 0 in a drill that has only one.
	Stage  int `json:"stage,omitempty"`
	Stages int `json:"stages,omitempty"`
	// Rubric is there once a judge drill's answer is committed. Its verdict is then self-scored.
	Rubric *Rubric `json:"rubric,omitempty"`
	Replay *Replay `json:"replay,omitempty"`
	// Refused says that a rule stopped the command, and Message says which.
	Refused bool `json:"refused,omitempty"`
	// Confirm says that the command would go through with a yes.
	Confirm     bool         `json:"confirm,omitempty"`
	ExplainBack *ExplainBack `json:"explain_back,omitempty"`
	Feedback    *Feedback    `json:"feedback,omitempty"`
	Offer       *Offer       `json:"offer,omitempty"`
	// Ask is a question of the partner's, which need not be answered.
	Ask *Ask `json:"ask,omitempty"`
	// Cycle is red, green or refactor, in a drill that is written test first.
	Cycle string `json:"cycle,omitempty"`

	// Failed says that this command's run or commit went wrong.
	Failed  bool    `json:"-"`
	Display Display `json:"-"`
}

// A Drill names a drill without its family or concept.
type Drill struct {
	File     string `json:"file"`
	Title    string `json:"title"`
	Module   string `json:"module"`
	Tier     string `json:"tier"`
	Kind     string `json:"kind"`
	Language string `json:"language"`
	// Folder is set for a drill on the learner's own code, whose File may lie deep in it.
	Folder string `json:"folder,omitempty"`
}

// A Place counts lines and characters from 1, and excludes its end.
type Place struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
}

// A Finding is a diagnostic. Its Severity is error, warning, info or hint.
type Finding struct {
	Place
	Code     string `json:"code"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
}

// An Example is a public case. Actual is empty until a run gives it.
type Example struct {
	Call     string `json:"call"`
	Expected string `json:"expected"`
	Actual   string `json:"actual,omitempty"`
	Passed   bool   `json:"passed"`
}

// Evidence is a file that holds a real run's output, or the change under review.
type Evidence struct {
	Title string `json:"title"`
	File  string `json:"file"`
	Text  string `json:"text"`
}

// A Rubric is what the learner scores their own answer against.
type Rubric struct {
	// File holds Text, which is the evidence, the exemplars and the criteria as Markdown.
	File     string      `json:"file"`
	Text     string      `json:"text"`
	Criteria []Criterion `json:"criteria"`
	PassMark int         `json:"pass_mark"`
}

// A Criterion is a question about the answer. Met is nil until the learner has said.
type Criterion struct {
	Asks string `json:"asks"`
	Met  *bool  `json:"met"`
}

// A Replay is one run of a concurrent program, under a forced schedule.
type Replay struct {
	Schedule string `json:"schedule"`
	Ends     string `json:"ends"`
	Steps    []Step `json:"steps"`
}

// A Step is what one thread did without interruption.
type Step struct {
	Place
	Thread string `json:"thread"`
	Note   string `json:"note,omitempty"`
}

// Display is what an interface needs beyond the JSON result.
type Display struct {
	// Files are those that make up the answer, the main one first.
	Files []string
	// Cursor is where the learner's next keystroke belongs.
	Cursor  Place
	Actions []Action
	// ActionsAt returns the further choices on one line of one of Files. It may be nil.
	ActionsAt func(file string, line int) []Action
	// Excerpt holds the parts of a long main file that are worth listing. Without any, that is all of it.
	Excerpt []Place
	// Hover is shown anywhere in HoverOver.
	Hover     string
	HoverOver []Place
	// Inlays are true values, changes under review and replayed steps, each to be shown at the end of its place.
	Inlays []Inlay
}

// An Action is a choice that the learner has now.
type Action struct {
	Title     string
	Command   string
	Arguments map[string]any
	// Button marks an action that stands in the file, at each of its places,
	// and not in a menu.
	Button []Place
}

// An Inlay is a text shown inside a line.
type Inlay struct {
	Place
	Text string
}

// Feedback is everything that was sealed.
type Feedback struct {
	// File holds Text, which is all of this as Markdown.
	File           string          `json:"file"`
	Text           string          `json:"text"`
	Values         []TrueValue     `json:"values"`
	Misconceptions []Misconception `json:"misconceptions"`
	Why            []string        `json:"why"`
	Diff           string          `json:"diff"`
	Walkthrough    string          `json:"walkthrough"`
	Hints          []string        `json:"hints"`
	// Notes are the learner's own wiki pages on the drill's concepts.
	Notes []WikiNote `json:"notes,omitempty"`
	// Right and FirstGap are of the first commit. NextReview is a day, if the drill has a concept on the schedule.
	Right      string `json:"right,omitempty"`
	FirstGap   *Gap   `json:"first_gap,omitempty"`
	Deeper     string `json:"deeper"`
	NextReview string `json:"next_review,omitempty"`
}

// A Gap is where an answer first went wrong.
type Gap struct {
	Place
	What string `json:"what"`
}

// A TrueValue is one question or case. First is what the first commit gave, if that was wrong.
type TrueValue struct {
	Place
	Asked string `json:"asked"`
	Class string `json:"class,omitempty"`
	Value string `json:"value"`
	First string `json:"first,omitempty"`
	// Note explains the value, and Confidence is the first commit's in this one prediction.
	Note       string `json:"note,omitempty"`
	Confidence int    `json:"confidence,omitempty"`
}

// A Misconception is a belief that would have produced the first commit.
type Misconception struct {
	ID   string `json:"id"`
	Says string `json:"says"`
	// Sittings counts those in which it has shown, once that makes it a pattern.
	Sittings int `json:"sittings,omitempty"`
}
