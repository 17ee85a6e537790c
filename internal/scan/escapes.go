package scan

import (
	"encoding/hex"
	"html"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/util"
)

// unescape decodes entities and, if asked to, backslash escapes.
func unescape(text string, backslashes bool) string {
	if !strings.Contains(text, `\`) && !strings.Contains(text, "&") {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '&' {
			if value, length := entity(text[i:]); length > 0 {
				out.WriteString(value)
				i += length - 1
				continue
			}
		}
		if backslashes && text[i] == '\\' && i+1 < len(text) && util.IsPunct(text[i+1]) {
			i++
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

// entity decodes the entity that starts text. Its length is 0 if none does.
func entity(text string) (value string, length int) {
	const longest = len("&CounterClockwiseContourIntegral;")
	length = strings.IndexByte(text[:min(len(text), longest)], ';') + 1
	value = html.UnescapeString(text[:length])
	// A name that merely starts with an entity's, as &copyright; does, keeps its end.
	keptItsEnd := value != ";" && strings.HasSuffix(value, ";")
	if value == text[:length] || keptItsEnd || strings.Count(text[:length], "&") > 1 {
		return "", 0
	}
	return value, length
}

// PercentDecode decodes the well-formed escapes in text. If they do not give
// UTF-8, all of them are literal.
func PercentDecode(text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '%' && i+2 < len(text) {
			if decoded, err := hex.AppendDecode(out, []byte(text[i+1:i+3])); err == nil {
				out = decoded
				i += 2
				continue
			}
		}
		out = append(out, text[i])
	}
	if !utf8.Valid(out) {
		return text
	}
	return string(out)
}
