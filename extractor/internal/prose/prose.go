// Package prose tells prose from code, and finds its sentences.
package prose

import (
	"iter"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/source"
)

// IsFile reports whether a file's name marks it as prose.
func IsFile(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".txt", ".text", ".rst", ".adoc", ".asciidoc", ".org", ".tex", ".wiki", ".qmd", ".rmd", ".eml":
		return true
	case "":
		return !strings.HasSuffix(path.Base(name), "file") // README is prose, and Makefile is not.
	}
	return source.IsMarkdown(name)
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

// SentenceEnds yields the offset at which each sentence in a span ends. It does not yield
// the end of the span unless a mark there is sure to close a sentence.
func SentenceEnds(text string, span source.Span) iter.Seq[int] {
	return func(yield func(int) bool) {
		start := span.Start
		for at := start; at < span.End; at++ {
			if !sentenceMarks[text[at]] {
				continue
			}
			if length := sentenceEnd(text[start:span.End], at-start); length > 0 {
				start += length
				at = start - 1
				if !yield(start) {
					return
				}
			}
		}
	}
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

// EndsInColon reports whether a paragraph of Markdown does, within emphasis or not.
func EndsInColon(paragraph string) bool {
	return strings.HasSuffix(strings.TrimRight(paragraph, "*_"), ":")
}
