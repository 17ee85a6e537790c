package chunk_test

import (
	"maps"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/mdpluck/mdpluck/extractor/chunk"
	"github.com/mdpluck/mdpluck/extractor/tokens"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

// benchmarkSplit measures a whole call on a new snapshot. The metric "x-counting" is its time
// over that of counting each file's tokens once. Run it with -cpu 1.
func benchmarkSplit(b *testing.B, files fixture.Files) {
	var counting, splitting time.Duration
	_, err := tokens.Count("Build the vocabulary.")
	fixture.NoError(b, err)
	for b.Loop() {
		b.StopTimer()
		start := time.Now()
		for _, text := range files {
			_, err := tokens.Count(text)
			fixture.NoError(b, err)
		}
		counting += time.Since(start)
		snapshot := snapshotOf(b, files)
		b.StartTimer()

		start = time.Now()
		_, err := chunk.Split(b.Context(), snapshot, chunk.Request{MaxTokens: 512, CountTokens: tokens.Count})
		fixture.NoError(b, err)
		splitting += time.Since(start)
	}
	b.ReportMetric(splitting.Seconds()/counting.Seconds(), "x-counting")
}

func BenchmarkSplit(b *testing.B) {
	const size = 1_000_000
	code := "// A %.\nfunc f() error {\n\tif ok {\n\t\treturn fail(\"%\")\n\t}\n\treturn nil\n}\n\n"
	b.Run("manual", func(b *testing.B) { benchmarkSplit(b, fixture.Manual(80)) })
	b.Run("prose", func(b *testing.B) { benchmarkSplit(b, fixture.Files{"a.md": madeUp("A % %. A % %.\n\n", size)}) })
	b.Run("code", func(b *testing.B) { benchmarkSplit(b, fixture.Files{"a.go": madeUp(code, size)}) })
}

func BenchmarkHostile(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(hostile)) {
		for _, size := range []int{100_000, 1_000_000} {
			b.Run(name+"/"+strconv.Itoa(size), func(b *testing.B) {
				benchmarkSplit(b, fixture.Files{name: hostile[name](size)})
			})
		}
	}
}
