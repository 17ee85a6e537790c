package flavor

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Mixed accepts the links of both GitHub and Obsidian.
var Mixed = &Profile{
	Syntax:  scan.MixedSyntax,
	Slugs:   slug.GitHub,
	Anchors: AnchorRule{Find: findEither, Spell: spellEither, IsTop: isGitHubTop, Lines: true},
	Paths:   eitherPaths{},
	Imports: true,
}

// findEither finds a heading by its slug or its text, and tries exact matches first.
// If both match, a wikilink takes the text, and any other link the slug.
func findEither(table *anchor.Table, fragment string, kind scan.LinkKind) (int, bool) {
	exact := []anchor.Lookup{anchor.ByID, anchor.ByText}
	loose := []anchor.Lookup{anchor.ByFoldedID, anchor.ByLooseText}
	if kind == scan.WikiLink {
		slices.Reverse(exact)
		slices.Reverse(loose)
	}
	if i, ok := findInNote(table, fragment, exact, loose); ok || strings.HasPrefix(fragment, "^") {
		return i, ok
	}
	return findID(table, fragment, kind)
}

func spellEither(table *anchor.Table, i int, kind scan.LinkKind) string {
	if kind == scan.WikiLink {
		return spellText(table, i, kind)
	}
	return spellID(table, i, kind)
}

// eitherPaths reads a wikilink as Obsidian does, and any other link as GitHub does.
// If such a path reaches nothing, it falls back on Obsidian's rule, and then on the
// only file with the same base name.
type eitherPaths struct{}

func (eitherPaths) ByName(kind scan.LinkKind) bool { return kind == scan.WikiLink }

func (p eitherPaths) Spell(link Lookup, target tree.Entry, manner Manner) string {
	return styleOf(link, target, manner, p.ByName(link.Kind)).spell(link, target.Path)
}

func (p eitherPaths) Find(ctx context.Context, files *tree.Tree, link Lookup) (Landing, error) {
	if p.ByName(link.Kind) {
		return noteNames{}.Find(ctx, files, link)
	}
	landing, err := filePaths{}.Find(ctx, files, link)
	if !errors.Is(err, fs.ErrNotExist) || link.NeedsItsFolder() {
		return landing, err
	}
	landing, err = noteNames{}.Find(ctx, files, link)
	if errors.Is(err, fs.ErrNotExist) {
		landing = Landing{}
		landing.Entry, err = files.Only(ctx, path.Base(link.Path))
	}
	landing.Fallback = true
	return landing, err
}
