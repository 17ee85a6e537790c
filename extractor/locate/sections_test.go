package locate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

func TestTheNextBestSectionsAreListed(t *testing.T) {
	const answer = "The night ferry sails at ten."
	files := []locate.File{
		{Path: "a.md", Text: "Ferry notes.\n\n# Trips\n\nA ferry.\n\n## Sea\n\n" + answer + "\n\n## Air\n\nPlanes.\n"},
		{Path: "b.py", Text: "class A:\n    def go(self):\n        ferry()\n\n        ferry(2)\n"},
		{Path: "c.txt", Text: "\nA ferry left.\n"},
	}
	result := findOffline(t, files, "night ferry sails", len(answer))
	fixture.Equal(t, "passages", texts(result), []string{answer})
	got := map[locate.Section]int{}
	for _, section := range result.Sections {
		got[section]++
	}
	fixture.Equal(t, "sections", got, map[locate.Section]int{
		{Path: "a.md", Anchor: "L1-L1", StartLine: 1, EndLine: 1}:                    1,
		{Path: "a.md", Anchor: "trips", Headings: "Trips", StartLine: 3, EndLine: 5}: 1,
		{Path: "b.py", Anchor: "A.go", Headings: "A\ngo", StartLine: 2, EndLine: 5}:  1,
		{Path: "c.txt", Anchor: "L2-L2", StartLine: 2, EndLine: 2}:                   1,
	})
	fixture.Equal(t, "sections for no match", findOffline(t, files, "otter", 0).Sections, []locate.Section{})
}

func TestTenSectionsAreListedBestFirst(t *testing.T) {
	var files []locate.File
	for n := range 15 {
		text := fmt.Sprintf("# S%d\n\nA%s.", n, strings.Repeat(" ferry", 1+n)+strings.Repeat(" other", 15-n))
		files = append(files, locate.File{Path: fmt.Sprintf("%d.md", n), Text: text})
	}
	var anchors []string
	for _, section := range findOffline(t, files, "ferry", 100).Sections {
		anchors = append(anchors, section.Anchor)
	}
	fixture.Equal(t, "anchors", anchors, strings.Fields("s13 s12 s11 s10 s9 s8 s7 s6 s5 s4"))
}

func TestOneSectionDoesNotTakeTheWholeBudget(t *testing.T) {
	section := func(name string, lines int) locate.File {
		var text strings.Builder
		for n := range lines {
			fmt.Fprintf(&text, "The ferry %s%03d has left.\n\n", name, n)
		}
		return locate.File{Path: name + ".md", Text: text.String()}
	}
	result := findOffline(t, []locate.File{section("a", 200), section("b", 30)}, "ferry", 2000)
	taken := map[string]int{}
	for _, p := range result.Spans {
		taken[p.Path] += len(p.Text)
	}
	if taken["a.md"] < 500 || taken["b.md"] < 500 {
		t.Errorf("characters taken: %v, want a good share of each", taken)
	}
}
