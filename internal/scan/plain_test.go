package scan_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/internal/scan"
)

func TestPlainBlocksAreReadAsGoldmarkReadsThem(t *testing.T) {
	line := rapid.Custom(func(t *rapid.T) string {
		pick := func(pieces ...string) string { return rapid.SampledFrom(pieces).Draw(t, "piece") }
		return pick("", "", "", "  ", "  ", "   ", "    ", " ", "      ", "\t") +
			pick("- ", "- ", "", "", "", "* ", "1. ", "2. ", "# ", "1) ", "+   ", "-     ", "10. ", "01. ", "-", "-\t", "####### ", "> ") +
			pick("a", "a", "b c", "**b**", "`c`", "[l](a.md)", "a", "[r]: a.md", "a | b", "-|-", "- x", "1. x", "1.5", "", "--", "==", "* *",
				"```", "x #", "<p>", "[^n]: x", "\f", "\v-") +
			pick("\n", "\n", "\n", "\n\n", "\n\n", " \n", "\r\n", "\t\n", "\n \n\n")
	})
	lines := rapid.Map(rapid.SliceOfN(line, 1, 12), func(lines []string) string { return strings.Join(lines, "") })
	fixture.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(lines, lines, lines, fixture.Soup(fixture.CommonMark...)).Draw(t, "text")
		// No text holds "???", but its syntax leaves every block to goldmark.
		var got, want scan.Index
		if err, other := got.Scan(text, scan.Dialect{}), want.Scan(text, scan.Dialect{Syntax: scan.Details}); err != nil || other != nil {
			t.Fatal(err, other)
		}
		if diff := cmp.Diff(want.Contents, got.Contents, cmpopts.IgnoreFields(scan.Contents{}, "Dialect", "Lines", "FrontMatter")); diff != "" {
			t.Fatalf("%q (-goldmark +plain):\n%s", text, diff)
		}
	})
}
