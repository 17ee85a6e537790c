package locate

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/extractor/internal/prose"
	"github.com/mdpluck/mdpluck/internal/source"
)

// maxUnit is the length in bytes of the longest unit. A longer sentence or line is split.
const maxUnit = 400

// splitter cuts a text into units, the smallest things that are ranked:
// sentences in prose, and lines in code.
type splitter struct {
	*linedFile
	outline
	// emit takes each unit in order, and returns false to stop.
	emit    func(source.Span) bool
	stopped bool
}

func (s *splitter) split() {
	verbatim := s.verbatim
	isProse := prose.IsFile(s.Path)
	count := s.lines.Count()
	for n := 1; n <= count && !s.stopped; n++ {
		line := s.lines.Line(n)
		for len(verbatim) > 0 && verbatim[0].End <= line.Start {
			verbatim = verbatim[1:]
		}
		isVerbatim := len(verbatim) > 0 && verbatim[0].Start < line.End
		switch {
		case isProse && !isVerbatim:
			// A sentence may run over several lines, so wrapped lines are split together.
			for n < count && wraps(s.lines.Line(n).Of(s.Text), s.lines.Line(n+1).Of(s.Text)) {
				n++
			}
			s.emitSentences(source.Span{Start: line.Start, End: s.lines.Line(n).End})
		case line.Len() > maxUnit:
			s.emitSentences(line)
		default:
			s.emitUnit(line)
		}
	}
}

// wraps reports whether a line of prose seems to run on into the next, unlike
// the lines of a list, a log or a chat.
func wraps(line, next string) bool {
	const minWidth, maxWidth = 30, 250 // characters in a line that was wrapped for its width
	line = strings.TrimRight(line, " \t")
	next = strings.TrimLeft(next, " \t>")
	if width := utf8.RuneCountInString(line); width < minWidth || width > maxWidth {
		return false
	}
	if line[0] == '#' || next == "" || strings.HasPrefix(next, "```") {
		return false // a heading, or the end of a paragraph
	}
	if word, _, _ := strings.Cut(next, " "); strings.HasSuffix(word, ":") {
		// The next line starts with a key, or the name of a speaker.
		return false
	}
	end, _ := utf8.DecodeLastRuneInString(line)
	start, _ := utf8.DecodeRuneInString(next)
	if unicode.IsLower(start) {
		return true
	}
	if len(next) > 1 && start == '[' && unicode.IsDigit(rune(next[1])) {
		return false // a time stamp
	}
	unfinished := unicode.IsLetter(end) || strings.ContainsRune(",`，、", end)
	return unfinished && (unicode.IsLetter(start) || strings.ContainsRune("[(`\"“", start))
}

// emitSentences emits each sentence in a span.
func (s *splitter) emitSentences(span source.Span) {
	for end := range prose.SentenceEnds(s.Text, span) {
		if s.stopped {
			return
		}
		s.emitUnit(source.Span{Start: span.Start, End: end})
		span.Start = end
	}
	s.emitUnit(span)
}

// emitUnit emits a span as one unit, or as several if it is too long. A unit that
// starts a line keeps its indentation.
func (s *splitter) emitUnit(span source.Span) {
	const maxIndent = 64
	rest := source.Trim(s.Text, span)
	startsLine := span.Start == 0 || s.Text[span.Start-1] == '\n' || s.Text[span.Start-1] == '\r'
	if startsLine && rest.Len() > 0 && rest.Start-span.Start <= maxIndent {
		rest.Start = span.Start
	}
	for rest.Len() > 0 && !s.stopped {
		piece := rest
		if piece.Len() > maxUnit {
			piece.End = source.RuneStart(s.Text, piece.Start+maxUnit)
			piece.End = piece.Start + lastBreak(piece.Of(s.Text))
		}
		rest = source.Trim(s.Text, source.Span{Start: piece.End, End: rest.End})
		piece.End = source.Trim(s.Text, piece).End
		s.stopped = !s.emit(piece)
	}
}
