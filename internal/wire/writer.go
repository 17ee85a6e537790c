package wire

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
)

// Writer writes indented JSON piece by piece, since encoding/json needs several
// times the memory of what it writes. It keeps its first error.
type Writer struct {
	out     *bufio.Writer
	indent  string
	started bool // the innermost object or list has an item
	err     error

	compact, indented bytes.Buffer
}

// NewWriter returns a writer for one value.
func NewWriter(out io.Writer) *Writer { return &Writer{out: bufio.NewWriter(out)} }

// Close ends the last line, and returns the first error.
func (w *Writer) Close() error {
	w.write("\n")
	return cmp.Or(w.err, w.out.Flush())
}

// Object writes an object, whose members fill writes.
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

// Value writes a value whole.
func Value[T any](w *Writer, value T) {
	if w.err != nil {
		return
	}
	w.compact.Reset()
	w.err = Append(&w.compact, value)
	encoded := &w.compact
	if w.err == nil && w.compact.Bytes()[0] != '"' { // A long string need not be scanned again.
		w.indented.Reset()
		encoded, w.err = &w.indented, json.Indent(&w.indented, w.compact.Bytes(), w.indent, "  ")
	}
	if w.err == nil {
		_, w.err = encoded.WriteTo(w.out)
	}
}

func (w *Writer) nest(opener, closer string, fill func()) {
	outer := w.indent
	w.write(opener)
	w.indent, w.started = outer+"  ", false
	fill()
	if w.started {
		w.write("\n" + outer)
	}
	w.write(closer)
	w.indent, w.started = outer, true
}

func (w *Writer) nextItem() {
	if w.started {
		w.write(",")
	}
	w.write("\n")
	w.write(w.indent)
	w.started = true
}

// write leaves its error with the buffer, which Close reports.
func (w *Writer) write(text string) { _, _ = w.out.WriteString(text) }
