package scan

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// scanTag records the tag that may start at offset at.
func (s *scanner) scanTag(at int, run Span) int {
	if !s.mayStartTag(at, run) || s.html.inCode > 0 {
		return at + 1
	}
	name := s.Text[at+1 : run.End]
	if length := strings.IndexFunc(name, func(r rune) bool { return !IsTagRune(r) }); length >= 0 {
		name = name[:length]
	}
	end := at + 1 + len(name)
	if strings.HasSuffix(name, "_") && s.firstUnderscore(run) < at {
		name = strings.TrimRight(name, "_") // It closes emphasis.
	}
	if strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) }) {
		s.Tags = append(s.Tags, Span{Start: at, End: at + 1 + len(name)})
	}
	return end
}

// mayStartTag reports whether at follows white space, or the marks of emphasis.
func (s *scanner) mayStartTag(at int, run Span) bool {
	before := s.Text[run.Start:at]
	if marks := strings.TrimRight(before, "_"); marks != before {
		return !endsInWord(marks)
	}
	last, _ := utf8.DecodeLastRune(s.buf[run.Start:at])
	afterEmphasis := last == '*' || strings.HasSuffix(before, "~~") || strings.HasSuffix(before, "==")
	return before == "" || unicode.IsSpace(last) || afterEmphasis
}

func endsInWord(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return unicode.IsLetter(last) || unicode.IsDigit(last) || last == '_' || last == '#'
}

// firstUnderscore returns where a "_" first opens emphasis, or the run's end.
func (s *scanner) firstUnderscore(run Span) int {
	if s.underscore == None {
		s.underscore = run.Start
		for s.underscore < run.End && (s.buf[s.underscore] != '_' || endsInWord(s.Text[run.Start:s.underscore])) {
			s.underscore++
		}
	}
	return s.underscore
}

// IsTagRune reports whether r can be part of a tag. As in Obsidian, that is all
// but white space, most ASCII symbols and two blocks of punctuation.
func IsTagRune(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '_' || r == '-' || r == '/' || unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	const inWordsAndEmoji = "\u200C\u200D‼⁉"
	punctuation := '\u2000' <= r && r <= '\u206F' || '\u2E00' <= r && r <= '\u2E7F'
	return !unicode.IsSpace(r) && !unicode.IsControl(r) && (!punctuation || strings.ContainsRune(inWordsAndEmoji, r))
}

// SplitTags returns the tags in the values of the front matter's "tags". A value may list
// several, with commas or spaces between them.
func SplitTags(values []string) (tags []string) {
	for _, value := range values {
		tags = append(tags, strings.FieldsFunc(value, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })...)
	}
	return tags
}
