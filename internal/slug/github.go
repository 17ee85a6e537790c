package slug

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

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
	return keep(lower(text), func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) ||
			r > unicode.MaxASCII && unicode.In(r, unicode.M, unicode.Pc, unicode.Nl, unicode.Other_Alphabetic)
	}, isBlank)
}

// lower changes letter case as JavaScript, Python and Rust do.
func lower(text string) string {
	if strings.Contains(text, "İ") || strings.Contains(text, "Σ") { // These have no one lower-case letter.
		text = finalSigma().ReplaceAllString(strings.ReplaceAll(text, "İ", "i\u0307"), "${1}ς$2")
	}
	return strings.ToLower(text)
}

var finalSigma = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\pL)Σ(\PL|$)`) })
