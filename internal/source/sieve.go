package source

import "iter"

// Sieve hands out each index at most once, however the ranges asked for
// overlap, at a cost in proportion to what it hands out. The zero value has
// handed out nothing.
type Sieve struct {
	skip map[int]int // from a taken index to a later one that may be free
}

// Take yields the indexes in [from, to) that no earlier call has.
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
