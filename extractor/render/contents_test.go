package render_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

// rebuilt returns a result with the same fields, which no extractor made.
func rebuilt(r *extractor.Result) *extractor.Result {
	return &extractor.Result{ContentIndex: r.ContentIndex, Links: r.Links}
}

func throughJSON(t fixture.T, r *extractor.Result) (read *extractor.Result) {
	text, err := json.Marshal(r)
	fixture.NoError(t, err)
	fixture.NoError(t, json.Unmarshal(text, &read))
	return read
}

func TestACopyOfAResultGivesTheSamePack(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		result := extract(t, fixture.LinkedTree().Draw(t, "tree"), 2)
		request := render.Request{Format: render.XML}
		want := rendered(t, result, request).Text
		fixture.Equal(t, "rebuilt", rendered(t, rebuilt(result), request).Text, want)
		fixture.Equal(t, "through JSON", rendered(t, throughJSON(t, result), request).Text, want)
	})
}

func TestACallersOwnResult(t *testing.T) {
	result := &extractor.Result{
		ContentIndex: extractor.ContentIndex{
			{Content: "See [b](b.md).<!-- hid -->\n\n```\nopen", Sources: []extractor.Source{
				{Path: "lib/a.md", Anchor: "#setup", StartLine: 7, EndLine: 9},
			}},
			{Content: "[Top](../top.md)", Sources: []extractor.Source{{Path: "https://wiki.example/a/page.md"}}},
			{Content: "x < 1", Sources: []extractor.Source{{Path: "q.sql"}}},
			{Content: "From nowhere."},
		},
		Links: []extractor.Link{{Status: extractor.StatusError}, {SkipCause: extractor.SkipOverBudget}},
	}
	out := rendered(t, result, render.Request{Format: render.Markdown, StripComments: true})
	fixture.Equal(t, "pack", out.Text, strings.Join([]string{
		"## File: lib/a.md#setup", "Lines 7-9", "See [b](lib/b.md).", "```\nopen\n```",
		"## File: https://wiki.example/a/page.md", "Lines not known", "[Top](../top.md)",
		"## File: q.sql", "Lines not known", "```sql\nx < 1\n```",
		"## File: ", "Lines not known", "From nowhere.",
		"## Left out", "Links: 1 broken, 1 over the token budget.\n",
	}, "\n\n"))
	fixture.Equal(t, "an empty one", rendered(t, &extractor.Result{}, render.Request{Format: render.XML}).Text,
		"<context>\n</context>\n")
}

// withSecrets has "hunter2" in a heading, a text, a footnote, a broken link, code and the source.
var withSecrets = fixture.Files{
	"src.md": "hunter2\n\n![[a#One]]\n\n[b](a.md#L3) [c](a.md#about-hunter2) [d](c.go#F)\n",
	"a.md": "# One\n\nThe key is hunter2[^n]. See [old](hunter2.md#x).\n\n## Deeper\n\n" +
		strings.Repeat("Harmless words go on. ", 20) + "\n\n# About hunter2\n\nHarmless.\n\n# Notes\n\n[^n]: hunter2\n",
	"c.go": "package c\n\n// F has hunter2.\nfunc F() {}\n",
}

