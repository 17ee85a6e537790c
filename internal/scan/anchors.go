package scan

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

func (s *scanner) addAnchor(anchor Anchor) {
	anchor.Block = s.block
	s.Anchors = push(s.Anchors, anchor)
}

// scanBlockID records the ^id that may start at offset at. An id must end its line.
func (s *scanner) scanBlockID(at int, run Span) int {
	end := s.nameEnd(at+1, run.End, "-")
	if !s.Has(BlockIDs) || end == at+1 || s.html.inCode > 0 {
		return at + 1
	}
	separated := at == run.Start || source.IsSpace(s.buf[at-1]) || strings.HasSuffix(s.Text[run.Start:at], "]]")
	rest := end
	for s.buf[rest] == ' ' || s.buf[rest] == '\t' {
		rest++
	}
	if separated && s.buf[rest] == '\n' {
		s.addAnchor(Anchor{Kind: BlockAnchor, Name: s.Text[at+1 : end], At: at})
	}
	return end
}

// placeAnchors gives each anchor the span that a link to it cites.
func (s *scanner) placeAnchors() {
	// An HTML heading is found at its end, after the anchors in it.
	source.SortBy(s.Anchors, func(a *Anchor) int { return a.At })
	s.giveIDsToHeadings()
	s.markHTMLHeadings()
	above := int32(None)
	placer := htmlPlacer{Index: s.Index, block: None}
	for i := range s.Anchors {
		anchor := &s.Anchors[i]
		switch anchor.Kind {
		case HeadingAnchor:
			for above != None && s.Anchors[above].Target.End <= anchor.At {
				above = s.Anchors[above].Above
			}
			anchor.Target = s.Lines.Whole(s.sectionOf(int(anchor.Block)))
			anchor.Above = above
			above = int32(i)
		case BlockAnchor:
			anchor.Target = s.Lines.Whole(s.blockTarget(anchor))
		case HTMLAnchor:
			anchor.Target = s.Lines.Whole(placer.target(anchor))
		}
	}
	s.placeHTMLHeadings()
	s.placeExtras(&htmlPlacer{Index: s.Index, block: None})
}

// sectionOf returns the span from a heading block to the end of the last block
// before the next heading of its container that is not deeper.
func (x *Index) sectionOf(heading int) Span {
	section := x.Blocks[heading].Span
	for i := x.NextSibling(heading); i != None; i = x.NextSibling(i) {
		if level := x.Blocks[i].Level; 0 < level && level <= x.Blocks[heading].Level {
			break
		}
		section.End = x.Blocks[i].End
	}
	return section
}

// blockTarget returns the text that a ^id marks. docs/links.md has the rules.
func (x *Index) blockTarget(id *Anchor) Span {
	i := int(id.Block)
	block := x.Blocks[i]
	line := x.Lines.At(id.At)
	ownLine := strings.Trim(x.Text[line.Start:id.At], " \t>") == ""
	onLastLine := block.End <= line.End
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
		if outer != i || !onLastLine {
			return Span{Start: x.Blocks[outer].Start, End: line.End}
		}
	}
	switch {
	case !onLastLine:
		return line
	case x.endsQuote(i):
		for x.endsQuote(i) {
			i = int(x.Blocks[i].Parent)
		}
		return x.Blocks[i].Span
	default:
		return x.itemOrBlock(i)
	}
}

// endsQuote reports whether block i is the last one in a block quote.
func (x *Index) endsQuote(i int) bool { return x.ParentIs(i, Quote) && x.NextSibling(i) == None }

// column returns the number of bytes between the start of a line and offset.
func (x *Index) column(offset int) int { return offset - x.Lines.At(offset).Start }

// itemOrBlock returns the list item that block i starts or ends, or else the
// block itself.
func (x *Index) itemOrBlock(i int) Span {
	if parent := int(x.Blocks[i].Parent); x.ParentIs(i, Item) && (parent == i-1 || x.NextSibling(i) == None) {
		return x.Blocks[parent].Span
	}
	return x.Blocks[i].Span
}
