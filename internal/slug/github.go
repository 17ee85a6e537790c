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
			ids[i] = used.next(gitHubSlug(anchors[i].Text))
		}
	}
	return ids
}}

// gitHubSlug returns the id that GitHub makes from a heading's rendered text.
func gitHubSlug(text string) string {
	if strings.Contains(text, "İ") || strings.Contains(text, "Σ") { // These have no one lower-case letter.
		text = finalSigma().ReplaceAllString(strings.ReplaceAll(text, "İ", "i\u0307"), "${1}ς$2")
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '-':
			return '-'
		case r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		case r > unicode.MaxASCII && unicode.In(r, unicode.M, unicode.Pc, unicode.Nl, unicode.Other_Alphabetic):
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

var finalSigma = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\pL)Σ(\PL|$)`) })
