package routes

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/scan"
)

// FindAnchor finds the anchor that a fragment would name under some other slug rule than
// GitHub's. Such rules differ in punctuation, and some put the ids of the headings above first.
func FindAnchor(table *anchor.Table, fragment string) (i int, ok bool) {
	if i, ok := table.First(fragment, anchor.ByLetters); ok {
		return i, true
	}
	// Some rules spell out an ampersand.
	i, ok = table.First(strings.NewReplacer("-amp-", "", "-and-", "").Replace(fragment), anchor.ByLetters)
	if ok && strings.Contains(table.Anchors[i].Name, "&") {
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
