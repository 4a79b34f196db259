// Package editors carries the clients that are plain text inside the program, so that they always match it.
package editors

import "embed"

// Files holds the folders nvim and helix.
//
//go:embed nvim helix
var Files embed.FS
