package extractor_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
)

func TestPartsAreSortedMergedAndWidened(t *testing.T) {
	some := strategy.Extract("Some").Only(
		parser.Span{Start: 8, End: 9}, // inside a character
		parser.Span{Start: 1, End: 3}, parser.Span{End: 2}, parser.Span{Start: 3, End: 4})
	files := fixture.Files{"src.md": "[a](a.txt) @some", "a.txt": "abcdef\n日本"}
	result := extract(t, files.FS(), extractor.Request{}, extractor.WithStrategies(strategy.Marker(some, "@some")))
	fixture.Equal(t, "texts", outcomes(result), []string{"abcd", "日"})
	fixture.Equal(t, "anchor", result.ContentIndex[1].Sources[0].Anchor, "#L2-L2")
}

func TestPartOutsideItsTargetFailsTheExtraction(t *testing.T) {
	long := strategy.Marker(strategy.Extract("Long").Only(parser.Span{End: 99}), "@long")
	files := fixture.Files{"src.md": "[a](a.md#a) @long", "a.md": "# A"}
	ex := newExtractor(t, files.FS(), extractor.WithStrategies(long))
	_, err := ex.Extract(t.Context(), extractor.Request{Path: "src.md"})
	fixture.Equal(t, "error", fmt.Sprint(err), `src.md:1: strategy: the marker @long ("Long") `+
		"chose bytes 0 to 99 of a.md, which are no part of the target at 0 to 3")
}

func TestShapeSaysWhyItTakesNothing(t *testing.T) {
	files := fixture.Files{
		"src.md": "[a](a.md) %%extract-code%% [b](b.dat) %%extract-lead%% [c](key.go#K) %%extract-lead%%",
		"a.md":   "# A",
		"b.dat":  "\x00\x01\x02\x00",
		"key.go": "package p\n\nconst K = `\n-----BEGIN RSA PRIVATE KEY-----\n" + strings.Repeat("QUJD", 16) + "\n`\n",
	}
	fixture.Equal(t, "reasons", outcomes(extract(t, files.FS(), extractor.Request{})), []string{
		"Found nothing to take: Only the code",
		"Target is not text: it is a binary file",
		"Target may be a secret: it holds a private key (--no-ignore allows it)",
	})
}

func TestPartsHoldNothingThatAnIncludeLeavesOut(t *testing.T) {
	files := fixture.Files{
		"mkdocs.yml":  "site_name: A\nmarkdown_extensions: [pymdownx.snippets]\n",
		"docs/src.md": "--8<-- \"docs/a.md:1:1,3:3\"\n",
		"docs/a.md":   "# A\n# B\n# C\n",
	}
	outline := extractor.WithStrategies(strategy.Take(strategy.Outline, strategy.Default()))
	result := extract(t, files.FS(), extractor.Request{Path: "docs/src.md"}, outline)
	fixture.Equal(t, "texts", outcomes(result), []string{"# A", "# C"})
}

func TestOnlyAFileWithAShapeMarkerIsRead(t *testing.T) {
	files := fixture.Files{"src.md": "[a](a.md) %%extract-lead%%\n[b](b.md) %%other%%", "a.md": "A", "b.md": "B"}
	fsys := &fixture.Counting{FS: files.FS()}
	extract(t, fsys, extractor.Request{})
	fixture.Equal(t, "opens", []int{fsys.Opens()["a.md"], fsys.Opens()["b.md"]}, []int{1, 0})
}

func TestTooManyPartsAreRefused(t *testing.T) {
	files := fixture.Files{
		"src.md": strings.Repeat("[[a]] %%extract-outline%%\n", 300), "a.md": strings.Repeat("# A\n", 1000),
	}
	_, err := newExtractor(t, files.FS()).Extract(t.Context(), extractor.Request{Path: "src.md"})
	fixture.Equal(t, fmt.Sprint(err), errors.Is(err, parser.ErrLimit), true)
}

// BenchmarkShapes shows what blocks cost, beside the same extraction that asks for none.
func BenchmarkShapes(b *testing.B) {
	fsys := fixture.Manual(200).FS()
	for name, chosen := range map[string]strategy.Strategy{
		"no-shapes": strategy.Chain(strategy.StopMarker(), strategy.ForceMarker(),
			strategy.SectionLinks(), strategy.Embeds(), strategy.FullFiles()),
		"default": strategy.Default(),
		"lead":    strategy.Take(strategy.Lead, strategy.Default()),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				result := extract(b, fsys, extractor.Request{Path: "part0/page0.md"}, extractor.WithStrategies(chosen))
				fixture.Equal(b, "links", len(result.Links), 20)
			}
		})
	}
}
