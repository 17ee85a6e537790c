package change

import (
	"hash/maphash"
	"slices"
	"strings"
)

const (
	// minSimilarity is how similar a text must be to another to count as an edit of it.
	minSimilarity = 0.6
	// minBigrams is how many bigrams a text needs to be more than boilerplate.
	minBigrams = 8
	// maxFrequency is how many texts are compared for sharing one bigram or name. If
	// more share it, it comes from a template, and singles none of them out.
	maxFrequency = 64
)

// bigrams is the sorted hashes of a text's pairs of adjacent words. Unlike lines,
// those survive wrapping, and a small edit in a long paragraph.
type bigrams []uint64

var seed = maphash.MakeSeed()

func bigramsOf(text string) (hashes bigrams) {
	previous := ""
	for word := range strings.FieldsSeq(text) {
		hashes = append(hashes, maphash.Comparable(seed, [2]string{previous, word}))
		previous = word
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

// similarity is the Dice coefficient of two texts: 0 if they share no bigram, and 1
// if they share all.
func similarity(a, b bigrams) float64 {
	shared := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			shared++
			i++
			j++
		}
	}
	return 2 * float64(shared) / float64(max(1, len(a)+len(b)))
}
