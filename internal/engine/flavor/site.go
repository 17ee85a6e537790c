package flavor

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Generator finds and reads the sites of one generator.
type Generator struct {
	// Marker returns the config, or another file, that makes a folder a site.
	Marker func(files *tree.Tree, dir string) (name string, ok bool)
	// read fills in a site from its config, which it never runs.
	read func(*Site) siteRules
}

// siteProfile returns the profile of a flavour that is one generator's. Its
// syntax is what a lone text is parsed in; a site's config may change that.
func siteProfile(name string, syntax scan.Syntax, slugs *slug.Rule, generator *Generator) *Profile {
	return &Profile{
		Name: name, Syntax: syntax, Slugs: slugs, Anchors: siteAnchors, Paths: filePaths{},
		Generators: []*Generator{generator}, Elsewhere: gitHub,
	}
}

// siteAnchors is a browser's rule.
var siteAnchors = AnchorRule{
	Find: func(table *anchor.Table, fragment string, _ scan.LinkKind) (int, bool) {
		return table.First(fragment, anchor.ByID)
	},
	Mistaken: func(table *anchor.Table, fragment string, _ scan.LinkKind) (int, bool) {
		i, ok := table.First(fragment, anchor.ByFoldedID)
		return i, ok && table.Anchors[i].Kind == scan.HeadingAnchor && !table.Confuses(anchor.ByFoldedID, fragment)
	},
	Spell: spellID,
	IsTop: func(fragment string) bool { return strings.EqualFold(fragment, "top") },
}

// siteRules is what sets one generator's sites apart.
type siteRules interface {
	// Holds reports whether a Markdown file is read as a page, published or not.
	Holds(name string) bool
	// Dialect returns the syntax of a page.
	Dialect(file *tree.File) scan.Dialect
	// Fills reports whether a plugin adds anchors to a page.
	Fills(page *scan.Index) bool
	// Part returns the part of a file that an include names after its path.
	Part(file *tree.File, selector string) (source.Span, bool)

	publish(context.Context, *site.Table) error
	find(context.Context, Lookup) (Landing, error)
}

// Declared is what a user says of a site, where its config does not tell.
type Declared struct {
	Generator *Generator
	// Dir is from the root. Content is from Dir, or else from the root; it and Base
	// may be empty.
	Dir, Content, Base string
}

// Site is one site in one state of a tree. Goroutines may share it.
type Site struct {
	siteRules
	// Profile reads its pages.
	Profile Profile
	// Fault, if not nil, is why the config at that path could not be read. The
	// generator's defaults then hold.
	Fault *fs.PathError
	// Appended has the files that are added to every page.
	Appended []string
	// LinksByLabel is set if a plugin makes links of labels that have no definition.
	LinksByLabel bool
	// TakesWikilinks is set if a plugin makes links of those.
	TakesWikilinks bool
	// HasHooks is set if the site's own code may make an anchor of a comment that names it.
	HasHooks bool
	// IncludesSections lets an include name a heading.
	IncludesSections bool

	files    *tree.Tree
	declared Declared
	config   string // the marker, if there is one
	base     site.Base
	starts   []string // the folders at which a path can start
	table    memo.Cell[*site.Table]
}

// NewSite reads the site in a folder, whose marker may be empty.
func NewSite(files *tree.Tree, declared Declared, marker string) *Site {
	s := &Site{files: files, declared: declared, config: marker, base: "/"}
	s.Profile = Profile{Anchors: siteAnchors, Paths: sitePaths{s}}
	s.siteRules = declared.Generator.read(s)
	if !files.IsFolder(declared.Dir) {
		s.Fault = &fs.PathError{Op: "read", Path: declared.Dir, Err: errors.New("no such folder")}
	}
	if declared.Base != "" {
		s.base = site.BaseOf(declared.Base)
	}
	return s
}

// Dir returns the site's own folder.
func (s *Site) Dir() string { return s.declared.Dir }

// in returns the path from the root of one that the config gives, or else of fallback.
func (s *Site) in(given *data.Value, fallback string) string {
	return path.Join(s.Dir(), cmp.Or(given.String(), fallback))
}

// content is like in, for the folder of the pages, which the user may have declared.
func (s *Site) content(given *data.Value, fallback string) string {
	own := path.Join(s.Dir(), cmp.Or(s.declared.Content, given.String(), fallback))
	if fromRoot := path.Clean(s.declared.Content); s.declared.Content != "" && !s.files.IsFolder(own) && s.files.IsFolder(fromRoot) {
		return fromRoot
	}
	return own
}

// Table returns the site's URLs, which are worked out on first use.
func (s *Site) Table(ctx context.Context) (*site.Table, error) {
	return s.table.Get(func() (*site.Table, error) {
		table := site.NewTable(s.files)
		err := s.publish(ctx, table)
		s.publishHostRedirects(table)
		return table, err
	})
}

// plainPages has the rules that most generators share.
type plainPages struct{ site *Site }

func (p plainPages) Dialect(*tree.File) scan.Dialect {
	return scan.Dialect{Syntax: p.site.Profile.Syntax}
}
func (plainPages) Fills(*scan.Index) bool                      { return false }
func (plainPages) Part(*tree.File, string) (source.Span, bool) { return source.Span{}, false }
