package render_test

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

func extract(t fixture.T, files fixture.Files, depth int, options ...extractor.Option) *extractor.Result {
	t.Helper()
	ex, err := extractor.New(files.FS(), options...)
	fixture.NoError(t, err)
	result, err := ex.Extract(context.Background(), extractor.Request{Path: "src.md", Depth: depth})
	fixture.NoError(t, err)
	return result
}

func rendered(t fixture.T, result *extractor.Result, request render.Request) *render.Output {
	t.Helper()
	out, err := render.Render(context.Background(), result, request)
	fixture.NoError(t, err)
	return out
}

func TestMarkdownLayout(t *testing.T) {
	result := extract(t, fixture.Files{
		"src.md": "[[a#^x]] [l](t.go#L1-L2) [m](t.go#L2-L3) ![[_b_]] [[gone*]]\n" +
			"[[a#Hid]] <!-- stop-extract --> [top](#)",
		"a.md":       "- a\n    - b[^n] ^x\n        - c\n\n# Hid\n\n[^n]: See [r].\n\n[r]: https://a.example\n",
		"t.go":       "1\n```\n3\n4\n",
		"lib/_b_.md": "---\nk: v\n---\n\n[R] x[^n]\n\n[r]: r.md\n[^n]: B's.\n\n~~~~\nopen\n\n",
	}, 1)
	out := rendered(t, result, render.Request{Format: render.Markdown})
	// A raw string cannot hold a backtick, so "´" stands for one.
	fixture.Equal(t, "pack", out.Text, strings.ReplaceAll(`## File: a.md#^x

Lines 2-3

- b[^n] ^x
    - c

[^n]: See [r].

[r]: https://a.example

## File: t.go#L1-L3

Lines 1-3

´´´´go
1
´´´
3
´´´´

## File: lib/\_b\_.md

Lines 1-12

´´´yaml
---
k: v
---
´´´

[R][r-2] x[^n-2]

[r-2]: lib/r.md
[^n-2]: B's.

~~~~
open
~~~~

## Left out

- Link to gone\* at src.md:1: Link failed validation: Target file does not exist: gone\*
`, "´", "`"))
}

func TestExcerptStandsAlone(t *testing.T) {
	tests := []struct {
		name, text, want, cited string
		flavor                  parser.Flavor
		strip                   bool
	}{
		{
			name: "paths",
			text: "[a](<s p.md#x> 't') [b](/b.md) [c](../../up.md) [d](./) <img src=i.png?v=1> [e](#e) `[f](f)`",
			want: "[a](<../lib/s p.md#x> 't') [b](/b.md) [c](../../up.md) [d](../lib/) " +
				"<img src=../lib/i.png?v=1> [e](../lib/a.md#e) `[f](f)`",
		},
		{
			name: "wikilinks",
			text: "[[#A|t]] [[./twin]] [[twin]] [[only]]",
			want: "[[lib/a#A|t]] [[lib/twin]] [[lib/twin]] [[only]]",
		},
		{
			name:   "found by name",
			flavor: parser.Obsidian,
			text:   "[a](only) [b](near.md)",
			want:   "[a](../far/only.md) [b](./near.md)",
		},
		{name: "lines inside a fence", cited: "#L3-L4", text: "```go\na\nb\n```\n\n```\nc\n```", want: "```go\nb\n```"},
		{name: "lines that cut a fence", cited: "#L1-L2", text: "> ```\n> a\n> b\n> ```", want: "> ```\n> a\n> ```"},
		{
			name:  "out of a quote",
			cited: "#^x",
			text:  "> - a\n>     - b[^1] ^x\n>\n> [^1]: one\n> two",
			want:  "- b[^1] ^x\n\n[^1]: one\ntwo",
		},
		{name: "open html", text: "<pre>\nx", want: "<pre>\nx\n</pre>"},
		{name: "open comment", text: "<!-- x", want: "<!-- x -->"},
		{
			name:  "comments",
			strip: true,
			text:  "a %%x%%b\n%%\n[y](y)\n%%\nc<!-- z --> `%%k%%`\n\n<!-- open",
			want:  "a b\nc `%%k%%`",
		},
		{name: "part of a comment", strip: true, cited: "#L2-L4", text: "%%\nsecret\n%%\nshown", want: "shown"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			result := extract(t, fixture.Files{
				"src.md": "[a](lib/a.md" + test.cited + ") %%force-extract%%", "lib/a.md": test.text,
				"lib/twin.md": "", "x/twin.md": "", "far/only.md": "", "out/near.md": "",
			}, 1, extractor.WithFlavor(test.flavor))
			request := render.Request{Format: render.Markdown, OutputDir: "out", StripComments: test.strip}
			out := rendered(t, result, request)
			fixture.Equal(t, "text", strings.SplitN(out.Text, "\n\n", 3)[2], test.want+"\n")
		})
	}
}

