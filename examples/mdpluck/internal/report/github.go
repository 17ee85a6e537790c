package report

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/validator"
)

// Annotations prints each finding as a workflow command for GitHub Actions.
func (p Printer) Annotations(findings []validator.Finding) {
	escapeProperty := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	for _, f := range findings {
		place := "file=" + escapeProperty.Replace(wording.Printable(p.pathInWorkflow(f.Path)))
		if f.Line > 0 {
			place += fmt.Sprintf(",line=%d,col=%d", f.Line, f.Column+1)
		}
		message := strings.ReplaceAll(wording.Printable(wording.Message(f)), "%", "%25")
		fmt.Fprintf(p.Out, "::%s %s,title=%s::%s\n", f.Status, place, f.Code, message)
	}
}

// pathInWorkflow turns a path from the root into one from GITHUB_WORKSPACE, which is where
// GitHub looks whatever the step's working folder. Outside a workflow it is from that folder.
func (p Printer) pathInWorkflow(name string) string {
	start, err := filepath.EvalSymlinks(os.Getenv("GITHUB_WORKSPACE"))
	if err != nil {
		return p.Workspace.Display(name)
	}
	relative, err := filepath.Rel(start, filepath.Join(p.Workspace.Root(), name))
	if err != nil {
		return p.Workspace.Display(name)
	}
	return filepath.ToSlash(relative)
}
