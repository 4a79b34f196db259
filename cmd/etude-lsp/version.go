package main

import (
	"fmt"
	"runtime"
)

// version is also the extension's and the release's tag. A test and the release workflow hold them to it.
const version = "0.1.0"

func fullVersion() string {
	return fmt.Sprintf("%s (%s, %s/%s)", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
