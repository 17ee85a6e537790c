package scan

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// openParagraph is a run of text lines. What it is (definitions, prose, a
// table, a heading) is known only when it ends.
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
	s.closeParagraph(0, Span{})
	s.paragraph = openParagraph{Span: line, parent: s.enter(parent).block}
	s.hidden.open = 0
	if s.takeLine(line, reader) {
		// Not being an ast.Paragraph, it takes no more lines.
		return ast.NewTextBlock(), parser.NoChildren
	}
	return ast.NewParagraph(), parser.NoChildren
}

func (paragraphParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	s := scannerOf(pc)
	line := s.restOfLine(reader)
	if line.Len() == 0 || !ast.IsParagraph(node) {
		return parser.Close
	}
	s.hideQuoteMarks(s.paragraph.End, line.Start)
	if c := s.buf[line.Start]; c == '|' || c == '-' || c == ':' {
		s.paragraph.mayHoldTable = true
	}
	s.takeLine(line, reader)
	return parser.Continue | parser.NoChildren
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
	end, hidden := s.hideMultiline(line)
	for _, at := reader.Position(); at.Stop < end; _, at = reader.Position() {
		reader.AdvanceLine()
	}
	s.paragraph.End = end
	return hidden == Span{Start: line.Start, End: end}
}

// closeParagraph records the open paragraph, if any. A level above 0 says that
// it was ended by a setext underline.
func (s *scanner) closeParagraph(level int, underline Span) {
	p := s.paragraph
	if p.Len() == 0 {
		return
	}
	s.paragraph = openParagraph{}
	prose, table := s.takeDefinitions(p.Span, p.parent), Span{}
	if p.mayHoldTable {
		prose, table = s.cutTable(prose)
	}
	if level > 0 && prose.Len() > 0 && table.Len() == 0 {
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
