package validator_test

import (
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

func TestCommentsThatExcuseLinks(t *testing.T) {
	const start, end = "<!-- mdpluck-ignore-start -->", "<!-- mdpluck-ignore-end -->"
	const broken = "error file-not-found"
	for text, want := range map[string][]string{
		"[a](a) " + start + " [b](b) [c][d] " + end + " [e](e)":          {broken, broken, "unchecked b"},
		start + "\n\n[a](a)\n\n" + start + "\n" + end + "\n\n[b](b)":     {broken, "unchecked a"},
		end + "\n\n[a](a)\n\n" + start + "\n\n[b](b)":                    {broken, "unchecked b"},
		"%% mdpluck-ignore-start: made by a script %%\n[a](a)":           {"unchecked a"},
		start + "\n[a][r]\n" + end + "\n[b][r]\n\n[r]: r":                {broken, "unchecked r"},
		"[a](a)\n\n<!--mdpluck-ignore-file-->":                           {"unchecked a"},
		"`<!-- mdpluck-ignore-file -->` [a](a)\n```\n" + start:           {broken},
		"<!-- mdpluck-ignore-files -->\n<!-- mdpluck-ignore -->\n[a](a)": {broken},
	} {
		fixture.Equal(t, text, judged(t, fixture.Files{"src.md": text}), want)
	}
}

func TestOverrides(t *testing.T) {
	type severity = map[validator.Code]validator.Status
	const text = "[a](gone) [b](api/x) [c](v1/x)"
	files := fixture.Files{"a.md": text, "old/b.md": text, "old/c.md": text, "old/d.md": "caf\xE9"}
	v := newValidator(t, files.FS(),
		validator.WithIgnoreLinks("v1/*"),
		validator.WithSeverity(severity{validator.CodeEncoding: validator.StatusError}),
		validator.WithOverrides(
			validator.Override{
				Files:       []string{"/old/"},
				Severity:    severity{validator.CodeFileNotFound: "warning", validator.CodeEncoding: "valid"},
				IgnoreLinks: []string{"api/**"},
			},
			validator.Override{Files: []string{"**/c.md"}, Severity: severity{validator.CodeFileNotFound: "error"}},
		))
	for _, findingsOnly := range []bool{false, true} {
		report, err := v.Validate(t.Context(), validator.Request{FindingsOnly: findingsOnly})
		fixture.NoError(t, err)
		got := fixture.Map(report.Findings, func(f validator.Finding) string { return f.Path + " " + string(f.Status) })
		fixture.Equal(t, "findings", got, []string{"a.md error", "a.md error", "old/b.md warning", "old/c.md error"})
	}

	_, err := validator.New(files.FS(), validator.WithOverrides(validator.Override{Files: []string{"[a"}}))
	if err == nil || !strings.Contains(err.Error(), `"[a"`) {
		t.Errorf("error %v, want one that names the glob", err)
	}
}
