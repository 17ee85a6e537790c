package slug

import (
	"strings"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
)

// GitHub is the rule of github.com, which gives HTML headings an id too.
var GitHub = &Rule{IDs: func(anchors []scan.Anchor) []string {
	ids, used := make([]string, len(anchors)), make(numberer, len(anchors))
	for i := range anchors {
		if anchors[i].Level > 0 {
			ids[i] = used.next(Of(anchors[i].Text))
		}
	}
	return ids
}}

// Of returns the id that GitHub makes from a heading's rendered text.
func Of(text string) string {
	if id, ok := ofASCII(text); ok {
		return id
	}
	return inOwnCase(lower(text))
}

// inOwnCase is Of without the change of letter case.
func inOwnCase(text string) string {
	return keep(text, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) ||
			r > unicode.MaxASCII && unicode.In(r, unicode.M, unicode.Pc, unicode.Nl, unicode.Other_Alphabetic)
	}, isASCIISpace)
}

// ofASCII is a fast path for Of. It reports false for text that is not all ASCII.
func ofASCII(text string) (string, bool) {
	id := make([]byte, 0, 64)
	for _, c := range []byte(text) {
		switch {
		case c > unicode.MaxASCII:
			return "", false
		case c == ' ':
			id = append(id, '-')
		case 'A' <= c && c <= 'Z':
			id = append(id, c-'A'+'a')
		case 'a' <= c && c <= 'z', '0' <= c && c <= '9', c == '-', c == '_':
			id = append(id, c)
		}
	}
	return string(id), true
}

// lower changes letter case as JavaScript, Python and Rust do.
func lower(text string) string {
	// Unlike in Go, İ becomes two code points, and Σ has its own form at the end of a word.
	if strings.Contains(text, "İ") || strings.Contains(text, "Σ") {
		text = finalSigma().ReplaceAllString(strings.ReplaceAll(text, "İ", "i\u0307"), "${1}ς$2")
	}
	return strings.ToLower(text)
}

var finalSigma = memo.Regexp(`(\pL)Σ(\PL|$)`)
