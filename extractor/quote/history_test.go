package quote_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/extractor/quote"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

// fenced returns a quote of some lines of m.txt.
func fenced(lines, text string) string {
	return "[m](m.txt#" + lines + ") <!-- sync -->\n\n```\n" + text + "```\n"
}

func TestQuoteFollowsItsLines(t *testing.T) {
	const head, bean, tail = "top\n\n", "sow the beans\nin warm soil\n", "\npick the pods\nevery week\n"
	const source, shifted = head + bean + tail, "new\n" + head + bean + tail
	quoted := fenced("L3-L4", bean)
	for name, test := range map[string]struct {
		sourceThen, source, host string
		// want is empty for a quote that is refused.
		want string
	}{
		"shifted":               {source: shifted, want: fenced("L4-L5", bean)},
		"past the end":          {source: bean, want: fenced("L1-L2", bean)},
		"rewritten in place":    {source: head + "a\nb\n" + tail, want: fenced("L3-L4", "a\nb\n")},
		"shifted and rewritten": {source: "new\n" + head + "a\nb\n" + tail, want: fenced("L4-L5", "a\nb\n")},
		"grown": {
			source: head + "sow the beans\ndeep\nin warm soil\n" + tail,
			want:   fenced("L3-L5", "sow the beans\ndeep\nin warm soil\n"),
		},
		"edited beside a copy": {
			sourceThen: source + bean, source: head + "a\nb\n" + tail + bean, want: fenced("L3-L4", "a\nb\n"),
		},
		"an edited paragraph":  {source: shifted, host: "See " + quoted, want: "See " + fenced("L4-L5", bean)},
		"an edited link":       {source: shifted, host: fenced("L7-L8", bean), want: fenced("L7-L8", tail[1:])},
		"removed":              {source: "top\n" + tail},
		"removed, and emptied": {source: "top\n" + tail, host: fenced("L3-L4", ""), want: fenced("L3-L4", tail[1:])},
		"shifted before then":  {sourceThen: shifted, source: shifted},
		"shifted again":        {source: "newer\n" + shifted, host: fenced("L4-L5", bean)},
	} {
		then := fixture.Files{"a.md": quoted, "m.txt": cmp.Or(test.sourceThen, source)}
		now := fixture.Files{"a.md": cmp.Or(test.host, quoted), "m.txt": test.source}
		want := []string{test.want, ""}
		if test.want == "" {
			want = []string{now["a.md"], "not-synced"}
		}
		after, codes := syncedSince(t, &validator.Past{Files: then.FS()}, now)
		fixture.Equal(t, name, []string{after["a.md"], codes}, want)
	}
}

func TestQuoteFollowsASectionWhoseNumberShifts(t *testing.T) {
	const uses = "# Use\nSow the beans in May.\n# Use\nPick the pods twice a week.\n"
	then, _ := synced(t, fixture.Files{"a.md": "[b](b.md#use-1) <!-- sync -->\n", "b.md": uses})
	now := fixture.Files{"a.md": then["a.md"], "b.md": "# Use\nDig the bed first.\n" + uses}
	after, _ := syncedSince(t, &validator.Past{Files: then.FS()}, now)
	fixture.Equal(t, "quote", after["a.md"], strings.Replace(then["a.md"], "use-1", "use-2", 1))
}

func TestUpdatesSayWhatChanges(t *testing.T) {
	result := sync(t, fixture.Files{
		"a.md":  fenced("L1-L2", "one\nold\n\nolder\n") + "Keep\n",
		"b.md":  "[k] <!-- sync -->\n\n[k] <!-- sync -->\n\n[k]: a.md#L9\n",
		"m.txt": "one\ntwo\n",
	}, nil)
	fixture.Equal(t, "together", result.Together, true)
	fixture.Equal(t, "updates", result.Updates, []quote.Update{
		{Path: "a.md", Line: 1, Removed: 2},
		{Path: "b.md", Line: 1, Destination: "a.md#L7"},
		{Path: "b.md", Line: 3, Destination: "a.md#L7"},
	})
}

