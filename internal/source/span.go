// Package source holds what every other package needs to know about text:
// spans, lines, encodings, name folding and edits.
package source

import (
	"sort"
	"unicode/utf8"
)

// Span is a range of bytes. Start counts from 0 and End is exclusive. It is the
// only span inside the module; parser.Span is made from it for callers.
type Span struct {
	Start, End int
}

// Of returns the part of text that s covers.
func (s Span) Of(text string) string { return text[s.Start:s.End] }

// Len returns the number of bytes in s.
func (s Span) Len() int { return s.End - s.Start }

// Contains reports whether all of inner lies in s.
func (s Span) Contains(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// Within returns the part of s that lies in outer. It is empty if there is none.
func (s Span) Within(outer Span) Span {
	start := min(max(s.Start, outer.Start), outer.End)
	return Span{start, max(start, min(s.End, outer.End))}
}

// bounds lets StartingIn search any type that embeds a Span.
func (s Span) bounds() Span { return s }

// StartingIn returns the index range of the items that start in s. The items
// must be sorted by their start.
func StartingIn[T interface{ bounds() Span }](items []T, s Span) (from, to int) {
	if len(items) == 0 {
		return 0, 0
	}
	from = sort.Search(len(items), func(i int) bool { return items[i].bounds().Start >= s.Start })
	rest := items[from:]
	return from, from + sort.Search(len(rest), func(i int) bool { return rest[i].bounds().Start >= s.End })
}

// IsBoundary reports whether an offset lies in a text or at its end, and not inside a character.
func IsBoundary(text string, offset int) bool {
	return offset == len(text) || 0 <= offset && offset < len(text) && utf8.RuneStart(text[offset])
}

// IsSpace reports whether c is a space, a tab or part of a line ending.
func IsSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

// Trim returns s without the white space at either end.
func Trim[T string | []byte](text T, s Span) Span {
	for s.Start < s.End && IsSpace(text[s.Start]) {
		s.Start++
	}
	for s.Start < s.End && IsSpace(text[s.End-1]) {
		s.End--
	}
	return s
}

// RuneStart moves an offset back to the start of the code point that holds it.
func RuneStart(text string, at int) int {
	for back := at; back >= 0 && back > at-utf8.UTFMax && back < len(text); back-- {
		if utf8.RuneStart(text[back]) {
			return back
		}
	}
	return at
}
