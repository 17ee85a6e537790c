package change

import (
	"hash/maphash"
	"slices"
	"strings"
)

// alike is the least likeness at which one text is taken for an edit of another.
const alike = 0.6

// telling is how many pairs of words a text needs to be more than boilerplate.
const telling = 8

// commonest is how many texts may share some words. More do so by a template, which singles none out.
const commonest = 64

// gist is the sorted hashes of a text's pairs of words. Unlike lines, those survive
// wrapping, and a small edit in a long paragraph.
type gist []uint64

var seed = maphash.MakeSeed()

func gistOf(text string) (g gist) {
	previous := ""
	for word := range strings.FieldsSeq(text) {
		g, previous = append(g, maphash.Comparable(seed, [2]string{previous, word})), word
	}
	slices.Sort(g)
	return slices.Compact(g)
}

// likeness is the share of their pairs that two texts have in common, from 0 to 1.
func likeness(a, b gist) float64 {
	shared := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			shared, i, j = shared+1, i+1, j+1
		}
	}
	return dice(shared, a, b)
}

func dice(shared int, a, b gist) float64 { return 2 * float64(shared) / float64(max(1, len(a)+len(b))) }
