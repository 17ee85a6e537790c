package extractor_test

import (
	"fmt"
	"path"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/compile"
	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

func TestManyCallsShareOneSnapshot(t *testing.T) {
	const pages, calls = 50, 1000
	files := fixture.Manual(pages)
	files["part0/page0.md"] += "[[page7#Topic 1]] [[mistyped]] #tagged\n"
	counted := &fixture.Counting{FS: files.FS()}
	v, err := validator.New(counted)
	fixture.NoError(t, err)
	snapshot := v.Snapshot()
	ex, err := extractor.FromSnapshot(snapshot)
	fixture.NoError(t, err)

	var group errgroup.Group
	group.SetLimit(8)
	for call := range calls {
		group.Go(func() error {
			result, err := ex.Extract(t.Context(),
				extractor.Request{Path: fmt.Sprintf("part%d/page%d.md", call%10, call%pages)})
			if err == nil && len(result.ContentIndex) < 20 {
				err = fmt.Errorf("call %d took %d entries", call, len(result.ContentIndex))
			}
			return err
		})
	}
	fixture.NoError(t, group.Wait())

	report, err := snapshot.Validate(t.Context(), validator.Request{})
	fixture.NoError(t, err)
	compiler, err := compile.FromSnapshot(snapshot)
	fixture.NoError(t, err)
	compiled, err := compiler.Compile(t.Context(), compile.Request{Query: "tagged"})
	fixture.NoError(t, err)
	texts, _, err := locate.ReadFilesFrom(t.Context(), snapshot, locate.Selection{})
	fixture.NoError(t, err)
	fixture.Equal(t, "errors, passages and texts", []int{report.Summary.Errors, len(compiled.Passages), len(texts)},
		[]int{1, 1, pages})

	want := map[string]int{".": 1}
	for name := range files {
		want[name], want[path.Dir(name)] = 1, 1
	}
	fixture.Equal(t, "opens", counted.Opens(), want)
}

func TestFromSnapshotRefusesWhatItCannotUse(t *testing.T) {
	v, err := validator.New(fixture.Files{}.FS())
	fixture.NoError(t, err)
	_, err = extractor.FromSnapshot(v.Snapshot(), extractor.WithFlavor(parser.GitHub))
	fixture.Equal(t, "a flavour", fmt.Sprint(err),
		"a snapshot takes no option but WithStrategies: give the others to its validator")
	_, err = extractor.FromSnapshot(new(validator.Snapshot))
	fixture.Equal(t, "the zero snapshot", fmt.Sprint(err), "the snapshot does not come from a validator")
}
