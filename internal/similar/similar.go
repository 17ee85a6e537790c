// Package similar finds the name that a misspelt one was meant to be.
package similar

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

const (
	// neighbours is how many names are compared on each side of where a name would sort.
	neighbours = 16
	// maxLength is the length in bytes of the longest name. It bounds the cost of a comparison.
	maxLength = 200
	// minPrefix is the fewest letters that are taken for the start of a longer word.
	minPrefix = 6
	// minLongWord is the fewest letters in which any two edits are taken for a typo.
	minLongWord = 10
)

// Set is an immutable collection of names. A look-up costs a binary search and
// a fixed number of comparisons: a misspelt name nearly always keeps its start
// or its end, so it sorts near the right one, read forwards or backwards.
type Set struct {
	forwards, backwards []entry
}

type entry struct {
	key   string // a name, which is reversed in Set.backwards
	index int    // of the name, as given to NewSet
}

// NewSet indexes names, leaving out empty ones. It does not fold letter case.
func NewSet(names []string) *Set {
	forwards := make([]entry, 0, len(names))
	for i, name := range names {
		if name != "" && len(name) <= maxLength {
			forwards = append(forwards, entry{name, i})
		}
	}
	slices.SortFunc(forwards, func(a, b entry) int { return cmp.Or(byKey(a, b), a.index-b.index) })
	forwards = slices.CompactFunc(forwards, func(a, b entry) bool { return a.key == b.key })
	backwards := make([]entry, len(forwards))
	for i, e := range forwards {
		backwards[i] = entry{reverse(e.key), e.index}
	}
	slices.SortFunc(backwards, byKey)
	return &Set{forwards, backwards}
}

// Closest returns the index of the name most like the given one, if any is
// close. The first of equally close names wins.
func (s *Set) Closest(name string) (index int, ok bool) {
	if name == "" || len(name) > maxLength {
		return 0, false
	}
	fewest := 0
	letters := countLetters(name)
	consider := func(entries []entry, key string) {
		at, _ := slices.BinarySearchFunc(entries, entry{key: key}, byKey)
		for _, e := range entries[max(0, at-neighbours):min(len(entries), at+neighbours)] {
			if letters.areFarFrom(e.key) {
				continue
			}
			edits, near := distance(key, e.key)
			isBetter := !ok || edits < fewest || edits == fewest && e.index < index
			if near && isBetter {
				index, ok = e.index, true
				fewest = edits
			}
		}
	}
	consider(s.forwards, name)
	consider(s.backwards, reverse(name))
	return index, ok
}

// letterCounts has how often a name holds each letter. Letters may share a count.
type letterCounts [64]int16

func countLetters(name string) (counts letterCounts) {
	for _, r := range name {
		if !isSeparator(r) {
			counts[int(r)%len(counts)]++
		}
	}
	return counts
}

// areFarFrom is a quick test that spares most calls of distance. Two names are never
// near if each has more than two letters that the other lacks.
func (c *letterCounts) areFarFrom(name string) bool {
	var extra, missing int16
	for i, count := range countLetters(name) {
		extra += max(0, count-c[i])
		missing += max(0, c[i]-count)
	}
	return min(extra, missing) > 2
}

// distance counts the edits from a to b, and reports whether the words in which they
// differ could be a typo. A user may apply a suggestion without reading it, so a
// different word or a different number is never near.
func distance(a, b string) (edits int, near bool) {
	isOneWord := !strings.ContainsFunc(a, isSeparator)
	a, b = difference(a, b)
	short, long := utf8.RuneCountInString(a), utf8.RuneCountInString(b)
	if short > long {
		a, b = b, a
		short, long = long, short
	}
	switch {
	case a == b:
		return 0, true
	case strings.ReplaceAll(a, " ", "") == strings.ReplaceAll(b, " ", ""):
		return 1, true
	case short == 0 || !slices.Equal(numbers(a), numbers(b)):
		return 0, false
	case short >= minPrefix && strings.HasPrefix(b, a) && !strings.ContainsFunc(b, isSeparator):
		return long - short, true // "install" for "installation"
	case long-short > 2:
		return 0, false
	}
	edits = levenshtein.ComputeDistance(a, b)
	if edits == 1 {
		// A changed letter in a very short word usually makes another word, as "get" and
		// "set" show. Three letters are enough only if they are the whole name.
		return edits, short < long || long > 3 || long == 3 && isOneWord
	}
	// Two swapped letters count as two edits.
	return edits, edits == 2 && (short >= minLongWord || sortLetters(a) == sortLetters(b))
}

// difference returns two names without the leading and trailing words that they share.
func difference(a, b string) (string, string) {
	const usualWords = 16 // So many need no allocation.
	x := slices.AppendSeq(make([]string, 0, usualWords), strings.FieldsFuncSeq(a, isSeparator))
	y := slices.AppendSeq(make([]string, 0, usualWords), strings.FieldsFuncSeq(b, isSeparator))
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 && x[len(x)-1] == y[len(y)-1] {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	return strings.Join(x, " "), strings.Join(y, " ")
}

func isSeparator(r rune) bool { return r == ' ' || r == '-' || r == '_' || r == '.' || r == '/' }

// numbers returns the runs of digits in a name, without their leading zeros.
func numbers(name string) []string {
	runs := strings.FieldsFunc(name, func(r rune) bool { return r < '0' || r > '9' })
	for i, run := range runs {
		runs[i] = strings.TrimLeft(run, "0")
	}
	return runs
}

func byKey(a, b entry) int { return strings.Compare(a.key, b.key) }

func reverse(name string) string {
	reversed := make([]byte, 0, maxLength)
	for name != "" {
		r, size := utf8.DecodeLastRuneInString(name)
		reversed = utf8.AppendRune(reversed, r)
		name = name[:len(name)-size]
	}
	return string(reversed)
}

func sortLetters(name string) string {
	return string(slices.Sorted(slices.Values([]rune(name))))
}
