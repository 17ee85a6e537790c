package site

import (
	"iter"
	"slices"
)

// byPrefix finds values by how a text starts. The time that takes does not grow with
// the number of prefixes, of which a site may have some for each of its versions.
type byPrefix[T any] struct {
	values  map[string][]T
	lengths []int // of the keys, sorted, each once
}

func (b *byPrefix[T]) add(prefix string, value T) {
	if b.values == nil {
		b.values = map[string][]T{}
	}
	b.values[prefix] = append(b.values[prefix], value)
	if i, found := slices.BinarySearch(b.lengths, len(prefix)); !found {
		b.lengths = slices.Insert(b.lengths, i, len(prefix))
	}
}

// matching yields the values whose prefix starts a text, those of the longest first.
func (b *byPrefix[T]) matching(text string) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, length := range slices.Backward(b.lengths) {
			if length > len(text) {
				continue
			}
			for _, value := range b.values[text[:length]] {
				if !yield(value) {
					return
				}
			}
		}
	}
}
