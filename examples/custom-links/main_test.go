package main

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestALinkSurvivesMoves(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"0042-jars.md": "# Jars\n", "plan.md": "See ADR-0042.\n"} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, step := range []struct{ from, to, want string }{
		{"0042-jars.md", "adr/0042-glass.md", "See ADR-0042.\n"},
		{"adr/0042-glass.md", "adr/0043-glass.md", "See ADR-0043.\n"},
		{"adr/0043-glass.md", "adr/glass.md", "See ADR-0043.\n"}, // No number can cite it.
	} {
		if err := move(t.Context(), step.from, step.to); err != nil {
			t.Fatal(err)
		}
		got, err := os.ReadFile("plan.md")
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(step.want, string(got)); diff != "" {
			t.Errorf("after the move to %s (-want +got):\n%s", step.to, diff)
		}
	}
}
