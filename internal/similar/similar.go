// Package similar finds the name that a misspelt one was meant to be.
package similar

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

const (
	// reach is how many neighbours on each side are compared, in each order.
	reach = 16
	// maxLength bounds the cost of one comparison, in bytes.
	maxLength = 200
)

// Set is an immutable collection of names. A look-up costs a binary search and
// a fixed number of comparisons: a misspelt name nearly always keeps its start
// or its end, so it sorts near the right one, read forwards or backwards.
type Set struct {
	forwards, backwards []entry
}

type entry struct {
	key   string
	index int
}

// NewSet indexes names, which the caller has already folded.
func NewSet(names []string) *Set {
	set := &Set{}
	seen := make(map[string]bool, len(names))
	for i, name := range names {
		if name != "" && len(name) <= maxLength && !seen[name] {
			seen[name] = true
			set.forwards = append(set.forwards, entry{name, i})
			set.backwards = append(set.backwards, entry{reverse(name), i})
		}
	}
	slices.SortFunc(set.forwards, byKey)
	slices.SortFunc(set.backwards, byKey)
	return set
}

// Closest returns the index of the name most like the given one, if any is
// close. The first of equally close names wins.
func (s *Set) Closest(name string) (index int, ok bool) {
	if name == "" || len(name) > maxLength {
		return 0, false
	}
	least := 0
	consider := func(entries []entry, key string) {
		at, _ := slices.BinarySearchFunc(entries, entry{key: key}, byKey)
		for _, e := range entries[max(0, at-reach):min(len(entries), at+reach)] {
			d, near := distance(key, e.key)
			if near && (!ok || d < least || d == least && e.index < index) {
				index, least, ok = e.index, d, true
			}
		}
	}
	consider(s.forwards, name)
	consider(s.backwards, reverse(name))
	return index, ok
}

// distance counts the edits from a to b. They are near when about a third of
// the letters differ, or when one is a good part of the start of the other.
func distance(a, b string) (edits int, near bool) {
	short, long := utf8.RuneCountInString(a), utf8.RuneCountInString(b)
	if short > long {
		a, b, short, long = b, a, long, short
	}
	if short >= 4 && 4*short >= long && strings.HasPrefix(b, a) {
		return long - short, true
	}
	allowed := (long + 1) / 3
	if long-short > allowed {
		return 0, false
	}
	edits = levenshtein.ComputeDistance(a, b)
	// Swapped letters count as two edits, which a short name could not afford.
	return edits, edits <= allowed || edits == 2 && short > 2 && sorted(a) == sorted(b)
}

func byKey(a, b entry) int { return strings.Compare(a.key, b.key) }

func reverse(name string) string {
	runes := []rune(name)
	slices.Reverse(runes)
	return string(runes)
}

func sorted(name string) string {
	return string(slices.Sorted(slices.Values([]rune(name))))
}
