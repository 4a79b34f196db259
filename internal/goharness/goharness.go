// Package goharness holds the packages that are linked into a learner's Go program.
package goharness

import "embed"

// Sources has a folder for each package.
//
//go:embed literal/literal.go session/session.go session/probe.go testrun/testrun.go watch/watch.go
var Sources embed.FS
