package data

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
)

// format is the syntax of a config.
type format uint8

const (
	inScript format = iota
	inJSON
	inYAML
	inTOML
)

func formatOf(name string) format {
	switch path.Ext(name) {
	case ".json":
		return inJSON
	case ".yaml", ".yml":
		return inYAML
	case ".toml":
		return inTOML
	}
	return inScript
}

// Literal returns the span of the value with its quotes.
func (p *Place) Literal() source.Span {
	if p.Quote == 0 {
		return p.Span
	}
	return source.Span{Start: p.Start - 1, End: p.End + 1}
}

// Write returns the edit that puts another text in the place, which must be valid UTF-8.
// The quotes stay as they are, unless the text would then be read as something else.
func (p *Place) Write(text string) source.Edit {
	return source.Edit{Span: p.Literal(), Text: formatOf(p.File).literal(text, p.Quote)}
}

// literal writes a text in the wanted quotes, or bare if that is 0. Double quotes are the fallback.
func (f format) literal(text string, quote byte) string {
	isPlain := !strings.ContainsFunc(text, needsEscape)
	switch {
	case quote == 0 && f == inYAML && isBareInYAML(text):
		return text
	case quote == '\'' && f == inYAML && isPlain:
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	case quote == '\'' && f == inTOML && isPlain && !strings.Contains(text, "'"):
		return "'" + text + "'"
	case quote == '\'' && f == inScript:
		return escaped(text, '\'')
	case quote == '`' && !strings.ContainsAny(text, "`$"):
		return escaped(text, '`')
	}
	return escaped(text, '"')
}

// needsEscape reports whether some format takes a character for the end of a line, or forbids it.
func needsEscape(c rune) bool {
	return unicode.IsControl(c) || strings.ContainsRune("\u2028\u2029\uFEFF\uFFFE\uFFFF", c)
}

// escaped uses only the escapes that all formats share.
func escaped(text string, quote rune) string {
	var out strings.Builder
	out.WriteRune(quote)
	for _, c := range text {
		switch {
		case c == quote || c == '\\':
			out.WriteString(`\` + string(c))
		case needsEscape(c):
			fmt.Fprintf(&out, `\u%04X`, c)
		default:
			out.WriteRune(c)
		}
	}
	out.WriteRune(quote)
	return out.String()
}

// bareText matches a text that has none of YAML's syntax, in a block or in brackets.
var bareText = memo.Regexp(`^[\pL\pN_./](?:[\pL\pM\pN_./()'&+ -]|\b#)*$`)

// isBareInYAML reports whether a text needs no quotes. It must not look like a number,
// a date or a truth value in any version of YAML.
func isBareInYAML(text string) bool {
	keywords := []string{"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
	isKeyword := slices.Contains(keywords, strings.ToLower(text))
	if isKeyword || !bareText().MatchString(text) || strings.HasSuffix(text, " ") {
		return false
	}
	mayBeNumber := strings.IndexByte("0123456789._", text[0]) >= 0
	return !mayBeNumber || strings.Contains(text, "/") || source.IsMarkdown(text)
}
