package data

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// tomlOutline is what can be told about TOML without decoding it. It is right up to the
// first syntax error, where the decoder stops too.
type tomlOutline struct {
	// keys counts the "=", ".", "[" and "{" outside strings and comments. The text cannot
	// define more keys, tables and arrays than that.
	keys int
	// strings are the strings that are values, not keys, in source order.
	strings []tomlString
}

type tomlString struct {
	source.Span             // with the quotes
	quotes      int         // at each end: 1 or 3
	key         source.Span // the last part of the nearest key before it
}

func outlineTOML(text string) (outline tomlOutline) {
	var word, key source.Span // the last string or bare word, and the last one before a "="
	inValue := false          // a "=" has been seen, and its value has not ended
	depth := 0                // open brackets and braces
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case ' ', '\t', '\r', ',':
			continue
		case '\n':
			inValue = inValue && depth > 0
		case '#':
			comment, _, _ := strings.Cut(text[at:], "\n")
			at += len(comment) - 1
		case '=':
			outline.keys++
			key = word
			inValue = true
		case '.':
			outline.keys++
		case '[', '{':
			outline.keys++
			depth++
		case ']', '}':
			depth--
		case '"', '\'':
			end, quotes := tomlStringEnd(text, at)
			if end <= at {
				return outline
			}
			word = source.Span{Start: at, End: end}
			next := strings.TrimLeft(text[end:], " \t")
			isKey := !inValue || strings.HasPrefix(next, "=") || strings.HasPrefix(next, ".")
			if !isKey {
				outline.strings = append(outline.strings, tomlString{word, quotes, key})
			}
			at = end - 1
		default:
			if word.End != at {
				word.Start = at
			}
			word.End = at + 1
		}
	}
	return outline
}

// tomlStringEnd returns the end of the string that starts at start, or 0 if it is not
// closed, and the number of quotes that delimit it.
func tomlStringEnd(text string, start int) (end, quotes int) {
	triple := strings.Repeat(text[start:start+1], 3)
	if !strings.HasPrefix(text[start:], triple) {
		return ClosingQuote(text, start) + 1, 1
	}
	for at := start + len(triple); at < len(text); at++ {
		if strings.HasPrefix(text[at:], triple) {
			// The string's own text may end in quotes. The last three close it.
			return len(text) - len(strings.TrimLeft(text[at:], triple)), len(triple)
		}
		if text[at] == '\\' && text[start] == '"' {
			at++
		}
	}
	return 0, 0
}
