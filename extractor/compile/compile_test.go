package compile_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/extractor/compile"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

func try(fsys fs.FS, request compile.Request) (*compile.Result, error) {
	c, err := compile.New(fsys)
	if err != nil {
		return nil, err
	}
	return c.Compile(context.Background(), request)
}

func compiled(t fixture.T, files fixture.Files, request compile.Request) *compile.Result {
	t.Helper()
	result, err := try(files.FS(), request)
	fixture.NoError(t, err)
	return result
}

func texts(result *compile.Result) []string {
	return fixture.Map(result.Passages, func(p compile.Passage) string { return p.Text })
}

func TestPassages(t *testing.T) {
	tests := []struct {
		name, query, note string
		context           bool
		want              []string
	}{
		{
			name:  "nested tags",
			query: "in OR day",
			note:  "a #IN/box\n\nb #inbox\n\nc #to/day",
			want:  []string{"a #IN/box"},
		},
		{
			name:  "scripts and emoji",
			query: "仕事 OR ❄ OR #or OR ↔️",
			note:  "a #仕事。\n\nb #❄️\n\nc #or",
			want:  []string{"a #仕事。\n\nb #❄️\n\nc #or"},
		},
		{name: "no tags", query: "x OR 123", note: "#123 [a](<b #x>) [[a #x]] <!-- #x --> <b c=' #x'> \\#x $$ #x $$"},
		{
			name:  "front matter as written",
			query: "no AND 010 AND b",
			note:  "---\nTags:\n  - no\n  - 010\n  - '#b'\n---\nAll.",
			want:  []string{"All."},
		},
		{
			name:  "front matter in one string",
			query: "a AND b AND c",
			note:  "---\ntags: a, b c\n---\nAll.",
			want:  []string{"All."},
		},
		{name: "toml", query: "a", note: "+++\ntags = ['a']\n+++\nAll.", want: []string{"All."}},
		{
			name:  "a quote is one unit",
			query: "x",
			note:  "> a\n>\n> - b #x\n\n|t|\n|-|\n|#x|\n\nc",
			want:  []string{"> a\n>\n> - b #x\n\n|t|\n|-|\n|#x|"},
		},
		{name: "not upward", query: "x", note: "- a\n\n  b #x\n\n      code\n- c", want: []string{"b #x"}},
		{
			name:  "only the first fence",
			query: "x",
			note:  "a #x\n```\n1\n```\n```\n2\n```",
			want:  []string{"a #x\n```\n1\n```"},
		},
		{
			name:  "an excluded child",
			query: "x NOT p",
			note:  "- a #x\n  - b #p\n    - c\n  - d",
			want:  []string{"- a #x", "  - d"},
		},
		{
			name:  "an excluded parent",
			query: "x",
			note:  "1. secret\n\t- a #x\n\t\t- b\n2. c #x",
			want:  []string{"- a #x\n\t- b\n2. c #x"},
		},
		{
			name:  "only white space is a gap",
			query: "x",
			note:  "# H #x\n\na\n\n[^1]: secret\n\nb\n\n***\n\nc",
			want:  []string{"a", "b", "c"},
		},
		{name: "an item of only tags is copied", query: "x", note: "- #x\n  - a\n- b", want: []string{"- #x\n  - a"}},
		{
			name:  "a comment in a paragraph of tags",
			query: "x NOT p",
			note:  "# H #x\n\n#p\n%% why %%\n- secret\n\nShown",
			want:  []string{"Shown"},
		},
		{name: "a tab under spaces", query: "x", note: "- a\n  - b #x\n\t- c", want: []string{"- b #x\n  - c"}},
		{
			name:  "another's footnote in a quote",
			query: "x",
			note:  "> a #x\n> [^1]: secret\n\nb[^1]",
			want:  []string{"> a #x\n> "},
		},
		{name: "headings", query: "NOT p", note: "# A\n## B #p\n### C\n## D", want: []string{"# A", "## D"}},
		{
			name:    "context once",
			query:   "x",
			context: true,
			note:    "# A\nno\n## B\na #x\n## C\nno\n## D #x\nb",
			want:    []string{"# A", "## B\na #x", "## D #x\nb"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			request := compile.Request{Query: test.query, IncludeContext: test.context}
			result := compiled(t, fixture.Files{"n.md": test.note}, request)
			fixture.Equal(t, "passages", texts(result), test.want)
		})
	}
}

