package extractor_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

func newExtractor(t fixture.T, fsys fs.FS, options ...extractor.Option) extractor.Extractor {
	t.Helper()
	ex, err := extractor.New(fsys, options...)
	fixture.NoError(t, err)
	return ex
}

// extract takes src.md unless the request names another source.
func extract(t fixture.T, fsys fs.FS, request extractor.Request, options ...extractor.Option) *extractor.Result {
	t.Helper()
	if request.Path == "" {
		request.Path = "src.md"
	}
	result, err := newExtractor(t, fsys, options...).Extract(context.Background(), request)
	fixture.NoError(t, err)
	return result
}

func outcomes(result *extractor.Result) []string {
	return fixture.Map(result.Links, func(l extractor.Link) string {
		return l.Content + strings.TrimPrefix(l.Reason, "Link not eligible for extraction: ")
	})
}

func TestFileCitedFiftyTimesIsReadAndParsedOnce(t *testing.T) {
	files := fixture.Files{"src.md": "[skipped](docs/whole.md)\n", "docs/whole.md": "", "unrelated/x.md": ""}
	for i := range 50 {
		files["src.md"] += fmt.Sprintf("[a](docs/guide.md#part-%d)\n", i)
		files["docs/guide.md"] += fmt.Sprintf("# Part %d\n", i)
	}
	var parses atomic.Int32
	uncached := cache.Func(func(
		_ context.Context, _ cache.Key, parse func() (parser.ParsedDocument, error),
	) (parser.ParsedDocument, error) {
		parses.Add(1)
		return parse()
	})
	fsys := &fixture.Counting{FS: files.FS()}
	result := extract(t, fsys, extractor.Request{}, extractor.WithCache(uncached))

	fixture.Equal(t, "entries", len(result.ContentIndex), 50)
	fixture.Equal(t, "parses", parses.Load(), 2)
	fixture.Equal(t, "opens", fsys.Opens(), map[string]int{".": 1, "src.md": 1, "docs": 1, "docs/guide.md": 1})
}

func TestStrategySeesTheLinkItsTargetAndTheRequest(t *testing.T) {
	files := fixture.Files{"src.md": "[a](a.md) @api", "a.md": "---\nkind: api\n---\n[b](#B)\n# B"}
	var seen []string
	own := strategy.Func(func(_ context.Context, in strategy.Input) (strategy.Decision, error) {
		values, err := in.Target.Document.FrontMatter()
		seen = append(seen,
			fmt.Sprintln(in.SourceFile, in.Link.Raw, in.Target.Path, values["kind"], in.Depth, in.MaxDepth,
				in.FullFiles))
		return strategy.Decision{}, err
	})
	result := extract(t, files.FS(), extractor.Request{Depth: 3, FullFiles: true},
		extractor.WithStrategies(own, strategy.Marker(strategy.Extract("API"), "@api")))
	fixture.Equal(t, "inputs", seen,
		[]string{"src.md [a](a.md) a.md api 1 3 true\n", "a.md [b](#B) a.md api 2 3 true\n"})
	fixture.Equal(t, "outcomes", outcomes(result), []string{files["a.md"], "No strategy chose this link"})
}

func TestAnchorRuleGivesTheExtractedSpan(t *testing.T) {
	fsys := fixture.Files{"src.md": "[a](a.md#last) [b](a.md#a)", "a.md": "# A\n# B\n"}.FS()
	rule := validator.AnchorRuleFunc(func(_ context.Context, in validator.AnchorInput) (validator.AnchorMatch, error) {
		return validator.AnchorMatch{
			Found: in.Fragment == "last", Span: in.Document.Anchors()[1].Span, Suggestion: "last",
		}, nil
	})
	v, err := validator.New(fsys, validator.WithAnchorRule(rule))
	fixture.NoError(t, err)
	for _, option := range []extractor.Option{extractor.WithAnchorRule(rule), extractor.WithValidator(v)} {
		result := extract(t, fsys, extractor.Request{}, option)
		fixture.Equal(t, "outcomes", outcomes(result),
			[]string{"# B", "Link failed validation: Anchor not found: #a in a.md"})
		fixture.Equal(t, "suggestion", result.Findings[0].Suggestion, "#last")
	}
}

func TestWhatIsNeverExtracted(t *testing.T) {
	fsys := fixture.Files{
		"src.md": "[a](a.svg) [b](blob) [c](dir) [d](.ENV.local) [e](sub/k.txt) " +
			"[f](alias.txt) [g](sub/ignored.md) [h](deep.md)",
		"a.svg": "<svg/>", "blob": "\x00", "dir/x": "", ".ENV.local": "key", "alias.txt": "-> sub/k.txt",
		"deep.md":    strings.Repeat(">", 99),
		".gitignore": "sub/", "sub/k.txt": "key", "sub/ignored.md": "prose",
	}.FS()
	const notText, secret = "Target is not text: it is ", "Target may be a secret: %s (--no-ignore allows it)"
	want := []string{
		notText + "an image or other media", notText + "a binary file", notText + "a folder with no README",
		fmt.Sprintf(secret, "its name starts with .env"), fmt.Sprintf(secret, "git ignores it"),
		fmt.Sprintf(secret, "git ignores it"),
		"prose", "Cannot read target file: deep.md: line 1: over the limit of 64 levels of nesting",
	}
	result := extract(t, fsys, extractor.Request{FullFiles: true})
	fixture.Equal(t, "outcomes", outcomes(result), want)
	fixture.Equal(t, "status", result.Links[7].Status, extractor.StatusError)

	want[3], want[4], want[5] = "key", "key", "key"
	fixture.Equal(t, "with NoIgnore", outcomes(extract(t, fsys, extractor.Request{FullFiles: true, NoIgnore: true})),
		want)
}

