package flavor

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
)

// Obsidian reads files as the notes of a vault. A link names a note, and a fragment is
// a heading's text or a block's id.
var Obsidian = &Profile{
	Syntax:  scan.ObsidianSyntax,
	Slugs:   slug.GitHub, // Obsidian has no slugs. These serve to recognise links written for GitHub.
	Anchors: AnchorRule{Find: findText, Spell: spellText, Mistaken: findHeadingID},
	Paths:   noteNames{},
	Imports: true,
}

// findText finds a heading by its text, or a block by its id.
func findText(table *anchor.Table, fragment string, _ scan.LinkKind) (int, bool) {
	return findInNote(table, fragment, []anchor.Lookup{anchor.ByText}, []anchor.Lookup{anchor.ByLooseText})
}

// findCertainText is like findText, but fails if several headings match only loosely.
func findCertainText(table *anchor.Table, fragment string, kind scan.LinkKind) (int, bool) {
	i, ok := findText(table, fragment, kind)
	return i, ok && (table.Anchors[i].Name == fragment || !table.IsAmbiguous(anchor.ByLooseText, fragment))
}

// findInNote finds a block if the fragment starts with "^", and otherwise a heading.
// It tries the exact look-ups, then a path of headings such as "A#B", then the loose ones.
func findInNote(table *anchor.Table, fragment string, exact, loose []anchor.Lookup) (int, bool) {
	if id, isBlock := strings.CutPrefix(fragment, "^"); isBlock {
		return table.First(id, anchor.ByBlock, anchor.ByFoldedBlock)
	}
	if i, ok := table.First(fragment, exact...); ok {
		return i, true
	}
	if strings.Contains(fragment, "#") {
		if i, ok := table.FirstNested(headingPath(fragment)); ok {
			return i, true
		}
	}
	return table.First(fragment, loose...)
}

// headingPath splits "A#B" into the names of its headings.
func headingPath(fragment string) []string {
	names := strings.FieldsFunc(fragment, func(r rune) bool { return r == '#' })
	for i, name := range names {
		names[i] = strings.TrimSpace(name)
	}
	return names
}

// spellText returns the text of a heading, unless it has an id of its own.
func spellText(table *anchor.Table, i int, kind scan.LinkKind) string {
	a := &table.Anchors[i]
	if a.Kind != scan.HeadingAnchor || a.ID != "" {
		return spellID(table, i, kind)
	}
	// These would end a wikilink or its fragment, and a loose match ignores them.
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \t#|^[]\\", r) }
	return strings.Join(strings.FieldsFunc(a.Name, isSeparator), " ")
}