func TestFootnotesDoNotLeak(t *testing.T) {
	note := "a[^1][^3] #x\n\nb[^2] #x #p\n\n[^1]: Shown [l](l.md).\n[^2]: Secret.\n[^3]: Secret #p/q\n"
	text := compiled(t, fixture.Files{"d/n.md": note}, compile.Request{Query: "x NOT p", OutputDir: "out"}).Markdown()
	want := "# Compilation: x NOT p\n\n## From: d/n.md\n\na[^1][^3] #x\n\n[^1]: Shown [l](../d/l.md).\n"
	fixture.Equal(t, "document", text, want)
}

func TestFindings(t *testing.T) {
	result := compiled(t, fixture.Files{
		"binary.md": "\x00", "carrier.md": "a\n\n#other #x/y\n\nb", "date.md": "---\ndate: May\n---\nUndated #x",
		"broken.md": "---\ntags: [a\n---\nKept #x", "hidden.md": "---\ntags: [p\n---\nLeft out #x", "out.md": "Old #x",
		"title.md": "---\ntitle: a: b\ntags:\n- x\n---\nTagged",
	}, compile.Request{Query: "x NOT p", OutputPath: "./out.md"})
	fixture.Equal(t, "passages", texts(result), []string{"Kept #x", "Undated #x", "Tagged"})
	describe := func(f validator.Finding) string { return fmt.Sprintf("%s:%d %s %s", f.Path, f.Line, f.Status, f.Code) }
	fixture.Equal(t, "findings", fixture.Map(result.Findings, describe), []string{
		"binary.md:0 error unreadable", "broken.md:0 warning front-matter", "carrier.md:3 warning unused-tag",
		"date.md:0 warning front-matter", "hidden.md:0 error front-matter",
	})
}

func TestDates(t *testing.T) {
	files := fixture.Files{
		"a.md": "#x a", "fm.md": "---\ndate: 2025-01-01T23:00:00-05:00\n---\n#x a", "ISO-9001-12.md": "#x a",
	}
	for _, name := range []string{"2025-01", "z/2025-W01", "Call 2025-01-01", "2024-12-31", "2025-01-06"} {
		files[name+".md"] = "---\ndate: 1999-01-01\n---\n#x a"
	}
	day := func(n int) time.Time {
		return time.Date(2025, time.January, n, 23, 0, 0, 0, time.FixedZone("", -9*3600))
	}
	for want, request := range map[string]compile.Request{
		"2025-W01 2024-12-31 2025-01 2025-01-01 2025-01-01 2025-01-06 . .": {},
		"2025-W01 2025-01":    {From: day(5), To: day(5)},
		"2025-01 2025-01-06":  {From: day(6)},
		"2024-12-31 2025-W01": {To: day(0), Group: compile.GroupFile},
	} {
		request.Query = "x"
		dateOrDot := func(p compile.Passage) string { return cmp.Or(p.Date, ".") }
		dates := fixture.Map(compiled(t, files, request).Passages, dateOrDot)
		fixture.Equal(t, "dates", strings.Join(dates, " "), want)
	}
}

func TestQueryErrorsPointAtTheirPlace(t *testing.T) {
	for query, want := range map[string]int{
		"": 1, "(a AND": 7, "é b": 3, "a OR OR b": 6, "a)": 2, "(a": 3, "a AND b&c": 8, "#": 1, "NOT": 4,
		strings.Repeat("(", 1e5): 65, strings.Repeat("NOT ", 1e5) + "a": 257,
	} {
		_, err := try(fstest.MapFS{}, compile.Request{Query: query})
		fault, ok := errors.AsType[*compile.QueryError](err)
		tooDeep := len(query) > 99
		if !ok || fault.Position != want || errors.Is(err, parser.ErrLimit) != tooDeep {
			t.Errorf("%.20q: error %v, want one at %d", query, err, want)
		}
	}
}

func TestNoteWithTooManyInheritedTagsIsLeftOut(t *testing.T) {
	many := "---\ntags: [" + strings.Repeat("x, ", 4000) + "x]\n---\n" + strings.Repeat("Text\n\n***\n\n", 1001)
	result := compiled(t, fixture.Files{"many.md": many, "n.md": "Kept #x"}, compile.Request{Query: "x"})
	fixture.Equal(t, "passages", texts(result), []string{"Kept #x"})
	fixture.Equal(t, "findings", fixture.Map(result.Findings, validator.Finding.String),
		[]string{"many.md: error: Left out: its passages are over the limit of 4000000 tags in all"})
}

