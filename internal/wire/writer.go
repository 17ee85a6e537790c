package wire

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
)

// Writer writes indented JSON piece by piece, since encoding/json needs several
// times the memory of what it writes. Close reports the first error.
type Writer struct {
	out     *bufio.Writer
	indent  string
	started bool // the innermost object or list has an item
	err     error

	compact, indented bytes.Buffer // reused by each call of Value
}

// NewWriter returns a writer for one value.
func NewWriter(out io.Writer) *Writer { return &Writer{out: bufio.NewWriter(out)} }

// Close ends the last line, and returns the first error.
func (w *Writer) Close() error {
	w.write("\n")
	return cmp.Or(w.err, w.out.Flush())
}

// Object writes an object. fill writes its members, with Key, Member or List.
func (w *Writer) Object(fill func()) { w.nest("{", "}", fill) }

// Key starts a member, whose value must follow.
func (w *Writer) Key(name string) {
	w.nextItem()
	Value(w, name)
	w.write(": ")
}

// Member writes a key and its value.
func Member[T any](w *Writer, name string, value T) {
	w.Key(name)
	Value(w, value)
}

// List writes a key and a list, one item at a time.
func List[T any](w *Writer, name string, items []T) {
	w.Key(name)
	w.nest("[", "]", func() {
		for i := range items {
			w.nextItem()
			Value(w, &items[i])
		}
	})
}

// Value encodes a value in one piece, and writes it at the current indentation.
func Value[T any](w *Writer, value T) {
	if w.err != nil {
		return
	}
	w.compact.Reset()
	w.err = Append(&w.compact, value)
	encoded := &w.compact
	if w.err == nil && w.compact.Bytes()[0] != '"' { // A string has nothing to indent, and may be long.
		w.indented.Reset()
		w.err = json.Indent(&w.indented, w.compact.Bytes(), w.indent, "  ")
		encoded = &w.indented
	}
	if w.err == nil {
		_, w.err = encoded.WriteTo(w.out)
	}
}

// nest writes a pair of brackets, and indents what fill writes between them.
func (w *Writer) nest(opener, closer string, fill func()) {
	outer := w.indent
	w.write(opener)
	w.indent = outer + "  "
	w.started = false
	fill()
	if w.started {
		w.write("\n" + outer)
	}
	w.write(closer)
	w.indent = outer
	w.started = true
}

func (w *Writer) nextItem() {
	if w.started {
		w.write(",")
	}
	w.write("\n")
	w.write(w.indent)
	w.started = true
}

// write ignores errors, because the bufio.Writer keeps them until Close flushes it.
func (w *Writer) write(text string) { _, _ = w.out.WriteString(text) }
