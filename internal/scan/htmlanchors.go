package scan

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// markHTMLHeadings gives an HTML block the level of the heading that it starts
// with, so that it ends a section. One in a table or a list is only decoration.
func (x *Index) markHTMLHeadings() {
	if !x.Has(HTMLHeadings) {
		return
	}
	last := int32(None)
	for _, a := range x.Anchors {
		if a.Kind != HTMLAnchor || a.Level == 0 || a.Block == last {
			continue
		}
		last = a.Block
		block := &x.Blocks[a.Block]
		before := strings.ToLower(x.Text[block.Start:a.At])
		inTableOrList := strings.Contains(before, "<t") || strings.Contains(before, "<li")
		if block.Kind == HTML && !inTableOrList && source.IsBlank(stripTags(before)) {
			block.Level = a.Level
		}
	}
}

// placeHTMLHeadings makes each top-level <h1> to <h6>, and each id inside that element,
// cite the heading's section.
func (x *Index) placeHTMLHeadings() {
	for i, heading := range x.Anchors {
		if block := x.Blocks[heading.Block]; heading.Level == 0 || block.Kind != HTML || block.Parent != None {
			continue
		}
		first, last := x.Lines.Number(heading.At), x.Lines.Count()
		for _, next := range x.Anchors[i+1:] {
			if 0 < next.Level && next.Level <= heading.Level && x.Blocks[next.Block].Parent == None {
				last = max(first, x.Lines.Number(next.At)-1)
				break
			}
		}
		from := i
		for from > 0 && x.Anchors[from-1].At == heading.At {
			from--
		}
		for n := from; n < len(x.Anchors) && x.Anchors[n].At < heading.End; n++ {
			x.Anchors[n].Target = x.Lines.Cover(first, last)
		}
	}
}

// htmlPlacer finds the text that each HTML anchor cites. An anchor that is in a heading,
// or on a line of bare tags just before one, cites that heading's section. The placer
// must be given the anchors in source order, and looks at each block only once.
type htmlPlacer struct {
	*Index
	block   int  // of the last anchor
	heading int  // the heading that the block's anchors may belong to, or None
	section Span // of that heading
	from    int  // the offset from which anchors belong to it
}

func (p *htmlPlacer) target(anchor *Anchor) Span {
	if i := int(anchor.Block); i != p.block {
		p.enter(i)
	}
	switch {
	case p.heading != None && anchor.At >= p.from:
		return p.section
	case p.Blocks[p.block].Kind == Table:
		return p.Lines.At(anchor.At)
	default:
		return p.itemOrBlock(p.block)
	}
}

// enter moves on to block i, and looks for the heading that its anchors may belong to.
func (p *htmlPlacer) enter(i int) {
	p.block = i
	if p.Blocks[i].Kind == Heading {
		p.setHeading(i, p.Blocks[i].Start)
		return
	}
	if p.heading > i {
		return // It lies between earlier anchors and their heading.
	}
	// A heading that was renamed often has a short stack of old anchors.
	const mostBlocksBetween = 8
	next := p.NextSibling(i)
	for n := 0; n < mostBlocksBetween && next != None && p.markupTail(next) == p.Blocks[next].Start; n++ {
		next = p.NextSibling(next)
	}
	if next != None && p.Blocks[next].Kind == Heading {
		p.setHeading(next, p.markupTail(i))
	} else {
		p.heading = None
	}
}

func (p *htmlPlacer) setHeading(heading, from int) {
	p.heading = heading
	p.section = p.sectionOf(heading)
	p.from = from
}

// markupTail finds the lines at the end of block i that have only tags, with no text or
// image. It returns where they start, or the block's end if there are none.
func (p *htmlPlacer) markupTail(i int) int {
	block := p.Blocks[i]
	tail := block.End
	if block.Kind != Paragraph && block.Kind != HTML {
		return tail
	}
	first, last := p.Lines.Range(block.Span)
	for n := last; n >= first; n-- {
		line := p.Lines.Line(n)
		line.Start = max(line.Start, block.Start)
		text := line.Of(p.Text)
		showsSomething := strings.Trim(stripTags(text), " \t>") != "" || strings.Contains(text, "<img")
		if isLabel := p.Has(Labels) && Label(text) != ""; showsSomething && !isLabel {
			break
		}
		tail = line.Start
	}
	return tail
}