func TestOptions(t *testing.T) {
	loads := 0
	type document = parser.ParsedDocument
	counting := cache.Func(func(_ context.Context, _ cache.Key, parse func() (document, error)) (document, error) {
		loads++
		return parse()
	})
	c, err := compile.New(fixture.Files{"n.md": "%% #x %% [l](l.md)"}.FS(),
		compile.WithFlavor(parser.GitHub),
		compile.WithCache(counting),
		compile.WithRootDir(filepath.Join(t.TempDir(), "notes")))
	fixture.NoError(t, err)
	result, err := c.Compile(t.Context(), compile.Request{Query: "x", OutputPath: "../x.md"})
	fixture.NoError(t, err)
	fixture.Equal(t, "document", result.Markdown(), "# Compilation: x\n\n## From: n.md\n\n%% #x %% [l](notes/l.md)\n")
	fixture.Equal(t, "loads", loads, 1)
}

func TestSavePath(t *testing.T) {
	path := compile.SavePath("(Büro/../x OR #b) NOT c-d")
	fixture.Equal(t, "path", path, ".compilations/_büro____x-or-_b_-not-c-d.md")
}

// BenchmarkJournal compares compiling with validating the same notes.
func BenchmarkJournal(b *testing.B) {
	const days = 10_000
	fsys := fixture.Journal(days).OnDisk(b)
	b.Run("validate", func(b *testing.B) {
		for b.Loop() {
			v, err := validator.New(fsys)
			fixture.NoError(b, err)
			report, err := v.Validate(b.Context(), validator.Request{})
			fixture.NoError(b, err)
			fixture.Equal(b, "valid links", report.Summary.Valid, 2*days)
		}
	})
	b.Run("compile", func(b *testing.B) {
		for b.Loop() {
			result, err := try(fsys, compile.Request{Query: "work AND NOT private"})
			fixture.NoError(b, err)
			fixture.Equal(b, "passages", strings.Count(result.Markdown(), "- Wrote"), days)
		}
	})
}

func Example() {
	const note = "## Desk #work\n\n- Wrote the plan\n- Asked for a raise #private\n\n## Home\n\nMade soup.\n"
	c, err := compile.New(fstest.MapFS{"2025-01-15.md": {Data: []byte(note)}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := c.Compile(context.Background(), compile.Request{Query: "work AND NOT private"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(result.Markdown())
	// Output:
	// # Compilation: work AND NOT private
	//
	// ## 2025-01-15
	//
	// - Wrote the plan
}

func TestExcludedTagsAreSeenInsideEmphasisAndPunctuation(t *testing.T) {
	note := "**#private** a\n\n_b #private_\n\n==#private== c\n\n~~#private~~ d\n\n(__#private__) e\n\n" +
		"f #private。g\n\nsnake_#private\n\n#private_ h\n"
	result := compiled(t, fixture.Files{"a.md": note}, compile.Request{Query: "NOT private"})
	fixture.Equal(t, "copied", texts(result), []string{"snake_#private\n\n#private_ h"})
}

func TestMarkdownShowsACallersRedaction(t *testing.T) {
	files := fixture.Files{"a.md": "One #w", "b.md": "hunter2 #w", "c.md": "hunter3 #w"}
	result := compiled(t, files, compile.Request{Query: "w"})
	result.Passages[1].Text = "Redacted."
	result.Passages = result.Passages[:2]
	text := result.Markdown()
	fixture.Equal(t, "text", text, "# Compilation: w\n\n## From: a.md\n\nOne #w\n\n## From: b.md\n\nRedacted.\n")
	candidates := []string{text, `{"passages": []}`, "# Compilation: my songs\n\nA list.", "# Work"}
	fixture.Equal(t, "recognised", fixture.Map(candidates, compile.IsCompilation), []bool{true, true, false, false})
}

func TestMatcher(t *testing.T) {
	matches, err := compile.Matcher("garden NOT private")
	fixture.NoError(t, err)
	for text, want := range map[string]bool{
		"---\ntags: [Garden/beans]\n---\n": true,
		"Sow. #garden `#private`":          true,
		"Sow.":                             false,
		"---\ntags: garden\n---\nSow.\n\n- Pay #private\n": false,
		"---\ntags: [private\n---\n#garden":                false,
	} {
		note, err := parser.ParseString(text, parser.Mixed)
		fixture.NoError(t, err)
		fixture.Equal(t, text, matches("a.md", note), want)
	}
}
