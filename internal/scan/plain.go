package scan

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// This file is a fast path. Most of a document is plain blocks: paragraphs, "#" headings,
// fences and lists of paragraphs. goldmark would spend a third of a check's time on them. A
// top-level block that holds anything else, or anything in doubt, is left to goldmark whole.

const (
	codeIndent    = 4       // makes a line indented code
	maxPlainParts = 1 << 16 // a block with more is left to goldmark
)

type plainState struct {
	parts []plainPart      // of the top-level block being read
	items []plainItem      // open, outermost first
	nodes [2]ast.TextBlock // given to goldmark by turns, as in paragraphNode
	given int              // how many times
}

// plainPart is a block that is not recorded yet.
type plainPart struct {
	Span
	kind         BlockKind
	depth        int // the lists and items around it
	mayHoldTable bool
}

// plainItem is an open list item.
type plainItem struct {
	column int  // of its content
	marker byte // the bullet, or what follows the number
}

// plainParser takes as many plain top-level blocks as it can. goldmark sees them as one.
type plainParser struct{ recorder }

func (plainParser) Trigger() (all []byte) {
	for c := range 256 {
		all = append(all, byte(c))
	}
	return all
}

func (plainParser) CanInterruptParagraph() bool { return false }
func (plainParser) CanAcceptIndentedLine() bool { return false }

func (plainParser) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }

func (plainParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if parent.Parent() != nil {
		return nil, parser.NoChildren
	}
	s := scannerOf(pc)
	number, line := reader.Position()
	at := line.Start
	for s.err == nil && at < len(s.buf) {
		end, ok := s.readPlain(at)
		if !ok {
			break
		}
		s.recordPlain()
		at = end
	}
	if at == line.Start {
		return nil, parser.NoChildren
	}
	reader.SetPosition(number, text.NewSegment(at-1, at))
	s.plain.given++
	return &s.plain.nodes[s.plain.given%2], parser.NoChildren
}

// readPlain puts the parts of the top-level block at a line's start in s.plain. It
// returns the start of the line on which the next block starts, or false if this one is not plain.
func (s *scanner) readPlain(at int) (end int, ok bool) {
	p := &s.plain
	p.parts, p.items = p.parts[:0], p.items[:0]
	var paragraph *plainPart // the one that a line of text would continue
	for ; at < len(s.buf); at = end {
		end = s.lineEnd(at) + 1
		line := Span{Start: s.spacesEnd(at), End: end - 1}
		for line.End > line.Start && (s.buf[line.End-1] == ' ' || s.buf[line.End-1] == '\t') {
			line.End--
		}
		if line.Len() == 0 {
			paragraph = nil
			continue
		}
		if s.buf[line.Start] < ' ' || s.buf[line.End-1] < ' ' || len(p.parts) > maxPlainParts {
			return 0, false
		}
		isText := s.isPlainText(line)
		if isText && paragraph != nil {
			paragraph.End = line.End
			paragraph.mayHoldTable = paragraph.mayHoldTable || s.mayBeDelimiterRow(line)
			continue
		}
		depth := 0  // how many open items the line is indented into
		margin := 0 // the column of the innermost one's content
		for depth < len(p.items) && p.items[depth].column <= line.Start-at {
			margin = p.items[depth].column
			depth++
		}
		marker := s.markerEnd(line)
		isSibling := marker != None && depth < len(p.items) && p.items[depth].marker == s.buf[marker-1]
		switch {
		case len(p.parts) > 0 && depth == 0 && paragraph == nil && !isSibling: // The next block starts.
			return at, true
		case line.Start-at-margin >= codeIndent: // It may be indented code.
			return 0, false
		case isText:
			p.items = p.items[:depth]
		case marker != None:
			// Of the numbers, only 1 may start a list in the middle of a paragraph.
			otherNumber := marker-line.Start > 1 && !s.hasPrefix(line.Start, line.End, "1. ")
			if otherNumber && paragraph != nil && depth == len(p.items) {
				return 0, false
			}
			content := Span{Start: s.spacesEnd(marker), End: line.End}
			startsWithText := content.Len() > 0 && content.Start-marker <= codeIndent && s.isPlainText(content)
			if !startsWithText || depth == maxDepth {
				return 0, false
			}
			if !isSibling {
				if depth == 0 && len(p.parts) > 0 {
					return at, true
				}
				p.parts = append(p.parts, plainPart{Span: line, kind: List, depth: 2 * depth})
			}
			p.parts = append(p.parts, plainPart{Span: line, kind: Item, depth: 2*depth + 1})
			p.items = append(p.items[:depth], plainItem{content.Start - at, s.buf[marker-1]})
			line = content
		case depth == 0 && len(p.parts) == 0 && s.isPlainHeading(line):
			p.parts = append(p.parts, plainPart{Span: line, kind: Heading})
			continue
		case depth == 0 && len(p.parts) == 0:
			return s.readFence(line)
		default:
			return 0, false
		}
		p.parts = append(p.parts, plainPart{Span: line, kind: Paragraph, depth: 2 * len(p.items)})
		paragraph = &p.parts[len(p.parts)-1]
	}
	return at, true
}

