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
	mark, opensLine, endsLine := s.buf[opener], opener == line.Start, opener+2 == line.End
	spaced := opensLine || source.IsSpace(s.buf[opener-1])
	switch {
	case opensLine:
	case s.buf[line.Start] == '|', !endsLine && (mark == mathMark || !spaced), util.IsNumeric(s.buf[opener-1]):
		return None
	}
	closer := s.lookAhead(opener)
	if closer == None || opensLine && mark == commentMark {
		return closer
	}
	before, after := s.buf[s.Lines.At(closer).Start:closer], s.buf[closer+2:s.lineEnd(closer)]
	first, last := len(bytes.Trim(before, " \t>")) == 0, len(bytes.TrimSpace(after)) == 0
	deliberate := spaced || first
	if mark == mathMark {
		// Math that holds a blank line has one of its delimiters on a line alone.
		deliberate = (first || last && opensLine) && (opensLine && (endsLine || first && last) || !s.holdsBlankLine(opener, closer))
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
	var fence []byte
	inFence := None // stands if the fence turns out never to close
	mayBeCode, margin := false, s.column(opener)
	for at, end := s.lineEnd(opener)+1, 0; at < len(s.buf) && s.err == nil; at = end + 1 {
		end = s.lineEnd(at)
		s.spend(at, end-at+1)
		content := s.trim(at, end)
		// Indented code follows a blank line, and is more than a bare delimiter.
		mayBeCode = content.Len() == 0 || mayBeCode && content.Start-at >= margin+codeIndent && content.Len() > 2
		switch run := fenceRun(s.buf[at:end]); {
		case fence == nil && run != nil:
			fence = run
		case fence == nil:
			if closer := s.nextDelimiter(at, end, mark); closer != None && !mayBeCode {
				return closer
			}
		case bytes.HasPrefix(run, fence):
			fence, inFence = nil, None
		case inFence == None:
			inFence = s.nextDelimiter(at, end, mark)
		}
	}
	s.hidden.exhausted[mark] = inFence == None
	return inFence
}

// fenceRun returns the backticks or tildes of a line that looks like a fence,
// behind any quote and list markers.
func fenceRun(line []byte) []byte {
	line = bytes.TrimLeft(line, " \t>-+*.)0123456789")
	if len(line) == 0 || line[0] != '`' && line[0] != '~' {
		return nil
	}
	info := bytes.TrimLeft(line, string(line[:1]))
	if run := line[:len(line)-len(info)]; len(run) >= 3 && !bytes.Contains(info, []byte("`")) {
		return run
	}
	return nil
}
