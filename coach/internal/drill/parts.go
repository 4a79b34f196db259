package drill

// The parts of an Instance. Their JSON keys are a stored format too.

// A Case is statements that end in an expression. Class describes a withheld one.
type Case struct {
	Call  string `json:"call"`
	Class string `json:"class,omitempty"`
	// MaySkip marks a test that can skip itself, which is then no failure.
	MaySkip bool `json:"may_skip,omitempty"`
}

// A Result is what a program, or a learner, gave for one question or case.
type Result struct {
	Value string `json:"value,omitempty"`
	// Raises is an exception's type, then the types that it inherits from.
	Raises []string `json:"raises,omitempty"`
	// Message is what a failed test said.
	Message string `json:"message,omitempty"`
	// Missing says that the run never got this far.
	Missing bool `json:"missing,omitempty"`
	// Endings holds each way that an explored program can end.
	Endings []Ending `json:"endings,omitempty"`
}

// An Ending is one result of a concurrent program, and a schedule that leads to it.
type Ending struct {
	Result
	Deadlock bool   `json:"deadlock,omitempty"`
	Schedule string `json:"schedule"`
	// Story tells the schedule, a step on each line.
	Story string `json:"story"`
}

// A Misconception is a wrong belief, and what a program would do if it were true.
type Misconception struct {
	ID   string `json:"id"`
	Says string `json:"says"`
	// Program is kept only by a test drill, which runs the learner's tests on it.
	Program Files    `json:"program,omitempty"`
	Results []Result `json:"results"`
	// Class describes a test drill's version. A Correct one must pass the tests.
	Class   string `json:"class,omitempty"`
	Correct bool   `json:"correct,omitempty"`
	// At is the innocent lines that the belief blames, in a locate drill.
	At *Lines `json:"at,omitempty"`
}

// Lines is a range in a file as it was handed out. It includes Last.
type Lines struct {
	File  string `json:"file"`
	First int    `json:"first"`
	Last  int    `json:"last"`
}

// A Fault is one defect of a locate drill. Marking any one of its places finds it.
type Fault struct {
	ID   string  `json:"id"`
	Says string  `json:"says"`
	At   []Lines `json:"at"`
	// Unrepaired is the program with only this defect left, and Repaired has it
	// mended at each of its places. Running them proves the lines guilty.
	Unrepaired Files   `json:"-"`
	Repaired   []Files `json:"-"`
}

// A Measure bounds a metric of the code's structure, or the count that a call returns.
type Measure struct {
	What   string `json:"what"`
	Metric string `json:"metric,omitempty"`
	Call   string `json:"call,omitempty"`
	AtMost int    `json:"at_most"`
}

// Evidence is what a script really printed.
type Evidence struct {
	Title string `json:"title"`
	Run   string `json:"run"`
	// Language is that of Run, if it is not the drill's.
	Language string `json:"language,omitempty"`
	// File is where it is handed out. Without one it goes at the foot of the main file.
	File string `json:"file,omitempty"`
	// Sealed evidence waits for the end of the drill, or for a judge drill's commit.
	Sealed     bool   `json:"sealed,omitempty"`
	OfSolution bool   `json:"of_solution,omitempty"`
	Text       string `json:"text"`
}

// A Rubric is what the learner scores a judge drill's answer against.
type Rubric struct {
	Criteria  []string `json:"criteria"`
	PassMark  int      `json:"pass_mark"`
	Exemplars string   `json:"exemplars"`
}
