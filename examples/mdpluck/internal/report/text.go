// Package report prints findings: as text for a person, or in the format of a CI service.
package report

import (
	"fmt"
	"io"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/validator"
)

// Printer prints the findings of one workspace.
type Printer struct {
	// Out must keep its first error for its owner to check, as a bufio.Writer does.
	Out       io.Writer
	Workspace *workspace.Workspace
	Color     bool
}

// Findings prints a line for each finding, with its path from the working folder and its
// code at the end. A suggestion gets a line of its own.
func (p Printer) Findings(findings []validator.Finding) {
	for _, f := range findings {
		f.Path = wording.Printable(p.Workspace.Display(f.Path))
		f.Message = wording.Printable(f.Message)
		f.Status = validator.Status(p.paint(f.Status, string(f.Status)))
		fmt.Fprintf(p.Out, "%s [%s]\n", f, f.Code)
		if f.Suggestion != "" {
			fmt.Fprintf(p.Out, "  did you mean %s\n", p.paint(validator.StatusValid, wording.Printable(f.Suggestion)))
		}
	}
}

// Summary prints a report's closing line, such as "4 links in 2 files: 1 error, 0 warnings".
// A count of old faults gets a line above it.
func (p Printer) Summary(report *validator.Report) {
	if report.OldFaults > 0 {
		fmt.Fprintf(p.Out, "%s not shown\n", wording.Count(report.OldFaults, "old fault"))
	}
	counts := map[validator.Status]int{}
	worst := validator.StatusValid
	for _, finding := range report.Findings {
		counts[finding.Status]++
		if worst != validator.StatusError {
			worst = finding.Status
		}
	}
	outcome := wording.Count(counts[validator.StatusError], "error")
	outcome += ", " + wording.Count(counts[validator.StatusWarning], "warning")
	if report.Summary.Unchecked > 0 {
		outcome += fmt.Sprintf(", %d unchecked", report.Summary.Unchecked)
	}
	hint := ""
	if isMany := report.Summary.Unchecked >= 10; isMany && report.Sites == nil {
		hint = " (--explain says why)"
	}
	fmt.Fprintf(p.Out, "%s: %s%s\n", wording.Checked(report), p.paint(worst, outcome), hint)
}

var statusColors = map[validator.Status]string{
	validator.StatusError:   "\x1b[1;31m", // bold red
	validator.StatusWarning: "\x1b[1;33m", // bold yellow
	validator.StatusValid:   "\x1b[32m",   // green
}

// paint gives text the colour of a status, if the printer uses colour.
func (p Printer) paint(status validator.Status, text string) string {
	if !p.Color {
		return text
	}
	return statusColors[status] + text + "\x1b[0m"
}
