package parser_test

import (
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
)

func parse(t fixture.T, text string, flavor parser.Flavor) parser.ParsedDocument {
	t.Helper()
	doc, err := parser.ParseString(text, flavor)
	fixture.NoError(t, err)
	return doc
}

func slice(doc parser.ParsedDocument, span parser.Span) string {
	return doc.Content()[span.Start:span.End]
}

func destinations(doc parser.ParsedDocument) []string {
	return fixture.Map(doc.Links(), func(l parser.Link) string { return slice(doc, l.Destination) })
}

func TestWhatIsALink(t *testing.T) {
	tests := []struct {
		name, text string
		flavor     parser.Flavor
		want       []string
	}{
		{
			name: "inline forms",
			text: "[a](a.md) ![b](<b c.png> 't') [c](\n  c(1).md\n  \"t\"\n) [d]()",
			want: []string{"a.md", "b c.png", "c(1).md", ""},
		},
		{
			name: "external",
			text: "[a](https://x/a.md) [b](//x/b) [c](mailto:a@x) <https://x/[d](d)> " +
				"[e](https&#58;//x) [[https://x]] [[Re: plans]]",
			want: []string{"Re: plans"},
		},
		{
			name: "each use of a reference",
			text: "[r] [R][] [t][r] [no]\n\n[r]:\n  <r.md>\n  'title'\n[r]: later.md",
			want: []string{"r.md", "r.md", "r.md"},
		},
		{
			name: "an image in a link",
			text: "[![i](i.png)](a.md) [x [y](y.md)](no.md)",
			want: []string{"a.md", "i.png", "y.md"},
		},
		{
			name: "a link in an image",
			text: "![a [b](b.md)](i.png) <a href=a.md href=no.md>",
			want: []string{"i.png", "a.md"},
		},
		{
			name: "many open brackets",
			text: "[0,1) [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[ [a](a.md)",
			want: []string{"a.md"},
		},
		{
			name: "across lines in a quote",
			text: "> [a\n> b](\n> a.md) <img\n> src='b.png'>",
			want: []string{"a.md", "b.png"},
		},
		{name: "after a partly used tab", text: "- a\n\t- [b](b.md)\n>\t[c](c.md)", want: []string{"b.md", "c.md"}},
		{
			name: "html",
			text: "<p><A HREF=a.md class=x>t</A><img src=\"b.png\", alt=b></p>\n" +
				"<script>'<a href=\"no\">'</script>\n\n<img src={mdx}>",
			want: []string{"a.md", "b.png"},
		},
		{name: "markdown in an html block", text: "<div>\n[a](a.md) [[b]]\n</div>"},
		{name: "wikilinks in code elements", text: "<code>[[a]]</code> [[b]]", want: []string{"b"}},
		{
			name: "table cells",
			text: "| a | b |\n|-|-|\n| ` | [a](a.md) ` | [[b\\|t]] [[c|t]] |",
			want: []string{"a.md", "b", "c"},
		},
		{
			name: "unused footnote",
			text: "[^1]: word [a](a.md)\n\n    [b](b.md)\n\n[^2]: c.md\n\n[^2]",
			want: []string{"a.md", "b.md"},
		},
		{
			name: "citation",
			text: "[[1]](x.md) [[2]] [[3]] [[N]](an aside)\n\n[2]: y.md",
			want: []string{"x.md", "y.md", "3", "N"},
		},
		{name: "citation in obsidian", flavor: parser.Obsidian, text: "[[2]]\n\n[2]: y.md", want: []string{"2"}},
		{
			name: "arrays",
			text: `[["cpu","ns"]] [[1, 2], [3, 4]] [[]] [[a#"q"]] [[b [c]]]`,
			want: []string{`a#"q"`, "b [c]"},
		},
		{
			name:   "github has no wikilinks or comments",
			flavor: parser.GitHub,
			text:   "[[a]] %% [b](b.md) %%",
			want:   []string{"b.md"},
		},
		{
			name: "comments",
			text: "%% [a](a.md) %% [b](b.md)\n%%\n\n- [c](c.md)\n```\n%%\n[d](d.md)",
			want: []string{"b.md", "d.md"},
		},
		{
			name: "a comment from mid-line",
			text: "Text %% hidden\n\n# [a](a.md)\n\nend %% [b](b.md)",
			want: []string{"b.md"},
		},
		{
			name: "unclosed delimiters",
			text: "%%\n\n$$\n\n[a](a.md) `%%` `$$`\n\n```\n%% $$\n```\n[b](b.md)",
			want: []string{"a.md", "b.md"},
		},
		{
			name: "stray delimiters",
			text: "100%% sure\n\n- Cafe $$\n- [a](a.md) $$\n\na %% b\n\n[b](b.md) %%stop%%",
			want: []string{"a.md", "b.md"},
		},
		{
			name: "openers that end a line",
			text: "Text.%%\n\n[a](a)\n\n%%\n\nLet $$\n- [b](b)\n$$\n\n[c](c.md)\n\n%%\nc\n%%\n$$\nz\n$$",
			want: []string{"c.md"},
		},
		{
			name: "closers in code",
			text: "%% a\n\n$$\n\n[a](a.md)\n\n    echo $$ %%\n\nb <!-- %% -->\n- ```\n  %%\n  ```",
			want: []string{"a.md"},
		},
		{
			name: "dollars in prose",
			text: "$$ is the PID.\n\n[a](a.md)\n\nRun echo $$\n\n- $$ cheap [b](b.md)\n- $$$ dear",
			want: []string{"a.md", "b.md"},
		},
		{name: "math", text: "So\n$$\n[a](a)\n- [b](b)\n\n$$\n[c](c.md) $$ [d](d)\n[e](e) $$", want: []string{"c.md"}},
		{
			name: "front matter",
			text: "---\na: \"[[a|t]]\" # \"[[no]]\"\nb: ['[[b]]', \"see [[no]]\"]\nc: [[no]]\n---\n[[d]]",
			want: []string{"a", "b", "d"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			fixture.Equal(t, "destinations", destinations(parse(t, test.text, test.flavor)), test.want)
		})
	}
}

