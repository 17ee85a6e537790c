package quote_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/extractor/quote"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

func sync(t fixture.T, files fixture.Files, past *validator.Past) *quote.Result {
	t.Helper()
	v, err := validator.New(files.FS())
	fixture.NoError(t, err)
	result, err := quote.Sync(context.Background(), v.Snapshot(), quote.Request{Past: past})
	fixture.NoError(t, err)
	return result
}

// synced returns the files after a sync and the codes of its findings. It checks that a
// second sync changes nothing.
func synced(t fixture.T, files fixture.Files) (after fixture.Files, codes string) {
	t.Helper()
	return syncedSince(t, nil, files)
}

func syncedSince(t fixture.T, past *validator.Past, files fixture.Files) (after fixture.Files, codes string) {
	t.Helper()
	after = maps.Clone(files)
	result := sync(t, files, past)
	for _, fix := range result.Fixes {
		text, err := fix.Apply([]byte(files[fix.Path]))
		fixture.NoError(t, err)
		after[fix.Path] = string(text)
	}
	editsOf := func(f validator.Fix) []validator.Edit { return f.Edits }
	secondEdits := fixture.Map(sync(t, after, past).Fixes, editsOf)
	fixture.Equal(t, fmt.Sprintf("second run on %q", after), secondEdits, nil)
	codeOf := func(f validator.Finding) string { return string(f.Code) }
	return after, strings.Join(fixture.Map(result.Findings, codeOf), " ")
}

var sources = fixture.Files{
	"a.py": "class A:\r\n    def f(self):\r\n        # region r\r\n" +
		"        x = 1\r\n\r\n        # endregion\r\n        return x\r\n",
	"ticks.txt": "```\n  ~~~~\n",
	"broken.go": "package p\n\nfunc F() {\n",
	".env":      "KEY=1\n",
	"pic.png":   "x",
	"d/b.md":    "---\nk: v\n---\n## B\n\nSee [r] and [up](#b).\n\n- one\n  - two ^two\n\n[r]: c.md\n",
	"d/c.md": "## C\n\n[f](../a.py#f) <!-- sync -->\n\n```py\nold\n```\n\n" +
		"[b](b.md#^two) <!-- sync -->\n\n<!-- /sync -->\n\nEnd.\n",
}

func withSources(text string) fixture.Files {
	files := maps.Clone(sources)
	files["src.md"] = text
	return files
}

func TestSync(t *testing.T) {
	const method = "def f(self):\n    x = 1\n\n    return x\n"
	for name, test := range map[string]struct{ before, want string }{
		"at the very end": {
			before: "[f](a.py#A.f) <!-- sync -->",
			want:   "[f](a.py#A.f) <!-- sync -->\n\n```py\n" + method + "```",
		},
		"in a block quote in a list": {
			before: "1. >[f](a.py#r) <!-- sync -->\n2. next\n",
			want:   "1. >[f](a.py#r) <!-- sync -->\n   >\n   > ```py\n   > x = 1\n   > ```\n2. next\n",
		},
		"a fence grows": {
			before: "\uFEFF[t](ticks.txt) <!-- sync -->\r``` text \rold\r```\rEnd",
			want:   "\uFEFF[t](ticks.txt) <!-- sync -->\r```` text \r```\r  ~~~~\r````\rEnd",
		},
		"tildes stay": {
			before: "[t](ticks.txt) <!-- sync -->\n\n~~~\n~~~~~~\n",
			want:   "[t](ticks.txt) <!-- sync -->\n\n~~~~~\n```\n  ~~~~\n~~~~~~\n",
		},
		"labels do not collide": {
			before: "[b](d/b.md) <!-- sync -->\n\n[r]: a.py\n",
			want: "[b](d/b.md) <!-- sync -->\n\n## B\n\nSee [r][r-2] and [up](d/b.md#b).\n\n- one\n  - two ^two\n\n" +
				"[r-2]: d/c.md\n\n<!-- /sync -->\n\n[r]: a.py\n",
		},
		"a closer is not taken from a later quote": {
			before: "[[b#^two]] %%sync%%\n\nMine.\n\n[b](d/b.md#^two) <!-- sync -->\n\nold\n<!--/sync-->",
			want: "[[b#^two]] %%sync%%\n\n- two ^two\n\n%%/sync%%\n\nMine.\n\n" +
				"[b](d/b.md#^two) <!-- sync -->\n\n- two ^two\n\n<!--/sync-->",
		},
		"a quote of quotes": {
			before: "[c](d/c.md#c) <!-- sync -->\n",
			want: "[c](d/c.md#c) <!-- sync -->\n\n## C\n\n[f](a.py#f)\n\n```py\n" + method + "```\n\n" +
				"[b](d/b.md#^two)\n\n- two ^two\n\nEnd.\n\n<!-- /sync -->\n",
		},
		"a marker in code is text": {
			before: "[f](a.py) `<!-- sync -->`\n\n    [f](a.py) <!-- sync -->",
			want:   "[f](a.py) `<!-- sync -->`\n\n    [f](a.py) <!-- sync -->",
		},
	} {
		after, codes := synced(t, withSources(test.before))
		fixture.Equal(t, name, []string{after["src.md"], codes}, []string{test.want, ""})
	}
}

