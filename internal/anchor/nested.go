package anchor

import (
	"iter"
	"sync"

	"github.com/mdpluck/mdpluck/internal/scan"
)

// maxAncestors limits how far up a heading's ancestors are followed. It exceeds the
// six heading levels, because headings inside a quote or a list nest below the outer ones.
const maxAncestors = 8

// nestedLookups are the look-ups that FirstNested tries, in order.
var nestedLookups = [...]Lookup{ByText, ByLooseText}

// nestedTable finds a heading by its own text and the text of one of its ancestors.
type nestedTable struct {
	once    sync.Once
	keys    []string              // the look-up key of each anchor
	byPairs map[[2]string][]int32 // from the keys of an ancestor and a heading to such headings
}

// Ancestors yields the headings whose sections hold a heading, nearest first.
func (t *Table) Ancestors(heading int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if t.Anchors[heading].Kind != scan.HeadingAnchor {
			return
		}
		above := heading
		for range maxAncestors {
			if above = int(t.Anchors[above].Above); above == scan.None || !yield(above) {
				return
			}
		}
	}
}

// FirstNested returns the first heading that matches a path of heading texts, such
// as {"Install", "Linux"}. The path may skip levels. An exact match is preferred to a loose one.
func (t *Table) FirstNested(names []string) (anchor int, ok bool) {
	if len(names) == 1 {
		return t.First(names[0], ByText, ByLooseText)
	}
	if len(names) == 0 || len(names) > maxAncestors {
		return scan.None, false
	}
	for n, by := range nestedLookups {
		table := &t.nested[n]
		table.once.Do(func() { table.build(t, by) })
		keys := make([]string, len(names))
		for i, name := range names {
			keys[i] = by.key(name)
		}
		for _, heading := range table.byPairs[[2]string(keys[len(keys)-2:])] {
			missing := keys[:len(keys)-1]
			for above := range t.Ancestors(int(heading)) {
				if table.keys[above] == missing[len(missing)-1] {
					missing = missing[:len(missing)-1]
					if len(missing) == 0 {
						return int(heading), true
					}
				}
			}
		}
	}
	return scan.None, false
}

func (n *nestedTable) build(t *Table, by Lookup) {
	n.keys = make([]string, len(t.Anchors))
	n.byPairs = map[[2]string][]int32{}
	for i, anchor := range t.Anchors {
		if anchor.Kind != scan.HeadingAnchor {
			continue
		}
		n.keys[i] = by.key(anchor.Title())
		for above := range t.Ancestors(i) {
			if pair := [2]string{n.keys[above], n.keys[i]}; pair[0] != "" && pair[1] != "" {
				n.byPairs[pair] = append(n.byPairs[pair], int32(i))
			}
		}
	}
}
