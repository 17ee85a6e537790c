package validator_test

import (
	"context"
	"fmt"
	"path"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

// hugoSite returns a site whose pages each link to three others, by URL and by ref.
func hugoSite(pages int) fixture.Files {
	const page = "---\ntitle: Page %d\n---\n## Use\n\nSee [a](/%s/#use), [b](../../%s/) and " +
		"[c]({{< relref \"/%s.md#use\" >}}).\n"
	name := func(n int) string { return fmt.Sprintf("part%d/page%d", n%pages%50, n%pages) }
	files := fixture.Files{"hugo.toml": "baseURL = 'https://example.com/'"}
	for n := range pages {
		files["content/"+name(n)+".md"] = fmt.Sprintf(page, n, name(n+1), name(n+2), name(n+3))
	}
	return files
}

// BenchmarkEditedPage checks one keystroke's buffer, with a link to a missing page, on a
// warm snapshot of a Hugo site of 5,000 pages.
func BenchmarkEditedPage(b *testing.B) {
	const name = "content/part7/page7.md"
	site := hugoSite(5000)
	s := newValidator(b, site.OnDisk(b)).Snapshot()
	fixture.Equal(b, "findings before the edit", findingsOf(b, s), nil)
	keystrokes := 0
	for b.Loop() {
		keystrokes++
		s = withBuffer(b, s, name, fmt.Sprintf("%s\n[d](/part9/gone%d/)", site[name], keystrokes))
		if found := findingsOf(b, s, name); len(found) != 1 {
			b.Fatalf("findings: %q", found)
		}
	}
}

// BenchmarkSecondBacklinks asks about another of 20,000 notes each time, after a first
// call has read them all.
func BenchmarkSecondBacklinks(b *testing.B) {
	notes := fixture.Journal(20_000)
	s := newValidator(b, notes.OnDisk(b)).Snapshot()
	calls := 0
	ask := func(b *testing.B) {
		calls++
		name := fmt.Sprintf("%d/%[1]d-06-%02d.md", 2000+calls%50, 1+calls%29)
		found, err := s.Backlinks(b.Context(), name, "")
		fixture.NoError(b, err)
		if len(found.Links) != 2 { // from the next day, and from itself
			b.Fatalf("%s has %d backlinks", name, len(found.Links))
		}
	}
	ask(b)
	b.Run("unchanged", func(b *testing.B) {
		for b.Loop() {
			ask(b)
		}
	})
	b.Run("after an edit", func(b *testing.B) {
		const edited = "2010/2010-01-15.md"
		for b.Loop() {
			s = withBuffer(b, s, edited, fmt.Sprint(notes[edited], calls))
			ask(b)
		}
	})
}

func BenchmarkWarmPlans(b *testing.B) {
	s := newValidator(b, fixture.Journal(20_000).OnDisk(b)).Snapshot()
	const name = "2010/2010-01-15.md"
	outline, err := s.Outline(b.Context(), name)
	fixture.NoError(b, err)
	_, err = s.Backlinks(b.Context(), name, "")
	fixture.NoError(b, err)
	b.Run("rename", func(b *testing.B) {
		for b.Loop() {
			_, err := s.PlanRename(b.Context(), name, outline.Headings[0].Anchor, "Other")
			fixture.NoError(b, err)
		}
	})
	b.Run("move", func(b *testing.B) {
		for b.Loop() {
			_, err := s.PlanMove(b.Context(), []string{name}, "old/day.md")
			fixture.NoError(b, err)
		}
	})
}

// A move judges only the files concerned. One that also moves a file of another kind judges
// them all, and must come to the same edits.
func TestAMoveOverlooksNoLink(t *testing.T) {
	names := rapid.SampledFrom([]string{
		"a.md", "x/a.md", "x/B.md", "y/b.md", "y/x/a.md", "y/README.md", "x/p.png", "c.md",
	})
	links := rapid.SampledFrom([]string{
		"[[a]]", "[[x/a]]", "[[b]]", "![[p.png]]", "[[c]]", "[l](/y)", "[l](/x/a.md)", "[l](b.md)", "[l](../a.md)",
		"`a.md`", "`x/a.md`", "[l](c)", "[[y/b]]", "\n# On [[a]]\n", "[l](/c.md#on-a)",
	})
	fixture.Check(t, func(t *rapid.T) {
		files := fixture.Files{"other.txt": ""}
		for _, name := range rapid.SliceOfN(names, 3, 8).Draw(t, "names") {
			files[name] = strings.Join(rapid.SliceOfN(links, 0, 2).Draw(t, "links"), " ")
		}
		s := newValidator(t, files.FS(), validator.WithCitePaths(true)).Snapshot()
		move := validator.Move{From: names.Draw(t, "from"), To: names.Draw(t, "to")}
		if rapid.Bool().Draw(t, "of a folder") {
			move.From = path.Dir(move.From)
			move.To = rapid.SampledFrom([]string{"c", "x", "z/x"}).Draw(t, "to")
		}
		outcome := func(moves ...validator.Move) string {
			plan, err := s.Plan(context.Background(), validator.PlanRequest{Moves: moves})
			if err != nil {
				return err.Error()
			}
			describe := func(f validator.Fix) string { return fmt.Sprint(f.Path, f.Edits) }
			return fmt.Sprint(fixture.Map(plan.Fixes, describe))
		}
		fixture.Equal(t, "edits", outcome(move), outcome(move, validator.Move{From: "other.txt", To: "else.txt"}))
	})
}
