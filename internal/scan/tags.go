package scan

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// scanTag records the tag that may start at at.
func (s *scanner) scanTag(at int, run Span) int {
	before, _ := utf8.DecodeLastRune(s.buf[run.Start:at])
	if at > run.Start && !unicode.IsSpace(before) || s.html.inCode > 0 {
		return at + 1
	}
	end := at + 1 + tagLength(s.Text[at+1:run.End])
	if end > at+1 {
		s.Tags = append(s.Tags, Span{Start: at, End: end})
	}
	return end
}

// tagLength measures the tag name that starts text, or returns 0.
func tagLength(text string) int {
	end, onlyDigits := len(text), true
	for i, r := range text {
		if !IsTagRune(r) {
			end = i
			break
		}
		onlyDigits = onlyDigits && unicode.IsDigit(r)
	}
	if onlyDigits {
		return 0
	}
	return end
}

// IsTagRune reports whether r can be part of a tag.
func IsTagRune(r rune) bool {
	const (
		nonJoiner, joiner         = '\u200C', '\u200D'
		lightestSkin, darkestSkin = '\U0001F3FB', '\U0001F3FF'
	)
	switch {
	case r == '_' || r == '-' || r == '/' || unicode.IsLetter(r) || unicode.IsDigit(r):
		return true
	case r < utf8.RuneSelf:
		return false
	}
	const emojiInOtherCategories = "‼⁉↔⤴⤵◻◼◽◾〰〽"
	return unicode.In(r, unicode.M, unicode.So) || strings.ContainsRune(emojiInOtherCategories, r) ||
		r == nonJoiner || r == joiner || lightestSkin <= r && r <= darkestSkin
}
