package anchor

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/mdpluck/mdpluck/internal/memo"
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
	ByLetters                   // an id or a heading's text, by its letters and digits alone
	lookupCount
)

// nameTable indexes the anchors for one Lookup, by the keys that it makes of their names.
type nameTable struct {
	once      sync.Once
	first     map[string]int32 // the first anchor with each key
	ambiguous map[string]bool  // the keys that anchors with different names share
}

// First tries the look-ups in order, and returns the first anchor that matches name.
func (t *Table) First(name string, lookups ...Lookup) (anchor int, ok bool) {
	for _, by := range lookups {
		if i, ok := t.table(by).first[by.key(name)]; ok {
			return int(i), true
		}
	}
	return scan.None, false
}

// IsAmbiguous reports whether name matches several anchors whose own names differ.
func (t *Table) IsAmbiguous(by Lookup, name string) bool { return t.table(by).ambiguous[by.key(name)] }

func (t *Table) table(by Lookup) *nameTable {
	table := &t.names[by]
	table.once.Do(func() {
		table.first = make(map[string]int32, len(t.Anchors))
		for i := len(t.Anchors) - 1; i >= 0; i-- {
			for _, name := range t.namesOf(i, by) {
				if name == "" {
					continue
				}
				key := by.key(name)
				if key == "" {
					continue
				}
				if other, ok := table.first[key]; ok && t.Anchors[other].Name != t.Anchors[i].Name {
					if table.ambiguous == nil {
						table.ambiguous = map[string]bool{}
					}
					table.ambiguous[key] = true
				}
				table.first[key] = int32(i)
			}
		}
	})
	return table
}

// namesOf returns the names under which a look-up finds anchor i. Those it lacks are empty.
func (t *Table) namesOf(i int, by Lookup) [2]string {
	a := &t.Anchors[i]
	byID := by == ByID || by == ByFoldedID
	byText := by == ByText || by == ByLooseText
	byBlock := by == ByBlock || by == ByFoldedBlock
	switch {
	case by == ByLetters && a.Kind == scan.HeadingAnchor && a.ID != "":
		return [2]string{a.ID}
	case by == ByLetters && a.Kind == scan.HeadingAnchor:
		return [2]string{t.Slugs()[i], undecorated(a.Name)}
	case by == ByLetters && a.Kind == scan.HTMLAnchor:
		return [2]string{t.Name(i)}
	case byID && a.Kind == scan.HeadingAnchor:
		return [2]string{t.Slugs()[i], a.ID}
	case byID && a.Kind == scan.HTMLAnchor:
		return [2]string{t.Name(i)}
	case byText && a.Kind == scan.HeadingAnchor && a.ID != "" && !a.HasMDXID():
		return [2]string{a.Name, a.Title()} // with and without its {#id}
	case byText && a.Kind == scan.HeadingAnchor, byBlock && a.Kind == scan.BlockAnchor:
		return [2]string{a.Name}
	}
	return [2]string{}
}

// key returns a string that is equal for the names which the look-up treats as the same.
func (by Lookup) key(name string) string {
	switch by {
	case ByFoldedID, ByFoldedBlock:
		// Slug rules disagree on whether to keep the zero-width joiner inside an emoji.
		return source.Fold(strings.ReplaceAll(name, "\u200D", ""))
	case ByLooseText:
		return source.JoinWords(source.Fold(name), isSeparator, ' ')
	case ByLetters:
		return Letters(name)
	}
	return name
}

// Letters returns the letters and digits of a name, folded and without accents.
func Letters(name string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return r
	}, norm.NFD.String(source.Fold(name)))
}

// decoration matches what a build turns into a badge or a picture, and leaves out of an id.
var decoration = memo.Regexp(`\{[{%].*?[%}]\}|:[a-z0-9_+-]+:|<(?:Badge|sup|small|span)\b.*`)

func undecorated(heading string) string {
	if !strings.ContainsAny(heading, "{:<") {
		return heading
	}
	return decoration().ReplaceAllString(heading, "")
}

// isSeparator reports whether ByLooseText treats r as a space between words.
func isSeparator(r rune) bool {
	if r == '-' || r == '_' {
		return false
	}
	return unicode.IsSpace(r) || unicode.IsPunct(r) || r <= unicode.MaxASCII && unicode.IsSymbol(r)
}

// Similar returns the anchor that name may be a misspelling of. It searches the
// block ids if block is true, and otherwise the headings and HTML anchors.
func (t *Table) Similar(name string, block bool) (anchor int, ok bool) {
	cell := &t.similarHeadings
	if block {
		cell = &t.similarBlocks
	}
	set, _ := cell.Get(func() (*similar.Set, error) {
		names := make([]string, len(t.Anchors))
		for i, a := range t.Anchors {
			switch {
			case block != (a.Kind == scan.BlockAnchor):
				// The name stays empty, so the set leaves this anchor out.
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

// words reduces a name to its folded words, so that a heading's slug and its text compare equal.
func words(name string) string {
	return source.JoinWords(source.Fold(name), isNoLetterOrDigit, ' ')
}

// Holding returns the first headings that have all the words of name, up to a limit.
func (t *Table) Holding(name string, limit int) (anchors []int) {
	byWord, _ := t.byWord.Get(func() (map[string][]int, error) {
		byWord := map[string][]int{}
		for i, a := range t.Anchors {
			for word := range strings.FieldsSeq(words(a.Text)) {
				if known := byWord[word]; a.Level > 0 && (len(known) == 0 || known[len(known)-1] != i) {
					byWord[word] = append(known, i)
				}
			}
		}
		return byWord, nil
	})
	var lists [][]int // for each word, the headings that have it, in order
	for word := range strings.FieldsSeq(words(name)) {
		lists = append(lists, byWord[word])
	}
	if len(lists) == 0 {
		return nil
	}
	for _, i := range slices.MinFunc(lists, func(a, b []int) int { return len(a) - len(b) }) {
		lacksIt := func(list []int) bool {
			_, found := slices.BinarySearch(list, i)
			return !found
		}
		if slices.ContainsFunc(lists, lacksIt) {
			continue
		}
		if anchors = append(anchors, i); len(anchors) == limit {
			break
		}
	}
	return anchors
}
