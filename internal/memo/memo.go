// Package memo computes a value once for each key.
package memo

import "sync"

// Map remembers results, failures included. The zero value is ready to use,
// and goroutines may share it.
type Map[K comparable, V any] struct {
	mu    sync.Mutex
	cells map[K]*cell[V]
}

type cell[V any] struct {
	once  sync.Once
	value V
	err   error
}

// Get returns the result for key. Only the first caller computes it; the
// others wait for that one.
func (m *Map[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	m.mu.Lock()
	c := m.cells[key]
	if c == nil {
		if m.cells == nil {
			m.cells = map[K]*cell[V]{}
		}
		c = new(cell[V])
		m.cells[key] = c
	}
	m.mu.Unlock()
	c.once.Do(func() { c.value, c.err = compute() })
	return c.value, c.err
}
