package render_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
)

// numbered replaces each "§" with a character of several bytes that stands nowhere else.
// So a stored character shows which bytes of which file it came from.
func numbered(text string, next *rune) string {
	return strings.Map(func(r rune) rune {
		if r != '§' {
			return r
		}
		*next++
		return *next
	}, text)
}

// shapedTree draws src.md, whose links cite parts of a page and of source code.
func shapedTree(t *rapid.T) fixture.Files {
	pieces := []string{"§", "§§ §", "§§§\n", "\n## §\n", "\n![[#S]]\n", "[c](b.go#F)"}
	page := fixture.Soup(slices.Concat(fixture.CommonMark, pieces)...).Draw(t, "page")
	const code = "// §§\npackage p\n\n// §§§\nfunc F() {\n\t_ = \"§§§§\"\n}\n\nvar v = \"§§\"\n"
	links := rapid.SampledFrom([]string{
		"[a](a.md)", "![[a]]", "[[a#S]]", "![[a#S]]", "[a](a.md#L2-L6)",
		"[b](b.go)", "![[b.go#F]]", "[b](b.go#L3-L6)",
	})
	next := '一'
	return fixture.Files{
		"src.md": strings.Join(rapid.SliceOfN(links, 1, 6).Draw(t, "links"), "\n\n"),
		"a.md":   numbered("---\nk: §\n---\n# S\n\n§\n\n"+page, &next),
		"b.go":   numbered(code, &next),
	}
}

func TestRandomPartsOfRandomTargets(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		files := shapedTree(t)
		wanted := map[rune]bool{}
		random := strategy.Func(func(_ context.Context, in strategy.Input) (strategy.Decision, error) {
			decision, text, whole := strategy.Extract("Random"), files[in.Target.Path], in.Target.Span
			parts := []parser.Span{whole}
			if rapid.IntRange(0, 3).Draw(t, "is partial") > 0 {
				parts = make([]parser.Span, rapid.IntRange(0, 5).Draw(t, "parts"))
				for i := range parts {
					parts[i].Start = rapid.IntRange(whole.Start, whole.End).Draw(t, "start")
					parts[i].End = rapid.IntRange(parts[i].Start, whole.End).Draw(t, "end")
				}
				decision = decision.Only(parts...)
			}
			for at, r := range text {
				touches := func(p parser.Span) bool { return max(p.Start, at) < min(p.End, at+utf8.RuneLen(r)) }
				if r > '一' && slices.ContainsFunc(parts, touches) {
					wanted[r] = true
				}
			}
			return decision, nil
		})
		result := extract(t, files, rapid.IntRange(1, 2).Draw(t, "depth"), extractor.WithStrategies(random))
		fixture.Equal(t, "the characters stored", storedOnce(t, files, result), wanted)
		rendered(t, result, render.Request{Format: render.Inline, ShiftHeadings: true})

		request := render.Request{
			Format:      rapid.SampledFrom([]render.Format{render.JSON, render.Markdown, render.XML}).Draw(t, "format"),
			MaxTokens:   rapid.IntRange(70, 600).Draw(t, "budget"),
			CountTokens: func(text string) (int, error) { return len(text), nil },
			Shrink:      rapid.Bool().Draw(t, "shrink"),
		}
		if rapid.Bool().Draw(t, "is ranked") {
			request.Ranker = locate.Ranker("word")
		}
		out := rendered(t, result, request)
		shown := out.Text
		if request.Format == render.JSON {
			shown = strings.Join(fixture.Map(out.Result.ContentIndex, contentOf), "")
		}
		if len(shown) > request.MaxTokens || !utf8.ValidString(shown) {
			t.Fatalf("%d bytes for a budget of %d: %q", len(shown), request.MaxTokens, shown)
		}
		for r := range storedOnce(t, files, out.Result) {
			if !wanted[r] || !strings.ContainsRune(shown, r) {
				t.Fatalf("%c is stored, but was not chosen or is not shown: %q", r, shown)
			}
		}
	})
}

func contentOf(entry extractor.Entry) string { return entry.Content }

// storedOnce returns the numbered characters in a result. It fails if one is there twice, or if
// an entry is not a slice of its file's lines, in whole characters.
func storedOnce(t *rapid.T, files fixture.Files, result *extractor.Result) map[rune]bool {
	stored := map[rune]bool{}
	for _, entry := range result.ContentIndex {
		if !utf8.ValidString(entry.Content) || !strings.Contains(files[entry.Sources[0].Path], entry.Content) {
			t.Fatalf("%q is no slice of %s", entry.Content, entry.Sources[0].Path)
		}
		for _, r := range entry.Content {
			if stored[r] {
				t.Fatalf("%c is stored twice", r)
			}
			if r > '一' {
				stored[r] = true
			}
		}
	}
	return stored
}

var recipes = fixture.Files{
	"lib/a.md": "# Jam\n\nSweet [jars][j].\n\nLong.\n\n## Use\n\nOne.\n\n# Tea\n\n## Use\n\nTwo.\n\n[j]: jars.md\n",
	"pot.go":   "package p\n\nconst (\n\tA = 1\n\tB = 2\n)\n\nfunc F() {\n\tg()\n}\n",
}

func citing(source string) fixture.Files {
	return fixture.Files{"src.md": source, "lib/a.md": recipes["lib/a.md"], "pot.go": recipes["pot.go"]}
}