func TestRedactedTextNeverComesBack(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		result := extract(t, withSecrets, 2)
		standIn := rapid.SampledFrom([]string{"", "***", "two\nlines"}).Draw(t, "stand-in")
		for i, entry := range result.ContentIndex {
			result.ContentIndex[i].Content = strings.ReplaceAll(entry.Content, "hunter2", standIn)
		}
		switch rapid.IntRange(0, 3).Draw(t, "way") {
		case 1:
			result = rebuilt(result)
		case 2:
			result = throughJSON(t, result)
		case 3:
			result.ContentIndex = result.ContentIndex[1:]
		}
		formats := []render.Format{render.Markdown, render.XML, render.JSON}
		request := render.Request{
			Format:        rapid.SampledFrom(formats).Draw(t, "format"),
			StripComments: rapid.Bool().Draw(t, "strip"),
			Shrink:        rapid.Bool().Draw(t, "shrink"),
			CountTokens:   countWords,
		}
		if rapid.Bool().Draw(t, "has a budget") {
			request.MaxTokens = rapid.IntRange(15, 200).Draw(t, "budget")
			if rapid.Bool().Draw(t, "is ranked") {
				request.Ranker = locate.Ranker("key hunter2")
			}
		}
		out := rendered(t, result, request)

		shown := fmt.Sprint(fixture.Map(out.Result.ContentIndex, func(e extractor.Entry) string { return e.Content }))
		if request.Format != render.JSON { // JSON has the links' reasons, which were not edited.
			shown += out.Text
		}
		if request.MaxTokens > 0 {
			shown += fmt.Sprint(fixture.Map(out.Result.Links, func(l extractor.Link) string { return l.Content }))
			fixture.Equal(t, "within the budget", *out.Result.Stats.Tokens <= request.MaxTokens, true)
		} else {
			fixture.Equal(t, "the rest is shown", strings.Contains(out.Text, "Harmless."), true)
		}
		shown += rendered(t, out.Result, render.Request{Format: render.Markdown}).Text
		if strings.Contains(shown, "hunter2") {
			t.Fatalf("shown: %s", shown)
		}
	})
}

func TestEveryEditIsHonouredOrRefused(t *testing.T) {
	files := fixture.Files{"src.md": "[alias](b.md#b) [l](b.md#L3)", "b.md": "# B\n\nhunter2\n"}
	for name, c := range map[string]struct {
		edit    func(*extractor.Result)
		removed string
	}{
		"no entries":    {func(r *extractor.Result) { r.ContentIndex = nil }, "hunter2"},
		"a link's text": {func(r *extractor.Result) { r.Links[0].LinkText = "" }, "alias"},
		"no links":      {func(r *extractor.Result) { r.Links = nil }, "alias"},
		"a source":      {func(r *extractor.Result) { r.ContentIndex[0].Sources = nil }, "b.md"},
	} {
		result := extract(t, files, 1)
		c.edit(result)
		for _, format := range []render.Format{render.Markdown, render.XML, render.JSON} {
			out := rendered(t, result, render.Request{Format: format, MaxTokens: 99, CountTokens: countWords})
			fixture.Equal(t, name+" in "+string(format), strings.Contains(out.Text, c.removed), false)
		}
		for _, request := range []render.Request{{Format: render.Inline}, {Format: render.XML, IncludeSource: true}} {
			_, err := render.Render(t.Context(), result, request)
			fixture.Equal(t, name+" is refused", errors.Is(err, render.ErrNeedsDocuments), true)
		}
	}
	for i := range 2 {
		result := extract(t, files, 1)
		result.Links[i].Content = "hunter"
		_, err := render.Render(t.Context(), result, render.Request{})
		fixture.Equal(t, "an edit of a link alone", strings.Contains(fmt.Sprint(err), "not its entry"), true)
	}
	result := extract(t, files, 1)
	slices.Reverse(result.Links)
	inline := rendered(t, result, render.Request{Format: render.Inline})
	fixture.Equal(t, "sorting is no edit", inline.Text, files["src.md"])
}

func TestPartsOfAnEditedEntryKeepTheirLines(t *testing.T) {
	long := strings.Repeat("word ", 99)
	files := fixture.Files{"src.md": "![[a#B]]", "a.md": "# A\n\n# B\n\n" + long + "\n\n## C\n\n" + long}
	result := extract(t, files, 1)
	result.ContentIndex[0].Content = strings.ReplaceAll(result.ContentIndex[0].Content, "word", "text")
	out := rendered(t, result, render.Request{MaxTokens: 20, CountTokens: countWords, Shrink: true})
	describe := func(e extractor.Entry) string { return e.Sources[0].Anchor + e.Content }
	parts := fixture.Map(out.Result.ContentIndex, describe)
	fixture.Equal(t, "parts", parts, []string{"#L3-L3# B", "#L7-L7## C"})
}
