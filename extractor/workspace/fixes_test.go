package workspace_test

import (
	"context"
	"errors"
	"os"
	"testing"

	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

// wrongCase has three links that a fix can repair.
var wrongCase = fixture.Files{"a.md": "[c](C.md)\n", "b.md": "[c](C.md) [a](A.md)\n", "c.md": ""}

func findingPaths(report *validator.Report) []string {
	return fixture.Map(report.Findings, func(f validator.Finding) string { return f.Path })
}

func TestFixLinksReportsWhatIsLeft(t *testing.T) {
	w := open(t, wrongCase)
	fixture.NoError(t, os.Chmod("a.md", 0o444))
	report, outcome, err := w.FixLinks(t.Context(), validator.Request{}, workspace.FixOptions{})
	fixture.NoError(t, err)
	fixture.Equal(t, "findings", findingPaths(report), []string{"a.md"})
	fixture.Equal(t, "the fixed file", fixture.Read(t, ".")["b.md"], "[c](c.md) [a](a.md)\n")
	fixture.Equal(t, "errors", fixture.Map(outcome.Errors, error.Error), []string{"a.md: the file is read-only"})
	outcome.Errors = nil
	fixture.Equal(t, "outcome", *outcome, workspace.FixResult{Edits: 2, Paths: []string{"b.md"}})
}

func TestDryRunOfFixLinksWritesNothing(t *testing.T) {
	w := open(t, wrongCase)
	request := validator.Request{Paths: []string{"a.md"}}
	report, outcome, err := w.FixLinks(t.Context(), request, workspace.FixOptions{DryRun: true})
	fixture.NoError(t, err)
	fixture.Equal(t, "findings", findingPaths(report), []string{"a.md"})
	fixture.Equal(t, "files", fixture.Read(t, "."), wrongCase)
	diff := "--- a/a.md\n+++ b/a.md\n@@ -1 +1 @@\n-[c](C.md)\n+[c](c.md)\n"
	fixture.Equal(t, "outcome", *outcome, workspace.FixResult{Edits: 1, Paths: []string{"a.md"}, Diff: diff})
}

func TestFailedWriteDoesNotStopOtherFixes(t *testing.T) {
	w := open(t, wrongCase)
	next := errors.New("the disk is full")
	w.Intercept(func(step string) (err error) {
		if step == "chmod" { // The journal has no such step.
			err, next = next, nil // Only the first file fails.
		}
		return err
	})
	report, outcome, err := w.FixLinks(t.Context(), validator.Request{}, workspace.FixOptions{})
	fixture.NoError(t, err)
	fixture.Equal(t, "findings", findingPaths(report), []string{"a.md"})
	fixture.Equal(t, "failures", outcome.Failures, 1)
	fixture.Equal(t, "fixed files", len(outcome.Paths), 1)
}

func TestFixesStopBetweenFilesWhenCancelled(t *testing.T) {
	w := open(t, wrongCase)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	w.Intercept(func(step string) error {
		if step == "chmod" {
			cancel()
		}
		return nil
	})
	_, outcome, err := w.FixLinks(ctx, validator.Request{}, workspace.FixOptions{})
	fixture.Equal(t, "cancelled", errors.Is(err, context.Canceled), true)
	fixture.Equal(t, "outcome", *outcome, workspace.FixResult{Edits: 1, Paths: []string{"a.md"}})
	want := fixture.Files{"a.md": "[c](c.md)\n", "b.md": wrongCase["b.md"], "c.md": ""}
	fixture.Equal(t, "files", fixture.Read(t, "."), want)
}
