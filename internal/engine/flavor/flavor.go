// Package flavor says how Markdown is read and how its links resolve. Each way to do
// so is a [Profile]. Those for plain files are here: [GitHub], [Obsidian] and [Mixed].
// Package site makes one for each site that a generator builds.
//
// No other package asks which flavour it has. It asks the profile what to do.
package flavor

import (
	"context"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Profile is all that sets one way of reading Markdown apart from another.
type Profile struct {
	Syntax scan.Syntax
	// Slugs makes the ids of headings.
	Slugs   *slug.Rule
	Anchors AnchorRule
	Paths   PathRule
	// Imports makes a link of each @path in an agent's instruction file.
	Imports bool
}

// AnchorRule says what the fragment of a link means in a Markdown file.
type AnchorRule struct {
	// Find returns the anchor that a fragment names.
	Find AnchorFinder
	// Spell returns the fragment by which a link of a kind would name anchor i.
	Spell func(table *anchor.Table, i int, kind scan.LinkKind) string
	// Mistaken, if not nil, is for a fragment that Find rejects. It returns the anchor
	// that the author certainly meant, but spelled as another flavour would.
	Mistaken AnchorFinder
	// IsTop, if not nil, reports whether a fragment that names no anchor stands
	// for the whole page.
	IsTop func(fragment string) bool
	// Lines allows fragments such as L2-L4.
	Lines bool
}

// AnchorFinder returns the index in a table of the anchor that a decoded fragment names.
type AnchorFinder func(table *anchor.Table, fragment string, kind scan.LinkKind) (i int, ok bool)

// PathRule takes a link's path to a file, and a file back to a path.
type PathRule interface {
	// Find returns where a path leads. The error is fs.ErrNotExist, [NotServed],
	// tree.ErrOutside, [Unknowable], or why something on the way could not be read.
	Find(context.Context, *tree.Tree, Lookup) (Landing, error)
	// Spell returns the path by which the link would reach target, encoded for the
	// link's kind, or "" if there is none. Every destination that this module writes
	// comes from here.
	Spell(link Lookup, target tree.Entry, manner Manner) string
	// ByName reports whether links of a kind name a note rather than give a path.
	ByName(scan.LinkKind) bool
}

// Lookup has all that decides which file a link leads to. It can be a map's key.
type Lookup struct {
	Dir         string // where a path starts: for most kinds, the folder of the linking file
	Top         string // the top of that file's repository, which a leading "/" stands for
	Path, Query string // of the destination, decoded
	Kind        scan.LinkKind

	// The rest is set only on a site.
	From  string // the linking file
	Page  string // the page that includes From, or else From itself
	Embed bool   // the link shows its target in place, as an image does
	// Imported is set for an include whose path stands in one of MDX's imports.
	Imported bool
	// HasTarget is set if attributes such as {target=_self} or {download} follow the link.
	HasTarget bool
	// Placing and the destination as written are set only on a page that Liquid or kramdown reads.
	Placing scan.Placing
	Written string
	// Scope is set for an entry of the site's config.
	Scope Scope
}

// Parts returns the parts of the destination as written. A new spelling changes only Path, and not these.
func (l Lookup) Parts() scan.Destination { return scan.SplitDestination(l.Written, l.Kind) }

// FromFolder returns the path from the root that the link has by GitHub's rule.
func (l Lookup) FromFolder() string {
	if path.IsAbs(l.Path) {
		return path.Join(l.Top, tree.Join(".", l.Path))
	}
	return path.Join(l.Dir, l.Path)
}

// Name returns the name that Obsidian looks for. That includes the query, since
// Obsidian has no queries and a note may be called "Why?".
func (l Lookup) Name() string { return strings.TrimSpace(l.Path + l.Query) }

// NeedsItsFolder reports whether the link is to a folder, or to a folder's page such
// as README.md. A file of the same name elsewhere is then no substitute.
func (l Lookup) NeedsItsFolder() bool {
	return strings.HasSuffix(l.Path, "/") || source.IsFolderPage(l.Path)
}

// Landing is where the path of a link leads, whatever its fragment.
type Landing struct {
	tree.Entry
	// Fallback is set if the path is wrong, and the file was found all the same.
	Fallback bool
	// Searched is set if the path is only the end of the file's, as its kind of link allows.
	Searched bool
	// Rivals counts the other files that the path could mean.
	Rivals int
	// Ambiguous is set if nothing in the link or its place prefers this file to its rivals.
	Ambiguous bool
	// ByURL is set if a browser resolves the path. A relative one then starts at the
	// page's URL, and not at the file's folder.
	ByURL bool
	// Unrendered is set if a site serves a Markdown file as plain text, which has no anchors.
	Unrendered bool
	// Route is set if the path was found among a site's likely routes.
	Route Route
}

// Unknowable is the error for a link that cannot be judged from the files. Its text
// is the reason that the user is shown.
type Unknowable string

func (u Unknowable) Error() string { return string(u) }

// InAbsentSubmodule is the error for a link into a submodule that is not checked out.
func InAbsentSubmodule(dir string) Unknowable {
	return Unknowable("It leads into the submodule " + dir + ", which is not checked out")
}

// NotServed is the error for a link that fails on a site although its file exists.
// Its text says why.
type NotServed string

func (n NotServed) Error() string { return string(n) }

// Unwrap returns fs.ErrNotExist, since for the site's readers the file is missing.
func (NotServed) Unwrap() error { return fs.ErrNotExist }
