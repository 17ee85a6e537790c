// Package site is the part that all static site generators share. It finds the
// sites in a tree, reads their configs without running them, keeps a table from
// URL to source file, and follows a link as a browser would.
//
// Each generator is a package below this one, which exports one [Generator]. Its
// Read function fills in a [Site] from the config and returns the site's [Rules].
// The mdbook package is the shortest example.
//
// A file's name here is a clean path from the root of the tree. A URL is a decoded
// path that starts with "/" at the site's [Base]. An address is a destination as
// a browser is given it: relative to its page, or starting at the host's root.
package site

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Generator finds and reads the sites of one static site generator.
type Generator struct {
	// Profile is how a lone text is read, with no config at hand. A site's own
	// profile starts as a copy of it.
	Profile *flavor.Profile
	// Marker reports whether a folder is a site, and returns the config or other file
	// that shows it. It is asked about many folders, so it should be cheap.
	Marker func(files *tree.Tree, dir string) (name string, ok bool)
	// Others, if not nil, returns the configs of further sites in a folder that has a marker.
	Others func(files *tree.Tree, dir, marker string) []string
	// IsIncidental, if not nil, reports whether a marker is no sign that the files are written
	// for a site. It then counts only if the user names the generator.
	IsIncidental func(files *tree.Tree, marker string) bool
	// Read fills in the site's exported fields from its config, and returns its
	// rules. Work that grows with the number of pages belongs in [Rules.Publish].
	Read func(*Site) Rules
}

// Rules is what a generator knows about one site. Its methods may be called from
// several goroutines. It may also implement [DialectRules], [PartRules], [NavigationRules]
// and [RedirectRules].
type Rules interface {
	// Holds reports whether a Markdown file is read as a page, published or not. It
	// goes by the name alone, since the file need not exist.
	Holds(name string) bool
	// Publish adds the site's URLs to an empty table. It is called on the first use
	// of [Site.Table], and again only if ctx ended before it was done.
	Publish(ctx context.Context, table *Table) error
	// Find returns where a link on a page leads, with the errors of
	// [flavor.PathRule]. It uses [Site.FindFile] for a link that the generator
	// resolves as a file, and [Site.Browse] for one that is left to the browser.
	Find(ctx context.Context, link flavor.Lookup) (flavor.Landing, error)
}

// DialectRules is for a generator whose pages differ in their syntax.
type DialectRules interface {
	// Dialect returns the syntax of a page. It must read the file that it is given,
	// which may be newer than the one at that path in the site's tree.
	Dialect(file *tree.File) scan.Dialect
}

// GatheringRules is for a generator that gathers files from several folders before it
// follows their links, or that knows them by other names than their paths.
type GatheringRules interface {
	// PathsTo returns the relative paths by which a link may then reach a file.
	PathsTo(link flavor.Lookup, file string) []string
}

// AliasRules is for a generator that has other names for a file than its path and its URL.
type AliasRules interface {
	// Aliases returns the paths that may reach a file in the way of the link's present one.
	Aliases(ctx context.Context, link flavor.Lookup, file string) []string
}

// NewProfile returns a profile for [Generator.Profile], in which a fragment is
// matched as a browser does: with an element's id, in its exact letter case.
func NewProfile(syntax scan.Syntax, slugs *slug.Rule) *flavor.Profile {
	anchors := flavor.AnchorRule{
		Find:     findExactID,
		Mistaken: findHeadingInAnyCase,
		Spell:    flavor.GitHub.Anchors.Spell,
		IsTop:    func(fragment string) bool { return strings.EqualFold(fragment, "top") },
	}
	return &flavor.Profile{Syntax: syntax, Slugs: slugs, Anchors: anchors, Paths: flavor.GitHub.Paths}
}

func findExactID(table *anchor.Table, fragment string, _ scan.LinkKind) (int, bool) {
	return table.First(fragment, anchor.ByID)
}

// findHeadingInAnyCase fails if letter case is all that tells two ids apart.
func findHeadingInAnyCase(table *anchor.Table, fragment string, _ scan.LinkKind) (int, bool) {
	i, ok := table.First(fragment, anchor.ByFoldedID)
	return i, ok && table.Anchors[i].Kind == scan.HeadingAnchor && !table.IsAmbiguous(anchor.ByFoldedID, fragment)
}

// Declared is what a user says about a site whose config does not tell enough.
type Declared struct {
	Generator *Generator
	// Dir is the site's folder.
	Dir string
	// Config, if set, is the path of the site's config from Dir.
	Config string
	// Content, if set, is the folder of the pages: from Dir, or else from the root.
	Content string
	// Base, if set, is the site's address or its path on the host.
	Base string
}

