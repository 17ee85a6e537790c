package memo

import "sync"

// Facts keeps what higher packages work out about one immutable value, for as
// long as that value lives. The zero value is ready to use.
type Facts struct {
	mu    sync.Mutex
	known []fact // few
}

type fact struct {
	key  any
	cell any // a *Cell of the type that goes with the key's
}

// Fact returns the result for key, computing it once. The key's type should be
// the caller's own.
func Fact[K comparable, V any](facts *Facts, key K, compute func() (V, error)) (V, error) {
	return cellOf[K, V](facts, key).Get(compute)
}

func cellOf[K comparable, V any](facts *Facts, key K) *Cell[V] {
	facts.mu.Lock()
	defer facts.mu.Unlock()
	for _, f := range facts.known {
		if other, ok := f.key.(K); ok && other == key {
			return f.cell.(*Cell[V])
		}
	}
	cell := new(Cell[V])
	facts.known = append(facts.known, fact{key, cell})
	return cell
}
