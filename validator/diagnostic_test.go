package validator_test

import (
	"maps"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

func diagnose(t *testing.T, files fixture.Files, request validator.Request) []validator.Diagnostic {
	t.Helper()
	request.Diagnose = true
	request.FindingsOnly = true
	report, err := newValidator(t, files.FS(), validator.WithFlavor(parser.GitHub)).Validate(t.Context(), request)
	fixture.NoError(t, err)
	findings := fixture.Map(report.Diagnostics, func(d validator.Diagnostic) validator.Finding { return d.Finding })
	fixture.Equal(t, "findings", findings, report.Findings)
	return report.Diagnostics
}

func replaced(text string, r *validator.Replacement) string {
	if r == nil {
		return text
	}
	return text[:r.Range.Start.Offset] + r.Text + text[r.Range.End.Offset:]
}

func TestReplacementsAreWhatSuggestionsStandFor(t *testing.T) {
	for text, want := range map[string]string{
		"[a](guide.md?x#setup 't')":          "[a](d/guide.md?x#setup 't')",
		"[a](d/guide.md#setpu)":              "[a](d/guide.md#setup)",
		"[a][r]\n\n[r]: <guide.md>":          "[a][r]\n\n[r]: <d/guide.md>",
		`<a href="guide.md">a</a>`:           `<a href="d/guide.md">a</a>`,
		"[a](my notes.md)":                   "[a](my%20notes.md)",
		"[a][mnaual]\n\n[manual]: http://a":  "[a][manual]\n\n[manual]: http://a",
		"[Mnaual][]\n\n[manual]: http://a":   "[Mnaual][manual]\n\n[manual]: http://a",
		"[a](nothing-is-like-this-name.txt)": "[a](nothing-is-like-this-name.txt)",
	} {
		files := fixture.Files{"a.md": text, "d/guide.md": "# Setup", "my notes.md": ""}
		found := diagnose(t, files, validator.Request{})
		got := fixture.Map(found, func(d validator.Diagnostic) string { return replaced(text, d.Replacement) })
		fixture.Equal(t, text, got, []string{want})
	}
}

func TestTheReplacementOfAMovedTargetIsAWholeDestination(t *testing.T) {
	then := fixture.Files{"a.md": "[a](m.txt#L1)", "m.txt": sowing}
	now := maps.Clone(then)
	now["m.txt"] = picking + sowing
	found := diagnose(t, now, validator.Request{Past: &validator.Past{Files: then.FS()}, WarnStale: true})
	fixture.Equal(t, "text", replaced(now["a.md"], found[0].Replacement), "[a](m.txt#L2)")
	fixture.Equal(t, "target", found[0].Link.Target.Path, "m.txt")
}

func TestRangesOfDiagnostics(t *testing.T) {
	found := diagnose(t, fixture.Files{
		"a.md": "\uFEFFOne.\r\n\r\n🌱 [é\r\nb](gone.md) end",
		"b.md": "caf\xE9",
	}, validator.Request{})
	fixture.Equal(t, "ranges", fixture.Map(found, func(d validator.Diagnostic) validator.Range { return d.Range }),
		[]validator.Range{
			{
				Start: validator.Position{Offset: 13, Line: 3, Column: 2},
				End:   validator.Position{Offset: 29, Line: 4, Column: 11},
			},
			{},
		})
}
