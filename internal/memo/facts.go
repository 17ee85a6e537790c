package memo

import "sync"

// Facts is a field of an immutable value, in which other packages cache what they
// compute from that value. The results live as long as the value does. The zero
// value is ready to use.
type Facts struct {
	mu    sync.Mutex
	known []fact // so few that a linear search is fastest
}

type fact struct {
	key  any
	cell any // a *Cell[V], where V is the type of the key's result
}

// Fact returns the result for key, computing it once. As with context.WithValue,
// each caller should use a key type of its own, so that keys cannot collide.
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
