// Package contain starts a process under limits, such that neither it nor its
// children outlive their work or this program.
package contain

import "io"

// ResultsVariable names the environment variable that holds the path which a
// process opens, for writing, as its result channel.
const ResultsVariable = "ETUDE_RESULTS"

// A Spec describes a process.
type Spec struct {
	Argv []string
	Env  []string
	// Folder is its working folder, and is removed after it.
	Folder string
	// Within is a folder below Folder to work in instead.
	Within string
	// Deferred holds back the start until Begin, for a program that is not yet built.
	Deferred bool
	// Limits is nil for a tool of ours, such as a compiler, which runs unconfined.
	Limits *Limits
}

// Limits confine a learner's code.
type Limits struct {
	DataBytes, FileBytes int64
	CPUSeconds           int
	Network              bool
	// Loopback gives the process a network of its own, with nothing in it but loopback.
	// Where OwnLoopback is false, it leaves the network open.
	Loopback bool
	// Writable lists folders besides Spec.Folder.
	Writable []string
}

// An Exit says how a process ended.
type Exit struct {
	// Code is the exit status, or minus the signal.
	Code int
	// OverCPU and OverFileSize say that the system ended it at that limit.
	OverCPU, OverFileSize bool
}

// Streams are our ends of a process's pipes.
type Streams struct {
	Stdin                   io.WriteCloser
	Stdout, Stderr, Results io.ReadCloser
}

func (s Streams) close() {
	for _, stream := range []io.Closer{s.Stdin, s.Stdout, s.Stderr, s.Results} {
		_ = stream.Close()
	}
}
