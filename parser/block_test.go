package parser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
)

func TestBlocks(t *testing.T) {
	const text = "---\ntitle: x\n---\nJam\n===\n\n- one\n  ```sh\n  boil\n  ```\n\n> | a |\n> |---|\n\n" +
		"***\n\n    code\n\n<h2>é</h2>\n\n[^n]: note\n"
	want := []string{
		`0 heading 1 "Jam\n==="`,
		"0 list 0 \"- one\\n  ```sh\\n  boil\\n  ```\"",
		"1 item 0 \"- one\\n  ```sh\\n  boil\\n  ```\"",
		`2 paragraph 0 "- one"`,
		"2 fence 0 \"  ```sh\\n  boil\\n  ```\"",
		`0 quote 0 "> | a |\n> |---|"`,
		`1 table 0 "> | a |\n> |---|"`,
		`0 other 0 "***"`,
		`0 indented-code 0 "    code"`,
		`0 html 2 "<h2>é</h2>"`,
		`0 footnote 0 "[^n]: note"`,
		`1 paragraph 0 "[^n]: note"`,
	}
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		doc := parse(t, "\uFEFF"+strings.ReplaceAll(text, "\n", ending), parser.Mixed)
		var got []string
		for _, b := range parser.Blocks(doc) {
			lines := strings.ReplaceAll(doc.Content()[b.Span.Start:b.Span.End], ending, "\n")
			got = append(got, fmt.Sprintf("%d %s %d %q", b.Depth, b.Kind, b.Level, lines))
		}
		fixture.Equal(t, "blocks", got, want)
		body := parser.Span{Start: strings.Index(doc.Content(), "Jam"), End: len(doc.Content())}
		fixture.Equal(t, "body", parser.Body(doc), body)
	}
}

func TestAFenceHasItsLanguage(t *testing.T) {
	for opener, want := range map[string]string{
		"```": "", "```go": "go", "~~~~ C# x": "C#", "```rust,ignore": "rust", "```js{1,3}": "js", "```go:a.go": "go",
		"``` { .py #id }": "py", "```{r}": "r", "```{#id}": "", `~~~ title="a"`: "", "> ```c++ \r\n> x": "c++",
	} {
		blocks := parser.Blocks(parse(t, opener, parser.Mixed))
		fixture.Equal(t, opener, blocks[len(blocks)-1].Language, want)
	}
}

func TestTags(t *testing.T) {
	tags, err := parser.Tags(parse(t, "---\ntags: [no, '#a/b']\n---\n#jam `#code` %% #hidden %% #1\n", parser.Mixed))
	if err != nil {
		t.Fatal(err)
	}
	want := []parser.Tag{{Name: "no"}, {Name: "a/b"}, {Name: "jam", Span: parser.Span{Start: 27, End: 31}}}
	fixture.Equal(t, "tags", tags, want)

	tags, err = parser.Tags(parse(t, "---\ntags: [a\n---\n#jam\n", parser.Mixed))
	if err == nil || len(tags) != 1 {
		t.Errorf("with broken front matter: %v, %v; want the body's tag and an error", tags, err)
	}
}

func TestANilDocumentHasNoStructure(t *testing.T) {
	tags, err := parser.Tags(nil)
	if parser.Blocks(nil) != nil || parser.Body(nil) != (parser.Span{}) || tags != nil || err != nil {
		t.Error("a nil document has blocks, a body or tags")
	}
}

// BenchmarkBlocks is what asking for blocks adds to BenchmarkParse.
func BenchmarkBlocks(b *testing.B) {
	doc := parse(b, fixture.Manual(1)["part0/page0.md"], parser.Mixed)
	b.SetBytes(int64(len(doc.Content())))
	b.ReportAllocs()
	for b.Loop() {
		parser.Blocks(doc)
	}
}
