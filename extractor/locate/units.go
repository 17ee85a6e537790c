package locate

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/source"
)

// maxUnit is the length in bytes at which a sentence or a line is split.
const maxUnit = 400

// isProse reports whether a file's name says that it is read by sentences.
func isProse(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".txt", ".text", ".rst", ".adoc", ".asciidoc", ".org", ".tex", ".wiki", ".qmd", ".rmd", ".mdown", ".mkd", ".eml":
		return true
	case "":
		base := path.Base(name)
		return !strings.HasSuffix(base, "file") // Makefile, Dockerfile
	}
	return source.IsMarkdown(name)
}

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
	verbatim, prose := s.verbatim, isProse(s.Path)
	for n, count := 1, s.lines.Count(); n <= count && !s.stopped; n++ {
		line := s.lines.Line(n)
		for len(verbatim) > 0 && verbatim[0].End <= line.Start {
			verbatim = verbatim[1:]
		}
		if !prose || len(verbatim) > 0 && verbatim[0].Start < line.End {
			if line.Len() <= maxUnit {
				s.pieces(line)
			} else {
				s.sentences(line)
			}
			continue
		}
		for last := line; n < count; n++ {
			next := s.lines.Line(n + 1)
			if !wraps(last.Of(s.Text), next.Of(s.Text)) {
				break
			}
			last, line.End = next, next.End
		}
		s.sentences(line)
	}
}

// wraps reports whether a line of prose seems to run on into the next, unlike
// the lines of a list, a log or a chat.
func wraps(line, next string) bool {
	const shortest, longest = 30, 250 // characters in a line that was wrapped for its width
	line, next = strings.TrimRight(line, " \t"), strings.TrimLeft(next, " \t>")
	if width := utf8.RuneCountInString(line); width < shortest || width > longest || next == "" || line[0] == '#' || strings.HasPrefix(next, "```") {
		return false
	}
	if word, _, _ := strings.Cut(next, " "); strings.HasSuffix(word, ":") {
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

// sentenceMarks has the first byte of every mark that can end a sentence.
var sentenceMarks = func() (marks [256]bool) {
	for _, mark := range `.!?\` + wideStops {
		marks[string(mark)[0]] = true
	}
	return marks
}()

// wideStops end a sentence with no space after them.
const wideStops = "。！？।؟"

func (s *splitter) sentences(span source.Span) {
	text, start := s.Text[:span.End], span.Start
	for at := start; at < len(text) && !s.stopped; at++ {
		if !sentenceMarks[text[at]] {
			continue
		}
		if end := sentenceEnd(text[start:], at-start); end > 0 {
			s.pieces(source.Span{Start: start, End: start + end})
			start += end
			at = start - 1
		}
	}
	s.pieces(source.Span{Start: start, End: span.End})
}

// sentenceEnd returns the end of the sentence that starts text, if the character
// at the offset closes it, or else 0.
func sentenceEnd(text string, at int) int {
	const closers, escapedBreak = `"')]*_”’」』）`, `\n`
	mark, size := utf8.DecodeRuneInString(text[at:])
	if mark == '\\' { // Text inside JSON has its line breaks escaped.
		rest := text[at:]
		for strings.HasPrefix(rest, escapedBreak) {
			rest = rest[len(escapedBreak):]
		}
		if breaks := len(text) - at - len(rest); breaks > len(escapedBreak) || breaks > 0 && strings.HasSuffix(text[:at], ".") {
			return at + breaks
		}
		return 0
	}
	if mark >= utf8.RuneSelf && !strings.ContainsRune(wideStops, mark) {
		return 0
	}
	rest := strings.TrimLeft(text[at+size:], closers)
	end := len(text) - len(rest)
	if mark >= utf8.RuneSelf {
		return end
	}
	if rest == "" || !source.IsSpace(rest[0]) {
		return 0
	}
	if next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " \t\r\n")); mark == '.' && (unicode.IsLower(next) || isAbbreviation(text[:at])) {
		return 0
	}
	return end
}

// isAbbreviation reports whether a full stop after text would belong to its last
// word: a title, an initial or the number of a list item.
func isAbbreviation(text string) bool {
	const longest = 12
	if len(text) < longest && strings.Trim(text, " \t#>0123456789") == "" {
		return true
	}
	tail := text[max(0, len(text)-longest):]
	switch word := tail[strings.LastIndexAny(tail, " \t\r\n(.")+1:]; word {
	case "Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Jr", "Sr", "No", "Fig", "vs", "cf", "al":
		return true
	default:
		return len(word) == 1 && unicode.IsLetter(rune(word[0]))
	}
}

// pieces emits a span as one unit, or as several if it is too long. A unit that
// starts a line keeps its indentation.
func (s *splitter) pieces(span source.Span) {
	const maxIndent = 64
	rest := source.Trim(s.Text, span)
	if startsLine := span.Start == 0 || s.Text[span.Start-1] == '\n' || s.Text[span.Start-1] == '\r'; startsLine && rest.Len() > 0 && rest.Start-span.Start <= maxIndent {
		rest.Start = span.Start
	}
	for rest.Len() > 0 && !s.stopped {
		piece := rest
		if piece.Len() > maxUnit {
			piece.End = runeStart(s.Text, piece.Start+maxUnit)
			piece.End = piece.Start + lastBreak(piece.Of(s.Text))
		}
		rest = source.Trim(s.Text, source.Span{Start: piece.End, End: rest.End})
		piece.End = source.Trim(s.Text, piece).End
		s.stopped = !s.emit(piece)
	}
}
