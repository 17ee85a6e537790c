// Package wire writes the JSON of public types.
package wire

import (
	"bytes"
	"encoding/json"
)

// Marshal is json.Marshal without the escaping of "<", ">" and "&", which
// costs tokens. An outer encoder that wants it still applies it.
func Marshal[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	err := Append(&out, value)
	return out.Bytes(), err
}

// Append is like Marshal, and adds to a buffer.
func Append[T any](out *bytes.Buffer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	out.Truncate(out.Len() - len("\n"))
	return nil
}

// OrNull returns a value that encodes as text, or as null if text is empty.
func OrNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
