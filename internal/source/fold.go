package source

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold returns a key that is equal for names which differ only in letter case
// or Unicode form.
func Fold(name string) string {
	if isASCII(name) {
		return strings.ToLower(name)
	}
	// Greek has two lower-case forms of sigma, and ToLower keeps them apart.
	return norm.NFC.String(strings.ReplaceAll(strings.ToLower(norm.NFD.String(name)), "ς", "σ"))
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
