package runner

import "context"

// A Toolchain is a language's installed tools.
type Toolchain struct {
	Path    string
	Version string
	// Notes says which optional tools were found, and how to get the rest.
	Notes []string
}

// An adapter is all that the runner knows about one language. Each Runner has
// its own, and calls it from several goroutines.
type adapter interface {
	// find is called first, and again only if it failed or its Path is gone.
	// Its error says how to get the tools.
	find(ctx context.Context) (Toolchain, error)
	// host describes the process that will run a job. That is started ahead,
	// in an empty folder, before the job is known.
	host(ctx context.Context, policy Policy) (launch, error)
	// build is called once the job's files are in that folder. It returns the
	// host's whole standard input, or else the compiler's refusal.
	build(ctx context.Context, job Job, folder string) (input []byte, refusal *SyntaxError, err error)
	// interpret completes a report with what a dying runtime could only print.
	interpret(job Job, report *Report)
	// variation says how the runs of a Varied job differ.
	variation() variation
	// warm makes the next build quick, and cool frees whatever stays running.
	warm(ctx context.Context)
	cool()
}

// A typeChecker is an adapter whose build does not check types.
type typeChecker interface {
	// checkTypes finds nothing if its tool is not installed.
	checkTypes(ctx context.Context, job Job, folder string) (*SyntaxError, error)
}

// A launch is a host's command line. The host opens the path in ETUDE_RESULTS,
// and writes the events that report.go reads.
type launch struct {
	argv []string
	env  []string
	// deferred is for a host that build writes, at a path relative to the folder.
	deferred bool
	// within is where a deferred host works, below its folder.
	within string
	// overheadBytes is the memory that the runtime takes beyond the policy's.
	overheadBytes int64
}

// adapters is filled by each language's own file.
var adapters = map[string]func() adapter{}

// noExtras gives an adapter the methods that it has no use for.
type noExtras struct{}

func (noExtras) interpret(Job, *Report) {}
func (noExtras) warm(context.Context)   {}
func (noExtras) cool()                  {}

// ChecksTypesLater reports whether a language's runs skip the type check, which
// a job with TypesOnly then makes.
func ChecksTypesLater(language string) bool {
	newAdapter, known := adapters[language]
	if !known {
		return false
	}
	_, checks := newAdapter().(typeChecker)
	return checks
}
