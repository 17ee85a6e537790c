// Package wire writes the JSON of public types.
package wire

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"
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

// FillList writes indented JSON in which the top-level key has an empty list,
// with items in that list. It encodes a few at a time, since encoding/json needs
// several times the memory of what it writes.
func FillList[T any](out io.StringWriter, indented, key string, items []T) error {
	const atATime = 256
	opener := "\n  \"" + key + "\": ["
	head, tail, _ := strings.Cut(indented, opener)
	if _, err := out.WriteString(head + opener); err != nil {
		return err
	}
	separator := ""
	for some := range slices.Chunk(items, atATime) {
		list, err := Indent(some, "  ")
		if err == nil {
			_, err = out.WriteString(separator + list[len("["):len(list)-len("\n  ]")])
		}
		if err != nil {
			return err
		}
		separator = ","
	}
	if len(items) > 0 {
		tail = "\n  " + tail
	}
	_, err := out.WriteString(tail + "\n")
	return err
}

// OrNull returns a value that encodes as text, or as null if text is empty.
func OrNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
