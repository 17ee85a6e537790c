// Package wire writes the JSON of public types.
package wire

import (
	"bytes"
	"encoding/json"
)

// Marshal is like json.Marshal, but does not escape "<", ">" and "&", since the
// escapes cost a language model tokens. If a MarshalJSON method returns the result,
// the encoder that called the method may still escape them.
func Marshal[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	err := Append(&out, value)
	return out.Bytes(), err
}

// Append is like Marshal, but adds the JSON to out.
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
