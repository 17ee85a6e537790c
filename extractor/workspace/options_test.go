package workspace_test

import (
	"testing"

	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

func TestACallersOptionsJoinTheConfigs(t *testing.T) {
	const broken = "[a](gone.md) [b](#gone)"
	dir := t.TempDir()
	fixture.Files{
		".mdpluck.yaml": "ignore: [theirs.md]\nseverity: {file-not-found: warning, anchor-not-found: off}",
		"a.md":          broken, "theirs.md": broken, "ours.md": broken,
	}.Write(t, dir)
	severity := map[validator.Code]validator.Status{validator.CodeAnchorNotFound: validator.StatusError}
	ours := []validator.Option{validator.WithIgnore("ours.md"), validator.WithSeverity(severity)}
	w, err := workspace.Options{Validator: ours}.Open(dir)
	fixture.NoError(t, err)
	defer func() { fixture.NoError(t, w.Close()) }()
	report, err := w.Validator().Validate(t.Context(), validator.Request{})
	fixture.NoError(t, err)
	got := fixture.Map(report.Findings, func(f validator.Finding) string { return f.Path + " " + string(f.Status) })
	fixture.Equal(t, "findings", got, []string{"a.md warning", "a.md error"})
}
