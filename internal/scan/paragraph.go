package scan

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// openParagraph is the lines of text read so far. What they are (definitions,
// prose, a table, a heading) is known only when they end.
type openParagraph struct {
	Span
	parent       int32
	mayHoldTable bool
}

// paragraphParser keeps a paragraph as one span, not as a list of lines.
type paragraphParser struct{ recorder }

func (paragraphParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	s := scannerOf(pc)
	line := s.restOfLine(reader)
	if line.Len() == 0 {
		return nil, parser.NoChildren
	}
	s.closeParagraph()
	s.paragraph = openParagraph{Span: Span{Start: line.Start, End: line.Start}, parent: s.enter(parent).block}
	s.hidden.open = 0
	if s.takeLine(line, reader) {
		// Not being an ast.Paragraph, it takes no more lines.
		return ast.NewTextBlock(), parser.NoChildren
	}
	s.takePlainLines(reader)
	return s.paragraphNode(), parser.NoChildren
}

// paragraphNode returns a node for goldmark to hold. It only ever looks at the
// paragraph that is opening and the one before, so two serve a whole document.
func (s *scanner) paragraphNode() *ast.Paragraph {
	s.paragraphs++
	return &s.paragraphNodes[s.paragraphs%2]
}

func (paragraphParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	s := scannerOf(pc)
	line := s.restOfLine(reader)
	if line.Len() == 0 || !ast.IsParagraph(node) {
		return parser.Close
	}
	s.hideQuoteMarks(s.paragraph.End, line.Start)
	s.takeLine(line, reader)
	s.takePlainLines(reader)
	return parser.Continue | parser.NoChildren
}

// blockStarts has the bytes with which a line can interrupt a paragraph.
var blockStarts = byteSet("-=*_+#`~><0123456789!?:")

// takePlainLines adds the next lines while none can start a block. Such a line
// continues a paragraph whatever is open, so goldmark need not be asked.
func (s *scanner) takePlainLines(reader text.Reader) {
	for s.err == nil {
		line := s.nextLine(reader)
		if line.Len() == 0 || blockStarts[s.buf[line.Start]] || s.hasPrefix(line.Start, line.End, "[^") {
			return
		}
		s.takeLine(line, reader)
	}
}

// nextLine returns the line after the reader's, trimmed.
func (s *scanner) nextLine(reader text.Reader) Span {
	_, current := reader.Position()
	return s.lineFrom(current.Stop)
}

// lineAfter returns the line after that of offset, trimmed.
func (s *scanner) lineAfter(offset int) Span { return s.lineFrom(s.lineEnd(offset) + 1) }

func (s *scanner) lineFrom(start int) Span {
	if start >= len(s.buf) {
		return Span{}
	}
	return s.trim(start, s.lineEnd(start))
}

// restOfLine returns what the reader has left of its line, trimmed. After a
// fault it is empty, which ends the parse.
func (s *scanner) restOfLine(reader text.Reader) Span {
	_, line := reader.Position()
	if s.err != nil || line.Start >= line.Stop {
		return Span{}
	}
	return s.trim(line.Start, line.Stop)
}

// takeLine adds a line to the paragraph, with the later lines of a comment or
// of math that it opens. It reports whether those are all that was added.
func (s *scanner) takeLine(line Span, reader text.Reader) (onlyHidden bool) {
	if s.paragraph.Len() == 0 {
		s.paragraph.Span = Span{Start: line.Start, End: line.Start} // What came before has been recorded.
	}
	if s.Has(siteLines) {
		var taken bool
		line, taken = s.takeSiteLine(line)
		if taken {
			advanceTo(reader, line.End)
			return false
		}
	}
	if s.mayBeDelimiterRow(line) && line.Start > s.paragraph.Start {
		s.paragraph.mayHoldTable = true
	}
	end, hidden := s.hideMultiline(line)
	advanceTo(reader, end)
	s.paragraph.End = end
	return hidden == Span{Start: line.Start, End: end}
}

// advanceTo moves the reader on to the line that ends at or after offset.
func advanceTo(reader text.Reader, offset int) {
	for _, at := reader.Position(); at.Stop < offset; _, at = reader.Position() {
		reader.AdvanceLine()
	}
}

// closeParagraph records the open paragraph, if any.
func (s *scanner) closeParagraph() { s.closeUnderlined(0, Span{}) }

// closeUnderlined records the open paragraph as a heading of the given level, or as
// what it is without an underline if level is 0.
func (s *scanner) closeUnderlined(level int, underline Span) {
	p := s.paragraph
	if p.Len() == 0 {
		return
	}
	s.paragraph = openParagraph{}
	prose := s.takeDefinitions(p.Span, p.parent)
	var table Span
	if p.mayHoldTable {
		prose, table = s.cutTable(prose)
	}
	if level > 0 && table.Len() == 0 {
		s.addHeading(Span{Start: prose.Start, End: underline.End}, prose, level, p.parent)
		return
	}
	if prose.Len() > 0 {
		s.addBlock(Paragraph, prose, p.parent)
	}
	if table.Len() > 0 {
		s.addBlock(Table, table, p.parent)
	}
	if level > 0 {
		s.addBlock(Rule, underline, p.parent)
	}
}
