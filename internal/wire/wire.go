// Package wire writes the JSON of public types.
package wire

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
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

// Indent is like Marshal, with indented lines.
func Indent[T any](value T) (string, error) {
	compact, err := Marshal(value)
	if err != nil {
		return "", err
	}
	var out bytes.Buffer
	err = json.Indent(&out, compact, "", "  ")
	return out.String(), err
}

// FillList writes indented JSON in which the top-level key has an empty list,
// with items in that list. It encodes one at a time, since encoding/json needs
// several times the memory of what it writes.
func FillList[T any](out io.Writer, indented, key string, items []T) error {
	const prefix = "    "
	opener := "\n  \"" + key + "\": ["
	head, tail, _ := strings.Cut(indented, opener)
	var compact bytes.Buffer
	pending := bytes.NewBufferString(head + opener)
	for i := range items {
		if i > 0 {
			pending.WriteByte(',')
		}
		pending.WriteString("\n" + prefix)
		compact.Reset()
		err := Append(&compact, &items[i])
		if err == nil {
			err = json.Indent(pending, compact.Bytes(), prefix, "  ")
		}
		if err == nil {
			_, err = pending.WriteTo(out)
		}
		if err != nil {
			return err
		}
	}
	if len(items) > 0 {
		pending.WriteString("\n  ")
	}
	pending.WriteString(tail + "\n")
	_, err := pending.WriteTo(out)
	return err
}

// OrNull returns a value that encodes as text, or as null if text is empty.
func OrNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
