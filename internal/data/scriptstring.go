package data

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/mdpluck/mdpluck/internal/memo"
)

// place returns where the string or key at token i is written. It is nil for one with an
// escape of anything but a quote or a slash, since an edit could not keep that spelling.
func (s *script) place(i int) *Place {
	word := s.word(i)
	for at := 0; at < len(word)-1; at++ {
		if word[at] == '\\' {
			at++
			if strings.IndexByte(`\'"/`, word[at]) < 0 {
				return nil
			}
		}
	}
	return placeOf(s.name, s.text, s.tokens[i].Span)
}

// unquote returns the text of a string, and any other word as it is.
func unquote(word string) string {
	if !isQuoted(word) {
		return word
	}
	return unescape(word[1 : len(word)-1])
}

// escape matches a whole run of \uXXXX, since two of those may be one character.
var escape = memo.Regexp(`(?s)(?:\\u[[:xdigit:]]{4})+|\\(?:u\{[[:xdigit:]]+\}|x[[:xdigit:]]{2}|\r\n|.)`)

func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return escape().ReplaceAllStringFunc(text, decodeEscape)
}

func decodeEscape(written string) string {
	rest := written[1:]
	if i := strings.Index("bfnrtv0", rest); i >= 0 {
		return "\b\f\n\r\t\v\x00"[i : i+1]
	}
	switch {
	case strings.ContainsAny(rest, "\r\n\u2028\u2029"):
		return "" // The string goes on in the next line.
	case len(rest) == 1 || rest[0] != 'x' && rest[0] != 'u':
		return rest
	case rest[0] == 'x' || rest[1] == '{':
		code, _ := strconv.ParseInt(strings.Trim(rest, "xu{}"), 16, 32) // Too large a number gives U+FFFD.
		return string(rune(code))
	}
	var units []uint16
	for digits := range strings.SplitSeq(rest[1:], `\u`) {
		unit, _ := strconv.ParseUint(digits, 16, 16)
		units = append(units, uint16(unit))
	}
	return string(utf16.Decode(units))
}

// concatenate returns the value of a + b, if both are strings.
func (s *script) concatenate(a, b *Value) *Value {
	const maxJoined = 4096 // A few lines could otherwise double a string until it fills the memory.
	isNumber := func(v *Value) bool { return v.Place == nil && strings.Trim(v.Text, "0123456789.") == "" }
	if !a.Is(Scalar) || !b.Is(Scalar) || len(a.Text)+len(b.Text) > maxJoined {
		return &Value{Kind: Computed}
	}
	if a.Text != "" && b.Text != "" && isNumber(a) && isNumber(b) {
		return &Value{Kind: Computed}
	}
	return &Value{Kind: Scalar, Text: a.Text + b.Text}
}

// template returns the value of the text in backticks, if each ${} in it names a string.
func (s *script) template(text string) *Value {
	value := scalar("")
	for text != "" && value.Is(Scalar) {
		literal, rest, hasName := strings.Cut(text, "${")
		value = s.concatenate(value, scalar(unescape(literal)))
		var name string
		name, text, _ = strings.Cut(rest, "}")
		if hasName {
			value = s.concatenate(value, s.named(strings.TrimSpace(name)))
		}
	}
	return value
}
