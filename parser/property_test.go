package parser_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
)

const flavors = 8

var lineFeeds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// checkSpans compares every position in a document with its content.
func checkSpans(t fixture.T, doc parser.ParsedDocument) {
	content := doc.Content()
	last := 0
	for _, link := range doc.Links() {
		before := strings.Split(lineFeeds.Replace(content[:link.Span.Start]), "\n")
		fixture.Equal(t, "line", link.Line, len(before))
		fixture.Equal(t, "column", link.Column, utf8.RuneCountInString(before[len(before)-1]))
		fixture.Equal(t, "raw", link.Raw, slice(doc, link.Span))
		ends := strings.TrimPrefix(link.Raw, "!")[:1] + link.Raw[len(link.Raw)-1:]
		bracketed := slices.Contains([]string{"[)", "[]", "<>"}, ends)
		directive := link.Kind == parser.LinkInclude || link.Kind == parser.LinkRef || link.Kind == parser.LinkKiro
		if link.Span.Start < last || !bracketed && !directive || !utf8.ValidString(slice(doc, link.Destination)) {
			t.Errorf("misplaced link %+v", link)
		}
		last = link.Span.Start
	}
	for _, anchor := range doc.Anchors() {
		before, cited, after := content[:anchor.Span.Start], slice(doc, anchor.Span), content[anchor.Span.End:]
		lines := strings.Split(lineFeeds.Replace(cited), "\n")
		startsLine := before == "" || strings.ContainsAny(before[len(before)-1:], "\r\n")
		endsLine := after == "" || strings.ContainsAny(after[:1], "\r\n")
		endsBlank := strings.Trim(lines[len(lines)-1], " \t") == ""
		lacksID := anchor.Kind == parser.AnchorBlock && !strings.Contains(cited, "^"+anchor.Name)
		if !startsLine || !endsLine || endsBlank || lacksID {
			t.Errorf("anchor %+v cites %q", anchor, cited)
		}
	}
}

// outline describes a document in ways that must not depend on its line endings.
func outline(doc parser.ParsedDocument) (lines []string) {
	for _, l := range doc.Links() {
		lines = append(lines, fmt.Sprint(l.Line, l.Column, l.Kind, lineFeeds.Replace(l.Path+"#"+l.Fragment)))
	}
	for _, a := range doc.Anchors() {
		lines = append(lines, fmt.Sprint(a.Line, a.Slug, lineFeeds.Replace(slice(doc, a.Span))))
	}
	return lines
}

func checkDocument(t fixture.T, text string, flavor parser.Flavor) {
	doc, err := parser.ParseString(text, flavor)
	if errors.Is(err, parser.ErrLimit) || errors.Is(err, source.ErrBinary) {
		return
	}
	fixture.NoError(t, err)
	checkSpans(t, doc)
	_, _ = doc.FrontMatter() // It may fail, but not panic.
	if plain := doc.Content(); !strings.ContainsAny(plain, "\r\x00") {
		for _, ending := range []string{"\r\n", "\r"} {
			other := parse(t, strings.ReplaceAll(plain, "\n", ending), flavor)
			checkSpans(t, other)
			fixture.Equal(t, fmt.Sprintf("%q with %q", plain, ending), outline(other), outline(doc))
		}
	}
}

func TestSpansSliceToWhatTheyClaim(t *testing.T) {
	soup := fixture.Soup(slices.Concat(fixture.CommonMark, fixture.Extensions, fixture.Sites)...)
	fixture.Check(t, func(t *rapid.T) {
		checkDocument(t, soup.Draw(t, "text"), parser.Flavor(rapid.IntRange(0, flavors-1).Draw(t, "flavor")))
	})
}

// The scanner takes short cuts past goldmark, which must change no answer.
func TestAgreesWithStockGoldmark(t *testing.T) {
	references := fixture.Soup("\n", "\n\n", " ", "[", "]", "[r]", "[R ]", "[t]", "[]", "![", "\\", "(u)", "`", "> ",
		"\n[r]: d.md#x\n", "\n[t]:  e.md ", "[t]: <f.md>", "[r]:", `"t"`, "word")
	soup := rapid.OneOf(fixture.Soup(fixture.CommonMark...), references)
	dashAfterDefinition := regexp.MustCompile(`#x\n[ \t>]*-[ \t]*\n`)
	fixture.Check(t, func(t *rapid.T) {
		markdown := []byte("\n" + soup.Draw(t, "text") + "\n")
		if dashAfterDefinition.Match(markdown) {
			t.Skip("goldmark reads the dash as an empty item, and the scanner as text")
		}
		var links []string
		var levels []int
		root := goldmark.DefaultParser().Parse(text.NewReader(markdown))
		fixture.NoError(t, ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
			if !entering {
				return ast.WalkContinue, nil
			}
			switch n := n.(type) {
			case *ast.Link:
				links = append(links, string(n.Destination))
			case *ast.Image:
				links = append(links, string(n.Destination))
				return ast.WalkSkipChildren, nil
			case *ast.Heading:
				levels = append(levels, n.Level)
			}
			return ast.WalkContinue, nil
		}))
		doc := parse(t, string(markdown), parser.GitHub)
		fixture.Equal(t, fmt.Sprintf("destinations in %q", markdown), destinations(doc), links)
		gotLevels := fixture.Map(doc.Anchors(), func(a parser.Anchor) int { return a.Level })
		fixture.Equal(t, fmt.Sprintf("headings in %q", markdown), gotLevels, levels)
	})
}

func FuzzDocument(f *testing.F) {
	f.Add(strings.Join(fixture.CommonMark, ""), uint8(1))
	f.Add(strings.Join(fixture.Extensions, "\n"), uint8(0))
	for flavor := range uint8(flavors) {
		f.Add(strings.Join(fixture.Sites, "\n"), flavor)
	}
	f.Add("---\nk: '[[a]]'\n---\n# H {#i}\n\n> - [r] ^b\n\n|a|\n|-|\n|[[a\\|b]]|\n\n"+
		"[r]: <a> 't'\n[^n]: x\n\n%%\nc\n%%\n<a id=x href=y>", uint8(2))
	f.Fuzz(func(t *testing.T, text string, flavor uint8) { checkDocument(t, text, parser.Flavor(flavor%flavors)) })
}

func FuzzDestination(f *testing.F) {
	f.Add(`a\_b%20&amp;.md?q#x\|y`)
	f.Add("Note [1]#A#^b|text")
	f.Fuzz(func(t *testing.T, destination string) {
		for _, form := range []string{
			"[t](%s)", "[t](<%s>)", "![[%s]]", "[r]\n\n[r]: %s", `<a href="%s">`, "---\nk: '[[%s]]'\n---\n",
		} {
			checkDocument(t, fmt.Sprintf(form, destination), parser.Mixed)
		}
	})
}
