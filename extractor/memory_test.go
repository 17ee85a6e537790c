package extractor_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

// BenchmarkBrokenWikilink reports how much a result keeps alive, after a search of 24 MB
// of notes for an alias.
func BenchmarkBrokenWikilink(b *testing.B) {
	files := fixture.Files{"src.md": "[[Runner beans]]", "Beans.md": "---\naliases: [Runner beans]\n---\n"}
	for n := range 1000 {
		files[fmt.Sprintf("note%d.md", n)] = strings.Repeat("Some words of the note.\n", 1000)
	}
	fsys := files.OnDisk(b)
	liveBytes := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for b.Loop() {
		before := liveBytes()
		result := extract(b, fsys, extractor.Request{Path: "src.md"})
		b.ReportMetric((liveBytes()-before)/1e6, "MB-kept")
		fixture.Equal(b, "suggestion", result.Findings[0].Suggestion, "Beans")
	}
}
