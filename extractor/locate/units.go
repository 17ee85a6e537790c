package locate

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/source"
)

// maxUnit is the length in bytes of the longest unit. A longer sentence or line is split.
const maxUnit = 400

// isProse reports whether a file's name marks it as prose, which is split into sentences.
func isProse(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".txt", ".text", ".rst", ".adoc", ".asciidoc", ".org", ".tex", ".wiki", ".qmd", ".rmd", ".eml":
		return true
	case "":
		return !strings.HasSuffix(path.Base(name), "file") // README is prose, and Makefile is not.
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
	verbatim := s.verbatim
	prose := isProse(s.Path)
	count := s.lines.Count()
	for n := 1; n <= count && !s.stopped; n++ {
		line := s.lines.Line(n)
		for len(verbatim) > 0 && verbatim[0].End <= line.Start {
			verbatim = verbatim[1:]
		}
		isVerbatim := len(verbatim) > 0 && verbatim[0].Start < line.End
		switch {
		case prose && !isVerbatim:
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

// sentenceMarks is true for the first byte of every mark that can end a sentence.
var sentenceMarks = func() (marks [256]bool) {
	for _, mark := range `.!?\` + wideStops {
		marks[string(mark)[0]] = true
	}
	return marks
}()

// wideStops are the marks of other scripts that end a sentence even with no space after them.
const wideStops = "。！？।؟"

// emitSentences emits each sentence in a span.
func (s *splitter) emitSentences(span source.Span) {
	text := s.Text[:span.End]
	start := span.Start
	for at := start; at < len(text) && !s.stopped; at++ {
		if !sentenceMarks[text[at]] {
			continue
		}
		if end := sentenceEnd(text[start:], at-start); end > 0 {
			s.emitUnit(source.Span{Start: start, End: start + end})
			start += end
			at = start - 1
		}
	}
	s.emitUnit(source.Span{Start: start, End: span.End})
}

// sentenceEnd returns the end of the sentence that starts text, if the character
// at the offset closes it, or else 0.
func sentenceEnd(text string, at int) int {
	const closers = `"')]*_”’」』）` // These may follow the mark, and belong to the sentence.
	mark, size := utf8.DecodeRuneInString(text[at:])
	if mark == '\\' {
		return escapedSentenceEnd(text, at)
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
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " \t\r\n"))
	if mark == '.' && (unicode.IsLower(next) || isAbbreviation(text[:at])) {
		return 0
	}
	return end
}

// escapedSentenceEnd is sentenceEnd for text inside JSON, where a line break is written
// \n. Two such breaks end a sentence, and so does one after a full stop.
func escapedSentenceEnd(text string, at int) int {
	const lineBreak = `\n`
	end := at
	for strings.HasPrefix(text[end:], lineBreak) {
		end += len(lineBreak)
	}
	if breaks := (end - at) / len(lineBreak); breaks > 1 || breaks == 1 && strings.HasSuffix(text[:at], ".") {
		return end
	}
	return 0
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
			piece.End = runeStart(s.Text, piece.Start+maxUnit)
			piece.End = piece.Start + lastBreak(piece.Of(s.Text))
		}
		rest = source.Trim(s.Text, source.Span{Start: piece.End, End: rest.End})
		piece.End = source.Trim(s.Text, piece).End
		s.stopped = !s.emit(piece)
	}
}
