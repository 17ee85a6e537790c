package locate_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

func TestAUnitBringsWhatItNeeds(t *testing.T) {
	const decoy = "A ferry is named in passing here, among a great many other and rather idle words."
	decoys := strings.Repeat("\n\n"+filler+"\n\n"+decoy, 20)
	for name, test := range map[string]struct{ path, want string }{
		"a short list and its lead-in": {"a.md", "The fares are:\n\n- night ferry: ten\n- bus: two\n- tram: three"},
		"a fence and its sentence":     {"a.md", "Run this.\n\n```\nbook --night --ferry\nwait\npay\n```"},
		"a declaration":                {"a.go", "func book() {\n\ta()\n\tb()\n\tc(\"night ferry\")\n}"},
	} {
		result := findOffline(t, oneFile(test.path, test.want+decoys), "night ferry", 300)
		fixture.Equal(t, name, strings.HasPrefix(result.BestFirst()[0].Text, test.want), true)
	}
}

func TestOtherWordsLeadToAText(t *testing.T) {
	files := []locate.File{
		{Path: "a.md", Text: "# One\n\nThe fare is two.\n\n" + filler +
			"\n\n# Two\n\nThe fare is ten.\n\n" + filler + "\n\nRemove the lid."},
		{Path: "b.md", Text: "[night ferry](a.md#two)"},
	}
	for query, want := range map[string]string{"night ferry fare": "The fare is ten.", "delete": "Remove the lid."} {
		found := strings.Join(texts(findOffline(t, files, query, 42)), "|")
		fixture.Equal(t, query+": "+found, strings.Contains(found, want), true)
	}
}

func TestContentsListNumbersAndDefinitionsDoNotMatch(t *testing.T) {
	files := oneFile("a.md", "- [Ferry](#x)\n\n1. Walk.\n\n[ferry]: b.md\n")
	fixture.Equal(t, "passages", texts(findOffline(t, files, "ferry 1", 0)), nil)
}

func TestAnAnchorShowsThePassage(t *testing.T) {
	tree := fixture.Files{
		"a.md":  "# Trips\n## By *sea*\nA ferry.",
		"b.py":  "class A:\n    def go(self):\n        ferry()\n",
		"c.txt": "\nThe ferry left.",
	}
	v, err := validator.New(tree.FS(), validator.WithFlavor(parser.Obsidian))
	fixture.NoError(t, err)
	for snapshot, heading := range map[*validator.Snapshot]string{nil: "by-sea", v.Snapshot(): "By *sea*"} {
		var got []string
		for name, text := range tree {
			request := locate.Request{Files: oneFile(name, text), Query: "ferry", MaxChars: 15, Snapshot: snapshot}
			p := find(t, locate.Offline(), request).Spans[0]
			got = append(got, p.Path+"#"+p.Anchor+" "+strings.Join(p.Headings.Titles(), ">"))
		}
		slices.Sort(got)
		want := []string{"a.md#" + heading + " Trips>By sea", "b.py#A.go A>go", "c.txt#L2-L2 "}
		fixture.Equal(t, "anchors", got, want)
	}
}
