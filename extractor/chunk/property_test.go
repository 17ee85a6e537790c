package chunk_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/extractor/tokens"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
)

// counters give at most 4 for one character.
var counters = map[string]func(string) (int, error){
	"o200k":      tokens.Count,
	"characters": countChars,
	"words":      func(text string) (int, error) { return len(strings.Fields(text)), nil },
	"squares":    func(text string) (int, error) { return len(text) * len(text) / 4, nil },
	"erratic":    func(text string) (int, error) { return len(text) * (len(text) % 3) / 2, nil },
}

var moreText = []string{
	"\r\n", "\r", "A sentence. ", "句子。", "😀", "e\u0301", "\u200d", "\u00a0", "a-long/unbroken_word",
	"\nfunc f() {\n", "\n}\n", "\nclass A:\n", "\n  def m():\n", "// note\n",
}

func TestChunksCoverEachBodyOnce(t *testing.T) {
	soup := fixture.Soup(slices.Concat(fixture.CommonMark, fixture.Extensions, fixture.Sites, moreText)...)
	fixture.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"a.md", "a.md", "a.mdx", "a.txt", "a.go", "a.py", "a.c"}).Draw(t, "name")
		text := rapid.SampledFrom([]string{"", "---\nk: v\n---\n"}).Draw(t, "front matter")
		text += strings.Join(rapid.SliceOfN(soup, 1, 5).Draw(t, "text"), "")
		limit := rapid.IntRange(4, 600).Draw(t, "limit")
		count := counters[rapid.SampledFrom(slices.Sorted(maps.Keys(counters))).Draw(t, "counter")]

		end := 0
		if strings.HasPrefix(name, "a.md") {
			doc, err := parser.ParseString(text, parser.Mixed)
			fixture.NoError(t, err)
			end = parser.Body(doc).Start
		}
		ids := map[string]bool{}
		for _, c := range splitText(t, name, text, limit, count) {
			if c.Start < end || strings.Trim(text[end:c.Start], " \t\r\n") != "" {
				t.Fatalf("a gap or an overlap between bytes %d and %d", end, c.Start)
			}
			end = c.End
			size, err := count(c.Text)
			fixture.NoError(t, err)
			fixture.Equal(t, "text", c.Text, text[c.Start:c.End])
			fixture.Equal(t, "it fits", size <= limit, true)
			fixture.Equal(t, "whole characters", utf8.ValidString(c.Text), true)
			fixture.Equal(t, "it has text", strings.Trim(c.Text, " \t\r\n") != "", true)
			fixture.Equal(t, "a repeated id", ids[c.ID], false)
			ids[c.ID] = true
		}
		fixture.Equal(t, "the rest", strings.Trim(text[end:], " \t\r\n"), "")
	})
}

// madeUp repeats a template up to a size, with up to 12 random words in place of each "%".
func madeUp(template string, size int) string {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields(`the of and to is in a that for with it when each exporter batch timeout queue
		retry sends waits doubles until room span attribute collector must should value default limit`)
	var text strings.Builder
	for text.Len() < size {
		for _, r := range template {
			if r != '%' {
				text.WriteRune(r)
				continue
			}
			text.WriteString(words[random.IntN(len(words))])
			for range random.IntN(12) {
				text.WriteString(" " + words[random.IntN(len(words))])
			}
		}
	}
	return text.String()
}

// In each of these texts, filling one chunk after another would move all the cuts below an edit.
func TestAnEditChangesOnlyTheChunksNearIt(t *testing.T) {
	const limit = 400 // characters
	for name, template := range map[string]string{
		"sections.md":   "## A %\n\nA %.\n\n",
		"paragraphs.md": "A %, %.\n\n",
		"list.md":       "- A %\n",
		"lines.log":     "INFO %\n",
		"sentences.txt": "A %. ",
		"words.txt":     "% ",
		"code.go":       "func f() {\n\tprint(\"%\")\n}\n\n",
	} {
		t.Run(name, func(t *testing.T) {
			text := madeUp(template, 60*limit)
			before := splitText(t, name, text, limit, countChars)
			fixture.Check(t, func(t *rapid.T) {
				at := rapid.IntRange(0, len(text)-1).Draw(t, "offset")
				added := strings.Repeat("new ", rapid.IntRange(1, limit/4).Draw(t, "words"))
				ids := fixture.Map(splitText(t, name, text[:at]+added+text[at:], limit, countChars), idOf)
				for _, c := range before {
					if distance := max(c.Start-at, at-c.End); distance > 3*limit && !slices.Contains(ids, c.ID) {
						t.Fatalf("the chunk at %d changed, %d bytes from the edit", c.Start, distance)
					}
				}
			})
		})
	}
}

func TestIDsFollowThePathAndTheText(t *testing.T) {
	ids := func(name, text string) []string { return fixture.Map(splitText(t, name, text, 4, countChars), idOf) }
	first := ids("a.md", "same\n\nsame\n")
	fixture.Equal(t, "below new text", ids("a.md", "new\n\nsame\n\nsame\n")[1:], first)
	all := slices.Concat(first, ids("b.md", "same"), ids("a.md", "else"))
	fixture.Equal(t, "distinct ids", len(slices.Compact(slices.Sorted(slices.Values(all)))), 4)
}

// hostile has texts of about n bytes that could make some step quadratic.
var hostile = map[string]func(n int) string{
	"one-line.md": func(n int) string { return madeUp("% ", n) },
	"one-word.md": func(n int) string { return strings.Repeat("a", n) },
	"accents.md":  func(n int) string { return strings.Repeat("\u0301", n/2) },
	"heading.md":  func(n int) string { return "# " + madeUp("% ", n) },
	"headings.md": func(n int) string { return strings.Repeat("# Same\n", n/7) },
	"spaces.md":   func(n int) string { return "a" + strings.Repeat(" ", n/2) + strings.Repeat("\n", n/2) + "b" },
	"quotes.md":   func(n int) string { return strings.Repeat("> ", n/2) + "a" },
	"nested.md": func(n int) string {
		var stairs strings.Builder
		for depth := range 40 {
			stairs.WriteString(strings.Repeat("  ", depth) + "- item\n")
		}
		return strings.Repeat(stairs.String(), n/stairs.Len())
	},
	"minified.js": func(n int) string {
		var code strings.Builder
		for i := 0; code.Len() < n; i++ {
			fmt.Fprintf(&code, "function f%d(){return %d}", i, i)
		}
		return code.String()
	},
}

func TestHostileTextsStayLinear(t *testing.T) {
	const size = 100_000
	for name, generate := range hostile {
		counted := 0 // One file is counted on one goroutine.
		chunks := splitText(t, name, generate(size), 512, func(text string) (int, error) {
			counted += len(text)
			return len(text) / 4, nil
		})
		repeated := 0
		for _, c := range chunks {
			repeated += len(c.Anchor) + len(strings.Join(c.Headings, ""))
		}
		if len(chunks) < 2 || counted > 3*size || repeated > size {
			t.Errorf("%s: %d chunks, %d bytes counted, %d in headings", name, len(chunks), counted, repeated)
		}
	}
}
