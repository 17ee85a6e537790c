package scan

import (
	"bytes"

	"github.com/yuin/goldmark/util"

	"github.com/mdpluck/mdpluck/internal/source"
)

// distantCloser returns the delimiter on a later line that closes opener, or
// None. Prices, shell variables and format strings ("$$", "100%%") must not
// swallow the text up to the next one, so the pair has to look deliberate.
func (s *scanner) distantCloser(opener int, line Span) int {
	mark := s.buf[opener]
	startsLine := opener == line.Start
	endsLine := opener+2 == line.End
	spaced := startsLine || source.IsSpace(s.buf[opener-1])
	if !startsLine {
		inTableRow := s.buf[line.Start] == '|'
		afterNumber := util.IsNumeric(s.buf[opener-1])
		setApart := endsLine || mark == commentMark && spaced
		if inTableRow || afterNumber || !setApart {
			return None
		}
	}
	closer := s.lookAhead(opener)
	if closer == None || startsLine && mark == commentMark {
		return closer
	}
	before := s.buf[s.Lines.At(closer).Start:closer]
	after := s.buf[closer+2 : s.lineEnd(closer)]
	closerStartsLine := len(bytes.Trim(before, " \t>")) == 0
	closerEndsLine := len(bytes.TrimSpace(after)) == 0
	deliberate := spaced || closerStartsLine
	if mark == mathMark {
		closerSetApart := closerStartsLine || closerEndsLine && startsLine
		// Math that holds a blank line has one of its delimiters on a line alone.
		mayHoldBlankLine := startsLine && (endsLine || closerStartsLine && closerEndsLine)
		deliberate = closerSetApart && (mayHoldBlankLine || !s.holdsBlankLine(opener, closer))
	}
	if opensOwnPair := bytes.Count(after, []byte{mark, mark})%2 == 1; opensOwnPair || !deliberate {
		return None
	}
	return closer
}

func (s *scanner) holdsBlankLine(from, to int) bool {
	for row := range s.rows(Span{Start: from, End: to + 1}) {
		if row.Len() == 0 {
			return true
		}
	}
	return false
}

// lookAhead returns the next delimiter like opener on a later line, outside
// what looks like code. The blocks there have not been parsed yet.
func (s *scanner) lookAhead(opener int) int {
	mark := s.buf[opener]
	if s.hidden.exhausted[mark] {
		return None
	}
	var fence []byte // the marks that opened the fence that the line is in
	inFence := None  // the first delimiter in that fence, which counts if the fence never closes
	mayBeCode := false
	margin := s.column(opener)
	for at, end := s.lineEnd(opener)+1, 0; at < len(s.buf) && s.err == nil; at = end + 1 {
		end = s.lineEnd(at)
		s.spend(at, end-at+1)
		content := s.trim(at, end)
		// Indented code follows a blank line, and is more than a bare delimiter.
		mayBeCode = content.Len() == 0 || mayBeCode && content.Start-at >= margin+codeIndent && content.Len() > 2
		switch marks := fenceMarks(s.buf[at:end]); {
		case fence == nil && marks != nil:
			fence = marks
		case fence == nil:
			if closer := s.nextDelimiter(at, end, mark); closer != None && !mayBeCode {
				return closer
			}
		case bytes.HasPrefix(marks, fence):
			fence = nil
			inFence = None
		case inFence == None:
			inFence = s.nextDelimiter(at, end, mark)
		}
	}
	s.hidden.exhausted[mark] = inFence == None
	return inFence
}

// fenceMarks returns the backticks or tildes of a line that looks like a fence,
// behind any quote and list markers.
func fenceMarks(line []byte) []byte {
	line = bytes.TrimLeft(line, " \t>-+*.)0123456789")
	if len(line) == 0 || line[0] != '`' && line[0] != '~' {
		return nil
	}
	info := bytes.TrimLeft(line, string(line[:1]))
	if marks := line[:len(line)-len(info)]; len(marks) >= 3 && !bytes.Contains(info, []byte("`")) {
		return marks
	}
	return nil
}
