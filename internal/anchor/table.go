// Package anchor finds a page's anchors by name.
package anchor

import (
	"sync"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/similar"
	"github.com/mdpluck/mdpluck/internal/slug"
)

// Table finds the anchors of one page, with heading ids made by one slug rule. Its
// methods identify an anchor by its index in Anchors. Each index of names is built
// on first use, since most pages need one or none. Goroutines may share a Table.
type Table struct {
	Anchors []scan.Anchor
	// Slugs returns the id that the rule makes for each anchor.
	Slugs func() []string

	names           [lookupCount]nameTable
	nested          [len(nestedLookups)]nestedTable
	similarBlocks   memo.Cell[*similar.Set]
	similarHeadings memo.Cell[*similar.Set] // HTML anchors too
	byStart         memo.Cell[map[int][]int]
	byWord          memo.Cell[map[string][]int] // headings only
}

// WithIDs returns a table in which anchors[i] has the id ids[i], in place of a slug.
func WithIDs(anchors []scan.Anchor, ids []string) *Table {
	return &Table{Anchors: anchors, Slugs: func() []string { return ids }}
}

// Of returns the table of a document's own anchors. It is cached in the document's index.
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
			start := t.Anchors[i].Target.Start
			byStart[start] = append(byStart[start], i)
		}
		return byStart, nil
	})
	return byStart[offset]
}

// Name returns an anchor's name as written, or its slug if it is an HTML heading.
func (t *Table) Name(i int) string {
	if a := &t.Anchors[i]; a.Kind != scan.HTMLAnchor || a.Level == 0 {
		return a.Name
	}
	return t.Slugs()[i]
}
