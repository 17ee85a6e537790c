package parser_test

import (
	"errors"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
)

// citedTexts returns what a link to each anchor would cite.
func citedTexts(doc parser.ParsedDocument) []string {
	return fixture.Map(doc.Anchors(), func(a parser.Anchor) string { return slice(doc, a.Span) })
}

func anchorNames(doc parser.ParsedDocument) []string {
	return fixture.Map(doc.Anchors(), func(a parser.Anchor) string { return a.Name })
}

func TestSlugs(t *testing.T) {
	doc := parse(t, `# _Very_ snake_case ~~old~~ \_x &amp; y
# Title ![badge](b.svg)
# [Ref][r] and <b>bold</b> <https://a.b>
Two
lines
===
# ΟΔΟΣ İz ½ Ⅳ
# a
<h2>A</h2>

# a-1
# a

[r]: x
`, parser.GitHub)
	fixture.Equal(t, "slugs", fixture.Map(doc.Anchors(), func(a parser.Anchor) string { return a.Slug }), []string{
		"very-snake_case-old-_x--y", "title-", "ref-and-bold-httpsab", "twolines",
		"οδος-i\u0307z--ⅳ", "a", "a-1", "a-1-1", "a-2",
	})
}

func TestAnchorSpans(t *testing.T) {
	tests := []struct {
		name, text string
		want       []string
	}{
		{"trailing spaces stay, blank lines go", "  # A  \n\ntext  \n \n\n# B", []string{"  # A  \n\ntext  ", "# B"}},
		{"setext", "[r]: x\nA\n---\ntext\n\nB\n=", []string{"A\n---\ntext", "B\n="}},
		{"a rule after a table is no underline", "|a|\n|-|\n---\n", nil},
		{"in a quote", "> # A\n> a\n>\n> # B\n> b\n\nafter", []string{"> # A\n> a", "> # B\n> b"}},
		{"in an item", "# A\n- # B\n  b\n- c", []string{"# A\n- # B\n  b\n- c", "- # B\n  b"}},
		{"unclosed fence", "# A\n```\n# no\n\n\n", []string{"# A\n```\n# no"}},
		{"in math", "$$\na\n=\nb\n$$\n", nil},
		{"id on an item with children", "- a ^x\n  - b\n- c", []string{"- a ^x\n  - b"}},
		{"id on an inner line", "a\nb ^x\nc", []string{"b ^x"}},
		{"id after a wikilink", "![[p.png]]^x\n\nx^2\n\n`a ^no`\n\na ^no_", []string{"![[p.png]]^x"}},
		{"id after code", "```\nc\n```\n^x", []string{"```\nc\n```\n^x"}},
		{"id right after a list", "p\n\n- a\n- b\n^x", []string{"- a\n- b\n^x"}},
		{"id right after a table", "p\n\n|a|\n|-|\n|b|\n^x", []string{"|a|\n|-|\n|b|\n^x"}},
		{"id indented in an item", "- a\n    ^x\n- b", []string{"- a\n    ^x"}},
		{"id last in a quote", "> a\n>\n> b\n> ^x", []string{"> a\n>\n> b\n> ^x"}},
		{"html in a heading", "# A <a id=x></a>\ntext", []string{"# A <a id=x></a>\ntext", "# A <a id=x></a>\ntext"}},
		{
			"html before a heading",
			"<a id=x></a>\n\n<a name=y></a>\n# A\ntext",
			[]string{"# A\ntext", "# A\ntext", "# A\ntext"},
		},
		{
			"an html heading",
			"<h2 id=x>A</h2>\n\ntext\n\n## B",
			[]string{"<h2 id=x>A</h2>\n\ntext", "<h2 id=x>A</h2>\n\ntext", "## B"},
		},
		{"html with text before a heading", "<a id=x></a>text\n# A", []string{"<a id=x></a>text", "# A"}},
		{
			"html in an item and a row",
			"- <a id=x></a>a\n- b\n\n|h|\n|-|\n|<a id=y></a>|\n|z|",
			[]string{"- <a id=x></a>a", "|<a id=y></a>|"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			doc := parse(t, test.text, parser.Mixed)
			fixture.Equal(t, "spans", citedTexts(doc), test.want)
		})
	}
}

func TestSectionAndBlock(t *testing.T) {
	doc := parse(t, "# C++\n\nPlus. ^Id\n\n# C\n\nPlain.\n\n# Why not?\n", parser.Obsidian)
	for _, test := range []struct {
		find                func(string) (string, error)
		name, want, failure string
	}{
		{find: doc.Section, name: "C", want: "# C\n\nPlain."},
		{find: doc.Section, name: "why NOT", want: "# Why not?"},
		{find: doc.Section, name: "D", failure: "header anchor not found: D"},
		{find: doc.Block, name: "id", want: "Plus. ^Id"},
		{find: doc.Block, name: "no", failure: "block anchor not found: no"},
	} {
		got, err := test.find(test.name)
		fixture.Equal(t, test.name, got, test.want)
		fixture.Equal(t, test.name+": not found", errors.Is(err, parser.ErrAnchorNotFound), test.failure != "")
		if err != nil {
			fixture.Equal(t, test.name+": error", err.Error(), test.failure)
		}
	}
}
