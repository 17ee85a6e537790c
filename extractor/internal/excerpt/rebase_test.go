package excerpt_test

import (
	"testing"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/quote"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

func newValidator(t *testing.T, files fixture.Files, options ...validator.Option) *validator.Validator {
	t.Helper()
	v, err := validator.New(files.FS(), options...)
	fixture.NoError(t, err)
	return v
}

// rendered extracts what a file cites, and renders it.
func rendered(t *testing.T, v *validator.Validator, name string, request render.Request) string {
	t.Helper()
	ex, err := extractor.FromSnapshot(v.Snapshot())
	fixture.NoError(t, err)
	result, err := ex.Extract(t.Context(), extractor.Request{Path: name})
	fixture.NoError(t, err)
	out, err := render.Render(t.Context(), result, request)
	fixture.NoError(t, err)
	return out.Text
}

// synced returns a file after its quotes are synced. It must be the only one with quotes.
func synced(t *testing.T, files fixture.Files, name string) string {
	t.Helper()
	result, err := quote.Sync(t.Context(), newValidator(t, files).Snapshot(), quote.Request{})
	fixture.NoError(t, err)
	if len(result.Fixes) != 1 {
		t.Fatalf("%d fixes, with the findings %v", len(result.Fixes), result.Findings)
	}
	text, err := result.Fixes[0].Apply([]byte(files[name]))
	fixture.NoError(t, err)
	return string(text)
}

func TestPortablePageSpellsLinksAsPathsEvenOnItsSite(t *testing.T) {
	v := newValidator(t, withLink(sites["Hugo"].files, `[a]({{< ref "next" >}}#end) [b](../next/)`))
	output := rendered(t, v, sourcePage, render.Request{Format: render.Inline, Portable: true})
	fixture.Equal(t, "links", linkIn(output), "[a](next.md#end) [b](next.md)")
}

func TestLinksOnNoSiteAreRebased(t *testing.T) {
	files := fixture.Files{
		"lib/b.md": "# B\n", "lib/c.go": "package c\n", "lib/why?.md": "", "lib/twin.md": "", "far/twin.md": "",
	}
	for _, test := range []struct{ name, written, dir, want string }{
		{"the same folder", "[a](./b.md) `c.go` @b.md", "lib", "[a](./b.md) `c.go` @b.md"},
		{"a path", "[a](b.md#b) [b](gone.md)", "out", "[a](../lib/b.md#b) [b](../lib/gone.md)"},
		{"a path from the root", "[a](/lib/b.md)", "out", "[a](/lib/b.md)"},
		{"a link to its own page", "[a](#top)", "out", "[a](../lib/CLAUDE.md#top)"},
		{"bare spaces", "[a](b.md#B b)", "out", "[a](../lib/b.md#B%20b)"},
		{"a question mark in a name", "[a](why?.md)", "out", "[a](../lib/why%3F.md)"},
		{"wikilinks", "[[b]] [[./b]] [[twin]]", "out", "[[b]] [[lib/b]] [[lib/twin]]"},
		{"a wikilink out of the root", "[[../../b]]", "out", "[[../../b]]"},
		{"a path in a code span", "`c.go` `gone.go`", "out", "`lib/c.go` `gone.go`"},
		{"an import", "@./c.go", "out", "@../lib/c.go"},
	} {
		files["lib/CLAUDE.md"] = "BEGIN " + test.written + "\n\nEND"
		v := newValidator(t, files, validator.WithCitePaths(true))
		request := render.Request{Format: render.Markdown, IncludeSource: true, OutputDir: test.dir}
		fixture.Equal(t, test.name, linkIn(rendered(t, v, "lib/CLAUDE.md", request)), test.want)
	}
}
