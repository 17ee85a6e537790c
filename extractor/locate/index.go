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

// document is a file indexed for one query. Words that match no term of the query are not recorded.
type document struct {
	*linedFile
	units    []unit
	hits     []hit // in the order of the units
	headings []heading
	nameHits []hit       // in the file's path, and in the texts of links to it
	markdown *scan.Index // nil for other files
	// cited has the hits in the texts of links to a heading, by its number.
	cited        map[int][]hit
	declarations func() []symbol.Declaration
}

// unit is the smallest piece of text that is ranked: a sentence in prose, or a line in code.
type unit struct {
	start, end int32
	firstHit   int32 // an index into document.hits; its hits end where the next unit's start
}

func (u unit) span() source.Span { return source.Span{Start: int(u.start), End: int(u.end)} }

// unitsPerCheck is how many units are indexed between checks of the context.
const unitsPerCheck = 1024

// index splits a file into units, and finds the query's terms in them.
// It stops early if ctx ends, which the caller must check.
func (m *matcher) index(ctx context.Context, file File) *document {
	d := &document{linedFile: withLines(file)}
	isMarkdown := source.IsMarkdown(file.Path)
	addUnit := func(span source.Span) bool {
		text := span.Of(file.Text)
		first := len(d.hits)
		d.units = append(d.units, unit{int32(span.Start), int32(span.End), int32(first)})
		d.hits = m.appendHits(d.hits, text, span.Start)
		if hits := d.hits[first:]; isMarkdown && len(hits) > 0 {
			weakenDestinations(hits, text, span.Start)
			d.hits = d.hits[:first+len(withoutMarkup(hits, text, span.Start))]
		}
		return len(d.units)%unitsPerCheck != 0 || ctx.Err() == nil
	}
	s := splitter{linedFile: d.linedFile, outline: outlineOf(ctx, d.linedFile), emit: addUnit}
	s.split()
	if len(d.hits) == 0 {
		// No passage can come from this file, so its outline is not kept.
		return &document{linedFile: d.linedFile, units: d.units}
	}
	d.headings = s.headings
	d.markdown = s.markdown
	d.declarations = sync.OnceValue(func() []symbol.Declaration { return declarationsOf(file) })
	d.nameHits = m.appendHits(nil, strings.TrimSuffix(file.Path, path.Ext(file.Path)), 0)
	return d
}

// hitsOf returns the hits of one unit.
func (d *document) hitsOf(unit int) []hit { return d.hitsIn(unit, unit+1) }

// hitsIn returns the hits of the units [from, to).
func (d *document) hitsIn(from, to int) []hit { return d.hits[d.hitIndex(from):d.hitIndex(to)] }

// hitIndex returns where a unit's hits start in d.hits. The unit may be one past the last.
func (d *document) hitIndex(unit int) int {
	if unit < len(d.units) {
		return int(d.units[unit].firstHit)
	}
	return len(d.hits)
}

// unitsIn returns the range of the units that overlap a span.
func (d *document) unitsIn(span source.Span) (from, to int) {
	from = sort.Search(len(d.units), func(i int) bool { return int(d.units[i].end) > span.Start })
	rest := d.units[from:]
	return from, from + sort.Search(len(rest), func(i int) bool { return int(rest[i].start) >= span.End })
}
