package course

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/analysis"
	"github.com/etude-lsp/etude-lsp/runner"
)

// A failed is a statement that did not end well, with its lines and what it was known to wait for.
type failed struct {
	analysis.Statement
	run       runner.CellRun
	line, end int
	waits     []cause
}

var (
	readsKey     = regexp.MustCompile(`(?:environ\[|environ\.get\(|getenv\()\s*["'](\w*(?:KEY|TOKEN|SECRET|PASSWORD)\w*)["']\s*(?:\)|\](?:\s*$|\s*[^\s=]|\s*==))`)
	mentionsKey  = regexp.MustCompile(`\b[A-Z][A-Z0-9_]*_(?:KEY|TOKEN)\b|(?i:\bapi[ _-]?key\b|\.env\b)`)
	networkError = regexp.MustCompile(`ConnectionError|ConnectError|ConnectTimeout|URLError|gaierror`)
	undefined    = regexp.MustCompile(`^name '([^']+)' is not defined`)
)

// unsetKey asks before the run, since os.getenv fails only later, and far from the cause.
func (k *checker) unsetKey(statement analysis.Statement) string {
	if slices.Contains(statement.Calls, "load_dotenv") {
		return ""
	}
	for _, read := range readsKey.FindAllStringSubmatch(statement.Text, -1) {
		if k.run(fmt.Sprintf("assert __import__('os').environ.get('%s')", read[1])).Status == "error" {
			return read[1]
		}
	}
	return ""
}

// explain files what a failure shows, and returns why the statement's names are now missing.
func (k *checker) explain(f failed) []cause {
	failure := cmp.Or(f.run.Failure, &runner.CellFailure{})
	if missing, fix := k.missingThing(failure); missing != "" {
		return []cause{k.blocker(f.line, f.end, missing, fix)}
	}
	if named := undefined.FindStringSubmatch(failure.Message); named != nil && failure.Type == "NameError" {
		return k.explainName(f, named[1])
	}
	if k.isTest(f.Statement) {
		k.asserted = -1
		if len(f.waits) == 0 && len(f.Reads) < 2 { // a test that finds the stub by itself
			f.waits = k.ownStubs()
		}
	}
	isSilent := f.run.Status == "error" && strings.TrimSpace(failure.Message) == "" && failure.Type != "NotImplementedError"
	if isSilent && k.isTest(f.Statement) {
		k.find(Ambiguous, "no_message", f.line, f.end, fmt.Sprintf("%s fails with a bare %s, which does not tell a student what is wrong.", firstLine(f.Text), failure.Type),
			"Give the assertion a message that says what was expected and what came.")
	}
	// A test's own missing name or module is never the stub's doing.
	if len(f.waits) > 0 && failure.Type != "ModuleNotFoundError" {
		k.expect(f.waits)
		return f.waits
	}
	what := firstLine(f.Text) + " fails: " + Headline(f.run)
	switch attempts := slices.DeleteFunc(k.needs.reach(f.Statement), func(name string) bool { return !slices.Contains(k.needs.attempted, name) }); {
	case len(attempts) > 0:
		k.find(Ambiguous, "attempt", f.line, f.end, "With the attempt at "+strings.Join(attempts, ", ")+", "+what, "If the attempt follows the text, make the text and the test agree.")
	case f.run.Status == "timeout":
		k.find(Bug, "timeout", f.line, f.end, what, "Make it quicker, or tell the student how long it takes.")
	case k.isTest(f.Statement):
		k.find(Bug, "test", f.line, f.end, what, "It fails on the course's own code: correct that, or the test.")
	default:
		k.find(Bug, "setup", f.line, f.end, what, "Make this run as it is given. If it is only an illustration, mark its fence `python no-run`.")
	}
	return k.failure(f.line)
}

func (k *checker) failure(line int) []cause {
	k.outcome.raise(cellFailed)
	return []cause{{failureCause, fmt.Sprint("the failure at line ", line), k.section}}
}

// expect takes a failure for the doing of these causes.
func (k *checker) expect(causes []cause) {
	if foreign := slices.DeleteFunc(slices.Clone(causes), k.isOwnStub); len(foreign) > 0 {
		k.block(foreign)
	}
	k.outcome.raise(cellStub)
}

