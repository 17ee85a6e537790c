package routes

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
)

var withoutAmpersands = strings.NewReplacer("-amp-", "", "-and-", "")

// FindAnchor finds the anchor that a fragment would name under some other slug rule than
// GitHub's. Such rules differ in punctuation, and some put the ids of the headings above first.
func FindAnchor(table *anchor.Table, fragment string) (i int, ok bool) {
	if i, ok := table.First(fragment, anchor.ByLetters); ok {
		return i, true
	}
	// Some rules spell out an ampersand.
	i, ok = table.First(withoutAmpersands.Replace(fragment), anchor.ByLetters)
	if ok && strings.Contains(table.Anchors[i].Name, "&") {
		return i, true
	}
	if i, ok := findRepeat(table, fragment); ok {
		return i, true
	}
	const longestPrefix = 200
	for cut := range min(len(fragment), longestPrefix) {
		if fragment[cut] != '-' {
			continue
		}
		i, ok := table.First(fragment[cut:], anchor.ByLetters)
		if ok && followsHeadingsAbove(table, i, anchor.Letters(fragment[:cut])) {
			return i, true
		}
	}
	return scan.None, false
}

// findRepeat finds a repeated heading by a rule that calls the second "a-2", where GitHub's says "a-1".
func findRepeat(table *anchor.Table, fragment string) (i int, ok bool) {
	cut := strings.LastIndexByte(fragment, '-') + 1
	number, err := strconv.Atoi(fragment[cut:])
	if err != nil || number < 2 {
		return scan.None, false
	}
	first, hasFirst := table.First(fragment[:cut], anchor.ByLetters)
	i, ok = table.First(fragment[:cut]+strconv.Itoa(number-1), anchor.ByLetters)
	return i, ok && hasFirst && strings.EqualFold(table.Anchors[i].Name, table.Anchors[first].Name)
}

// HasOtherSlugs reports whether a page, though no site was found for it, shows that it is
// read where ids are not GitHub's. It must lie in a folder of documentation. Then either its
// front matter is for a generator, or several of its links to itself fit only by their letters.
func HasOtherSlugs(name string, page *scan.Index, table *anchor.Table) bool {
	if !slices.ContainsFunc(strings.Split(path.Dir(name), "/"), isDocsFolder) {
		return false
	}
	found, _ := memo.Fact(&page.Facts, otherSlugsFact{path.Base(name)}, func() (bool, error) {
		return HasPageKeys(page.FrontMatter.Of(page.Text)) || linksByLetters(name, page, table), nil
	})
	return found
}

type otherSlugsFact struct{ name string }

// linksByLetters reports whether a page links to several of its own anchors by ids that are not GitHub's.
func linksByLetters(name string, page *scan.Index, table *anchor.Table) bool {
	const several = 3
	strange := map[int]bool{} // by anchor
	for i := range page.Links {
		file, _, fragment := page.Address(&page.Links[i])
		if _, isPlain := table.First(fragment, anchor.ByFoldedID); isPlain || file != "" && file != path.Base(name) {
			continue
		}
		if found, ok := table.First(fragment, anchor.ByLetters); ok {
			strange[found] = true
		}
	}
	return len(strange) >= several
}

// followsHeadingsAbove reports whether some letters are those of the headings just above anchor i.
func followsHeadingsAbove(table *anchor.Table, i int, letters string) bool {
	for above := range table.Ancestors(i) {
		rest, ok := strings.CutSuffix(letters, anchor.Letters(table.Anchors[above].Text))
		if !ok || rest == "" {
			return ok
		}
		letters = rest
	}
	return false
}
