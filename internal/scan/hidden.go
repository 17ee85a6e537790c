package scan

import (
	"bytes"

	"github.com/yuin/goldmark/util"

	"github.com/mdpluck/mdpluck/internal/source"
)

// A delimiter is one of these marks, doubled. The text between two delimiters is
// hidden: no Markdown is read in it.
const (
	commentMark = '%'
	mathMark    = '$'
)

type hiddenState struct {
	// possible is false for the many documents without a delimiter.
	possible bool
	// open is the mark that an earlier line of the paragraph left open.
	open byte
	// exhausted has the marks for which a look-ahead found no closer.
	exhausted [commentMark + 1]bool
}

func (s *scanner) holdsDelimiter(text []byte) bool {
	return s.Has(Math) && bytes.Contains(text, []byte("$$")) ||
		s.Has(PercentComments) && bytes.Contains(text, []byte("%%"))
}

// mayHide reports whether a line may open a comment or math.
func (s *scanner) mayHide(line Span) bool {
	return s.hidden.possible && s.holdsDelimiter(s.buf[line.Start:line.End])
}

func (s *scanner) isDelimiter(at, end int) bool {
	c := s.buf[at]
	doubled := at+1 < end && s.buf[at+1] == c
	return doubled && (c == mathMark && s.Has(Math) || c == commentMark && s.Has(PercentComments))
}

// nextDelimiter returns the first delimiter in buf[at:end] that is neither
// escaped nor in a code span or HTML comment, or None. A mark of 0 stands for either.
func (s *scanner) nextDelimiter(at, end int, mark byte) int {
	var ticks backticks
	start := at
	for at < end {
		switch c := s.buf[at]; {
		case c == '\\' && mark != commentMark:
			at += 2
		case c == '`':
			at, _ = s.skipCodeSpan(at, end, &ticks)
		case c == '<' && s.hasPrefix(at, end, "<!--") && s.commentEnd(at) <= end:
			at = s.commentEnd(at)
		case (mark == 0 || c == mark) && s.isDelimiter(at, end):
			if ticks.last != nil {
				s.spend(at, end-start) // An unclosed code span made a search run to the end.
			}
			return at
		default:
			at++
		}
	}
	return None
}

// hideMultiline looks for a comment or math that opens on line and closes on a
// later one, and blanks its content so that no block is seen in it. It returns
// the end of the closer's line and the last span hidden.
func (s *scanner) hideMultiline(line Span) (end int, hidden Span) {
	if !s.hidden.possible {
		return line.End, Span{}
	}
	for at := line.Start; s.err == nil; {
		opener := s.unclosedDelimiter(at, line.End)
		if opener == None {
			break
		}
		closer := s.distantCloser(opener, line)
		if closer == None {
			s.hidden.open = s.buf[opener]
			break
		}
		blank(s.buf[opener+2 : closer])
		at = closer + 2
		line.End = s.trim(closer, s.lineEnd(closer)).End
		hidden = Span{Start: opener, End: at}
	}
	return line.End, hidden
}

// unclosedDelimiter returns the delimiter that opens in buf[at:end] and does
// not close there, or None.
func (s *scanner) unclosedDelimiter(at, end int) int {
	opener := None
	for s.err == nil {
		next := s.nextDelimiter(at, end, s.hidden.open)
		switch {
		case next == None:
			if opener != None {
				s.hidden.open = 0
			}
			return opener
		case s.hidden.open == 0:
			opener = next
			s.hidden.open = s.buf[next]
		default:
			opener = None
			s.hidden.open = 0
		}
		at = next + 2
	}
	return None
}

// skipHidden reads a comment or math that closes within the block.
func (s *scanner) skipHidden(at, end int) int {
	if !s.isDelimiter(at, end) {
		return s.skipInlineMath(at, end)
	}
	closer := s.nextDelimiter(at+2, end, s.buf[at])
	if closer == None {
		s.spend(at, end-at)
		if s.Blocks[s.block].Kind != HTML {
			s.Strays = append(s.Strays, Span{Start: at, End: at + 2})
		}
		return at + 2
	}
	if s.buf[at] == commentMark {
		s.Comments = append(s.Comments, Span{Start: at, End: closer + 2})
	}
	return closer + 2
}

// skipInlineMath reads $x$, which has no space inside either mark, no digit after
// the last, and stays on its line.
func (s *scanner) skipInlineMath(at, end int) int {
	if s.buf[at] != mathMark || !s.Has(Math) || source.IsSpace(s.buf[at+1]) {
		return at + 1
	}
	var (
		open        int  // brackets that open after the first "$" and are not closed yet
		ticks       int  // backticks after it
		closesOuter bool // a bracket closes that was opened before it
	)
	closer := at + 1
	for ; closer < end && s.buf[closer] != mathMark && s.buf[closer] != '\n'; closer++ {
		switch s.buf[closer] {
		case '\\':
			if s.buf[closer+1] != '\n' {
				closer++
			}
		case '`':
			ticks++
		case '[', '(':
			open++
		case ']', ')':
			closesOuter = closesOuter || open == 0 && len(s.brackets.open) > 0
			open = max(0, open-1)
		}
	}
	closed := closer < end && s.buf[closer] == mathMark
	if !closed || source.IsSpace(s.buf[closer-1]) || util.IsNumeric(s.buf[closer+1]) {
		return at + 1
	}
	// In "[$set](a.md), [$pull](b.md)" the marks are in different links, or in code.
	startsVariable := util.IsAlphaNumeric(s.buf[closer+1]) || s.buf[closer+1] == '{'
	if closesOuter || ticks%2 == 1 || open > 0 && startsVariable {
		return at + 1
	}
	return closer + 1
}
