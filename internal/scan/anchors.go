package scan

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

func (s *scanner) addAnchor(anchor Anchor) {
	anchor.Block = s.block
	s.Anchors = append(s.Anchors, anchor)
}

// scanBlockID records the ^id that may start at at. An id ends its line.
func (s *scanner) scanBlockID(at int, run Span) int {
	end := s.nameEnd(at+1, run.End, "-")
	if s.Dialect == GitHub || end == at+1 || s.html.inCode > 0 {
		return at + 1
	}
	follows := at == run.Start || source.IsSpace(s.buf[at-1]) || strings.HasSuffix(s.Text[run.Start:at], "]]")
	rest := end
	for s.buf[rest] == ' ' || s.buf[rest] == '\t' {
		rest++
	}
	if follows && s.buf[rest] == '\n' {
		s.addAnchor(Anchor{Kind: BlockAnchor, Name: s.Text[at+1 : end], At: at})
	}
	return end
}

// placeAnchors gives each anchor the span that a link to it cites.
func (s *scanner) placeAnchors() {
	slugs := make(slugger, len(s.Anchors))
	above := int32(None)
	placer := htmlPlacer{Index: s.Index, block: None}
	for i := range s.Anchors {
		anchor := &s.Anchors[i]
		if anchor.Level > 0 {
			anchor.Slug = slugs.next(anchor.Text)
		}
		switch anchor.Kind {
		case HeadingAnchor:
			for above != None && s.Anchors[above].Target.End <= anchor.At {
				above = s.Anchors[above].Above
			}
			anchor.Target = s.Lines.Whole(s.sectionOf(int(anchor.Block)))
			anchor.Above, above = above, int32(i)
		case BlockAnchor:
			anchor.Target = s.Lines.Whole(s.blockTarget(anchor))
		case HTMLAnchor:
			if anchor.Level > 0 {
				anchor.Name = anchor.Slug
			}
			anchor.Target = s.Lines.Whole(placer.target(anchor))
		}
	}
}

// sectionOf returns the span from a heading block to the end of the last block
// before the next heading of its container that is not deeper.
func (x *Index) sectionOf(heading int) Span {
	section := x.Blocks[heading].Span
	for i := x.NextSibling(heading); i != None; i = x.NextSibling(i) {
		if x.Blocks[i].Kind == Heading && x.Blocks[i].Level <= x.Blocks[heading].Level {
			break
		}
		section.End = x.Blocks[i].End
	}
	return section
}

func (x *Index) blockTarget(id *Anchor) Span {
	i := int(id.Block)
	block, line := x.Blocks[i], x.Lines.At(id.At)
	ownLine := strings.Trim(x.Text[line.Start:id.At], " \t>") == ""
	last := block.End <= line.End
	if ownLine && id.At == block.Start {
		if previous := x.PreviousSibling(i); previous != None {
			return Span{Start: x.Blocks[previous].Start, End: line.End}
		}
	} else if ownLine {
		// Markdown reads an outdented id as more of the last paragraph, but it
		// stands after the list or quote.
		outer := i
		for p := block.Parent; p != None && x.column(x.Blocks[p].Start) >= id.At-line.Start; p = x.Blocks[p].Parent {
			outer = int(p)
		}
		if outer != i || !last {
			return Span{Start: x.Blocks[outer].Start, End: line.End}
		}
	}
	switch {
	case !last:
		return line
	case ownLine && x.ParentIs(i, Quote) && x.NextSibling(i) == None:
		return x.Blocks[block.Parent].Span
	default:
		return x.itemOrBlock(i)
	}
}

func (x *Index) column(offset int) int { return offset - x.Lines.At(offset).Start }

// itemOrBlock returns the list item that block i starts or ends, or else the
// block itself.
func (x *Index) itemOrBlock(i int) Span {
	if parent := int(x.Blocks[i].Parent); x.ParentIs(i, Item) && (parent == i-1 || x.NextSibling(i) == None) {
		return x.Blocks[parent].Span
	}
	return x.Blocks[i].Span
}

// htmlPlacer finds the targets of HTML anchors, working out what they share
// once for each block.
type htmlPlacer struct {
	*Index
	block   int
	heading int  // the heading that the block is, or whose anchors it ends with
	section Span // of that heading
	from    int  // where those anchors start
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

func (p *htmlPlacer) enter(i int) {
	p.block = i
	if p.Blocks[i].Kind == Heading {
		p.aim(i, p.Blocks[i].Start)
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
		p.aim(next, p.markupTail(i))
	} else {
		p.heading = None
	}
}

func (p *htmlPlacer) aim(heading, from int) {
	p.heading, p.section, p.from = heading, p.sectionOf(heading), from
}

// markupTail returns where the last lines of a block start that hold tags and
// no text or image. Without such lines it returns the block's end.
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
		if text := line.Of(p.Text); strings.Trim(stripTags(text), " \t>") != "" || strings.Contains(text, "<img") {
			break
		}
		tail = line.Start
	}
	return tail
}
