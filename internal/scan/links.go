package scan

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// maxLabel is the length of the longest label that CommonMark allows.
const maxLabel = 999

// brackets pairs the brackets of a run. goldmark's link parser is shown one
// pair at a time, because it slows down and loses links when many are open.
type brackets struct {
	open []bracket
	// linkEnd is where the last link ended. Links do not nest, so no bracket
	// before it can start one, though it can start an image.
	linkEnd    int
	lastOpener int // the offset of the most recent "["

	// What goldmark's link parser reads from and adds to, reused for each pair.
	reader *linkReader
	holder ast.Node
}

type bracket struct {
	at    int
	image bool
}

func (b *brackets) reset() {
	b.open = b.open[:0]
	b.linkEnd = 0
}

// openBracket reads a "[": either a whole wikilink, or an opener to be paired later.
func (s *scanner) openBracket(at int, run Span, image bool) int {
	if end := s.scanWikilink(at, run, image); end != None {
		return end
	}
	s.brackets.open = append(s.brackets.open, bracket{at, image})
	s.brackets.lastOpener = at
	return at + 1
}

// closeBracket reads a "]", and records what the pair is: a link, the use of a footnote,
// or a label with no definition.
func (s *scanner) closeBracket(at int, run Span) int {
	b := &s.brackets
	if len(b.open) == 0 {
		return at + 1
	}
	opener := b.open[len(b.open)-1]
	b.open = b.open[:len(b.open)-1]
	if opener.image || opener.at >= b.linkEnd {
		if end := s.scanLink(opener, at, run); end != None {
			return end
		}
		s.noteUndefined(opener, at, run)
		if s.Has(PathSpans) {
			s.mentionSources(Span{Start: opener.at, End: at + 1})
		}
	}
	label := Span{Start: opener.at + 1, End: at}
	if label.Len() > maxLabel || opener.at < b.lastOpener || s.trim(label.Start, label.End).Len() == 0 {
		return at + 1 // It is too long, holds a bracket, or is blank.
	}
	if s.buf[label.Start] == '^' {
		if definition, ok := s.definitionOf(s.buf[label.Start+1:label.End], true); ok {
			s.References = append(s.References, Reference{Span{Start: label.Start + 1, End: at}, definition})
			return at + 1
		}
	}
	s.Undefined = append(s.Undefined, label)
	return at + 1
}

// scanLink records the link whose text ends at closer and returns its end, or
// None if the brackets make no link.
func (s *scanner) scanLink(opener bracket, closer int, run Span) int {
	if len(s.labels) == 0 && !s.hasPrefix(closer, run.End, "](") {
		return None
	}
	if s.mayBeBorrowedLabel(opener) {
		return None
	}
	link := Link{Text: Span{Start: opener.at + 1, End: closer}, Embed: opener.image}
	end := s.readDestination(&link, run)
	if end == None {
		end = s.spacedLink(&link, run)
	}
	if end == None {
		return None
	}
	link.Span = Span{Start: opener.at, End: end}
	if opener.image {
		link.Start--
	}
	if s.isNearMiss(&link) {
		s.addLink(link, false)
		return None // It stays text, and may hold links.
	}
	if opener.image {
		// An image's description is plain text, whatever it holds.
		for len(s.Links) > s.kept && s.Links[len(s.Links)-1].Start > link.Start {
			s.Links = s.Links[:len(s.Links)-1]
			s.html.link = None
		}
	} else {
		s.brackets.linkEnd = end
	}
	s.readCursorScheme(&link)
	s.addLink(link, s.isExternal(link.Destination))
	return end
}

var endsPlainDestination = byteSet("()<\\ \t\n\v\f")

// readDestination finds what follows a link's text, and returns the link's end
// or None.
func (s *scanner) readDestination(link *Link, run Span) int {
	closer := link.Text.End
	if s.hasPrefix(closer, run.End, "](") {
		// Most links have no title, escape or parenthesis, and need no parser.
		plain := Span{Start: closer + len("](")}
		plain.End = indexIn(s.buf[:run.End], plain.Start, endsPlainDestination)
		if s.hasPrefix(plain.End, run.End, ")") {
			link.Destination = plain
			return plain.End + 1
		}
	}
	if label, end, ok := s.plainLabel(link.Text, run); ok {
		return s.readReference(link, s.buf[label.Start:label.End], end)
	}
	parsed, end := s.parseLink(link.Text.Start-1, closer, run)
	switch {
	case parsed == nil || bytes.IndexByte(parsed.Destination, '\n') >= 0:
		return None
	case parsed.Reference == nil:
		link.Destination = s.destinationAt(closer+len("]("), end, len(parsed.Destination))
		return end
	}
	return s.readReference(link, parsed.Reference.Value, end)
}

