// Package memo computes a value once for each key.
package memo

import (
	"context"
	"errors"
	"iter"
	"maps"
	"strings"
	"sync"
	"sync/atomic"
)

// Map remembers a result for each key. It remembers errors too, except those of a
// cancelled or expired context. The zero value is ready to use, and goroutines may
// share it.
type Map[K comparable, V any] struct {
	mu    sync.Mutex
	cells map[K]*Cell[V]
}

// Cell remembers one result, as a Map does for each key. The zero value is ready to use.
type Cell[V any] struct {
	mu    sync.Mutex
	done  atomic.Bool
	value V
	err   error
}

// Get returns the result. Only the first caller computes it; the others wait
// for that one, and take over if it is cancelled.
func (c *Cell[V]) Get(compute func() (V, error)) (V, error) {
	if c.done.Load() {
		return c.value, c.err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.done.Load() {
		c.value, c.err = compute()
		c.done.Store(!errors.Is(c.err, context.Canceled) && !errors.Is(c.err, context.DeadlineExceeded))
	}
	return c.value, c.err
}

func (c *Cell[V]) peek() (value V, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.value, c.done.Load()
}

// Get returns the result for key, as Cell.Get does.
func (m *Map[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	m.mu.Lock()
	c := m.cells[key]
	if c == nil {
		if m.cells == nil {
			m.cells = map[K]*Cell[V]{}
		}
		c = new(Cell[V])
		m.cells[key] = c
	}
	m.mu.Unlock()
	return c.Get(compute)
}

// GetByText is Get for a key that may be part of a long text, which the map must not
// keep alive. A new key is copied, and compute is given the copy.
func GetByText[V any](m *Map[string, V], key string, compute func(key string) (V, error)) (V, error) {
	if c := m.cell(key); c != nil {
		return c.Get(func() (V, error) { return compute(strings.Clone(key)) })
	}
	own := strings.Clone(key)
	return m.Get(own, func() (V, error) { return compute(own) })
}

// cell returns the Cell for key, or nil if nobody has asked for that key.
func (m *Map[K, V]) cell(key K) *Cell[V] {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.cells[key]
}

// Peek returns the value for key without computing it. If it is being computed, Peek waits.
func (m *Map[K, V]) Peek(key K) (value V, ok bool) {
	c := m.cell(key)
	if c == nil {
		return value, false
	}
	return c.peek()
}

// All yields what Peek would return for each key.
func (m *Map[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for key, c := range m.copyCells() {
			if value, ok := c.peek(); ok && !yield(key, value) {
				return
			}
		}
	}
}

// Without returns a new map that shares m's results, except for the stale keys.
func (m *Map[K, V]) Without(stale func(K) bool) *Map[K, V] {
	cells := m.copyCells()
	maps.DeleteFunc(cells, func(key K, _ *Cell[V]) bool { return stale(key) })
	return &Map[K, V]{cells: cells}
}

func (m *Map[K, V]) copyCells() map[K]*Cell[V] {
	m.mu.Lock()
	defer m.mu.Unlock()
	return maps.Clone(m.cells)
}
