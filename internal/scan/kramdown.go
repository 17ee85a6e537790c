package scan

import (
	"bytes"
	"slices"
	"strings"
)

// hideKramdownComments overwrites each {::comment} that starts a line, up to its closer.
func (s *scanner) hideKramdownComments() {
	if !s.Has(Kramdown) {
		return
	}
	end := 0
	for at := range s.occurrences("{::comment}") {
		if at < end || s.column(at) > 0 {
			continue
		}
		body, closer, _ := strings.Cut(s.Text[at:], "{:/")
		name, _, closed := strings.Cut(closer, "}")
		if !closed {
			return
		}
		end = at + len(body) + len("{:/}") + len(name)
		s.overwrite(Span{Start: at, End: end})
	}
}

// mayHoldMarkdown reports whether an HTML element that would be raw is read as Markdown all the same.
func (s *scanner) mayHoldMarkdown(name string, element Span) bool {
	if !s.Has(Kramdown) || name == "pre" || name == "script" || name == "style" || name == "textarea" {
		return false
	}
	markup := s.buf[element.Start:element.End]
	return bytes.Contains(markup, []byte("markdown=")) || s.Has(LinksInRawHTML) && bytes.Contains(markup, []byte("]("))
}

// giveIDsToHeadings makes a line such as {: #id } the id of the heading just above or below it.
// The anchors must be in source order.
func (s *scanner) giveIDsToHeadings() {
	if !s.Has(Kramdown) {
		return
	}
	s.Extras = slices.DeleteFunc(s.Extras, func(extra Anchor) bool {
		block := s.Blocks[extra.Block]
		if extra.Kind != AttributeAnchor || extra.At != block.Start {
			return false
		}
		line := s.Lines.Number(extra.At)
		heading := s.PreviousSibling(int(extra.Block))
		if !s.isHeadingOn(heading, line-1) {
			heading = s.NextSibling(int(extra.Block))
			if !s.isHeadingOn(heading, line+1) || s.Text[block.End-1] != '}' {
				return false
			}
		}
		anchors := AnchorsIn(s.Anchors, s.Blocks[heading].Span)
		anchors[slices.IndexFunc(anchors, func(a Anchor) bool { return a.Kind == HeadingAnchor })].ID = extra.Name
		return true
	})
}

// isHeadingOn reports whether a block, which may be None, is a heading that starts or ends on a line.
func (s *scanner) isHeadingOn(block, line int) bool {
	if block == None || s.Blocks[block].Kind != Heading {
		return false
	}
	first, last := s.Lines.Range(s.Blocks[block].Span)
	return first == line || last == line
}
