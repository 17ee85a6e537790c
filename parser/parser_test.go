package parser_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
)

func TestFrontMatter(t *testing.T) {
	type values = map[string]any
	tests := []struct {
		name, text string
		want       values
		broken     bool
	}{
		{name: "nested", text: "---\na:\n  1: [x]\n---\n# Body", want: values{"a": values{"1": []any{"x"}}}},
		{name: "dots, a mark and CR", text: "\uFEFF--- \ra: 1\r...\r# Body", want: values{"a": 1}},
		{
			name: "an indented rule",
			text: "---\na: |\n  x\n  ---\nb: 2\n---\n# Body",
			want: values{"a": "x\n---\n", "b": 2},
		},
		{
			name: "comments and blank lines",
			text: "---\n# About\na: 1\n\n# More\n\nb: 2\n---\n# Body",
			want: values{"a": 1, "b": 2},
		},
		{name: "toml", text: "+++\n# note\na = 'x'\n+++\n# Body", want: values{"a": "x"}},
		{name: "empty", text: "---\n---\n# Body", want: values{}},
		{name: "two rules", text: "---\n\n# Body\n\nNote: text\n\n---\n", want: values{}},
		{name: "two rules around a colon", text: "---\n\nNote: draft\n\n# Body\n\n---\n", want: values{}},
		{name: "never closed, before a list", text: "---\ntitle: x\n# Body\n- item\n\n---\n", want: values{}},
		{name: "never closed", text: "---\ntitle: x\n\n# Body\n\nSome text.\n\n---\n", want: values{}},
		{name: "broken", text: "---\na: [\n# no\n---\n# Body", broken: true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			doc := parse(t, test.text, parser.Mixed)
			got, err := doc.FrontMatter()
			fixture.Equal(t, "values", got, test.want)
			fixture.Equal(t, "failed", err != nil, test.broken)
			fixture.Equal(t, "headings", anchorNames(doc), []string{"Body"})
		})
	}
}

func TestTOMLWithTooManyKeysIsRefused(t *testing.T) {
	text := "+++\n" + strings.Repeat("[[a]]\nb = 1\n", 10_000)
	_, err := parse(t, text+"+++\n", parser.Mixed).FrontMatter()
	fixture.NoError(t, err)

	_, err = parse(t, text+"c = 1\n+++\n", parser.Mixed).FrontMatter()
	if !errors.Is(err, parser.ErrLimit) || !strings.Contains(err.Error(), "30000 keys") {
		t.Errorf("error %v, want the limit on keys", err)
	}
}

func TestEncodings(t *testing.T) {
	for name, data := range map[string]string{
		"UTF-8 with a mark": "\uFEFF# é€",
		"UTF-16LE":          "\xFF\xFE#\x00 \x00\xE9\x00\xAC\x20",
		"UTF-16BE":          "\xFE\xFF\x00#\x00 \x00\xE9\x20\xAC",
		"UTF-32LE":          "\xFF\xFE\x00\x00#\x00\x00\x00 \x00\x00\x00\xE9\x00\x00\x00\xAC\x20\x00\x00",
		"Windows-1252":      "# \xE9\x80",
		"some of each":      "# é\x80",
	} {
		fixture.Equal(t, name, parse(t, data, parser.Mixed).Content(), "# é€")
	}
	_, err := parser.Parse([]byte("#\x00 \x00a\x00"), parser.Mixed)
	if err == nil || !strings.Contains(err.Error(), "UTF-16") {
		t.Errorf("UTF-16 without a mark: error %v does not name the cause", err)
	}
	if _, err := parser.Parse([]byte("\xFF\xFEa\x00\x00\x00"), parser.Mixed); err == nil {
		t.Error("UTF-16 with a NUL was taken for text")
	}
}

func TestFlavorNames(t *testing.T) {
	named := map[string]parser.Flavor{"mixed": parser.Mixed, "github": parser.GitHub, "obsidian": parser.Obsidian}
	for name, want := range named {
		var got parser.Flavor
		fixture.NoError(t, got.UnmarshalText([]byte(name)))
		fixture.Equal(t, name, parse(t, "", got).Flavor(), want)
		fixture.Equal(t, name, got.String(), name)
	}
	if _, err := parser.ParseString("", 99); err == nil || new(parser.Flavor).UnmarshalText([]byte("gitlab")) == nil {
		t.Error("an unknown flavour was accepted")
	}
}

func TestLimitsAreNamed(t *testing.T) {
	for _, test := range []struct{ text, limit string }{
		{strings.Repeat("a", 32<<20+1), "32 MiB"},
		{strings.Repeat(">", 65), "64 levels"},
		{strings.Repeat("- ", 65) + "x", "64 levels"},
		{strings.Repeat("[a](", 20000), "parsing work"},
		{strings.Repeat("[a](<b", 20000), "parsing work"},
		{strings.Repeat("# "+strings.Repeat("*a_ ", 400)+"\n", 99), "parsing work"},
		{strings.Repeat("[[a]]", 500_001), "500000 links"},
	} {
		_, err := parser.ParseString(test.text, parser.Mixed)
		if !errors.Is(err, parser.ErrLimit) || !strings.Contains(err.Error(), test.limit) {
			t.Errorf("%.20q: error %v, want the limit on %s", test.text, err, test.limit)
		}
	}
}

func TestAwkwardTextIsReadInFull(t *testing.T) {
	const n = 20000
	var definitions strings.Builder
	for i := range n {
		fmt.Fprintf(&definitions, "[r%d]: x.md\n  'title'\n", i)
	}
	for _, text := range []string{
		strings.Repeat("- ", 64) + "x",
		strings.Repeat("*a_ ", n),
		strings.Repeat("*a_ \n", n) + "---",
		strings.Repeat("[", n) + strings.Repeat("]", n),
		strings.Repeat("\\``", n),
		strings.Repeat("a <!-- %% $$ [[ <b c=' ", n),
		strings.Repeat("|a", n) + "|\n" + strings.Repeat("|-", n) + "|\n" + strings.Repeat("x\n", n),
		definitions.String(),
		strings.Repeat("![][i]\n", 150) + "\n[i]: <data:image/png;base64," + strings.Repeat("A", 400_000) + ">",
	} {
		got := destinations(parse(t, text+"\n\n[a](a.md) [last]\n\n[last]: b.md", parser.Mixed))
		fixture.Equal(t, text[:20], got, []string{"a.md", "b.md"})
	}
}

func BenchmarkParse(b *testing.B) {
	text := fixture.Manual(1)["part0/page0.md"]
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		parse(b, text, parser.Mixed)
	}
}
