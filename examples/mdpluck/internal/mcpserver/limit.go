package mcpserver

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/extractor/tokens"
)

const (
	// maxAnswerTokens bounds an answer, and maxTextTokens leaves room in it for a title and advice.
	maxAnswerTokens = 8000
	maxTextTokens   = maxAnswerTokens - 200
	// maxErrorBytes bounds an error, which may repeat an argument of any size.
	maxErrorBytes = 2000
)

// head returns as much of a text as an answer may hold, in whole lines if it can.
func head(text string) string {
	if len(text) <= maxTextTokens { // A token has at least one byte.
		return text
	}
	// Counting is quadratic in the length of a word, so the text is counted in pieces.
	const maxPieceBytes = 256
	end := 0
	for left := maxTextTokens; end < len(text); {
		piece := wholeLines(firstBytes(text[end:], maxPieceBytes))
		count, err := tokens.Count(piece)
		if err != nil {
			count = len(piece)
		}
		if left -= count; left < 0 {
			return wholeLines(text[:end])
		}
		end += len(piece)
	}
	return text
}

// wholeLines returns a text up to its last line feed, or all of it if it has none.
func wholeLines(text string) string {
	if end := strings.LastIndexByte(text, '\n'); end >= 0 {
		return text[:end+1]
	}
	return text
}

// firstBytes returns at most n bytes of a text, and splits no character.
func firstBytes(text string, n int) string {
	if n >= len(text) {
		return text
	}
	for back := 1; back < utf8.UTFMax && n > 0 && !utf8.RuneStart(text[n]); back++ {
		n--
	}
	return text[:n]
}

// truncate cuts a text that is too long for an answer, and then adds advice on how to get the rest.
func truncate(text, advice string) string { return withAdvice(head(text), text, advice) }

// withAdvice returns what was kept of a text. If that is not all, the advice follows.
func withAdvice(kept, text, advice string) string {
	if len(kept) == len(text) {
		return text
	}
	return fmt.Sprintf("%s\n[%d more bytes were cut. %s]", kept, len(text)-len(kept), advice)
}

// shortError cuts the middle out of a long error, since the cause stands at its end.
func shortError(message string) string {
	if len(message) <= maxErrorBytes {
		return message
	}
	const half = maxErrorBytes / 2
	return firstBytes(message, half) + " ... " + message[len(firstBytes(message, len(message)-half)):]
}
