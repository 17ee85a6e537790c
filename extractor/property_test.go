package extractor_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

// storedTexts recovers each link's text from the index, as a reader of the JSON would.
func storedTexts(result *extractor.Result) []string {
	return fixture.Map(result.Links, func(l extractor.Link) string {
		i := slices.IndexFunc(result.ContentIndex, func(e extractor.Entry) bool { return e.ID == l.ContentID })
		if l.Range == nil {
			return result.ContentIndex[i].Content
		}
		return string([]rune(result.ContentIndex[i].Content)[l.Range.Start:l.Range.End])
	})
}

func TestDeduplicationLosesNothingAndRepeatsNothing(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		fsys, depth := fixture.LinkedTree().Draw(t, "tree").FS(), rapid.IntRange(1, 3).Draw(t, "depth")
		nested := extract(t, fsys, extractor.Request{Depth: depth})
		exact := extract(t, fsys, extractor.Request{Depth: depth, Dedupe: extractor.DedupeExact})
		fixture.Equal(t, "nested texts", storedTexts(nested), outcomes(exact))
		fixture.Equal(t, "exact texts", storedTexts(exact), outcomes(exact))

		stored := map[string]extractor.ContentID{}
		for _, entry := range nested.ContentIndex {
			for _, source := range entry.Sources {
				for line := source.StartLine; line <= source.EndLine; line++ {
					place := fmt.Sprint(source.Path, ":", line)
					if other, ok := stored[place]; ok && other != entry.ID {
						t.Fatalf("%s is stored twice", place)
					}
					stored[place] = entry.ID
				}
			}
		}
	})
}

func TestEveryValidTextLinkExtracts(t *testing.T) {
	soup := fixture.Soup(slices.Concat(fixture.CommonMark, fixture.Extensions)...)
	everything := strategy.Func(func(context.Context, strategy.Input) (strategy.Decision, error) {
		return strategy.Extract("All"), nil
	})
	fixture.Check(t, func(t *rapid.T) {
		const source = "[a](a.md#word) [b](a.md#x) [c](a.md#L2-L3) [d](a.md#top) [[a#^id]] " +
			"[[a#word]] [[A]] [e](old/a.md#é)"
		fsys := fixture.Files{"src.md": source, "a.md": soup.Draw(t, "target")}.FS()
		flavor := parser.Flavor(rapid.IntRange(0, 2).Draw(t, "flavor"))
		v, err := validator.New(fsys, validator.WithFlavor(flavor))
		fixture.NoError(t, err)
		report, err := v.Validate(context.Background(), validator.Request{Paths: []string{"src.md"}})
		fixture.NoError(t, err)
		result := extract(t, fsys, extractor.Request{}, extractor.WithValidator(v),
			extractor.WithStrategies(everything))
		for i, link := range report.Links {
			fixture.Equal(t, link.Raw, result.Links[i].Status == extractor.StatusSuccess,
				link.Status != validator.StatusError)
			if link.Target.AnchorType != "" {
				fixture.Equal(t, link.Raw, result.Links[i].Content, link.Target.Text)
			}
		}
	})
}

// changing is a tree whose version any goroutine can raise.
type changing struct{ version atomic.Int64 }

func (c *changing) Open(name string) (fs.File, error) {
	text := fmt.Sprintf("# A\n%d\n# B\n%[1]d\n", c.version.Load())
	return fixture.Files{"src.md": "[a](doc.md#a) [[doc#B]] [[gone]]", "doc.md": text}.FS().Open(name)
}

// The bubble fails the test if a goroutine is left behind.
func TestSharedByManyGoroutines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tree := new(changing)
		ex := newExtractor(t, tree, extractor.WithCache(&cache.Memory{MaxBytes: 16 << 10}))
		var group sync.WaitGroup
		for worker := range 64 {
			group.Go(func() {
				for round := range 20 {
					ctx, cancel := context.WithCancel(t.Context())
					interrupted := (worker+round)%3 == 0
					if interrupted {
						go cancel()
					}
					before := tree.version.Add(int64(worker % 2))
					result, err := ex.Extract(ctx, extractor.Request{Path: "src.md"})
					cancel()
					if err != nil {
						fixture.Equal(t, err.Error(), interrupted && errors.Is(err, context.Canceled), true)
						continue
					}
					var version int64
					_, err = fmt.Sscanf(result.Links[0].Content, "# A\n%d", &version)
					if err != nil || version < before {
						t.Errorf("stale text %q after version %d", result.Links[0].Content, before)
					}
					fixture.Equal(t, "one version of the file", result.Links[1].Content,
						strings.Replace(result.Links[0].Content, "A", "B", 1))
				}
			})
		}
		group.Wait()
	})
}
