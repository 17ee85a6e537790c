package anchor

import (
	"strings"
	"sync"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/similar"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Lookup is a way to compare a name with a document's anchors.
type Lookup uint8

// The look-ups.
const (
	ByID          Lookup = iota // a slug, a heading's {#id} or an HTML id
	ByFoldedID                  // the same, in any letter case
	ByText                      // a heading's text as written
	ByLooseText                 // the same, whatever its case and punctuation
	ByBlock                     // a block id
	ByFoldedBlock               // the same, in any letter case
	lookupCount
)

type nameTable struct {
	once   sync.Once
	first  map[string]int32
	shared map[string]bool // by anchors with different names
}

// First returns the first anchor found by the first look-up that finds any.
func (t *Table) First(name string, lookups ...Lookup) (anchor int, ok bool) {
	for _, by := range lookups {
		if i, ok := t.table(by).first[by.key(name)]; ok {
			return int(i), true
		}
	}
	return scan.None, false
}

// Confuses reports whether a look-up finds anchors with different names.
func (t *Table) Confuses(by Lookup, name string) bool { return t.table(by).shared[by.key(name)] }

func (t *Table) table(by Lookup) *nameTable {
	table := &t.names[by]
	table.once.Do(func() {
		table.first, table.shared = make(map[string]int32, len(t.Anchors)), map[string]bool{}
		for i := len(t.Anchors) - 1; i >= 0; i-- {
			for _, name := range t.namesOf(i, by) {
				key := by.key(name)
				if key == "" {
					continue
				}
				if other, ok := table.first[key]; ok && t.Anchors[other].Name != t.Anchors[i].Name {
					table.shared[key] = true
				}
				table.first[key] = int32(i)
			}
		}
	})
	return table
}

func (t *Table) namesOf(i int, by Lookup) [2]string {
	a := &t.Anchors[i]
	id, text := by == ByID || by == ByFoldedID, by == ByText || by == ByLooseText
	switch {
	case id && a.Kind == scan.HeadingAnchor:
		return [2]string{t.Slugs()[i], a.ID}
	case text && a.Kind == scan.HeadingAnchor && a.ID != "":
		return [2]string{a.Name, a.Title()}
	case id && a.Kind == scan.HTMLAnchor, text && a.Kind == scan.HeadingAnchor, !id && !text && a.Kind == scan.BlockAnchor:
		return [2]string{t.Name(i)}
	}
	return [2]string{}
}

func (by Lookup) key(name string) string {
	switch by {
	case ByFoldedID, ByFoldedBlock:
		// Sluggers disagree on whether the joiner inside an emoji stays.
		return source.Fold(strings.ReplaceAll(name, "\u200D", ""))
	case ByLooseText:
		return strings.Join(strings.FieldsFunc(source.Fold(name), isSeparator), " ")
	}
	return name
}

func isSeparator(r rune) bool {
	return r != '-' && r != '_' && (unicode.IsSpace(r) || unicode.IsPunct(r) || r <= unicode.MaxASCII && unicode.IsSymbol(r))
}

// Similar returns the anchor whose name is most like name, among the blocks or
// else among the headings and HTML anchors.
func (t *Table) Similar(name string, block bool) (anchor int, ok bool) {
	cell := &t.similar[0]
	if block {
		cell = &t.similar[1]
	}
	set, _ := cell.Get(func() (*similar.Set, error) {
		names := make([]string, len(t.Anchors))
		for i, a := range t.Anchors {
			switch {
			case block != (a.Kind == scan.BlockAnchor):
			case a.Level > 0:
				names[i] = words(t.Slugs()[i])
			default:
				names[i] = words(a.Name)
			}
		}
		return similar.NewSet(names), nil
	})
	return set.Closest(words(name))
}

// words gives the slug and the text of a heading the same spelling.
func words(name string) string {
	return strings.Join(strings.FieldsFunc(source.Fold(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), " ")
}
