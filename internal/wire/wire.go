// Package wire helps the MarshalJSON methods of public types.
package wire

import (
	"bytes"
	"encoding/json"
)

// Marshal is json.Marshal without the escaping of "<", ">" and "&", which
// costs tokens. An outer encoder that wants it still applies it.
func Marshal[T any](value T) ([]byte, error) { return encode(value, "", "") }

// Indent is like Marshal, with indented lines that each start with prefix.
func Indent[T any](value T, prefix string) (string, error) {
	text, err := encode(value, prefix, "  ")
	return string(text), err
}

func encode[T any](value T, prefix, indent string) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, indent)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// OrNull returns a value that encodes as text, or as null if text is empty.
func OrNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
