package compile_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/extractor/compile"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

func drawQuery(t *rapid.T, depth int) string {
	if depth == 0 || rapid.Bool().Draw(t, "leaf") {
		return rapid.SampledFrom([]string{"a", "b", "c", "a/x", "NOT b"}).Draw(t, "tag")
	}
	return "(" + drawQuery(t, depth-1) + rapid.SampledFrom([]string{" AND ", " or ", " NOT "}).Draw(t, "operator") + drawQuery(t, depth-1) + ")"
}

// drawNote returns a note in which each unit, headings and carriers aside, has
// a word of its own.
func drawNote(t *rapid.T) (note string, words []string) {
	forms := []string{
		"\n%s\n", "\n- %s\n", "- %s\n", "  - %s\n", "    - %s\n", "1. - %s\n", "\n  %s\n", "\n> %s\n", "\n```\n%s\n```\n",
		"\n|%s|\n|-|\n\n", "\n<div>%s</div>\n\n", "\n\n    %s\n",
	}
	for i := range rapid.IntRange(1, 25).Draw(t, "blocks") {
		tags := rapid.SampledFrom([]string{"", "", " #a", " #b", " #a/x #c"}).Draw(t, "tags")
		switch form := rapid.IntRange(-2, len(forms)-1).Draw(t, "form"); form {
		case -2:
			note += "\n" + strings.Repeat("#", rapid.IntRange(1, 3).Draw(t, "level")) + " Heading" + tags + "\n"
		case -1:
			note += "\n#c" + tags + "\n\n"
		default:
			words = append(words, fmt.Sprintf("unit%d.", i))
			note += fmt.Sprintf(forms[form], words[len(words)-1]+tags)
		}
	}
	return note, words
}

func TestQueryAndItsNegationHoldEveryUnitOnce(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		note, words := drawNote(t)
		query, both := drawQuery(t, 3), ""
		for _, q := range []string{query, "NOT (" + query + ")"} {
			both += compiled(t, fixture.Files{"n.md": note}, compile.Request{Query: q}).Markdown()
		}
		for _, word := range words {
			fixture.Equal(t, "copies of "+word, strings.Count(both, word), 1)
		}
	})
}

func TestNothingIsCopiedTwice(t *testing.T) {
	soup := fixture.Soup(slices.Concat(fixture.CommonMark, fixture.Extensions, []string{" #a", " #b", "\r\n"})...)
	fixture.Check(t, func(t *rapid.T) {
		result := compiled(t, fixture.Files{"n.md": soup.Draw(t, "note")}, compile.Request{Query: drawQuery(t, 2), IncludeContext: rapid.Bool().Draw(t, "context")})
		fixture.Equal(t, "the document is empty", result.Markdown() == "", len(result.Passages) == 0)
		for i := 1; i < len(result.Passages); i++ {
			if a, b := result.Passages[i-1], result.Passages[i]; b.Span.Start <= a.Span.End {
				t.Fatalf("%+v overlaps %+v", a, b)
			}
		}
	})
}

func FuzzQuery(f *testing.F) {
	f.Add("#a and (b/c OR NOT é) not d")
	f.Add("((a) b")
	fsys := fixture.Files{"n.md": "Text #a #b/c"}.FS()
	f.Fuzz(func(t *testing.T, query string) {
		result, err := try(fsys, compile.Request{Query: query})
		if fault, ok := errors.AsType[*compile.QueryError](err); ok {
			fixture.Equal(t, "position in the query", 1 <= fault.Position && fault.Position <= utf8.RuneCountInString(query)+1, true)
			return
		}
		fixture.NoError(t, err)
		if negated, err := try(fsys, compile.Request{Query: "NOT (" + query + ")"}); err == nil {
			fixture.Equal(t, "passages of the query and its negation", len(result.Passages)+len(negated.Passages), 1)
		}
	})
}