// plainLabel is a fast path for [label] and [text][label], if the label is short and has no
// escape or line break. It returns the label, and where the link would end.
func (s *scanner) plainLabel(text, run Span) (label Span, end int, ok bool) {
	const longest = 200
	label = text
	if s.hasPrefix(text.End, run.End, "][") {
		label.Start = text.End + len("][")
	}
	limit := min(run.End, text.Start+longest)
	label.End = indexIn(s.buf[:limit], label.Start, endsPlainLabel)
	isClosed := s.hasPrefix(label.End, limit, "]") && label.End >= text.End
	ok = isClosed && !s.hasPrefix(text.End, run.End, "](") && s.trim(label.Start, label.End).Len() > 0
	return label, label.End + 1, ok
}

// readReference gives a link the destination that is defined for a label, and returns
// the link's end, or None if there is no such definition.
func (s *scanner) readReference(link *Link, label []byte, end int) int {
	closer := link.Text.End
	definition, ok := s.definitionOf(label, false)
	if !ok {
		return None
	}
	link.Destination = s.Definitions[definition].Destination
	s.References = push(s.References, Reference{Span{Start: closer, End: end}, definition})
	if !s.isExternal(link.Destination) || strings.HasPrefix(link.Destination.Of(s.Text), CursorScheme) {
		s.spend(closer, link.Destination.Len()) // Each use decodes it again.
	}
	return end
}

// parseLink asks goldmark whether a pair of brackets starts a link.
func (s *scanner) parseLink(opener, closer int, run Span) (link *ast.Link, end int) {
	b := &s.brackets
	if b.reader == nil {
		b.reader = newLinkReader(s.buf)
		b.holder = ast.NewParagraph()
	}
	links := parser.NewLinkParser()
	b.reader.seek(opener, run.End)
	b.holder.AppendChild(b.holder, links.Parse(b.holder, b.reader, s.context))
	b.reader.seek(closer, run.End)
	link, _ = links.Parse(b.holder, b.reader, s.context).(*ast.Link)
	b.holder.RemoveChildren(b.holder)

	// Unless this is an inline link, what goldmark has read will be read again.
	if link == nil || link.Reference != nil {
		work := b.reader.advanced
		if label := closer - opener - 1; label <= maxLabel {
			work += 4 * label // It was normalised and looked up.
		}
		if s.hasPrefix(closer, run.End, "](") && s.hasPrefix(s.skipSpace(closer+2, run.End), run.End, "<") {
			work += 2 * s.distanceTo('>', closer, run.End) // goldmark looks for it without advancing.
		}
		s.spend(closer, work)
	}
	_, position := b.reader.Position()
	return link, position.Start
}

// distanceTo returns how far the next unescaped c is, or else the end.
func (s *scanner) distanceTo(c byte, from, end int) int {
	at := from
	for ; at < end && s.buf[at] != c; at++ {
		if s.buf[at] == '\\' {
			at++
		}
	}
	return at - from
}

// linkReader presents a run as a single line, and counts the bytes consumed.
type linkReader struct {
	text.BlockReader
	line     *text.Segments
	advanced int
}

func newLinkReader(buf []byte) *linkReader {
	r := &linkReader{BlockReader: text.NewBlockReader(buf, nil), line: text.NewSegments()}
	r.line.Append(text.Segment{})
	return r
}

func (r *linkReader) seek(at, end int) {
	r.line.Set(0, text.NewSegment(at, end))
	r.Reset(r.line)
	r.advanced = 0
}

func (r *linkReader) Advance(n int) {
	r.advanced += n
	r.BlockReader.Advance(n)
}

// Value returns a slice of the source. goldmark's own method searches its lines, and copies.
func (r *linkReader) Value(segment text.Segment) []byte {
	return r.Source()[segment.Start:segment.Stop:segment.Stop]
}

// isExternal is like IsExternal, except that in MDX "pathname://" is local: Docusaurus
// uses it to mark a path that its router must leave alone.
func (s *scanner) isExternal(destination Span) bool {
	written := destination.Of(s.Text)
	return IsExternal(written) && (!s.Has(MDX) || !strings.HasPrefix(written, "pathname://"))
}
