package region_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/internal/region"
	"github.com/mdpluck/mdpluck/internal/source"
)

// describe gives each region as "line name=text", with "..." after one that is unclosed.
func describe(text string, styles region.Style) []string {
	return fixture.Map(region.Find(text, styles), func(r region.Region) string {
		row := fmt.Sprintf("%d %s=%s", r.Line, r.Name, r.Span.Of(text))
		if r.Unclosed {
			row += "..."
		}
		return row
	})
}

func TestEveryStyleInEveryComment(t *testing.T) {
	markers := map[region.Style][2]string{
		region.EditorFold: {"#region set-up", "#endregion"},
		region.Anchor:     {"ANCHOR: set-up", "ANCHOR_END: set-up"},
		region.Scissors:   {"--8<-- [start:set-up]", "--8<-- [end:set-up]"},
		region.Snippet:    {"begin-snippet: set-up", "end-snippet"},
		region.Tag:        {"tag::set-up[]", "end::set-up[]"},
		region.Cloud:      {"[START set-up]", "[END set-up]"},
	}
	comments := []string{
		"// @", "//@", "\t/// @ ", "//! @", "# @", "<!-- @ -->", "<!--@-->", "/* @ */", "/** @ */",
		"-- @", ";; @", "% @", "  {/* @ */}", "(* @ *)", "{# @ #}", "' @", "REM @",
	}
	for style, pair := range markers {
		for _, comment := range comments {
			opening, closing := strings.Replace(comment, "@", pair[0], 1), strings.Replace(comment, "@", pair[1], 1)
			fixture.Equal(t, opening+" are markers", region.IsMarker(opening) && region.IsMarker(closing), true)
			for _, ending := range []string{"\n", "\r\n", "\r"} {
				text := strings.Join([]string{"a", opening, " b", "c", closing, "d"}, ending)
				fixture.Equal(t, text, describe(text, style), []string{"2 set-up= b" + ending + "c"})
				fixture.Equal(t, text+" in other styles", describe(text, region.All&^style), nil)
			}
		}
	}
}

func TestPairing(t *testing.T) {
	for text, want := range map[string][]string{
		"#region Two words\na\n#endregion // done":         {"1 Two words=a"},
		"# region x\na\n# endregion":                       {"1 x=a"},
		"#pragma region x\na\n#pragma endregion":           {"1 x=a"},
		"#region x\n#endregion":                            {"1 x="},
		"#region x\n\na\n\n#endregion":                     {"1 x=\na\n"},
		"#region x\na\n":                                   {"1 x=a..."},
		"#endregion\n#region x":                            {"2 x=..."},
		"#region x\n#region\n#endregion\n#endregion":       {"1 x=#region\n#endregion"},
		"#region x\n#region y\n#endregion x\n#endregion":   {"1 x=#region y", "2 y=#endregion x"},
		"#region x\na\n#endregion\n#region x\n#endregion":  {"1 x=a", "4 x="},
		"# [START x]\n# [END y]\n# end::x[]":               {"1 x=# [END y]\n# end::x[]..."},
		"# tag::x[]\n#region y\n# end::x[]\na\n#endregion": {"1 x=#region y", "2 y=# end::x[]\na"},
	} {
		fixture.Equal(t, text, describe(text, region.All), want)
	}
}

func TestMentionsAreNoMarkers(t *testing.T) {
	for _, line := range []string{
		"", "#", "region x", "ANCHOR: x", "- [START x]", `"// #region x"`, `'#region x',`, `s = "# ANCHOR: x"`,
		"run() // [START x]", "/* #region x */ run()", "// Write #region x here.", "// ANCHOR: x opens one",
		"# region of the map that is shown", "// region ends.", "#regional", "#region-map {", "// [START_EXCLUDE]",
		"// tag::x", "// [start:x]", "// end-snippets", "// ANCHOR:",
	} {
		fixture.Equal(t, line, region.IsMarker(line), false)
		fixture.Equal(t, line, describe(line, region.All), nil)
	}
}

func FuzzFind(f *testing.F) {
	f.Add("#region x\r\n// ANCHOR: y\ra\n#endregion\n<!-- ANCHOR_END: y -->")
	f.Add("# --8<-- [start:x]\n; tag::x[]\n% [START x]\n-- begin-snippet: x\n/* end-snippet */\n")
	f.Fuzz(func(t *testing.T, text string) {
		lines := source.NewLines(text)
		previous := 0
		for _, r := range region.Find(text, region.All) {
			opened := r.Line > previous && region.IsMarker(lines.Line(r.Line).Of(text))
			whole := r.Span.Start == lines.Next(r.Line) && (r.Span.Len() == 0 || r.Span.End == lines.At(r.Span.End).End)
			if r.Name == "" || !opened || !whole || r.Span.Len() < 0 {
				t.Fatalf("bad region %+v", r)
			}
			previous = r.Line
		}
	})
}

func BenchmarkFind(b *testing.B) {
	const code = "// total adds up the weights of a range.\n" +
		"func total(rows []Row) (sum int) {\n\treturn rows[0].weight - 1\n}\n"
	for name, part := range map[string]string{"none": code, "many": "// #region x\n" + code + "// #endregion\n"} {
		b.Run(name, func(b *testing.B) {
			text := strings.Repeat(part, 5000)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				region.Find(text, region.All)
			}
		})
	}
}
