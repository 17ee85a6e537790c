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
	// ToLower would drop the dot of İ, which stays when it is written as a mark of its own.
	lower := strings.ToLower(strings.ReplaceAll(name, "İ", "i\u0307"))
	// Greek has two lower-case forms of sigma, and ToLower keeps them apart.
	return norm.NFC.String(strings.ReplaceAll(lower, "ς", "σ"))
}

// JoinWords returns the words of a text, with one byte between each two.
func JoinWords(text string, isSeparator func(rune) bool, between byte) string {
	joined := make([]byte, 0, 128)
	isInWord := false
	for _, r := range text {
		wasInWord := isInWord
		if isInWord = !isSeparator(r); !isInWord {
			continue
		}
		if !wasInWord && len(joined) > 0 {
			joined = append(joined, between)
		}
		joined = utf8.AppendRune(joined, r)
	}
	return string(joined)
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
