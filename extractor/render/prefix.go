package render

import (
	"bytes"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// prefixWriter starts each line with the prefix that keeps it inside the open block quotes
// and list items. It stops writing once it holds more than maxInlineBytes.
type prefixWriter struct {
	strings.Builder
	prefix      []byte
	atLineStart bool
}

// push adds to the prefix of the lines after the current one, and pop takes that away again.
func (w *prefixWriter) push(prefix string) {
	w.continueLine()
	w.prefix = append(w.prefix, prefix...)
}

func (w *prefixWriter) pop(prefix string) { w.prefix = w.prefix[:len(w.prefix)-len(prefix)] }

func (w *prefixWriter) full() bool { return w.Len() > maxInlineBytes }

// continueLine writes the prefix, if nothing has been written on the current line.
func (w *prefixWriter) continueLine() {
	if w.atLineStart {
		w.Write(w.prefix)
		w.atLineStart = false
	}
}

// blankPrefix is like continueLine for a line that stays empty.
func (w *prefixWriter) blankPrefix() {
	if w.atLineStart {
		w.Write(bytes.TrimRight(w.prefix, " \t"))
		w.atLineStart = false
	}
}

func (w *prefixWriter) write(text string) {
	for text != "" && !w.full() {
		var line, ending string
		if line, ending, text = source.CutLine(text); line != "" {
			w.continueLine()
		} else {
			w.blankPrefix()
		}
		w.WriteString(line)
		w.WriteString(ending)
		w.atLineStart = ending != ""
	}
}
