package mdpluck_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
)

// layers has the folders from the bottom up. A package may import those of its
// own layer and of the layers before it.
var layers = []string{
	"internal", "parser", "cache", "internal/engine", "validator", "strategy", "extractor", "examples",
}

// layerOf returns the layer with the longest name that holds a package.
func layerOf(name string) (layer int, ok bool) {
	for i, folder := range layers {
		if strings.HasPrefix(name+"/", module+folder+"/") && (!ok || len(folder) > len(layers[layer])) {
			layer, ok = i, true
		}
	}
	return layer, ok
}

// objection returns why one package may not import another, or "".
func objection(importer, imported string) string {
	from, _ := layerOf(importer)
	to, ours := layerOf(imported)
	switch {
	case ours && to > from:
		return "it is a layer above"
	case layers[from] == "examples":
		if ours && layers[to] != "examples" && strings.Contains(imported, "/internal/") {
			return "an example shows what any program can do"
		}
	case importer == module+"extractor/workspace" || importer == module+"internal/fixture":
	case imported == module+"extractor/workspace" || slices.Contains([]string{"os", "os/exec", "syscall"}, imported):
		return "only the workspace touches the operating system"
	}
	return ""
}

func TestImportsPointOneWay(t *testing.T) {
	listed := output(t, "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	var faults []string
	for line := range strings.Lines(listed) {
		names := strings.Fields(line)
		if _, ok := layerOf(names[0]); !ok && names[0]+"/" != module {
			faults = append(faults, names[0]+" is in no layer")
		}
		for _, imported := range names[1:] {
			if why := objection(names[0], imported); why != "" {
				faults = append(faults, names[0]+" imports "+imported+": "+why)
			}
		}
	}
	fixture.Equal(t, "faults", faults, nil)
	fixture.Equal(t, "the engine is listed", strings.Contains(listed, module+"internal/engine/resolve "), true)
}

// The compiler would accept each of these, since none makes a cycle.
func TestWrongImportsAreCaught(t *testing.T) {
	for importer, imported := range map[string]string{
		"internal/similar":                    module + "parser",
		"strategy":                            module + "extractor/tokens",
		"examples/mdpluck":                    module + "internal/wire",
		"examples/mdpluck/internal/mcpserver": module + "extractor/internal/pack",
		"validator":                           "os",
		"extractor/render":                    module + "extractor/workspace",
	} {
		if objection(module+importer, imported) == "" {
			t.Errorf("%s may import %s", importer, imported)
		}
	}
}

func TestOnlyProfilesKnowTheFlavours(t *testing.T) {
	compared := regexp.MustCompile(`(==|!=|case) +` +
		`parser\.(Mixed|GitHub|Obsidian|MkDocs|Docusaurus|Hugo|MdBook|VitePress|Jekyll|Starlight|Mintlify)\b|` +
		`(?i:profile)\.Name *[=!]=`)
	fixture.Equal(t, "the pattern finds a test", compared.MatchString("if f != parser."+"GitHub {"), true)
	listed := output(t, "go", "list", "-f", `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`, "./...")
	for line := range strings.Lines(listed) {
		if name := strings.TrimSpace(line); name != "" {
			text, err := os.ReadFile(name)
			fixture.NoError(t, err)
			fixture.Equal(t, name, compared.FindAllString(string(text), -1), nil)
		}
	}
}
