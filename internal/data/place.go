package data

import (
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// Place is where a scalar or a key is written, so that it can be edited. It always
// lies on one line. The uses of a YAML anchor or of a script's constant share a Place.
type Place struct {
	// File is the name of the config, or of the module that it imports the value from.
	File string
	// Span covers the text as written in File, with its escapes and without its quotes.
	source.Span
	// Quote is the character on both sides of the span, or 0 if the text is bare.
	Quote byte
}

// Bounds is where a list or a map is written, so that items can be added.
type Bounds struct {
	File string
	// Span starts at the opening bracket, and ends with the last token before the closing
	// one. In YAML only its start is known, which in a block is that of the first item.
	source.Span
}

// Config reads a config in the format that its name ends in: TOML, YAML (of which the
// first document counts), or else JSON, JavaScript or TypeScript. Its error is an *Error.
//
// These values have a Place, if they are written on one line:
//   - in YAML, scalars and keys without a tag or an anchor;
//   - in TOML, strings in single or double quotes, and the keys that they are assigned to;
//   - in JSON and scripts, keys and strings whose only escapes are of quotes and slashes.
func Config(name, text string, load Loader) (*Value, error) {
	switch path.Ext(name) {
	case ".toml":
		return placedTOML(name, text)
	case ".yaml", ".yml":
		documents, err := readYAML(name, text, newYAMLPlacer(name, text))
		if len(documents) == 0 {
			return nil, err
		}
		return documents[0], nil
	}
	return readScript(name, text, load)
}

// placeOf returns the place of a literal, which is bare or has one quote at each end.
// It is nil if the literal has several lines.
func placeOf(file, text string, literal source.Span) *Place {
	written := literal.Of(text)
	if strings.ContainsAny(written, "\r\n") {
		return nil
	}
	if !isQuoted(written) {
		return &Place{File: file, Span: literal}
	}
	return &Place{File: file, Span: source.Span{Start: literal.Start + 1, End: literal.End - 1}, Quote: written[0]}
}

func isQuoted(literal string) bool {
	return len(literal) >= 2 && strings.IndexByte("\"'`", literal[0]) >= 0
}

// ClosingQuote returns the offset of the quote that ends the YAML or TOML string whose
// first quote is at opener, or -1 if there is none.
func ClosingQuote(text string, opener int) int {
	quote := text[opener]
	for at := opener + 1; at < len(text); at++ {
		switch {
		case quote == '"' && text[at] == '\\', quote == '\'' && strings.HasPrefix(text[at:], "''"):
			at++ // The next byte is escaped.
		case text[at] == quote:
			return at
		}
	}
	return -1
}