func TestLinkFields(t *testing.T) {
	doc := parse(t, "é\r🌱 [*t*](a%20b.md?x=1#S%C3%A9) so `c` %%m%% ![[N#^i|9]]\r\n<a href='h'>in</a>", parser.Mixed)
	fixture.Equal(t, "links", doc.Links(), []parser.Link{
		{
			Kind: parser.LinkMarkdown, Span: parser.Span{Start: 8, End: 35}, Raw: "[*t*](a%20b.md?x=1#S%C3%A9)",
			Line: 2, Column: 2, Text: "*t*", Destination: parser.Span{Start: 14, End: 34},
			Path: "a b.md", Query: "?x=1", Fragment: "Sé", Trailing: " so   %%m%% ",
		},
		{
			Kind: parser.LinkWiki, Embed: true, Span: parser.Span{Start: 49, End: 60}, Raw: "![[N#^i|9]]",
			Line: 2, Column: 43, Text: "9", Destination: parser.Span{Start: 52, End: 56}, Path: "N", Fragment: "^i",
		},
		{
			Kind: parser.LinkHTML, Span: parser.Span{Start: 62, End: 74}, Raw: "<a href='h'>", Line: 3, Text: "in",
			Destination: parser.Span{Start: 71, End: 72}, Path: "h", Trailing: "in</a>",
		},
	})
}

func TestDecoding(t *testing.T) {
	for text, want := range map[string][2]string{
		`[t](a\_b&amp;c&#35;.md\#x\_y)`: {"a_b&c#.md", "x_y"},
		`[t](100%.md#50%25)`:            {"100%.md", "50%"},
		`[t](a%23b%ff.md)`:              {"a%23b%ff.md", ""},
		`[t](\&amp;&copyright;.md)`:     {"&amp;&copyright;.md", ""},
		`<a href="a\_&amp;%20.md">`:     {`a\_& .md`, ""},
		`[[ a%20&amp; # b#c ]]`:         {"a%20&amp;", "b#c"},
		"---\na: '[[Bo''s#x]]'\n---\n":  {"Bo's", "x"},
		"+++\na = \"[[Why?]]\"\n+++\n":  {"Why?", ""},
	} {
		links := parse(t, text, parser.Mixed).Links()
		got := fixture.Map(links, func(l parser.Link) [2]string { return [2]string{l.Path, l.Fragment} })
		fixture.Equal(t, text, got, [][2]string{want})
	}
}

func TestCommentsBelongToTheNearestLink(t *testing.T) {
	const text = "[a](a) [x](https://x) %%no%% [![i](i)](b). <!-- one --> `%%no%%` %% two %% %%open\n%%no%%"
	doc := parse(t, text, parser.GitHub)
	fixture.Equal(t, "comments", fixture.Map(doc.Links(), parser.Link.Comments), [][]parser.Comment{
		nil, {{Raw: "<!-- one -->", Text: "one"}, {Raw: "%% two %%", Text: "two"}}, nil,
	})
}

func TestResultsCannotChangeTheDocument(t *testing.T) {
	data := []byte("---\nk: [v]\n---\n# H\n[a](a.md)")
	doc, err := parser.Parse(data, parser.Mixed)
	fixture.NoError(t, err)
	values, err := doc.FrontMatter()
	fixture.NoError(t, err)
	clear(data)
	values["k"].([]any)[0] = "x"
	doc.Links()[0].Path = "x"
	doc.Anchors()[0].Name = "x"

	values, err = doc.FrontMatter()
	fixture.NoError(t, err)
	fixture.Equal(t, "front matter", values, map[string]any{"k": []any{"v"}})
	fixture.Equal(t, "path", doc.Links()[0].Path, "a.md")
	fixture.Equal(t, "anchors", anchorNames(doc), []string{"H"})
}
