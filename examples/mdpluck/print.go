package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/console"
	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/report"
	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/validator"
)

// print writes text from documents to stdout. A failure shows when stdout is flushed.
func (a *app) print(text string) { _, _ = a.stdout.WriteString(console.SafeFor(os.Stdout, text)) }

// printDiff prints a diff that goes with a report. A report in JSON or SARIF must have stdout to
// itself, so the diff then goes to stderr.
func (a *app) printDiff(diff string, reportFormat format) {
	if reportFormat == formatJSON || reportFormat == formatSARIF {
		fmt.Fprint(os.Stderr, console.SafeFor(os.Stderr, diff))
	} else {
		a.print(diff)
	}
}

// printFixes prints a dry run's diff, and notes each file that was left as it is, after
// the words in prefix. It returns an error if a write failed.
func (a *app) printFixes(outcome *workspace.FixResult, prefix string, reportFormat format) error {
	a.printDiff(outcome.Diff, reportFormat)
	for _, err := range outcome.Errors {
		console.Note("%s: %v", prefix, err)
	}
	if outcome.Failures > 0 {
		return fmt.Errorf("could not write %s", wording.Count(outcome.Failures, "file"))
	}
	return nil
}

func printJSON[T any](a *app, value T) error {
	text, err := indentJSON(value)
	a.print(text)
	return err
}

func indentJSON[T any](value T) (string, error) { return encodeJSON(value, "  ") }

// encodeJSON ends the JSON with a line break. Without an indent, that is the only one.
func encodeJSON[T any](value T, indent string) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(value)
	return text.String(), err
}

// warn prints findings on stderr.
func warn(w *workspace.Workspace, findings []validator.Finding) {
	out := bufio.NewWriter(os.Stderr)
	report.Printer{Out: out, Workspace: w, Color: console.UsesColor(os.Stderr)}.Findings(findings)
	_ = out.Flush() // There is nowhere left to report a failure.
}

// noteHint prints a hint, if there is one.
func noteHint(hint string) {
	if hint != "" {
		console.Note("%s", hint)
	}
}

func hasError(findings []validator.Finding) bool {
	return slices.ContainsFunc(findings, func(f validator.Finding) bool { return f.Status == validator.StatusError })
}
