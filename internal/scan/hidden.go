package scan

import (
	"bytes"

	"github.com/mdpluck/mdpluck/internal/source"
)

// A doubled delimiter encloses text that holds no Markdown.
const (
	commentMark = '%'
	mathMark    = '$'
)

type hiddenState struct {
	// possible is false for the many documents without a delimiter.
	possible bool
	// open is the mark that an earlier line of the paragraph left open.
	open byte
	// searched is, for each mark, how far a look-ahead has found no closer.
	searched map[byte]int
}

func (s *scanner) findDelimiters() {
	s.hidden.possible = bytes.Contains(s.buf, []byte("$$")) || s.Dialect != GitHub && bytes.Contains(s.buf, []byte("%%"))
}

func (s *scanner) isDelimiter(at, end int) bool {
	c := s.buf[at]
	return at+1 < end && s.buf[at+1] == c && (c == mathMark || c == commentMark && s.Dialect != GitHub)
}

// nextDelimiter returns the first delimiter in buf[at:end] that is neither
// escaped nor in a code span, or None. A mark of 0 stands for either.
func (s *scanner) nextDelimiter(at, end int, mark byte) int {
	var ticks backticks
	for at < end {
		switch c := s.buf[at]; {
		case c == '\\' && mark != commentMark:
			at += 2
		case c == '`':
			at, _ = s.skipCodeSpan(at, end, &ticks)
		case (mark == 0 || c == mark) && s.isDelimiter(at, end):
			s.spend(at, ticks.scanned)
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
		at, line.End = closer+2, s.trim(closer, s.lineEnd(closer)).End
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
			opener, s.hidden.open = next, s.buf[next]
		default:
			opener, s.hidden.open = None, 0
		}
		at = next + 2
	}
	return None
}

// distantCloser returns the delimiter on a later line that closes opener, or
// None. Prices and format strings ("$$", "100%%") must not swallow the text up
// to the next one, so an opener in the middle of a line has to look deliberate.
func (s *scanner) distantCloser(opener int, line Span) int {
	mark, startsLine := s.buf[opener], opener == line.Start
	if !startsLine && (mark == mathMark || !source.IsSpace(s.buf[opener-1]) || s.buf[line.Start] == '|') {
		return None
	}
	closer := s.lookAhead(s.lineEnd(opener)+1, mark)
	if closer == None || startsLine && mark == commentMark {
		return closer
	}
	rest := s.trim(closer+2, s.lineEnd(closer))
	if bytes.Count(s.buf[rest.Start:rest.End], []byte{mark, mark})%2 == 1 {
		return None // It opens a pair of its own.
	}
	return closer
}

// lookAhead returns the next delimiter outside code, from the start of a line.
func (s *scanner) lookAhead(at int, mark byte) int {
	if at < s.hidden.searched[mark] {
		return None
	}
	var fence []byte
	inFence := None // stands if the fence turns out never to close
	for end := 0; at < len(s.buf) && s.err == nil; at = end + 1 {
		end = s.lineEnd(at)
		s.spend(at, end-at)
		run := fenceRun(s.buf[at:end])
		switch {
		case fence == nil && run != nil:
			fence = run
		case fence == nil:
			if closer := s.nextDelimiter(at, end, mark); closer != None {
				return closer
			}
		case bytes.HasPrefix(run, fence):
			fence, inFence = nil, None
		case inFence == None:
			inFence = s.nextDelimiter(at, end, mark)
		}
	}
	if inFence == None {
		if s.hidden.searched == nil {
			s.hidden.searched = map[byte]int{}
		}
		s.hidden.searched[mark] = len(s.buf)
	}
	return inFence
}

// fenceRun returns the backticks or tildes of a line that looks like a fence.
func fenceRun(line []byte) []byte {
	line = bytes.TrimLeft(line, " \t>")
	if len(line) == 0 || line[0] != '`' && line[0] != '~' {
		return nil
	}
	info := bytes.TrimLeft(line, string(line[:1]))
	if run := line[:len(line)-len(info)]; len(run) >= 3 && !bytes.Contains(info, []byte("`")) {
		return run
	}
	return nil
}

// skipHidden reads a comment or math that closes within the block.
func (s *scanner) skipHidden(at, end int) int {
	if !s.isDelimiter(at, end) {
		return at + 1
	}
	closer := s.nextDelimiter(at+2, end, s.buf[at])
	if closer == None {
		s.spend(at, end-at)
		return at + 2
	}
	if s.buf[at] == commentMark {
		s.Comments = append(s.Comments, Span{Start: at, End: closer + 2})
	}
	return closer + 2
}
