package locate

import "strings"

// firstChars returns the first n code points of text, or all if it has fewer.
func firstChars(text string, n int) string {
	for at := range text {
		n--
		if n < 0 {
			return text[:at]
		}
	}
	return text
}

// breaks are the places to cut a text that is too long, best first.
var breaks = []string{"\n", ". ", "。", "; ", "；", ", ", "，", "、", " ", "\t", ",", ";", "/"}

// lastBreak returns the best offset in the second half of text at which to cut
// it, or its length if that half has none.
func lastBreak(text string) int {
	half := len(text) / 2
	for _, mark := range breaks {
		if at := strings.LastIndex(text[half:], mark); at >= 0 {
			return half + at + len(mark)
		}
	}
	return len(text)
}
