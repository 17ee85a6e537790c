package scan_test

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/yuin/goldmark"
	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/internal/scan"
)

func TestPlainBlocksAreReadAsGoldmarkReadsThem(t *testing.T) {
	line := rapid.Custom(func(t *rapid.T) string {
		pick := func(pieces ...string) string { return rapid.SampledFrom(pieces).Draw(t, "piece") }
		return pick("", "", "", "  ", "  ", "   ", "    ", " ", "      ", "\t") +
			pick("- ", "- ", "", "", "", "* ", "1. ", "2. ", "# ", "1) ", "+   ", "-     ", "10. ", "01. ",
				"-", "-\t", "####### ", "> ") +
			pick("a", "a", "b c", "**b**", "`c`", "[l](a.md)", "a", "[r]: a.md", "a | b", "-|-", "- x", "1. x",
				"1.5", "", "--", "==", "* *", "```", "x #", "<p>", "[^n]: x", "\f", "\v-",
				"```", "````", "``` x", "``` `", "~~~", ": d", "!!! note", ":::", "/// tab | t", "<A", "/>", "{", "}",
				"import a", "$$", "%%", "{{< a >}}", "{% a %}", `=== "t"`) +
			pick("\n", "\n", "\n", "\n\n", "\n\n", " \n", "\r\n", "\t\n", "\n \n\n")
	})
	lines := rapid.Map(rapid.SliceOfN(line, 1, 12), func(lines []string) string { return strings.Join(lines, "") })
	soup := fixture.Soup(slices.Concat(fixture.CommonMark, fixture.Extensions, fixture.Sites)...)
	syntaxes := []scan.Syntax{
		0, scan.MixedSyntax, scan.MkDocsSyntax, scan.MkDocsSyntax | scan.Dedented, scan.HugoSyntax, scan.MdBookSyntax,
		scan.DocusaurusSyntax | scan.MixedSyntax, scan.VitePressSyntax, scan.JekyllSyntax, scan.MintlifySyntax,
	}
	fixture.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(lines, lines, lines, soup).Draw(t, "text")
		dialect := scan.Dialect{Syntax: rapid.SampledFrom(syntaxes).Draw(t, "syntax")}
		var got, want scan.Index
		fixture.NoError(t, got.Scan(text, dialect))
		fixture.NoError(t, want.ScanSlowly(text, dialect))
		ignored := cmpopts.IgnoreFields(scan.Contents{}, "Dialect", "Lines", "FrontMatter")
		if diff := cmp.Diff(want.Contents, got.Contents, ignored); diff != "" {
			t.Fatalf("%q (-goldmark +plain):\n%s", text, diff)
		}
	})
}

func TestPlainHeadingsAreRenderedAsGoldmarkRendersThem(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"a", "b1", "a", " ", " ", "é", "*", "*", "**", "_", "`", "`c`",
		"[", "]", "[r]", "(", ")", "!", "& ", "< ", "{/", "/}",
	})
	tag := regexp.MustCompile(`<[^>]*>`)
	fixture.Check(t, func(t *rapid.T) {
		text := "# " + strings.Join(rapid.SliceOfN(pieces, 1, 8).Draw(t, "pieces"), "") +
			rapid.SampledFrom([]string{"\n", "\n", "\n\n[r]: a.md\n"}).Draw(t, "end")
		var page strings.Builder
		fixture.NoError(t, goldmark.Convert([]byte(text), &page))
		want := html.UnescapeString(tag.ReplaceAllString(strings.TrimSuffix(page.String(), "\n"), ""))
		var x scan.Index
		fixture.NoError(t, x.Scan(text, scan.Dialect{}))
		fixture.Equal(t, text, x.Anchors[0].Text, want)
	})
}
