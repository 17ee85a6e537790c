package validator_test

import (
	"fmt"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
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
