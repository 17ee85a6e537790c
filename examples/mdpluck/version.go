package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
)

// version names this build by its module version, which holds the commit. A build that
// has none is named by the hash of its executable.
func version() string {
	name := "devel"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		name = info.Main.Version
	} else if program, err := os.Executable(); err == nil {
		if data, err := os.ReadFile(program); err == nil {
			sum := sha256.Sum256(data)
			name = fmt.Sprintf("devel+sha256.%x", sum[:6])
		}
	}
	return fmt.Sprintf("%s (%s, %s/%s)", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
