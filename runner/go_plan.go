package runner

import (
	"fmt"
	"go/ast"
	"go/doc"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/etude-lsp/etude-lsp/internal/gosource"
)

// goTestDeps is what `go test` gives to the testing package. Only a TestMain needs it.
const goTestDeps = "testing/internal/testdeps"

// A goPlan is a job's packages, with the files that join them to the harness.
type goPlan struct {
	// packages is by import path. The program is "main".
	packages  map[string]*goPackage
	generated map[string]string
}

type goPackage struct {
	name    string
	files   []string
	parsed  []*ast.File
	imports []string
}

func planGo(job Job) *goPlan {
	plan := &goPlan{packages: map[string]*goPackage{}, generated: map[string]string{}}
	isScript := len(job.Cases)+len(job.Tests) == 0
	pathOf := func(file string) string {
		if isScript && path.Dir(file) == path.Dir(job.Main) {
			return "main"
		}
		return path.Join(gosource.Module, path.Dir(file))
	}
	// Main goes first, so that the compiler takes the package's name from it.
	plan.add(pathOf(job.Main), job.Main, gosource.Parse(job.Files[job.Main]))
	var testFiles []string
	for _, file := range job.sources(".go") {
		switch {
		case file == job.Main:
		case strings.HasSuffix(file, "_test.go") || slices.Contains(job.Tests, file):
			testFiles = append(testFiles, file)
		default:
			plan.add(pathOf(file), file, gosource.Parse(job.Files[file]))
		}
	}
	for _, imported := range slices.Sorted(maps.Keys(plan.packages)) {
		if len(job.Tests) == 0 {
			plan.generate(imported, goProbeSupport)
		} else {
			plan.generate(imported, fmt.Sprintf("import _ %q", goSession)) // so that "ready" comes first
		}
	}
	if len(job.Tests) > 0 {
		plan.addTests(job, testFiles, pathOf)
	} else if !isScript {
		plan.addCases(job.Cases, pathOf(job.Main))
	}
	return plan
}

func (p *goPlan) add(imported, file string, parsed *ast.File) {
	if p.packages[imported] == nil {
		p.packages[imported] = &goPackage{name: gosource.PackageName(parsed)}
	}
	to := p.packages[imported]
	to.files, to.parsed = append(to.files, file), append(to.parsed, parsed)
	for _, each := range gosource.Imports(parsed) {
		// The go command would refuse these, but the compiler does not.
		isPrivate := slices.Contains(strings.Split(each, "/"), "internal") && !strings.HasPrefix(each, gosource.Module+"/")
		if !isPrivate || p.generated[file] != "" {
			to.imports = append(to.imports, each)
		}
	}
}

// generate adds a file of ours to a package.
func (p *goPlan) generate(imported, code string) {
	name := "main"
	if existing := p.packages[imported]; existing != nil {
		name = existing.name
	}
	file := fmt.Sprintf("%s/cases%d.go", goWork, len(p.generated))
	p.generated[file] = "package " + name + "\n" + code + "\n"
	p.add(imported, file, gosource.Parse(p.generated[file]))
}

// goProbeSupport declares what the analysis package's probes call.
const goProbeSupport = `import (
	_etudeLiteral "` + goLiteral + `"
	_etudeSession "` + goSession + `"
)
type _etudeValue = _etudeSession.Literal
func _etudeProbe(id, occurrence int, ask func() _etudeValue) { _etudeSession.Probe(id, occurrence, ask) }
func _etudeOf[T interface{}](value T) _etudeValue { return _etudeLiteral.Of(value) }
func _etudeResults(values ...interface{}) _etudeValue { return _etudeLiteral.Results(values...) }`

func (p *goPlan) addCases(calls []string, imported string) {
	var code strings.Builder
	fmt.Fprintf(&code, "import _etudeLiteral %q\nimport _etudeSession %q\n", goLiteral, goSession)
	for _, each := range gosource.CaseImports(calls, p.packages[imported].parsed) {
		fmt.Fprintf(&code, "import %q\n", each)
	}
	for _, call := range calls {
		statements, expression := gosource.SplitCase(call)
		fmt.Fprintf(&code, "func init() { _etudeSession.AddCase(func() _etudeSession.Literal {\n%s\nreturn _etudeLiteral.Results(%s)\n}) }\n", statements, expression)
	}
	p.generate(imported, code.String())
	p.generate("main", fmt.Sprintf("import _ %q\nimport %q\nfunc main() { session.RunCases() }", imported, goSession))
}

var goTestPattern = regexp.MustCompile(`^Test($|\P{Ll})`)

func (p *goPlan) addTests(job Job, files []string, pathOf func(file string) string) {
	imports, main := fmt.Sprintf("import %q\n", goTestrun), "testrun.Run()"
	for _, file := range files {
		parsed, imported := gosource.Parse(job.Files[file]), pathOf(file)
		if strings.HasSuffix(gosource.PackageName(parsed), "_test") {
			imported += "_test"
		}
		p.add(imported, file, parsed)
		if guarded, changed := guardSubtests(job.Files[file], parsed); changed {
			p.generated[file] = guarded
			p.packages[imported].imports = append(p.packages[imported].imports, goTestrun)
		}
		imports += fmt.Sprintf("import _ %q\n", imported)
		var calls strings.Builder
		for _, declaration := range parsed.Decls {
			switch function, _ := declaration.(*ast.FuncDecl); {
			case function == nil || function.Recv != nil:
			case function.Name.Name == "TestMain":
				calls.WriteString("_etudeTestrun.SetTestMain(TestMain)\n")
				imports += `import ("testing"; ` + strconv.Quote(goTestDeps) + ")\n"
				main = "testrun.RunTestMain(testing.MainStart(testdeps.TestDeps{}, testrun.Driver, nil, nil, nil))"
			case goTestPattern.MatchString(function.Name.Name):
				fmt.Fprintf(&calls, "_etudeTestrun.AddTest(%[1]q, %[1]s)\n", function.Name.Name)
			}
		}
		for _, example := range doc.Examples(parsed) {
			if example.Output != "" || example.EmptyOutput {
				fmt.Fprintf(&calls, "_etudeTestrun.AddExample(%[1]q, %[1]s, %q, %t)\n", "Example"+example.Name, example.Output, example.Unordered)
			}
		}
		if calls.Len() > 0 {
			p.generate(imported, fmt.Sprintf("import _etudeTestrun %q\nfunc init() {\n%s}", goTestrun, &calls))
		}
	}
	p.generate("main", imports+"func main() { "+main+" }")
}