func TestPackHasNoBrokenLink(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		files := fixture.LinkedTree().Draw(t, "tree")
		for _, name := range []string{"lib/b.md", "lib/c.md"} {
			files[name] = strings.NewReplacer("(/lib/", "(", "(/", "(../", "[["+name, "[[").Replace(files[name])
		}
		request := render.Request{Format: render.Markdown, OutputDir: "out/deep"}
		request.IncludeSource = rapid.Bool().Draw(t, "source")
		with := maps.Clone(files)
		with["out/deep/pack.md"] = rendered(t, extract(t, files, 2), request).Text
		v, err := validator.New(with.FS())
		fixture.NoError(t, err)
		report, err := v.Validate(context.Background(), validator.Request{Paths: []string{"out"}})
		fixture.NoError(t, err)
		fixture.Equal(t, "findings", fixture.Map(report.Findings, validator.Finding.String), nil)
	})
}

func TestTextSurvivesXMLAndJSON(t *testing.T) {
	soup := fixture.Soup(
		"]]>", "]", "&", "<", "</excerpt>", "\r\n", "\r", "\t", "\"", "é", "a long run of plain words",
		"\x1b", "\uFFFE", `"content": ""`,
	)
	fixture.Check(t, func(t *rapid.T) {
		text := soup.Draw(t, "text")
		files := fixture.Files{"src.md": `[a](<a"&.txt>) %%force-extract%% [b](<"&\<>)`, `a"&.txt`: text}
		result := extract(t, files, 1)
		type excerpt struct {
			Path string `xml:"path,attr"`
			Text string `xml:",chardata"`
		}
		var got struct {
			Excerpts []excerpt `xml:"excerpt"`
		}
		fixture.NoError(t, xml.Unmarshal([]byte(rendered(t, result, render.Request{Format: render.XML}).Text), &got))
		want := strings.NewReplacer("\x1b", "\uFFFD", "\uFFFE", "\uFFFD").Replace(text)
		fixture.Equal(t, "xml", got.Excerpts, []excerpt{{`a"&.txt`, want}})

		var decoded extractor.Result
		fixture.NoError(t, json.Unmarshal([]byte(rendered(t, result, render.Request{}).Text), &decoded))
		fixture.Equal(t, "json", decoded.ContentIndex, result.ContentIndex)
	})
}

func TestInline(t *testing.T) {
	files := fixture.Files{
		"lib/a.md": "# A\r\n\r\nText [r].\r\n\r\n# B\n\n[c](#c)\n\n![[a#^p]]\n\n# C\n\nOne | two ^p\n\n[r]: r.md\n",
		"t.py":     "x = 1\n", "self.md": "![[src]]", "table.md": "|a|\n|-|\n",
	}
	for _, test := range []struct {
		source, want   string
		depth, warning int
	}{
		{
			source: "1. > ![[a#A]]\n\n[r]: mine.md\n",
			want:   "1. > # A\r\n   >\r\n   > Text [r][r-2].\n\n[r]: mine.md\n\n[r-2]: lib/r.md\n",
		},
		{source: "- [b](lib/a.md#b) <!-- extract-link -->\n", want: "- # B\n\n  [c](lib/a.md#c)\n\n  One | two ^p\n"},
		{source: "[[a#B]]", depth: 2, want: "# B\n\n# C\n\nOne | two ^p\n\n[r]: lib/r.md\n\nOne | two ^p"},
		{source: "So ![[a#^p]], ![[a#^p]] [top](#)", want: "So One | two ^p, One | two ^p [top](#)"},
		{source: "> So ![[t.py#L1]] it is", want: "> So \n>\n> ```py\n> x = 1\n> ```\n>\n>  it is"},
		{
			source: "> Text\n> ![[table]]\n> ![[a#^p]]\n> More",
			want:   "> Text\n> \n> |a|\n> |-|\n>\n> One | two ^p\n> More",
		},
		{source: "x[r]\n\n![[a#A]]", want: "x[r]\n\n# A\r\n\r\nText [r][r-2].\n\n[r-2]: lib/r.md\n"},
		{source: "# ![[a]]\n![[a#A]]", want: "# ![[a]]\n# A\r\n\r\nText [r].\n\n[r]: lib/r.md\n", warning: 1},
		{source: "Own ^o\n\n![[#^o]] ![[src]]", want: "Own ^o\n\nOwn ^o ![[src]]", warning: 1},
		{source: "|![[a#^p]]|![[a#C]]|\n|-|-|", want: "|One \\| two ^p|![[a#C]]|\n|-|-|", warning: 1},
		{source: "---\nk: '[[a#A]]'\n---\n![[self]]", want: "---\nk: '[[a#A]]'\n---\n![[src]]", warning: 1},
	} {
		files["src.md"] = test.source
		out := rendered(t, extract(t, files, test.depth), render.Request{Format: render.Inline})
		fixture.Equal(t, test.source, out.Text, test.want)
		fixture.Equal(t, test.source+" warnings", len(out.Findings), test.warning)
	}
}

