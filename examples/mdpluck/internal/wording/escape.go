package wording

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Printable makes text safe within one line of a message. It escapes the characters
// by which a document could drive a terminal or forge a line of a log.
func Printable(text string) string {
	return escape(text, func(r rune) bool {
		return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	})
}

// PrintableLines makes text of several lines safe for a terminal. It escapes every
// control character except tabs and line endings.
func PrintableLines(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return escape(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' })
}

func escape(text string, isUnsafe func(rune) bool) string {
	if !strings.ContainsFunc(text, isUnsafe) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case !isUnsafe(r):
			out.WriteRune(r)
		case r >= unicode.MaxASCII:
			// A JSON encoder leaves these raw, so their escape must be valid in JSON.
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return out.String()
}
