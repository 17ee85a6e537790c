package tree

import (
	"hash/maphash"
	"slices"
)

// Groups finds the paths that have a key. Unlike a map of slices, it keeps no key and makes no
// slice until asked. That suits all the files of a tree, of which links name few.
type Groups struct {
	paths []string
	keyOf func(path string) string
	// Paths with the same hash form a chain. A link of it is an index in paths plus one, or else 0.
	first []int32 // by hash
	next  []int32 // by index
}

var seed = maphash.MakeSeed()

// GroupBy indexes paths, which must not change afterwards.
func GroupBy(paths []string, keyOf func(path string) string) *Groups {
	g := &Groups{paths: paths, keyOf: keyOf, first: make([]int32, len(paths)+1), next: make([]int32, len(paths))}
	for i, name := range slices.Backward(paths) {
		chain := g.chainOf(keyOf(name))
		g.next[i] = *chain
		*chain = int32(i + 1)
	}
	return g
}

func (g *Groups) chainOf(key string) *int32 {
	return &g.first[maphash.String(seed, key)%uint64(len(g.first))]
}

// Of returns a new list of the paths with a key, in their first order.
func (g *Groups) Of(key string) (paths []string) {
	for link := *g.chainOf(key); link != 0; link = g.next[link-1] {
		if name := g.paths[link-1]; g.keyOf(name) == key {
			paths = append(paths, name)
		}
	}
	return paths
}
