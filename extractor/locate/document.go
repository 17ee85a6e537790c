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

// layout is what a search needs to know of a file, whatever the query. It is immutable.
type layout struct {
	*linedFile
	units        []unit
	headings     []heading
	markdown     *scan.Index // nil for other files
	declarations func() []symbol.Declaration
}

// unit is the smallest piece of text that is ranked: a sentence in prose, or a line in code.
type unit struct{ start, end int32 }

func (u unit) span() source.Span { return source.Span{Start: int(u.start), End: int(u.end)} }

// unitsPerCheck is how many units are handled between checks of the context.
const unitsPerCheck = 1024

// hasEnded reports whether the work on a file should stop at its nth unit.
func hasEnded(ctx context.Context, n int) bool { return n%unitsPerCheck == 0 && ctx.Err() != nil }

// layoutOf splits a file into units. It stops early if ctx ends, which the caller must check.
func layoutOf(ctx context.Context, file File) *layout {
	l := &layout{linedFile: withLines(file)}
	addUnit := func(span source.Span) bool {
		l.units = append(l.units, unit{int32(span.Start), int32(span.End)})
		return !hasEnded(ctx, len(l.units))
	}
	s := splitter{linedFile: l.linedFile, outline: outlineOf(ctx, l.linedFile), emit: addUnit}
	s.split()
	l.headings = s.headings
	l.markdown = s.markdown
	l.declarations = sync.OnceValue(func() []symbol.Declaration { return declarationsOf(file) })
	return l
}

// unitsIn returns the range of the units that overlap a span.
func (l *layout) unitsIn(span source.Span) (from, to int) {
	from = sort.Search(len(l.units), func(i int) bool { return int(l.units[i].end) > span.Start })
	rest := l.units[from:]
	return from, from + sort.Search(len(rest), func(i int) bool { return int(rest[i].start) >= span.End })
}

// document is a file as one query sees it. Words that match no term of the query are not recorded.
type document struct {
	*layout
	hits []hit // in the order of the units
	// firstHit says where each unit's hits start in hits. It has one more entry, for their end.
	firstHit []int32
	nameHits []hit // in the file's path
	sections []section
}

// hitFinder appends the hits in the nth unit of a file.
type hitFinder func(hits []hit, n int) []hit

// read finds the query's terms in a file. If ctx ends, the result is not to be used.
func (m *matcher) read(ctx context.Context, file File) *document {
	l := layoutOf(ctx, file)
	return m.document(ctx, l, func(hits []hit, n int) []hit {
		span := l.units[n].span()
		return m.appendHits(hits, span.Of(file.Text), span.Start)
	})
}

// document gathers the hits of a file. If ctx ends, the result is not to be used.
func (m *matcher) document(ctx context.Context, l *layout, find hitFinder) *document {
	d := &document{layout: l, firstHit: make([]int32, len(l.units)+1)}
	isMarkdown := source.IsMarkdown(l.Path)
	for n, u := range l.units {
		if hasEnded(ctx, n+1) {
			return nil
		}
		m.found = find(m.found[:0], n)
		if text := u.span().Of(l.Text); isMarkdown && len(m.found) > 0 {
			weakenDestinations(m.found, text, int(u.start))
			m.found = withoutMarkup(m.found, text, int(u.start))
		}
		d.hits = appendMerged(d.hits, m.found)
		d.firstHit[n+1] = int32(len(d.hits))
	}
	if len(d.hits) == 0 {
		// No passage can come from this file, so its outline may be freed.
		d.layout = &layout{linedFile: l.linedFile, units: l.units}
		return d
	}
	d.nameHits = m.appendHits(nil, strings.TrimSuffix(l.Path, path.Ext(l.Path)), 0)
	d.sections = d.findSections()
	return d
}

// appendMerged appends the hits of one unit. Those of the same term and strength become
// one, which saves the ranking much work where a word is everywhere.
func appendMerged(hits, found []hit) []hit {
	first := len(hits)
next:
	for _, h := range found {
		for i := first; i < len(hits); i++ {
			if known := &hits[i]; known.term == h.term && known.strength == h.strength {
				known.repeats++
				continue next
			}
		}
		hits = append(hits, h)
	}
	return hits
}

// hitsOf returns the hits of one unit.
func (d *document) hitsOf(unit int) []hit { return d.hitsIn(unit, unit+1) }

// hitsIn returns the hits of the units [from, to).
func (d *document) hitsIn(from, to int) []hit { return d.hits[d.firstHit[from]:d.firstHit[to]] }
