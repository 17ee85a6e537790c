package flavor

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
)

var obsidian = &Profile{
	Name:    "obsidian",
	Syntax:  scan.Metadata | scan.Math | scan.SpacedLinks | scan.Wikilinks | scan.NoteImages | scan.BlockIDs | scan.PercentComments,
	Slugs:   slug.GitHub, // Obsidian has none. These recognise links written for GitHub.
	Anchors: AnchorRule{Find: findText, Spell: spellText, Mistaken: findHeadingID},
	Paths:   noteNames{},
	Imports: true,
}

func findText(table *anchor.Table, fragment string, _ scan.LinkKind) (int, bool) {
	return findInNote(table, fragment, []anchor.Lookup{anchor.ByText}, []anchor.Lookup{anchor.ByLooseText})
}

// findCertainText is like findText, and refuses a choice among loose matches.
func findCertainText(table *anchor.Table, fragment string, kind scan.LinkKind) (int, bool) {
	i, ok := findText(table, fragment, kind)
	return i, ok && (table.Anchors[i].Name == fragment || !table.Confuses(anchor.ByLooseText, fragment))
}

// findInNote finds a block, or else a heading: exactly, by the headings above
// it, or loosely.
func findInNote(table *anchor.Table, fragment string, exact, loose []anchor.Lookup) (int, bool) {
	if id, block := strings.CutPrefix(fragment, "^"); block {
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

func spellText(table *anchor.Table, i int, kind scan.LinkKind) string {
	a := &table.Anchors[i]
	if a.Kind != scan.HeadingAnchor || a.ID != "" {
		return spellID(table, i, kind)
	}
	// These would end a wikilink or its fragment, and a loose match ignores them.
	return strings.Join(strings.FieldsFunc(a.Name, func(r rune) bool { return strings.ContainsRune(" \t#|^[]\\", r) }), " ")
}
