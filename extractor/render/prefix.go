package render

import (
	"bytes"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// prefixWriter keeps text inside the quotes and list items that are open.
type prefixWriter struct {
	strings.Builder
	prefix      []byte
	atLineStart bool
}

func (w *prefixWriter) push(prefix string) {
	w.continueLine()
	w.prefix = append(w.prefix, prefix...)
}

func (w *prefixWriter) pop(prefix string) { w.prefix = w.prefix[:len(w.prefix)-len(prefix)] }

func (w *prefixWriter) full() bool { return w.Len() > maxInlineBytes }

// continueLine writes the prefix of a line that has not begun.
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
