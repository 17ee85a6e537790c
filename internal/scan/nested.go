package scan

import (
	"iter"
	"sync"
)

// maxAncestors is more than the six levels of heading, as a quote or a list can
// start them afresh.
const maxAncestors = 8

// nestedTable finds a heading by its own text and that of one above it.
type nestedTable struct {
	once    sync.Once
	keys    []string // of each anchor
	byPairs map[[2]string][]int32
}

// Ancestors yields the headings whose sections hold a heading, nearest first.
func (x *Index) Ancestors(heading int) iter.Seq[int] {
	return func(yield func(int) bool) {
		above := heading
		for range maxAncestors {
			if above = int(x.Anchors[above].Above); above == None || !yield(above) {
				return
			}
		}
	}
}

// FirstNested returns the first heading with the last of the names, below one
// with the name before it, and so on. Exact names come before loose ones.
func (x *Index) FirstNested(names []string) (anchor int, ok bool) {
	if len(names) == 1 {
		return x.First(names[0], ByText, ByLooseText)
	}
	if len(names) == 0 || len(names) > maxAncestors {
		return None, false
	}
	for n, by := range [...]Lookup{ByText, ByLooseText} {
		table := &x.lookups.nested[n]
		table.once.Do(func() { table.build(x, by) })
		keys := make([]string, len(names))
		for i, name := range names {
			keys[i] = by.key(name)
		}
		for _, heading := range table.byPairs[[2]string(keys[len(keys)-2:])] {
			missing := keys[:len(keys)-1]
			for above := range x.Ancestors(int(heading)) {
				if table.keys[above] == missing[len(missing)-1] {
					if missing = missing[:len(missing)-1]; len(missing) == 0 {
						return int(heading), true
					}
				}
			}
		}
	}
	return None, false
}

func (t *nestedTable) build(x *Index, by Lookup) {
	t.keys, t.byPairs = make([]string, len(x.Anchors)), map[[2]string][]int32{}
	for i, anchor := range x.Anchors {
		if anchor.Kind != HeadingAnchor {
			continue
		}
		if anchor.ID != "" {
			anchor.Name, _ = cutHeadingID(anchor.Name)
		}
		t.keys[i] = by.key(anchor.Name)
		for above := range x.Ancestors(i) {
			if pair := [2]string{t.keys[above], t.keys[i]}; pair[0] != "" && pair[1] != "" {
				t.byPairs[pair] = append(t.byPairs[pair], int32(i))
			}
		}
	}
}
