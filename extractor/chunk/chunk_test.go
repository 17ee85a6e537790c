package chunk_test

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/extractor/chunk"
	"github.com/mdpluck/mdpluck/extractor/tokens"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

func countChars(text string) (int, error) { return utf8.RuneCountInString(text), nil }

func snapshotOf(t fixture.T, files fixture.Files, options ...validator.Option) *validator.Snapshot {
	t.Helper()
	v, err := validator.New(files.FS(), options...)
	fixture.NoError(t, err)
	return v.Snapshot()
}

// splitText returns the chunks of one file.
func splitText(t fixture.T, name, text string, limit int, count func(string) (int, error)) []chunk.Chunk {
	t.Helper()
	request := chunk.Request{MaxTokens: limit, CountTokens: count}
	result, err := chunk.Split(context.Background(), snapshotOf(t, fixture.Files{name: text}), request)
	fixture.NoError(t, err)
	return result.Chunks
}

func textOf(c chunk.Chunk) string { return c.Text }
func idOf(c chunk.Chunk) string   { return c.ID }
func pathOf(c chunk.Chunk) string { return c.Path }

func TestWhereCutsGo(t *testing.T) {
	for name, c := range map[string]struct {
		path  string
		limit int    // in characters
		text  string // with "¦" where a chunk is to start
	}{
		"a file that fits":  {"a.md", 99, "---\nk: v\n---\n\n¦# A\n\none\n\n## B\n\ntwo\n"},
		"front matter only": {"a.md", 99, "---\nk: v\n---\n \n"},
		"sections":          {"a.md", 24, "¦# A\n\none\n\n¦# B\n\ntwo\n\nthree\n"},
		"higher sections":   {"a.md", 30, "¦# A\n\none\n\n¦# B\n\ntwo\n\n## C\n\nthree\n"},
		"small neighbours":  {"a.md", 20, "¦# A\n\none\n\n# B\n\ntwo\n\n¦# C\n\na longer one\n"},
		"a long section shares with no other": {
			"a.md", 30, "¦# A\n\nfirst, a long paragraph\n\n¦the end\n\n¦# B\n\ntwo\n",
		},
		"a heading stays with its block": {"a.md", 20, "¦# A\n\nfirst one\n\n¦next one\n"},
		"a lead-in stays with its fence": {"a.md", 24, "¦It is so.\n\n¦Run:\n\n```\na\n\nb\n```\n"},
		"items keep their children":      {"a.md", 24, "¦- one\n- two\n\n  more\n¦- three\n  - nested\n"},
		"a header stays with a row":      {"a.md", 30, "¦| a |\n|---|\n| first row |\n¦| second row |\n"},
		"a fence at its blank line":      {"a.md", 20, "¦```go\na()\nb()\n\n¦c()\nd()\n```\n"},
		"lines where a sentence ends":    {"a.md", 24, "¦It is\nwrapped.\n¦So is\nthis one.\n"},
		"sentences":                      {"a.md", 24, "¦Dr. No is here. ¦He has a long name.\n"},
		"clauses":                        {"a.md", 20, "¦if it is so, ¦then we all go\n"},
		"Chinese": {
			"a.md", 8, "¦缓存在内存中。¦条目会过期，¦键是哈希值。\n",
		},
		"accents":                  {"a.md", 3, "¦e\u0301¦a\u0301¦o\u0301"},
		"an emoji with a joiner":   {"a.md", 5, "¦👩‍🚀¦👩‍🚀"},
		"an indent":                {"a.txt", 9, "¦  one\n¦  two\n"},
		"an indent with no room":   {"a.txt", 4, "      ¦word\n"},
		"paragraphs of plain text": {"a.txt", 14, "¦one\ntwo\n\n¦three\nfour\n"},
		"declarations": {
			"a.go", 40, "¦package a\n\nfunc A() {\n\n\tone()\n}\n\n¦// B is.\nfunc B() {\n\n\ttwo()\n}\n",
		},
		"methods": {
			"a.py", 50, "¦class A:\n    def a(self):\n\n        one()\n¦    def b(self):\n\n        two()\n",
		},
		"unknown code, by its indents": {"a.c", 24, "¦a() {\n  one;\n}\n¦b() {\n  two;\n  more;\n}\n"},
	} {
		t.Run(name, func(t *testing.T) {
			trim := func(s string) string { return strings.TrimRight(s, " \n") }
			want := fixture.Map(strings.Split(c.text, "¦")[1:], trim)
			got := splitText(t, c.path, strings.ReplaceAll(c.text, "¦", ""), c.limit, countChars)
			fixture.Equal(t, "chunks", fixture.Map(got, textOf), want)
		})
	}
}

