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
	operators := rapid.SampledFrom([]string{" AND ", " or ", " NOT "})
	return "(" + drawQuery(t, depth-1) + operators.Draw(t, "operator") + drawQuery(t, depth-1) + ")"
}

// drawNote returns a note in which each unit has a word of its own, except headings and
// paragraphs of nothing but tags.
func drawNote(t *rapid.T) (note string, words []string) {
	const heading, onlyTags = -2, -1 // drawn in place of an index of forms
	forms := []string{
		"\n%s\n", "\n- %s\n", "- %s\n", "  - %s\n", "    - %s\n", "1. - %s\n", "\n  %s\n", "\n> %s\n",
		"\n```\n%s\n```\n", "\n|%s|\n|-|\n\n", "\n<div>%s</div>\n\n", "\n\n    %s\n",
	}
	for i := range rapid.IntRange(1, 25).Draw(t, "blocks") {
		tags := rapid.SampledFrom([]string{"", "", " #a", " #b", " #a/x #c"}).Draw(t, "tags")
		switch form := rapid.IntRange(heading, len(forms)-1).Draw(t, "form"); form {
		case heading:
			note += "\n" + strings.Repeat("#", rapid.IntRange(1, 3).Draw(t, "level")) + " Heading" + tags + "\n"
		case onlyTags:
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
		query := drawQuery(t, 3)
		both := ""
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
		files := fixture.Files{"n.md": soup.Draw(t, "note")}
		request := compile.Request{Query: drawQuery(t, 2), IncludeContext: rapid.Bool().Draw(t, "context")}
		result := compiled(t, files, request)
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
			end := utf8.RuneCountInString(query) + 1
			fixture.Equal(t, "position in the query", 1 <= fault.Position && fault.Position <= end, true)
			return
		}
		fixture.NoError(t, err)
		if negated, err := try(fsys, compile.Request{Query: "NOT (" + query + ")"}); err == nil {
			fixture.Equal(t, "passages of the query and its negation", len(result.Passages)+len(negated.Passages), 1)
		}
	})
}
