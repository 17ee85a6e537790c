package locate

import (
	"github.com/mdpluck/mdpluck/extractor/internal/prose"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// shortBlock is the size in bytes up to which a list, an item, a fence or a paragraph
// is taken whole as a companion. A declaration may be twice as long.
const shortBlock = 500

// companions returns the text that unit i cannot be understood without, the most
// needed first: the header of a table row, for example, or the rest of a short list.
func (d *document) companions(i int) (spans []source.Span) {
	unit := d.units[i].span()
	addIfShort := func(span source.Span, limit int) {
		if span.Len() <= limit {
			spans = append(spans, span)
		}
	}
	for _, declaration := range d.declarations() {
		if declaration.Span.Contains(unit) {
			addIfShort(declaration.Span, 2*shortBlock)
		}
	}
	md := d.markdown
	if md == nil {
		return spans
	}
	for b := md.BlockAt(unit.End - 1); b != scan.None; b = int(md.Blocks[b].Parent) {
		switch block := md.Blocks[b]; block.Kind {
		case scan.Table:
			spans = append(spans, md.Lines.At(block.Start))
		case scan.Heading:
			if next := md.NextSibling(b); next != scan.None && md.Blocks[next].Kind != scan.Heading {
				addIfShort(md.Blocks[next].Span, shortBlock)
			}
		case scan.Item:
			addIfShort(block.Span, shortBlock)
		case scan.List, scan.Fence:
			addIfShort(block.Span, shortBlock)
			spans = append(spans, d.leadIn(b))
		case scan.Paragraph:
			next := md.NextSibling(b)
			if next == scan.None {
				continue
			}
			introducesNext := d.leadIn(next).End == unit.End
			isBriefAboveList := md.Blocks[next].Kind == scan.List && block.Len() < shortBlock/2
			if introducesNext || isBriefAboveList {
				addIfShort(md.Blocks[next].Span, shortBlock)
			}
		}
	}
	return spans
}

// leadIn returns the sentence that introduces block b, or an empty span. It is the last
// sentence of the paragraph just above. Above a top-level list or table, it must end in a colon.
func (d *document) leadIn(b int) source.Span {
	block := d.markdown.Blocks[b]
	canHaveLeadIn := block.Kind == scan.List || block.Kind == scan.Table || block.Kind == scan.Fence
	if b == 0 || !canHaveLeadIn {
		return source.Span{}
	}
	above := d.markdown.Blocks[b-1]
	if above.Kind != scan.Paragraph || above.Parent != block.Parent {
		return source.Span{}
	}
	needsColon := block.Kind != scan.Fence && block.Parent == scan.None
	hasColon := prose.EndsInColon(above.Of(d.Text))
	from, to := d.unitsIn(above.Span)
	if from == to || needsColon && !hasColon {
		return source.Span{}
	}
	return d.units[to-1].span()
}
