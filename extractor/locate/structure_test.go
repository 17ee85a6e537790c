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
	const lid, refund, money = "Remove the lid.", "A refund is ok.", "Money is on us."
	apart := "\n\n" + filler
	for name, test := range map[string]struct{ text, query, also, want string }{
		"a built-in synonym":        {lid, "delete", "", lid},
		"the asker's own":           {refund, "can I get my money back?", "refund reimbursement", refund},
		"the question's count more": {refund + apart + money, "money", "refund", money},
		"after stop words":          {refund, "what is it?", "refund", refund},
	} {
		request := locate.Request{
			Files: oneFile("a.md", filler+test.text), Query: test.query, Also: test.also, MaxChars: len(test.want),
		}
		fixture.Equal(t, name, texts(find(t, locate.Offline(), request)), []string{test.want})
	}
}

func TestAModelIsToldTheFurtherWords(t *testing.T) {
	byModel, prompts := withModel(t, pickNeedles)
	result := find(t, byModel, locate.Request{Files: oneFile("a.md", "NEEDLE"), Query: "pin", Also: "needle"})
	fixture.Equal(t, "told", strings.Contains(promptText((*prompts)[0]), `Related words: "needle"`), true)
	fixture.Equal(t, "sections", result.Sections, nil)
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
