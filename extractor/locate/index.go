package locate

import (
	"context"
	"path"
	"sort"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/symbol"
)

// document is a file as one query sees it: only the query's terms are indexed.
type document struct {
	*linedFile
	units    []unit
	hits     []hit // by unit
	headings []heading
	nameHits []hit       // in the file's path, and in the texts of links to it
	index    *scan.Index // of Markdown
	// cited has the hits in the texts of links to a heading, by its number.
	cited        map[int][]hit
	declarations func() []symbol.Declaration
}

// unit is a sentence or a line. Its hits end where those of the next one start.
type unit struct {
	start, end, firstHit int32
}

func (u unit) span() source.Span { return source.Span{Start: int(u.start), End: int(u.end)} }

// unitsPerCheck is how many units are handled between looks at the context.
const unitsPerCheck = 1024

// index stops early if ctx ends, which the caller must check.
func (m *matcher) index(ctx context.Context, file File) *document {
	d := &document{linedFile: withLines(file)}
	markdown := source.IsMarkdown(file.Path)
	s := splitter{linedFile: d.linedFile, outline: outlineOf(ctx, d.linedFile), emit: func(span source.Span) bool {
		first, text := len(d.hits), span.Of(file.Text)
		d.units = append(d.units, unit{int32(span.Start), int32(span.End), int32(first)})
		d.hits = m.appendHits(d.hits, text, span.Start)
		if markdown && len(d.hits) > first && strings.Contains(text, "](") {
			weakenAddresses(d.hits[first:], text, span.Start)
		}
		if markdown && len(d.hits) > first {
			d.hits = d.hits[:first+len(withoutMarkup(d.hits[first:], text, span.Start))]
		}
		return len(d.units)%unitsPerCheck != 0 || ctx.Err() == nil
	}}
	s.split()
	if len(d.hits) == 0 {
		return &document{linedFile: d.linedFile, units: d.units}
	}
	d.headings, d.index = s.headings, s.index
	d.declarations = sync.OnceValue(func() []symbol.Declaration { return declarationsOf(file) })
	d.nameHits = m.appendHits(nil, strings.TrimSuffix(file.Path, path.Ext(file.Path)), 0)
	return d
}

// hitsIn returns the hits of the units from one index up to another.
func (d *document) hitsIn(from, to int) []hit { return d.hits[d.hitIndex(from):d.hitIndex(to)] }

func (d *document) hitIndex(unit int) int {
	if unit < len(d.units) {
		return int(d.units[unit].firstHit)
	}
	return len(d.hits)
}

// unitsIn returns the range of the units that overlap a span.
func (d *document) unitsIn(span source.Span) (from, to int) {
	from = sort.Search(len(d.units), func(i int) bool { return int(d.units[i].end) > span.Start })
	return from, from + sort.Search(len(d.units)-from, func(i int) bool { return int(d.units[from+i].start) >= span.End })
}
