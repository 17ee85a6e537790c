package report

import (
	"fmt"
	"os"
	"strings"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/console"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// Report prints a report's findings as text. If it has diagnostics, the citations of one
// changed target stand together, and withDiffs puts the target's diff below them.
func (p Printer) Report(report *validator.Report, withDiffs bool) {
	if report.Diagnostics == nil {
		p.Findings(report.Findings)
	}
	for _, g := range grouped(report.Diagnostics) {
		p.Findings(g.findings)
		if withDiffs {
			fmt.Fprint(p.Out, console.SafeFor(os.Stdout, g.diff()))
		}
	}
}

// Diffs returns how each changed target differs, once however many links cite it.
func Diffs(diagnostics []validator.Diagnostic) string {
	var out strings.Builder
	for _, g := range grouped(diagnostics) {
		out.WriteString(g.diff())
	}
	return out.String()
}

// group is the stale citations of one target, or any other finding alone.
type group struct {
	findings []validator.Finding
	first    *validator.Link // nil unless they are stale
}

func (g group) diff() string {
	if g.first == nil {
		return ""
	}
	return g.first.Diff()
}

// grouped returns the groups in the order of their first findings.
func grouped(diagnostics []validator.Diagnostic) (groups []group) {
	type target struct {
		code validator.Code
		path string
		span parser.Span
	}
	indexes := map[target]int{}
	for _, d := range diagnostics {
		if d.Code != validator.CodeTargetChanged && d.Code != validator.CodeTargetMoved {
			groups = append(groups, group{findings: []validator.Finding{d.Finding}})
			continue
		}
		key := target{d.Code, d.Link.Target.Path, d.Link.Target.Span}
		i, known := indexes[key]
		if !known {
			i = len(groups)
			indexes[key] = i
			groups = append(groups, group{first: d.Link})
		}
		groups[i].findings = append(groups[i].findings, d.Finding)
	}
	return groups
}
