package validator_test

import (
	"fmt"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

func TestDefaultAnchorRule(t *testing.T) {
	const section = "## First Steps\n\nDig. ^dig"
	for _, test := range []struct {
		flavor   parser.Flavor
		fragment string
		want     string // the type and the text, or else the suggestion
	}{
		{parser.GitHub, "first-steps", "header " + section},
		{parser.GitHub, "FIRST-STEPS", "header " + section},
		{parser.GitHub, "top", " "},
		{parser.GitHub, "frist-steps", "did you mean first-steps"},
		{parser.GitHub, "^dig", "did you mean "},
		{parser.Obsidian, "First Steps", "header " + section},
		{parser.Obsidian, "^dig", "block Dig. ^dig"},
		{parser.MdBook, "first-steps", "header " + section},
		{parser.MdBook, "First-Steps", "did you mean first-steps"},
	} {
		doc, err := parser.ParseString("Intro.\n\n"+section, test.flavor)
		fixture.NoError(t, err)
		in := validator.AnchorInput{Document: doc, Fragment: test.fragment, LinkKind: parser.LinkMarkdown}
		match, err := validator.DefaultAnchorRule(test.flavor).Match(t.Context(), in)
		fixture.NoError(t, err)
		got := "did you mean " + match.Suggestion
		if match.Found {
			got = string(match.Type) + " " + doc.Content()[match.Span.Start:match.Span.End]
		}
		fixture.Equal(t, fmt.Sprint(test.flavor, " #", test.fragment), got, test.want)
	}
}

func TestDefaultAnchorRuleRefusesBadInput(t *testing.T) {
	refusals := map[parser.Flavor]string{parser.GitHub: "the document is nil", 200: "unknown flavor 200"}
	for flavor, want := range refusals {
		_, err := validator.DefaultAnchorRule(flavor).Match(t.Context(), validator.AnchorInput{Fragment: "a"})
		fixture.Equal(t, "error", fmt.Sprint(err), want)
	}
}

func TestDefaultAnchorRuleChangesNoVerdict(t *testing.T) {
	files := fixture.Files{
		"src.md": "[a](b.md#use) [[b#Use]] [[b#^x]] [c](b.md#sue) [d](b.md#L1) [e](b.md#top)",
		"b.md":   "# Use\n\nText. ^x\n",
	}
	rule := validator.WithAnchorRule(validator.DefaultAnchorRule(parser.Mixed))
	fixture.Equal(t, "findings", judged(t, files, rule), judged(t, files))
	fixture.Equal(t, "findings without the rule", len(judged(t, files)), 1)
}
