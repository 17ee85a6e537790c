package scan

import (
	"strings"
	"sync"
	"unicode"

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

// lookups are built on first use: most documents need one or none.
type lookups struct {
	tables [lookupCount]struct {
		once   sync.Once
		first  map[string]int32
		shared map[string]bool // by anchors with different names
	}
	nested  [2]nestedTable
	similar [2]struct {
		once sync.Once
		set  *similar.Set
	}
}

// First returns the first anchor found by the first look-up that finds any.
func (x *Index) First(name string, lookups ...Lookup) (anchor int, ok bool) {
	for _, by := range lookups {
		if i, ok := x.table(by)[by.key(name)]; ok {
			return int(i), true
		}
	}
	return None, false
}

// Confuses reports whether a look-up finds anchors with different names.
func (x *Index) Confuses(by Lookup, name string) bool {
	x.table(by)
	return x.lookups.tables[by].shared[by.key(name)]
}

func (x *Index) table(by Lookup) map[string]int32 {
	table := &x.lookups.tables[by]
	table.once.Do(func() {
		table.first, table.shared = make(map[string]int32, len(x.Anchors)), map[string]bool{}
		for i := len(x.Anchors) - 1; i >= 0; i-- {
			for _, name := range by.names(&x.Anchors[i]) {
				if key := by.key(name); key != "" {
					if other, ok := table.first[key]; ok && x.Anchors[other].Name != x.Anchors[i].Name {
						table.shared[key] = true
					}
					table.first[key] = int32(i)
				}
			}
		}
	})
	return table.first
}

func (by Lookup) names(a *Anchor) [2]string {
	id, text := by == ByID || by == ByFoldedID, by == ByText || by == ByLooseText
	switch {
	case id && a.Kind == HeadingAnchor:
		return [2]string{a.Slug, a.ID}
	case text && a.Kind == HeadingAnchor && a.ID != "":
		title, _ := cutHeadingID(a.Name)
		return [2]string{a.Name, title}
	case id && a.Kind == HTMLAnchor, text && a.Kind == HeadingAnchor, !id && !text && a.Kind == BlockAnchor:
		return [2]string{a.Name}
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
func (x *Index) Similar(name string, block bool) (anchor int, ok bool) {
	table := &x.lookups.similar[0]
	if block {
		table = &x.lookups.similar[1]
	}
	table.once.Do(func() {
		names := make([]string, len(x.Anchors))
		for i, a := range x.Anchors {
			switch {
			case block != (a.Kind == BlockAnchor):
			case a.Kind == HeadingAnchor:
				names[i] = words(a.Slug)
			default:
				names[i] = words(a.Name)
			}
		}
		table.set = similar.NewSet(names)
	})
	return table.set.Closest(words(name))
}

// words gives the slug and the text of a heading the same spelling.
func words(name string) string {
	return strings.Join(strings.FieldsFunc(source.Fold(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), " ")
}
