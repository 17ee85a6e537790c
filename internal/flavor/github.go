package flavor

import (
	"cmp"
	"context"
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/tree"
)

var gitHub = &Profile{
	Name:    "github",
	Syntax:  scan.Metadata | scan.Math,
	Slugs:   slug.GitHub,
	Anchors: AnchorRule{Find: findID, Spell: spellID, Mistaken: findCertainText, IsTop: isGitHubTop, Lines: true},
	Paths:   filePaths{},
}

// filePaths starts at the linking file's folder, or at the root after "/".
type filePaths struct{}

func (filePaths) Find(_ context.Context, files *tree.Tree, link Lookup) (Landing, error) {
	entry, err := files.Stat(link.FromFolder())
	return Landing{Entry: entry}, err
}

func (filePaths) Spell(link Lookup, target tree.Entry, manner Manner) string {
	return styleOf(link, target, manner, false).spell(link, target.Path)
}

func (filePaths) ByName(scan.LinkKind) bool { return false }

// findID also knows the prefix that GitHub adds to every id in a page.
func findID(table *anchor.Table, fragment string, _ scan.LinkKind) (int, bool) {
	if i, ok := table.First(fragment, anchor.ByID, anchor.ByFoldedID); ok {
		return i, true
	}
	return table.First(strings.TrimPrefix(fragment, "user-content-"), anchor.ByID, anchor.ByFoldedID)
}

// findHeadingID is like findID, and takes only a Markdown heading.
func findHeadingID(table *anchor.Table, fragment string, kind scan.LinkKind) (int, bool) {
	i, ok := findID(table, fragment, kind)
	return i, ok && table.Anchors[i].Kind == scan.HeadingAnchor
}

func spellID(table *anchor.Table, i int, _ scan.LinkKind) string {
	switch a := &table.Anchors[i]; a.Kind {
	case scan.BlockAnchor:
		return "^" + a.Name
	case scan.HTMLAnchor:
		return table.Name(i)
	default:
		return cmp.Or(a.ID, table.Slugs()[i])
	}
}

func isGitHubTop(fragment string) bool {
	return strings.EqualFold(fragment, "top") || fragment == "readme"
}