func TestLinksBackToAnUnsavedSource(t *testing.T) {
	fsys := fixture.Files{"a.md": "# A\n[back](new/draft.md#one) ![i](gone.png)"}.FS()
	const draft = "# One\n[a](../a.md#a) [two](draft.md#two)\n# Two\n"
	result := extract(t, fsys, extractor.Request{Path: "new/draft.md", Content: []byte(draft), Depth: 9})
	fixture.Equal(t, "links",
		fixture.Map(result.Links, func(l extractor.Link) string { return fmt.Sprintln(l.Depth, l.LinkText, l.Status) }),
		[]string{"1 a success\n", "2 back success\n", "2 i skipped\n", "3 two success\n"})
}

func TestFailedCalls(t *testing.T) {
	failure := errors.New("no")
	failing := strategy.Func(func(context.Context, strategy.Input) (strategy.Decision, error) {
		return strategy.Decision{}, failure
	})
	ex := newExtractor(t, fixture.Files{"src.md": "[a](a.md)", "a.md": ""}.FS(), extractor.WithStrategies(failing))
	for name, test := range map[string]struct {
		request extractor.Request
		want    error
	}{
		"missing":  {extractor.Request{Path: "no.md"}, fs.ErrNotExist},
		"outside":  {extractor.Request{Path: "../a.md", Content: []byte{}}, validator.ErrOutsideRoot},
		"large":    {extractor.Request{Path: "a.md", Content: make([]byte, 32<<20+1)}, parser.ErrLimit},
		"strategy": {extractor.Request{Path: "src.md"}, failure},
		"no path":  {},
		"folder":   {request: extractor.Request{Path: "."}},
		"depth":    {request: extractor.Request{Path: "a.md", Depth: -1}},
		"dedupe":   {request: extractor.Request{Path: "a.md", Dedupe: "fuzzy"}},
	} {
		_, err := ex.Extract(t.Context(), test.request)
		if err == nil || test.want != nil && !errors.Is(err, test.want) {
			t.Errorf("%s: error %v, want %v", name, err, test.want)
		}
	}
}

func TestManyOverlappingRanges(t *testing.T) {
	const lines = 3000
	var source strings.Builder
	for last := 1; last <= lines; last++ {
		fmt.Fprintf(&source, "[a](a.txt#L1-L%d)\n", last)
	}
	fsys := fixture.Files{"src.md": source.String(), "a.txt": strings.Repeat(strings.Repeat("x", 99)+"\n", lines)}.FS()
	stats := extract(t, fsys, extractor.Request{}).Stats
	fixture.Equal(t, "entries and parts", []int{stats.UniqueContent, stats.NestedContent}, []int{1, lines - 1})

	_, err := newExtractor(t, fsys).Extract(t.Context(), extractor.Request{
		Path: "src.md", Dedupe: extractor.DedupeExact,
	})
	if !errors.Is(err, parser.ErrLimit) || !strings.Contains(err.Error(), "256 MiB") {
		t.Errorf("stored apart: error %v, want the limit of 256 MiB", err)
	}
}

func TestContradictingOptions(t *testing.T) {
	fsys := fixture.Files{}.FS()
	v, err := validator.New(fsys)
	fixture.NoError(t, err)
	for name, options := range map[string][]extractor.Option{
		"validator and flavour": {extractor.WithValidator(v), extractor.WithFlavor(parser.GitHub)},
		"twice":                 {extractor.WithStrategies(), extractor.WithStrategies()},
		"nil strategy":          {extractor.WithStrategies(strategy.Default(), nil)},
		"nil validator":         {extractor.WithValidator(nil)},
	} {
		if _, err := extractor.New(fsys, options...); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestContentIndexSurvivesJSON(t *testing.T) {
	result := extract(t, fixture.Files{"src.md": "[[b#B]] ![[a]] [[b#A]]", "a.md": "<a>", "b.md": "# A\n# B\n"}.FS(),
		extractor.Request{})
	data, err := json.Marshal(result)
	fixture.NoError(t, err)
	var decoded extractor.Result
	fixture.NoError(t, json.Unmarshal(data, &decoded))
	fixture.Equal(t, "index", decoded.ContentIndex, result.ContentIndex)
	fixture.Equal(t, "order", fixture.Map(decoded.ContentIndex, func(e extractor.Entry) string { return e.Content }),
		[]string{"# B", "<a>", "# A"})
}

func BenchmarkExtract(b *testing.B) {
	fsys := fixture.Manual(200).OnDisk(b)
	warm := new(cache.Memory)
	for name, documents := range map[string]func() cache.Cache{
		"cold": func() cache.Cache { return new(cache.Memory) },
		"warm": func() cache.Cache { return warm },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				result := extract(b, fsys, extractor.Request{Path: "part0/page0.md"}, extractor.WithCache(documents()))
				fixture.Equal(b, "entries", len(result.ContentIndex), 20)
			}
		})
	}
}

func ExampleParseReference() {
	isFile := func(name string) bool { return name == "C#.md" }
	for _, text := range []string{"a.md#setup", "C#.md#Why C#", "main.go:10-20", "main.go:7:3"} {
		fmt.Printf("%q\n", extractor.ParseReference(text, isFile))
	}
	// Output:
	// {"a.md" "setup"}
	// {"C#.md" "Why C#"}
	// {"main.go" "L10-L20"}
	// {"main.go" "L7"}
}