func TestRunFollowsItsOwnEdits(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		// Each file has paragraphs of prose, and quotes of code or of any of those paragraphs.
		type paragraph struct{ file, number int }
		const files, paragraphs = 2, 4
		isProse := func(p paragraph) bool { return p.number%2 == 1 }
		ending := rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "ending")
		before := fixture.Files{"m.txt": "one\ntwo\n"}
		var wanted []string
		for file := range files {
			var text []string
			for number := range paragraphs {
				cited := paragraph{file: rapid.IntRange(0, files-1).Draw(t, "file")}
				cited.number = rapid.IntRange(0, paragraphs-1).Draw(t, "number")
				switch {
				case isProse(paragraph{file, number}):
					text = append(text, fmt.Sprintf("Prose %d.%d", file, number))
				case isProse(cited):
					text = append(text, fmt.Sprintf("[q](%d.md#L%d) <!-- sync -->", cited.file, 2*cited.number+1))
					wanted = append(wanted, fmt.Sprintf("Prose %d.%d", cited.file, cited.number))
				default:
					text = append(text, "[m](m.txt) <!-- sync -->")
				}
			}
			before[fmt.Sprint(file, ".md")] = strings.Join(text, ending+ending) + ending
		}
		after, codes := syncedSince(t, &validator.Past{Files: before.FS()}, before)
		fixture.Equal(t, "codes", codes, "")
		var quoted []string
		blocks := strings.Split(after["0.md"]+ending+after["1.md"], ending+ending)
		for i, block := range blocks {
			if strings.HasPrefix(block, "[q]") {
				quoted = append(quoted, blocks[i+1])
			}
		}
		fixture.Equal(t, "quoted", quoted, wanted)
	})
}

func TestNewQuoteTakesNoOldCloser(t *testing.T) {
	const marker, closer, prose = "[b](b.md) <!-- sync -->\n\n", "<!-- /sync -->\n\n", "Mine.\n\n"
	const other, stale, fresh = "[c](b.md#L1) <!-- sync -->\n\n", "Old.\n\n", "New.\n\n"
	for name, test := range map[string]struct{ then, now, want string }{
		"a stray closer":         {then: prose + closer, now: marker + prose + closer},
		"new prose":              {then: closer, now: marker + prose + closer},
		"another quote's closer": {then: prose + other + stale + closer, now: marker + prose + stale + closer},
		"two quotes run together": {
			then: marker + fresh + closer + prose + other + stale + closer,
			now:  marker + fresh + prose + stale + closer,
		},
		"a new closer too": {
			then: stale + prose + closer, now: marker + stale + closer + prose + closer,
			want: marker + fresh + closer + prose + closer,
		},
		"nothing to lose": {then: closer, now: marker + closer, want: marker + fresh + closer},
		"an edited link":  {then: other + stale + closer, now: marker + stale + closer, want: marker + fresh + closer},
	} {
		then := fixture.Files{"a.md": test.then, "b.md": "New.\n"}
		now := maps.Clone(then)
		now["a.md"] = test.now
		want := []string{test.want, ""}
		if test.want == "" {
			want = []string{test.now, "not-synced"}
		}
		after, codes := syncedSince(t, &validator.Past{Files: then.FS()}, now)
		fixture.Equal(t, name, []string{after["a.md"], codes}, want)
	}
}

// doubling returns files that each quote the next one twice.
func doubling() fixture.Files {
	const levels = 40
	files := fixture.Files{fmt.Sprint(levels, ".md"): strings.Repeat("word ", 200)}
	for i := range levels {
		files[fmt.Sprint(i, ".md")] = strings.Repeat(fmt.Sprintf("[n](%d.md) <!-- sync -->\n\n", i+1), 2)
	}
	return files
}

func TestDoublingQuotesAreRefusedBeforeTheyGrow(t *testing.T) {
	after, codes := synced(t, doubling())
	fixture.Equal(t, "codes", slices.Compact(strings.Fields(codes)), []string{"not-synced"})
	longest := slices.Max(fixture.Map(slices.Collect(maps.Values(after)), func(text string) int { return len(text) }))
	fixture.Equal(t, fmt.Sprint(longest, " bytes are few"), longest < 3<<20, true)
}

func BenchmarkDoublingQuotes(b *testing.B) {
	for files := doubling(); b.Loop(); {
		sync(b, files, nil)
	}
}