func TestEmbedsThatMultiplyAreRefused(t *testing.T) {
	files := fixture.Files{"src.md": "![[n0]]", "n40.md": strings.Repeat("text ", 2000)}
	for i := range 40 {
		files[fmt.Sprintf("n%d.md", i)] = fmt.Sprintf("![[n%d]]\n\n![[n%[1]d]]", i+1)
	}
	_, err := render.Render(t.Context(), extract(t, files, 1), render.Request{Format: render.Inline})
	fixture.Equal(t, "refused", errors.Is(err, parser.ErrLimit), true)
}

func TestAnyTextRenders(t *testing.T) {
	pieces := []string{"![[a#word]]", "![[a#^id]]", "![[a#L2-L4]]", "\r\n"}
	soup := fixture.Soup(slices.Concat(fixture.CommonMark, fixture.Extensions, pieces)...)
	fixture.Check(t, func(t *rapid.T) {
		files := fixture.Files{"src.md": "![[a]]\n\n" + soup.Draw(t, "source"), "lib/a.md": soup.Draw(t, "target")}
		result := extract(t, files, 2)
		for _, format := range []render.Format{render.Markdown, render.XML, render.Inline} {
			strip := rapid.Bool().Draw(t, "strip")
			request := render.Request{Format: format, OutputDir: "out", IncludeSource: true, StripComments: strip}
			rendered(t, result, request)
		}
	})
}

func TestBadRequests(t *testing.T) {
	result := extract(t, fixture.Files{"src.md": ""}, 1)
	for name, request := range map[string]render.Request{
		"format":        {Format: "pdf"},
		"no counter":    {MaxTokens: 9},
		"inline budget": {Format: render.Inline, MaxTokens: 9, CountTokens: countWords},
		"unknown place": {OutputDir: "../out"},
	} {
		if _, err := render.Render(t.Context(), result, request); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	if _, err := render.Render(t.Context(), nil, render.Request{}); err == nil {
		t.Error("no result: no error")
	}
}

func TestJSONIsThatOfTheResult(t *testing.T) {
	ex, err := extractor.New(fixture.Files{
		"a.md": "[[b#B]] [[b#C]] [[gone]] [[b]]", "b.md": "# B\n\"content\": \"\" <&>\n## C\n", "none.md": "",
	}.FS())
	fixture.NoError(t, err)
	for _, name := range []string{"a.md", "none.md"} {
		result, err := ex.Extract(t.Context(), extractor.Request{Path: name})
		fixture.NoError(t, err)
		out, err := render.Render(t.Context(), result, render.Request{})
		fixture.NoError(t, err)
		var want strings.Builder
		encoder := json.NewEncoder(&want)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		fixture.NoError(t, encoder.Encode(result))
		fixture.Equal(t, name, out.Text, want.String())
	}
}

func TestExcerptsDoNotRunTogether(t *testing.T) {
	files := fixture.Files{
		"a.md": "One.\n\nTwo.", "b.md": "Three. %% $$", "c.md": "%% Four.",
		"sub/.git/HEAD": "", "sub/d.md": "[e](/e.md#Two words)", "sub/e.md": "# Two words",
	}
	for source, want := range map[string]string{
		"Before\n![[a]]\nafter": "Before\n\nOne.\n\nTwo.\n\nafter",
		"> ![[b]]\n> ![[c]]":    "> Three. \\%\\% $$\n>\n> \\%\\% Four.",
		"![[b]]":                "Three. %% $$",
		"![[d]]":                "[e](sub/e.md#Two%20words)",
	} {
		files["src.md"] = source
		fixture.Equal(t, source, rendered(t, extract(t, files, 1), render.Request{Format: render.Inline}).Text, want)
	}
}
