package locate

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// short is the size in bytes up to which a list, an item, a fence or a paragraph is
// read as one thing. A declaration may be twice as long.
const short = 500

// companions returns what a unit cannot be understood without, the most needed first.
func (d *document) companions(i int) (spans []source.Span) {
	u, x := d.units[i].span(), d.index
	addIfShort := func(span source.Span, limit int) {
		if span.Len() <= limit {
			spans = append(spans, span)
		}
	}
	for _, declaration := range d.declarations() {
		if declaration.Span.Contains(u) {
			addIfShort(declaration.Span, 2*short)
		}
	}
	if x == nil {
		return spans
	}
	for b := x.BlockAt(u.End - 1); b != scan.None; b = int(x.Blocks[b].Parent) {
		switch block := x.Blocks[b]; block.Kind {
		case scan.Table:
			spans = append(spans, x.Lines.At(block.Start))
		case scan.Heading:
			if next := x.NextSibling(b); next != scan.None && x.Blocks[next].Kind != scan.Heading {
				addIfShort(x.Blocks[next].Span, short)
			}
		case scan.Item:
			addIfShort(block.Span, short)
		case scan.List, scan.Fence:
			addIfShort(block.Span, short)
			spans = append(spans, d.leadIn(b))
		case scan.Paragraph:
			if next := x.NextSibling(b); next != scan.None && (d.leadIn(next).End == u.End || x.Blocks[next].Kind == scan.List && block.Len() < short/2) {
				addIfShort(x.Blocks[next].Span, short)
			}
		}
	}
	return spans
}

// leadIn returns the sentence that introduces a list, a table or a fence, or an empty span.
func (d *document) leadIn(block int) source.Span {
	x := d.index
	kind, before := x.Blocks[block].Kind, block-1
	if kind != scan.List && kind != scan.Table && kind != scan.Fence || before < 0 ||
		x.Blocks[before].Kind != scan.Paragraph || x.Blocks[before].Parent != x.Blocks[block].Parent {
		return source.Span{}
	}
	from, to := d.unitsIn(x.Blocks[before].Span)
	if from == to || kind != scan.Fence && x.Blocks[block].Parent == scan.None && !strings.HasSuffix(strings.TrimRight(x.Blocks[before].Of(d.Text), "*_"), ":") {
		return source.Span{}
	}
	return d.units[to-1].span()
}

// addParents adds to each item, row or line of a fence the score of what introduces it:
// the sentence or item above, and a table's header.
func (r ranker) addParents(d *document, scores []float64) {
	b := r.newBag()
	for i := 0; d.index != nil && i < len(d.index.Blocks); i++ {
		block := d.index.Blocks[i]
		if block.Kind != scan.List && block.Kind != scan.Table && block.Kind != scan.Fence {
			continue
		}
		from, to := d.unitsIn(block.Span)
		score := b.scoreOf(d.hitsIn(d.unitsIn(d.leadIn(i))))
		if block.Kind == scan.Table && from < to {
			score, from = max(score, b.scoreOf(d.hitsIn(from, from+1))), from+1
		}
		for n := from; n < to && score > 0; n++ {
			scores[n] += parentWeight * score
		}
	}
}
