package change

import (
	"slices"

	"github.com/mdpluck/mdpluck/internal/source"
)

// literals are names that are searched for as they are, in a time that hardly grows with their number.
type literals struct {
	sorted  []string
	isFirst [256]bool // the bytes that they start with
}

// newLiterals takes names that are not empty.
func newLiterals(names []string) (l literals) {
	l.sorted = slices.Sorted(slices.Values(names))
	for _, name := range names {
		l.isFirst[name[0]] = true
	}
	return l
}

// findIn returns the longest name that starts at each place of a text.
func (l *literals) findIn(text string) (found []leftover) {
	for at := 0; at < len(text) && l.sorted != nil; at++ {
		if !l.isFirst[text[at]] {
			continue
		}
		if name := l.longestPrefixOf(text[at:]); name != "" {
			found = append(found, leftover{source.Span{Start: at, End: at + len(name)}, name})
		}
	}
	return found
}

// longestPrefixOf returns the longest name that starts a text, or "". Such a name also starts
// the last one that sorts before the text, so the search goes on with what those two share.
func (l *literals) longestPrefixOf(text string) string {
	for {
		i, isName := slices.BinarySearch(l.sorted, text)
		switch {
		case isName:
			return text
		case i == 0:
			return ""
		}
		before, shared := l.sorted[i-1], 0
		for shared < len(before) && before[shared] == text[shared] {
			shared++
		}
		text = text[:shared]
	}
}
