package source

import (
	"cmp"
	"slices"
	"strings"
)

// Edit replaces a span with new text.
type Edit struct {
	Span
	Text string
}

// SortEdits puts edits in the order that Apply needs: by start, widest first.
func SortEdits(edits []Edit) {
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End))
	})
}

// Apply returns the part of text that window covers, with the sorted edits
// that start in the window applied. An edit that starts inside an earlier one
// is dropped. Every change to copied text goes through this function.
func Apply(text string, window Span, edits []Edit) string {
	from, to := StartingIn(edits, window)
	if from == to {
		return window.Of(text)
	}
	var out strings.Builder
	out.Grow(window.Len())
	at := window.Start
	for _, edit := range edits[from:to] {
		if edit.Start < at {
			continue
		}
		out.WriteString(text[at:edit.Start])
		out.WriteString(edit.Text)
		at = min(edit.End, window.End)
	}
	out.WriteString(text[at:window.End])
	return out.String()
}
