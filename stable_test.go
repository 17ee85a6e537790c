package mdpluck_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
)

// isUnstable reports whether a package makes no promise of compatibility. A program
// that imports this module may upgrade such a package, and break the build.
func isUnstable(path string) bool {
	return strings.Contains(path, "unstable") || strings.Contains(path+"/", "/exp/")
}

func TestNoUnstableAPIIsImported(t *testing.T) {
	var faults []string
	for line := range strings.Lines(output(t, "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		names := strings.Fields(line)
		if i := slices.IndexFunc(names, isUnstable); i >= 0 {
			faults = append(faults, names[0]+" imports "+names[i])
		}
	}
	fixture.Equal(t, "faults", faults, nil)

	paths := []string{"github.com/pelletier/go-toml/v2/unstable", "golang.org/x/exp/maps", "regexp/syntax"}
	fixture.Equal(t, "unstable", fixture.Map(paths, isUnstable), []bool{true, true, false})
}