func TestChunksCanBeCited(t *testing.T) {
	type citation struct {
		Anchor   string
		Headings []string
	}
	for name, c := range map[string]struct {
		text string
		want []citation
	}{
		"a.md": {"Before all the headings.\n\n# A\n\nThe first section.\n\n## B\n\nThe next section.\n", []citation{
			{"L1-L1", []string{}}, {"a", []string{"A"}}, {"b", []string{"A", "B"}},
		}},
		"a.py": {"class A:\n  '''Has a method.'''\n  def run(self):\n    pass\n", []citation{
			{"A", []string{"A"}}, {"A.run", []string{"A", "run"}},
		}},
	} {
		got := fixture.Map(splitText(t, name, c.text, 32, countChars), func(c chunk.Chunk) citation {
			return citation{c.Anchor, c.Headings}
		})
		fixture.Equal(t, name, got, c.want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	text := "---\nk: v\n---\n" + fixture.Manual(1)["part0/page0.md"]
	words := func(text string) (int, error) { return len(strings.Fields(text)), nil }
	want := splitText(t, "a.md", text, 50, words)
	fixture.Equal(t, "with a BOM", splitText(t, "a.md", "\uFEFF"+text, 50, words), want)
	utf16 := "\xFF\xFE" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
	fixture.Equal(t, "as UTF-16", splitText(t, "a.md", utf16, 50, words), want)
	for _, ending := range []string{"\r\n", "\r"} {
		got := splitText(t, "a.md", strings.ReplaceAll(text, "\n", ending), 50, words)
		texts := fixture.Map(got, func(c chunk.Chunk) string { return strings.ReplaceAll(c.Text, ending, "\n") })
		fixture.Equal(t, "with other line endings", texts, fixture.Map(want, textOf))
	}
}

func TestWhichFilesAreCut(t *testing.T) {
	snapshot := snapshotOf(t, fixture.Files{
		"a.md": "a", "b.go": "package b", "empty.md": "", "image.png": "x", "data.bin": "\x00\x00",
		"secrets.yml": "key", ".gitignore": "built.md", "built.md": "built", "old/c.md": "c", "draft.md": "d",
	}, validator.WithIgnore("old/**"))
	for name, c := range map[string]struct {
		request        chunk.Request
		paths, skipped []string
	}{
		"a sweep": {
			chunk.Request{}, []string{".gitignore", "a.md", "b.go", "draft.md"}, []string{"data.bin", "secrets.yml"},
		},
		"a glob":  {chunk.Request{Paths: []string{"*.md"}, Ignore: []string{"draft.md"}}, []string{"a.md"}, nil},
		"by name": {chunk.Request{Paths: []string{"secrets.yml"}}, []string{"secrets.yml"}, nil},
		"no ignores": {
			chunk.Request{Paths: []string{"*.yml", "b*"}, NoIgnore: true},
			[]string{"b.go", "built.md", "secrets.yml"}, nil,
		},
	} {
		c.request.MaxTokens = 100
		c.request.CountTokens = countChars
		result, err := chunk.Split(t.Context(), snapshot, c.request)
		fixture.NoError(t, err)
		fixture.Equal(t, name, fixture.Map(result.Chunks, pathOf), c.paths)
		skipped := fixture.Map(result.Findings, func(f validator.Finding) string { return f.Path })
		fixture.Equal(t, name+": skipped", skipped, c.skipped)
	}
}

func TestFailures(t *testing.T) {
	snapshot := snapshotOf(t, fixture.Files{"a.md": "ok\n\n𓀀\n", "b.md": "𓀁"})
	errCounter := errors.New("no vocabulary")
	for message, c := range map[string]struct {
		request chunk.Request
		want    error
	}{
		`a.md: the chunk size is too small: the character "𓀀" on line 3 has 4 tokens, and the limit is 2`: {
			chunk.Request{MaxTokens: 2, CountTokens: tokens.Count}, chunk.ErrSizeTooSmall,
		},
		"Request.MaxTokens is 0": {chunk.Request{CountTokens: countChars}, chunk.ErrSizeTooSmall},
		"a.md: counting tokens": {
			chunk.Request{MaxTokens: 9, CountTokens: func(string) (int, error) { return 0, errCounter }}, errCounter,
		},
		"gone.md": {chunk.Request{Paths: []string{"gone.md"}, MaxTokens: 9, CountTokens: countChars}, fs.ErrNotExist},
	} {
		_, err := chunk.Split(t.Context(), snapshot, c.request)
		if !errors.Is(err, c.want) || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := chunk.Split(ctx, snapshot, chunk.Request{MaxTokens: 1, CountTokens: func(text string) (int, error) {
		cancel()
		return countChars(text)
	}})
	fixture.Equal(t, "it stops with the context", errors.Is(err, context.Canceled), true)
	_, err = chunk.Split(t.Context(), snapshot, chunk.Request{MaxTokens: 9})
	fixture.Equal(t, "it needs a counter", err != nil, true)
	_, err = chunk.Split(t.Context(), nil, chunk.Request{MaxTokens: 9, CountTokens: countChars})
	fixture.Equal(t, "it needs a snapshot", err != nil, true)
}
