package source

import "iter"

// Sieve visits ranges of indexes that may overlap, and yields each index only the
// first time. It jumps over indexes already taken, so the total cost follows the
// number of indexes yielded, not the sizes of the ranges. The zero value is ready to use.
type Sieve struct {
	skip map[int]int // from a taken index to a later one that may be free
}

// Take yields the indexes in [from, to) that no earlier call has yielded.
func (s *Sieve) Take(from, to int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if s.skip == nil {
			s.skip = map[int]int{}
		}
		for i := from; i < to; {
			next, taken := s.skip[i]
			if !taken {
				next = i + 1
			}
			s.skip[i] = max(next, to)
			if !taken && !yield(i) {
				return
			}
			i = next
		}
	}
}
