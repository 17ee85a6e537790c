package parser_test

import (
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
)

func TestTextThatIsALinkOrIsNot(t *testing.T) {
	for text, want := range map[string][]string{
		`[a](b.md#Two (2) words "t") [b](#1 and 2) [c](My plan.MD) ![d](my pic.png)`: {
			"b.md#Two (2) words", "#1 and 2", "My plan.MD", "my pic.png",
		},
		"f[i](x, y) [a](see b.md below) [b](https://h/a b.md) [c](b.md#Two\nwords)": nil,
		"$f[x](y)$ and $a$[b](b.md)$c$, $ [c](c.md)$ $[d](d.md)$5": {
			"b.md", "c.md", "d.md",
		},
		"[$set](a.md), [$pull](b.md) $HOME/[x](c$d.md) $5 [e](e.md) `a$`": {
			"a.md", "b.md", "c$d.md", "e.md",
		},
		"$a\n[b](b.md)$ \\$[c](c.md)$": {
			"b.md", "c.md",
		},
		"x <?[a](b)?> <![CDATA[[a](b)]]> <!A [a](b)> <? [c](c.md)": {
			"c.md",
		},
		`<img srcset="a.png 1x,b,c.png 2x, d.png, https://h/e.png 9w"><video poster=f.png>`: {
			"a.png", "b,c.png", "d.png", "f.png",
		},
		`[a](C:/a.png) [b](d:\_b.md) [c](c://host) [d](x:y)`: {
			"C:/a.png", `d:\_b.md`,
		},
		"---\na: '[x](a.md#b)'\nb: [\"[y](<b c.md>)\", \"[z](https://h)\", \"[1] (a)\", \"[a](b) [c](d)\"]\n---\n": {
			"a.md#b", "b c.md",
		},
	} {
		fixture.Equal(t, text, destinations(parse(t, text, parser.Mixed)), want)
	}
	onGitHub := parse(t, "[a ![b](b.png)](a b.md)", parser.GitHub)
	fixture.Equal(t, "on GitHub", destinations(onGitHub), []string{"b.png"})
}

func TestSectionsAndBlocksEndWhereAReaderSeesThemEnd(t *testing.T) {
	for text, want := range map[string][]string{
		"## A\n\n<h3>B</h3>\n\n<div>\n<h2>C</h2>\n</div>": {
			"## A\n\n<h3>B</h3>", "<h3>B</h3>\n\n<div>", "<h2>C</h2>\n</div>",
		},
		"## A\n\n<table><td><h2>B</h2></td></table>\n\nOn.": {
			"## A\n\n<table><td><h2>B</h2></td></table>\n\nOn.", "<table><td><h2>B</h2></td></table>\n\nOn.",
		},
		"<h2><a id=x></a>A</h2>\n\nText.\n\n## B": {
			"<h2><a id=x></a>A</h2>\n\nText.", "<h2><a id=x></a>A</h2>\n\nText.", "## B",
		},
		"> One.\n>\n> > Two. ^a\n\n> Three. ^b\n>\n> - Four. ^c": {
			"> One.\n>\n> > Two. ^a", "> Three. ^b", "> - Four. ^c",
		},
	} {
		fixture.Equal(t, text, citedTexts(parse(t, text, parser.Mixed)), want)
	}
	doc := parse(t, "<h2><a id=x></a>A</h2>", parser.GitHub)
	fixture.Equal(t, "in source order", anchorNames(doc), []string{"a", "x"})
}