// Site is one site in one state of a tree. Its fields do not change once
// [Generator.Read] has returned, and goroutines may then share it.
type Site struct {
	// Files is the tree, for listing folders and asking what exists. A generator
	// reads text only through [Site.Text] and [Site.FrontMatter].
	Files *tree.Tree
	// Declared always has the generator and the folder, even if no user gave them.
	Declared Declared
	// Marker is the file that [Generator.Marker] returned, usually the config. It is
	// empty if the site has none.
	Marker string

	// Profile is how the site's pages are read. A generator adjusts its syntax and slugs.
	Profile flavor.Profile
	// Base is where the site stands on its host. A declared base replaces it.
	Base Base
	// KnowsBase is set if the config leaves no doubt about the base. Otherwise an address
	// that climbs above the host's root is taken to mean a neighbouring site.
	KnowsBase bool
	// Address, if set, is a URL on the site's host. A generator sets it only if it is sure of
	// the base too. A declared base that has a host replaces it.
	Address string
	// Repository, if set, is a URL in the repository that the config names.
	Repository string
	// Starts has the folders, other than a page's own, at which a link's path can
	// start. They are tried when a new destination is spelled.
	Starts []string
	// Appended has the files that are added to the end of every page.
	Appended []string
	// Contents, if set, is a Markdown file that lists the pages. The generator takes
	// each of its destinations for the name of a file, with any fragment.
	Contents string
	// SubSites has the markers of the sites that are built as parts of this one, and
	// never alone. Their pages are this site's.
	SubSites []string
	// Gaps lists what only a build of the site could tell.
	Gaps []*Gap
	// Unread names the settings that were not understood; see [Site.NotUnderstood].
	Unread []string
	// Fault, if not nil, is why the config at that path could not be read. The
	// generator's defaults then apply.
	Fault *fs.PathError

	rules        Rules
	startIndexes byPrefix[int] // into Starts
	table        memo.Cell[*Table]
	entries      memo.Cell[map[string][]Entry]
	frontMatters memo.Map[string, *data.Value] // by page
	dependencies sync.Map                      // the real paths given to DependOn, as keys
}

func newSite(files *tree.Tree, declared Declared, marker string) *Site {
	s := &Site{Files: files, Declared: declared, Marker: marker, Profile: *declared.Generator.Profile, Base: "/"}
	s.Profile.Paths = pathRule{s}
	s.rules = declared.Generator.Read(s)
	for i, start := range s.Starts {
		s.startIndexes.add(Folder(start), i)
	}
	if !files.IsFolder(declared.Dir) {
		s.Fault = &fs.PathError{Op: "read", Path: declared.Dir, Err: errors.New("no such folder")}
	}
	if _, err := files.Stat(marker); declared.Config != "" && err != nil {
		s.SetFault(marker, err)
	}
	if declared.Base != "" {
		s.Base = BaseOf(declared.Base)
		s.KnowsBase = true
	}
	if strings.Contains(declared.Base, "//") {
		s.Address = declared.Base
	}
	return s
}

// Dir returns the site's own folder.
func (s *Site) Dir() string { return s.Declared.Dir }

// Path returns the path from the root that a setting of the config gives, or else
// the fallback does. Both start at the site's folder.
func (s *Site) Path(setting *data.Value, fallback string) string {
	return path.Join(s.Dir(), cmp.Or(setting.String(), fallback))
}

// ContentDir is like Path for the folder of the pages, where a folder that the user
// declared wins over the setting.
func (s *Site) ContentDir(setting *data.Value, fallback string) string {
	if s.Declared.Content == "" {
		return s.Path(setting, fallback)
	}
	fromSite := path.Join(s.Dir(), s.Declared.Content)
	if fromRoot := path.Clean(s.Declared.Content); !s.Files.IsFolder(fromSite) && s.Files.IsFolder(fromRoot) {
		return fromRoot
	}
	return fromSite
}

// Holds reports whether a Markdown file of that name is read as one of the site's
// pages, published or not. The file need not exist.
func (s *Site) Holds(name string) bool { return s.rules.Holds(name) }

// Dialect returns the syntax of a page, or of a file that a page includes. The
// file may come from a later state of the tree than the site does.
func (s *Site) Dialect(file *tree.File) scan.Dialect {
	if rules, ok := s.rules.(DialectRules); ok {
		return rules.Dialect(file)
	}
	return scan.Dialect{Syntax: s.Profile.Syntax}
}

// Table returns the site's URLs, which are worked out on first use.
func (s *Site) Table(ctx context.Context) (*Table, error) {
	return s.table.Get(func() (*Table, error) {
		table := newTable(s)
		err := s.rules.Publish(ctx, table)
		table.addHostConfigs()
		return table, err
	})
}