// readFence is readPlain for a block that may be a fence, whose first line is opener. The fence
// is plain if its opening marks next occur on a line that closes it.
func (s *scanner) readFence(opener Span) (end int, ok bool) {
	marks := s.buf[opener.Start:s.repeatEnd(opener.Start, opener.End)]
	info := s.buf[opener.Start+len(marks) : opener.End]
	if len(marks) < len("```") || marks[0] != '`' && marks[0] != '~' || bytes.IndexByte(info, '`') >= 0 {
		return 0, false
	}
	n := bytes.Index(s.buf[opener.End:], marks)
	if n < 0 {
		return 0, false
	}
	closer := Span{Start: opener.End + n, End: s.repeatEnd(opener.End+n, len(s.buf))}
	lineStart := bytes.LastIndexByte(s.buf[:closer.Start], '\n') + 1
	end = s.spacesEnd(closer.End)
	if s.spacesEnd(lineStart) != closer.Start || closer.Start-lineStart >= codeIndent || s.buf[end] != '\n' {
		return 0, false
	}
	s.plain.parts = append(s.plain.parts, plainPart{Span: Span{Start: opener.Start, End: closer.End}, kind: Fence})
	return end + 1, true
}

func (s *scanner) spacesEnd(at int) int {
	for s.buf[at] == ' ' {
		at++
	}
	return at
}

var notInRule = allBut(byteSet("-=*_+ \t"))

// isPlainText reports whether a trimmed line is sure to start no block but a paragraph.
func (s *scanner) isPlainText(line Span) bool {
	if s.mayBeSiteLine(line) || s.mayHide(line) {
		return false
	}
	switch c := s.buf[line.Start]; c {
	case '#', '>', '<':
		return false
	case '[':
		return s.buf[line.Start+1] != '^'
	case '`', '~':
		return s.repeatEnd(line.Start, line.End)-line.Start < len("```")
	case '-', '=', '*', '_', '+':
		isRule := indexIn(s.buf[:line.End], line.Start, notInRule) == line.End
		return !isRule && s.markerEnd(line) == None
	default:
		return c > '9' || c > ' ' && s.markerEnd(line) == None
	}
}

// markerEnd returns the end of the list marker that starts a trimmed line, or None.
func (s *scanner) markerEnd(line Span) int {
	const maxDigits = 9
	at := line.Start
	for util.IsNumeric(s.buf[at]) {
		at++
	}
	c := s.buf[at]
	digits := at - line.Start
	isBullet := digits == 0 && (c == '-' || c == '+' || c == '*')
	isNumber := 0 < digits && digits <= maxDigits && (c == '.' || c == ')')
	if isBullet || isNumber {
		if next := s.buf[at+1]; next == ' ' || next == '\t' || next == '\n' {
			return at + 1
		}
	}
	return None
}

// isPlainHeading reports whether a line is a heading with a text and no closing "#".
func (s *scanner) isPlainHeading(line Span) bool {
	const maxLevel = 6
	marks := s.repeatEnd(line.Start, line.End)
	return s.buf[line.Start] == '#' && marks-line.Start <= maxLevel && s.buf[marks] == ' ' && s.buf[line.End-1] != '#'
}

// recordPlain adds the parts that readPlain found to the index.
func (s *scanner) recordPlain() {
	s.closeParagraph()
	s.containers = s.containers[:0]
	parents := [2*maxDepth + 1]int32{0: None} // by depth
	for _, part := range s.plain.parts {
		parent := parents[part.depth]
		switch part.kind {
		case Paragraph:
			s.paragraph = openParagraph{part.Span, parent, part.mayHoldTable}
			s.closeParagraph()
		case Heading:
			marks := s.repeatEnd(part.Start, part.End)
			s.addHeading(part.Span, s.trim(marks, part.End), marks-part.Start, parent)
		case Fence:
			s.addBlock(Fence, part.Span, parent).Closed = true
		default:
			parents[part.depth+1] = int32(len(s.Blocks))
			s.addBlock(part.kind, part.Span, parent)
		}
	}
}