func (k *checker) ownStubs() (stubs []cause) {
	for _, statement := range k.section.statements() {
		for _, name := range statement.Binds {
			stubs = union(stubs, slices.DeleteFunc(slices.Clone(k.needs.waits[name]), func(each cause) bool { return !k.isOwnStub(each) }))
		}
	}
	return stubs
}

// missingThing names what this machine lacks. A module that the course should have shipped is its bug instead.
func (k *checker) missingThing(failure *runner.CellFailure) (missing, fix string) {
	const keyFix = "Say before this cell how to get it and where to put it."
	module, _, _ := strings.Cut(failure.Missing, ".")
	switch {
	case failure.Type == "ModuleNotFoundError":
		if module != "" && !k.isOwnModule(module) {
			return "the package " + module, "Check that the course's requirements list it."
		}
	case failure.Missing != "":
		return "the environment variable " + failure.Missing, keyFix
	case failure.Type == "SolutionClosedError":
		return "the solution file (a walkthrough never opens it)", "Keep what the cell or its test needs outside the solution file."
	case failure.Type == "StdinNotImplementedError":
		return "typed input", "Say what to type, or give a default."
	case networkError.MatchString(failure.Type):
		return "the network", "Say before this cell which host it calls."
	case failure.Type != "NameError" && mentionsKey.MatchString(failure.Message):
		return "a key (" + mentionsKey.FindString(failure.Message) + ")", keyFix
	}
	return "", ""
}

func (k *checker) isOwnModule(module string) bool {
	for _, folder := range []string{k.Files.Folder(), filepath.Dir(k.Files.Folder())} {
		if exists(filepath.Join(folder, module+".py")) || exists(filepath.Join(folder, module, "__init__.py")) {
			return true
		}
	}
	return strings.HasPrefix(module, k.Files.name+"_") || strings.HasSuffix(module, "_test")
}

// introduced returns the line of a later cell that sets a name, or 0.
func (k *checker) introduced(name string, after int) int {
	for _, section := range k.course.Sections {
		for _, cell := range section.Cells {
			for _, statement := range cell.script.Statements {
				if line := cell.Start + statement.Line - 1; line > after && slices.Contains(statement.Binds, name) {
					return line
				}
			}
		}
	}
	return 0
}

// findEarlyUse looks at a statement that is blocked, and so will not show this by running.
func (k *checker) findEarlyUse(statement analysis.Statement, line, end int) {
	for _, name := range statement.Reads {
		if _, isBound := k.needs.waits[name]; !isBound && len(k.needs.unnamed) == 0 && k.introduced(name, end) > 0 && k.run(name+";").Status == "error" {
			k.explainName(failed{Statement: statement, line: line, end: end}, name)
		}
	}
}

func (k *checker) explainName(f failed, name string) []cause {
	later := k.introduced(name, f.end)
	// A TODO explains a name only in its own section, or if nothing later introduces it.
	unnamed := slices.DeleteFunc(slices.Clone(k.needs.unnamed), func(each cause) bool {
		return each.kind == stubCause && later > 0 && each.section != k.section
	})
	if causes := slices.Concat(k.needs.waits[name], unnamed[max(len(unnamed)-1, 0):]); len(causes) > 0 {
		k.expect(causes)
		return causes
	}
	inFold := slices.ContainsFunc(k.course.Sections[:k.section.Number], func(section *Section) bool {
		return slices.ContainsFunc(section.Folds, func(fold *Fold) bool { return fold.binds(name) })
	})
	switch {
	case later > 0:
		k.find(Bug, "name", f.line, f.end, fmt.Sprintf("%s is used here, before line %d introduces it.", name, later), "Move its definition above this cell.")
	case inFold:
		k.find(MissingContext, "name", f.line, f.end, name+" is used here, and only a fold introduces it.", "Define it outside the fold, or give a stub for it.")
	default:
		k.find(MissingContext, "name", f.line, f.end, name+" is used here, and nothing introduces it.",
			"Define or import it first. If this is only an illustration, mark its fence `python no-run`.")
	}
	return k.failure(f.line)
}

func (fold *Fold) binds(name string) bool {
	script, _ := analysis.ParseScript(strings.Join(fold.code, "\n"))
	return slices.ContainsFunc(script.Statements, func(each analysis.Statement) bool { return slices.Contains(each.Binds, name) })
}