func TestQuoteOfAHeadingThatAnotherQuoteBrings(t *testing.T) {
	files := withSources("[a](z.md#b) <!-- sync -->\n")
	files["z.md"] = "[b](d/b.md#L4) <!-- sync -->\n"
	after, codes := synced(t, files)
	fixture.Equal(t, "quote", after["src.md"], "[a](z.md#b) <!-- sync -->\n\n## B\n\n<!-- /sync -->\n")
	fixture.Equal(t, "codes", codes, "")
}

func TestWhatCannotBeSyncedStaysAsItIs(t *testing.T) {
	for text, want := range map[string]string{
		"[a](a.py#g) <!-- sync -->\n\n```\nold\n```":                  "anchor-not-found",
		"[a](broken.go#F) <!-- sync -->":                              "uncertain-end",
		"[a](.env) <!-- sync -->":                                     "not-synced",
		"[a](pic.png) <!-- sync -->\n\n[a](d) <!-- sync -->":          "not-synced not-synced",
		"[a](a.py) <!-- sync -->\n[a](a.py) <!-- sync -->":            "not-synced not-synced",
		"[a](ticks.txt#x) <!-- sync -->":                              "not-synced",
		"[a](a.py) <!-- sync -->\n\n```\nold\n\nThe rest.":            "not-synced",
		"# [a](a.py) <!-- sync -->":                                   "not-synced",
		"[a](a.py) [b](https://a.example) <!-- sync -->":              "not-synced",
		"[a](a.py)\n<!-- sync -->":                                    "not-synced",
		"[a](d/b.md) <!-- sync --> old <!-- /sync -->":                "not-synced",
		"# A\n\n[a](#a) <!-- sync -->":                                "not-synced",
		"[a](#a) <!-- sync -->\n\n# A":                                "not-synced",
		"# A\n[b](#b) <!-- sync -->\n# B\n[a](#a) <!-- sync -->\n# C": "not-synced not-synced",
	} {
		after, codes := synced(t, withSources(text))
		fixture.Equal(t, text, []string{after["src.md"], codes}, []string{text, want})
	}
}

func TestSyncOnlyAddsToAFileWithoutQuotedText(t *testing.T) {
	quotes := []string{
		"[q](a.py#f) <!-- sync -->", "[q](d/c.md) <!-- sync -->", "[q](other.md) <!-- sync -->",
		"[q](src.md#word) <!-- sync -->", "\n\n", "\r\n",
	}
	pieces := slices.Concat(fixture.CommonMark, fixture.Extensions, quotes, quotes)
	anything := fixture.Soup(append(pieces, "<!-- /sync -->")...)
	// Without fences and closers, no quote has a body that a sync could replace.
	mayOpenFence := func(piece string) bool { return strings.ContainsAny(piece, "`~") }
	noBodies := fixture.Soup(slices.DeleteFunc(slices.Clone(pieces), mayOpenFence)...)
	replacesText := func(e validator.Edit) bool { return e.Span.End > e.Span.Start }
	fixture.Check(t, func(t *rapid.T) {
		files := withSources(noBodies.Draw(t, "text"))
		files["other.md"] = anything.Draw(t, "other")
		synced(t, files)
		for _, fix := range sync(t, files, nil).Fixes {
			if fix.Path == "src.md" && slices.ContainsFunc(fix.Edits, replacesText) {
				t.Errorf("text is lost: %+v", fix.Edits)
			}
		}
	})
}
