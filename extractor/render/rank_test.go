package render_test

import (
	"context"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

func TestAQuestionSpendsTheBudget(t *testing.T) {
	idle := strings.Repeat("Nothing of note is said here.\n\n", 40)
	result := extract(t, fixture.Files{
		"src.md": "[a](a.md#idle) [b](a.md#long) [c](a.md#short) [d](a.md#forced) %%force-extract%%",
		"a.md": "# Idle\n" + idle + "# Long\n" + idle + "A ferry sails.\n\n" + idle +
			"# Short\nThe night ferry.\n\nTen.\n# Forced\nAlways.",
	}, 1)
	out := rendered(t, result, render.Request{
		Format: render.XML, MaxTokens: 120, CountTokens: countWords, Ranker: locate.Ranker("night ferry"),
	})
	for _, want := range []string{
		"># Forced\nAlways.<", "># Short\nThe night ferry.\n\nTen.<", "A ferry sails.", `show="a.md#long" chars=`,
	} {
		fixture.Equal(t, want+" in "+out.Text, strings.Contains(out.Text, want), true)
	}
}

func TestRankedPartsAreExactAndFit(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		files := fixture.LinkedTree().Draw(t, "tree")
		formats := []render.Format{render.JSON, render.Markdown, render.XML}
		request := render.Request{
			Format:      rapid.SampledFrom(formats).Draw(t, "format"),
			MaxTokens:   rapid.IntRange(12, 90).Draw(t, "budget"),
			CountTokens: countWords,
			Ranker:      locate.Ranker("part 3 of lib"),
		}
		out := rendered(t, extract(t, files, 2), request)
		fixture.Equal(t, "within the budget", *out.Result.Stats.Tokens <= request.MaxTokens, true)
		for _, entry := range out.Result.ContentIndex {
			fixture.Equal(t, entry.Content, strings.Contains(files[entry.Sources[0].Path], entry.Content), true)
		}
	})
}

func TestSourcesComeFirstAndOnce(t *testing.T) {
	ex, err := extractor.New(fixture.Files{
		"p.md": "# A\n[b](#b) [in](#in) [q](q.md#q)\n## In\n# B\nText.\n# C",
		"q.md": "# Q\n[b](p.md#b)",
	}.FS())
	fixture.NoError(t, err)
	result, err := ex.Extract(context.Background(), extractor.Request{
		Path: "p.md", Fragment: "a", MoreSources: []extractor.Reference{{Path: "q.md"}, {Path: "q.md"}},
	})
	fixture.NoError(t, err)
	out := rendered(t, result, render.Request{Format: render.XML, IncludeSource: true})
	fixture.Equal(t, "pack", out.Text, `<context>
<excerpt path="p.md" anchor="#a" lines="1-3" role="source"># A
[b](#b) [in](#in) [q](q.md#q)
## In</excerpt>
<excerpt path="q.md" anchor="" lines="1-2" role="source"># Q
[b](p.md#b)</excerpt>
<excerpt path="p.md" anchor="#b" lines="4-5"># B
Text.</excerpt>
</context>
`)
}
