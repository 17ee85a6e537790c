// Package anchor finds a page's anchors by name.
package anchor

import (
	"sync"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/similar"
	"github.com/mdpluck/mdpluck/internal/slug"
)

// Table has the anchors of a page under one slug rule. Its look-ups are built
// on first use, since most pages need one or none. Goroutines may share it.
type Table struct {
	Anchors []scan.Anchor
	// Slugs returns the id that the rule makes for each anchor.
	Slugs func() []string

	names   [lookupCount]nameTable
	nested  [2]nestedTable
	similar [2]memo.Cell[*similar.Set]
	byStart memo.Cell[map[int][]int]
}

// WithIDs returns a table of anchors whose ids have been worked out.
func WithIDs(anchors []scan.Anchor, ids []string) *Table {
	return &Table{Anchors: anchors, Slugs: func() []string { return ids }}
}

// Of returns the table of a document's own anchors, and keeps it with the index.
func Of(index *scan.Index, rule *slug.Rule) *Table {
	table, _ := memo.Fact(&index.Facts, rule, func() (*Table, error) { return newTable(index.Anchors, rule), nil })
	return table
}

func newTable(anchors []scan.Anchor, rule *slug.Rule) *Table {
	return &Table{Anchors: anchors, Slugs: sync.OnceValue(func() []string { return rule.IDs(anchors) })}
}

// StartingAt returns the anchors whose targets start at an offset.
func (t *Table) StartingAt(offset int) []int {
	byStart, _ := t.byStart.Get(func() (map[int][]int, error) {
		byStart := map[int][]int{}
		for i := range t.Anchors {
			byStart[t.Anchors[i].Target.Start] = append(byStart[t.Anchors[i].Target.Start], i)
		}
		return byStart, nil
	})
	return byStart[offset]
}

// Name returns an anchor's name as written. An HTML heading has only its slug.
func (t *Table) Name(i int) string {
	if a := &t.Anchors[i]; a.Kind != scan.HTMLAnchor || a.Level == 0 {
		return a.Name
	}
	return t.Slugs()[i]
}
