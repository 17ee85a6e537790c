package routes

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Finder finds the sites of a tree whose rules must be guessed. It reads nothing until it
// is asked about a file. Goroutines may share it.
type Finder struct {
	files *tree.Tree
	// unread returns the config in a folder that a known generator failed to read, or "".
	unread func(dir string) string

	marked   memo.Map[string, []*Site] // by folder
	unmarked memo.Map[string, *Site]   // by folder: the site that it would be
	evidence memo.Map[string, *evidence]

	// earlier, if not nil, is the finder of the state before some moves.
	earlier *Finder
	moves   *tree.Moves
}

// NewFinder returns a finder for a tree. unread returns the config in a folder that a
// known generator failed to read, or "". Such a config counts as a marker.
func NewFinder(files *tree.Tree, unread func(dir string) string) *Finder {
	return &Finder{files: files, unread: unread}
}

// Inherit makes a new finder take the evidence of the state before some moves. Until a
// plan has mended the links, they would be no evidence of anything.
func (f *Finder) Inherit(earlier *Finder, moves *tree.Moves) {
	f.earlier = earlier
	f.moves = moves
}

// Of returns the site that has a Markdown file as a page, or nil. It fails only if ctx ends.
func (f *Finder) Of(ctx context.Context, name string) (*Site, error) {
	if s := f.markedSiteOf(name); s != nil {
		return s, nil
	}
	folder, ok := f.evidenceFolder(name)
	if !ok {
		return nil, nil
	}
	found, err := f.evidenceOf(ctx, folder)
	if err != nil {
		return nil, err
	}
	s := *f.unmarkedSite(folder)
	switch found.total.shows() {
	case noSite:
		return nil, nil
	case flatSite:
		s.generator.traits |= flat
	}
	return &s, nil
}

// ForPath is like Of for one path on the page. It does not weigh the links of a folder if the
// path is an error whatever they show.
func (f *Finder) ForPath(ctx context.Context, page, written string) (*Site, error) {
	if namesFile(written) && !mayBeBuilt(f.files, page, written) {
		return f.markedSiteOf(page), nil
	}
	return f.Of(ctx, page)
}

// markedSiteOf returns the nearest site with a marker that has a file as a page, or nil.
func (f *Finder) markedSiteOf(name string) *Site {
	for dir := name; dir != tree.Dir(dir); {
		dir = tree.Dir(dir)
		for _, s := range f.sitesIn(dir) {
			if s.holds(name) {
				return s
			}
		}
	}
	return nil
}

func (f *Finder) sitesIn(dir string) []*Site {
	sites, _ := f.marked.Get(dir, func() ([]*Site, error) {
		sites := markedSites(f.files, dir)
		if config := f.unread(dir); config != "" {
			sites = append(sites, newSite(f.files, dir, config, generator{}))
		}
		return sites, nil
	})
	return sites
}

// IsInWiki reports whether a file is a page of a wiki whose wikilinks are not a vault's.
func (f *Finder) IsInWiki(name string) bool {
	s := f.markedSiteOf(name)
	return s != nil && s.generator.traits.has(isWiki)
}

// LeadsToOtherSite reports whether a path in a file that is on no site still looks like an
// address on one. The file is in a folder of documentation, and the path is like /shop/pears/,
// where the tree has no folder named shop.
func (f *Finder) LeadsToOtherSite(name, written string) bool {
	steps := stepsOf(written)
	if !path.IsAbs(written) || !strings.HasSuffix(written, "/") || len(steps) < 2 {
		return false
	}
	folder, ok := f.evidenceFolder(name)
	return ok && isDocsFolder(folder) && !f.files.Has(f.files.Top(folder), steps[0])
}

// HasMarkerAbove reports whether a folder, or one above it, holds a marker.
func (f *Finder) HasMarkerAbove(dir string) bool {
	return len(f.sitesIn(dir)) > 0 || dir != path.Dir(dir) && f.HasMarkerAbove(path.Dir(dir))
}

// docsFolders are the usual names of a folder that holds a whole site's pages.
var docsFolders = []string{
	"docs", "doc", "documentation", "content", "site", "website", "www", "pages", "wiki", "manual", "handbook",
}

func isDocsFolder(dir string) bool {
	return slices.Contains(docsFolders, strings.ToLower(path.Base(dir)))
}

// evidenceFolder returns the folder whose links tell whether a file is a page: the
// outermost one above it that is named for documentation, or else the outermost of all.
// It reports false for a file that is no page in any case.
func (f *Finder) evidenceFolder(name string) (folder string, ok bool) {
	dir := tree.Dir(name)
	if tree.IsPassedOver(name) || dir == "." && isProjectFile(name) || f.files.InVault(dir) {
		return "", false
	}
	folder, _, _ = strings.Cut(dir, "/")
	for ; dir != "."; dir = tree.Dir(dir) {
		if isDocsFolder(dir) {
			folder = dir
		}
	}
	return folder, true
}

// unmarkedSite returns the site that a folder's pages would belong to. A folder that is not
// named for documentation would be one section of a site that is the whole tree.
func (f *Finder) unmarkedSite(folder string) *Site {
	if !isDocsFolder(folder) {
		folder = "."
	}
	s, _ := f.unmarked.Get(folder, func() (*Site, error) { return newSite(f.files, folder, "", generator{}), nil })
	return s
}

// HoldsAfter reports whether the finder's answers are also right for next. That tree must
// have the same paths as the finder's own, and differ from it only in the text of some
// Markdown files, given by their real paths.
func (f *Finder) HoldsAfter(next *tree.Tree, edited []string) bool {
	relinked := map[string][]string{} // by evidence folder
	for _, name := range edited {
		was, is := factsOf(f.files, name), factsOf(next, name)
		if was.frontMatter != is.frontMatter || !slices.Equal(was.labels, is.labels) {
			return false
		}
		folder, ok := f.evidenceFolder(name)
		isSame := slices.Equal(was.links, is.links) && was.isTitled == is.isTitled
		if ok && !isSame && f.markedSiteOf(name) == nil {
			relinked[folder] = append(relinked[folder], name)
		}
	}
	for folder, names := range relinked {
		if !f.evidenceHolds(folder, next, names) {
			return false
		}
	}
	return true
}