func TestPartsOfOneTargetShareASection(t *testing.T) {
	result := extract(t, citing(
		"[[a]] %%extract-outline%% [p](pot.go) %%extract-outline%% [[a]] %%extract-lead%%"), 1)
	fixture.Equal(t, "markdown", rendered(t, result, render.Request{Format: render.Markdown}).Text,
		"## File: lib/a.md\n\nLines 1-17, without the parts marked …; for all, show lib/a.md\n\n"+
			"# Jam\n\nSweet [jars][j].\n\n…\n\n## Use\n\n…\n\n# Tea\n\n## Use\n\n…\n\n[j]: lib/jars.md\n\n"+
			"## File: pot.go\n\nLines 1-10, without the parts marked …; for all, show pot.go\n\n"+
			"```go\n…\n\tA = 1\n\tB = 2\n…\nfunc F() {\n…\n```\n")
	result = extract(t, citing("[p](pot.go#F) %%extract-lead%% [q](pot.go#A) %%extract-lead%%"), 1)
	fixture.Equal(t, "xml", rendered(t, result, render.Request{Format: render.XML}).Text, "<context>\n"+
		`<excerpt path="pot.go" anchor="#F" lines="8-10" show="pot.go#F">func F() {`+"\n<gap/></excerpt>\n"+
		`<excerpt path="pot.go" anchor="#A" lines="4-4">`+"\tA = 1</excerpt>\n</context>\n")
}

func TestPartsInline(t *testing.T) {
	request := render.Request{Format: render.Inline, ShiftHeadings: true}
	for source, want := range map[string]string{
		"## Top\n\n> ![[a]] %%extract-outline%%": "## Top\n\n> ### Jam\n>\n> #### Use\n>\n> ### Tea\n>\n> #### Use",
		"![[a#Jam]] %%extract-lead%%":            "# Jam\n\nSweet [jars][j].\n\n[j]: lib/jars.md\n",
		"[p](pot.go) %%extract-outline%%":        "```go\n\tA = 1\n\tB = 2\n…\nfunc F() {\n```",
		"![[a#Jam]] %%extract-code%%":            "![[a#Jam]] %%extract-code%%",
		// The lead does not hold the embed, so there is no cycle.
		"# A\n\nLead.\n\n![[#A]] %%extract-lead%%": "# A\n\nLead.\n\n## A\n\nLead.",
	} {
		fixture.Equal(t, source, rendered(t, extract(t, citing(source), 1), request).Text, want)
	}
}

func TestRowsOfATableStayOneTableInline(t *testing.T) {
	const table = "| a |\n|---|\n| 1 |\n| 2 |"
	rows := strategy.Extract("Rows").Only(parser.Span{End: 11}, parser.Span{Start: 18, End: len(table)})
	files := fixture.Files{"src.md": "![[a]] %%rows%%", "a.md": table}
	result := extract(t, files, 1, extractor.WithStrategies(strategy.Marker(rows, "rows")))
	fixture.Equal(t, "page", rendered(t, result, render.Request{Format: render.Inline}).Text, "| a |\n|---|\n| 2 |")
}

func TestLinkOverTheBudgetIsListedOnceForAllItsParts(t *testing.T) {
	fence := "```\n" + strings.Repeat("word ", 100) + "\n```\n\nText.\n\n"
	result := extract(t, fixture.Files{
		"src.md": "[[a#A]] %%extract-code%%", "a.md": "# A\n\n" + fence + "```\nls\n```\n\nOther.\n\n" + fence,
	}, 1)
	out := rendered(t, result, render.Request{Format: render.Markdown, MaxTokens: 60, CountTokens: countWords})
	_, leftOut, _ := strings.Cut(out.Text, "```\nls\n```\n\n…\n\n## Left out\n\n")
	fixture.Equal(t, out.Text, leftOut,
		"- Link to a#A at src.md:1: Over token budget of 60 (1057 characters; show a.md#A)\n")
}

func TestWhatShrinkingKeeps(t *testing.T) {
	filler := "\n\n" + strings.Repeat("word ", 50) + "\n\n"
	result := extract(t, fixture.Files{
		"src.md": "[[a#A]] [[b#B]] [[c#C]]",
		"a.md":   "# A\n\na a ![[c#D]]" + filler + "## A2\n\na a a" + filler,
		"b.md":   "# B\n\nb b b" + filler,
		"c.md":   "# C\n\nc\n\n# D\n",
	}, 1)
	for budget, want := range map[int]string{
		2:  "# B", // A whole outline comes before a part of one.
		4:  "# A|## A2",
		9:  "# A|## A2|# B|# C c",
		12: "# A a a ![[c#D]]|## A2|# B|# C c",
		15: "# A a a ![[c#D]]|## A2|# B b b b|# C c",
		20: "# A a a ![[c#D]]|## A2 a a a|# B b b b|# C c|# D",
	} {
		out := rendered(t, result, render.Request{MaxTokens: budget, CountTokens: countWords, Shrink: true})
		got := strings.Join(fixture.Map(out.Result.ContentIndex, contentOf), "|")
		fixture.Equal(t, fmt.Sprint(budget), strings.Join(strings.Fields(got), " "), want)
		fixture.Equal(t, "the link itself", out.Result.Links[0].SkipCause, extractor.SkipOverBudget)
	}
}

func TestShrinkingGetsTheRoomThatARankerLeaves(t *testing.T) {
	filler := strings.Repeat("word ", 200)
	result := extract(t, fixture.Files{
		"src.md": "[[a#A]] [[b#B]]", "a.md": "# A\n\nBoil it.", "b.md": "# B\n\n" + filler + "\n\n## C\n\n" + filler,
	}, 1)
	request := render.Request{MaxTokens: 20, CountTokens: countWords, Shrink: true, Ranker: locate.Ranker("boil")}
	got := fixture.Map(rendered(t, result, request).Result.ContentIndex, contentOf)
	fixture.Equal(t, "kept", got, []string{"# A\n\nBoil it.", "# B", "## C"})
}
