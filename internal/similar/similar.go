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

// distance counts the edits from a to b. They are near if the words in which they
// differ could be one slip of the hand: a reader may apply a suggestion unseen,
// so another word or another number is never offered.
func distance(a, b string) (edits int, near bool) {
	const shortestStem, longWord = 6, 10
	isOneWord := !strings.ContainsFunc(a, isSeparator)
	a, b = difference(a, b)
	short, long := utf8.RuneCountInString(a), utf8.RuneCountInString(b)
	if short > long {
		a, b, short, long = b, a, long, short
	}
	switch {
	case a == b:
		return 0, true
	case strings.ReplaceAll(a, " ", "") == strings.ReplaceAll(b, " ", ""):
		return 1, true
	case short == 0 || !slices.Equal(numbers(a), numbers(b)):
		return 0, false
	case short >= shortestStem && strings.HasPrefix(b, a) && !strings.ContainsFunc(b, isSeparator):
		return long - short, true // "install" for "installation"
	case long-short > 2:
		return 0, false
	}
	edits = levenshtein.ComputeDistance(a, b)
	if edits == 1 {
		// Among other words, "get" for "set" is hardly a slip.
		return edits, long > 3 || long == 3 && isOneWord || short < long
	}
	return edits, edits == 2 && (short >= longWord || sorted(a) == sorted(b)) // Swapped letters count twice.
}

// difference returns two names without the words that both start and end with.
func difference(a, b string) (string, string) {
	x, y := strings.FieldsFunc(a, isSeparator), strings.FieldsFunc(b, isSeparator)
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 && x[len(x)-1] == y[len(y)-1] {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	return strings.Join(x, " "), strings.Join(y, " ")
}

func isSeparator(r rune) bool { return r == ' ' || r == '-' || r == '_' || r == '.' || r == '/' }

// numbers returns the runs of digits in a name, less their leading zeros.
func numbers(name string) []string {
	runs := strings.FieldsFunc(name, func(r rune) bool { return r < '0' || r > '9' })
	for i, run := range runs {
		runs[i] = strings.TrimLeft(run, "0")
	}
	return runs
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
