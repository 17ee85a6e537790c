package validator_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

var kitchen = fixture.Files{
	"jam.md": "# Hard *boil*\n\n- skim ^first\n- stir\n\n```sh\nboil\ncool\n```\n\n# Jars\n",
	"Pan.java": "class Pan {\n  // #region heat\n\n  void heat() {\n  }\n  /** To. */\n  void heat(int to) {\n  }\n" +
		"  // #endregion\n}\n",
	"open.sh": "# Lists.\nlist() {\n  ls\n}\n",
}

func findInKitchen(t *testing.T, reference string, options ...validator.Option) validator.Target {
	t.Helper()
	v, err := validator.New(kitchen.FS(), options...)
	fixture.NoError(t, err)
	name, fragment, _ := strings.Cut(reference, "#")
	found, err := v.Find(t.Context(), name, fragment)
	fixture.NoError(t, err)
	return found.Target
}

func TestTargetNamesItsAnchor(t *testing.T) {
	for reference, want := range map[string]string{
		"jam.md#hard-boil":   "Hard *boil*",
		"jam.md#^first":      "first",
		"jam.md#L1":          "",
		"jam.md":             "",
		"Pan.java#Pan::heat": "Pan.heat",
		"Pan.java#heat":      "heat",
	} {
		fixture.Equal(t, reference, findInKitchen(t, reference).AnchorName, want)
	}
	first := validator.AnchorRuleFunc(func(_ context.Context, in validator.AnchorInput) (validator.AnchorMatch, error) {
		return validator.AnchorMatch{Found: true, Span: in.Document.Anchors()[0].Span}, nil
	})
	got := findInKitchen(t, "jam.md#any", validator.WithAnchorRule(first)).AnchorName
	fixture.Equal(t, "by a caller's rule", got, "Hard *boil*")
}

func TestBlocksOfATarget(t *testing.T) {
	for reference, want := range map[string][]string{
		"jam.md#jars":   {"heading # Jars"},
		"jam.md#^first": {"item - skim ^first", "paragraph - skim ^first"},
		"jam.md#L8-L11": {"fence cool\n```", "heading # Jars"},
		"jam.md#L4-L7":  {"item - stir", "paragraph - stir", "fence ```sh\nboil"},
		"Pan.java":      nil,
	} {
		got := fixture.Map(findInKitchen(t, reference).Blocks(), func(b parser.Block) string {
			return fmt.Sprint(b.Kind, " ", kitchen["jam.md"][b.Span.Start:b.Span.End])
		})
		fixture.Equal(t, reference, got, want)
	}
}

func headsOf(t *testing.T, target validator.Target) []string {
	t.Helper()
	declarations, err := target.Declarations(t.Context())
	fixture.NoError(t, err)
	return fixture.Map(declarations, func(d validator.Declaration) string {
		return d.Name + ":" + kitchen[target.Path][d.Head.Start:d.Head.End]
	})
}

func TestDeclarationsOfATarget(t *testing.T) {
	overloads := []string{"Pan.heat:  void heat() {", "Pan.heat:  /** To. */\n  void heat(int to) {"}
	for reference, want := range map[string][]string{
		"Pan.java":          append([]string{"Pan:class Pan {"}, overloads...),
		"Pan.java#Pan.heat": overloads,
		"Pan.java#L5-L6":    {"Pan.heat:  /** To. */"},
		"open.sh":           nil,
		"jam.md":            nil,
	} {
		fixture.Equal(t, reference, headsOf(t, findInKitchen(t, reference)), want)
	}
}

func TestHeadsOfACallersLanguage(t *testing.T) {
	withHead := func(head parser.Span) validator.Target {
		language := fixedLanguage{span: parser.Span{End: 24}, head: head}
		return findInKitchen(t, "open.sh", validator.WithLanguages(map[string]validator.Language{".sh": language}))
	}
	fixture.Equal(t, "given", headsOf(t, withHead(parser.Span{Start: 10, End: 12})), []string{"sh.list:list() {"})
	fixture.Equal(t, "left empty", headsOf(t, withHead(parser.Span{})), []string{"sh.list:# Lists."})
	_, err := withHead(parser.Span{End: 99}).Declarations(t.Context())
	fixture.Equal(t, "outside", fmt.Sprint(err),
		"open.sh: its language gave bytes 0 to 99 for the head of sh::list, which are no part of it")
}
