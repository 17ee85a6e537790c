// Package flavor has one profile for each way to read Markdown and resolve its
// links. No other package asks which flavour it has: it asks the profile.
package flavor

import (
	"context"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Profiles is indexed by parser.Flavor.
var Profiles = [...]*Profile{mixed, gitHub, obsidian, mkDocs, docusaurus, hugo, mdBook, vitePress}

// Profile is all that sets a flavour apart.
type Profile struct {
	Name    string
	Syntax  scan.Syntax
	Slugs   *slug.Rule
	Anchors AnchorRule
	Paths   PathRule
	// Imports reads the @path in agents' instruction files.
	Imports bool

	// Generators are those whose sites the flavour looks for. A page of one is read
	// by that site's own profile.
	Generators []*Generator
	// Elsewhere, if not nil, reads the files that are no page, and a site must be
	// found. Otherwise this profile reads them, and is a fallback on pages.
	Elsewhere *Profile
}

// AnchorRule says what the fragment of a link means in a Markdown file.
type AnchorRule struct {
	// Find returns the anchor that a fragment names.
	Find AnchorFinder
	// Spell returns the fragment by which a link would cite an anchor.
	Spell func(table *anchor.Table, i int, kind scan.LinkKind) string
	// Mistaken, if not nil, returns the anchor that a fragment certainly means,
	// though it is in the spelling of another flavour.
	Mistaken AnchorFinder
	// IsTop, if not nil, reports whether a fragment that names no anchor stands
	// for the whole page.
	IsTop func(fragment string) bool
	// Lines allows fragments such as L2-L4.
	Lines bool
}

// AnchorFinder looks a decoded fragment up.
type AnchorFinder func(table *anchor.Table, fragment string, kind scan.LinkKind) (i int, ok bool)

// PathRule takes a link's path to a file, and back.
type PathRule interface {
	// Find returns where a path leads. The error is fs.ErrNotExist,
	// tree.ErrOutside, Unknowable, or why something on the way could not be read.
	Find(context.Context, *tree.Tree, Lookup) (Landing, error)
	// Spell returns the path, encoded for the link's kind, by which a link in the
	// look-up's folder reaches target. It is empty if there is none. Every
	// destination that this module writes comes from here.
	Spell(link Lookup, target tree.Entry, manner Manner) string
	// ByName reports whether links of a kind name a note rather than give a path.
	ByName(scan.LinkKind) bool
}

// Lookup is all that the file which a link leads to depends on.
type Lookup struct {
	Dir         string // of the linking file
	Top         string // of its repository, where a path starts after "/"
	Path, Query string // decoded
	Kind        scan.LinkKind
	// These are set only on a site. From is the linking file, and Page is that or
	// the page which includes it.
	From, Page string
	Embed      bool
}

// FromFolder returns the path from the root that GitHub looks at.
func (l Lookup) FromFolder() string {
	if path.IsAbs(l.Path) {
		return path.Join(l.Top, tree.Join(".", l.Path))
	}
	return path.Join(l.Dir, l.Path)
}

// Name returns what Obsidian looks for. It knows no query, and a note may well
// be called "Why?".
func (l Lookup) Name() string { return strings.TrimSpace(l.Path + l.Query) }

// NeedsItsFolder reports whether no file of the same name elsewhere could stand
// in: the link is to a folder, or to a folder's page.
func (l Lookup) NeedsItsFolder() bool {
	return strings.HasSuffix(l.Path, "/") || source.IsFolderPage(l.Path)
}

// Unknowable is why a link cannot be judged from the files.
type Unknowable string

func (u Unknowable) Error() string { return string(u) }

// Landing is where the path of a link leads, whatever its fragment.
type Landing struct {
	tree.Entry
	// Fallback is set if the path is wrong, and the file was found all the same.
	Fallback bool
	// Rivals counts the other files that the path could mean.
	Rivals int
	// Ambiguous is set if nothing in the link or its place prefers this one.
	Ambiguous bool
	// ByURL is set if a browser finds it, and so from the page and not the file.
	ByURL bool
}
