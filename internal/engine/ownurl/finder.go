// Package ownurl tells which full addresses lead back to the tree's own files: those of its
// repository on github.com, those of its sites, and those that a user has remapped. It fetches
// nothing, and knows of Git only what it is told.
package ownurl

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Known is what a tree's files do not tell about its addresses.
type Known struct {
	Remaps []Remap
	// Repositories, if not nil, is the function of validator.WithRepositories.
	Repositories func(top string) []Repository
}

// Finder recognises the own addresses of one state of a tree. Goroutines may share it.
type Finder struct {
	known Known
	files *tree.Tree
	sites *site.Finder

	hosts        memo.Cell[map[string][]*site.Site]
	repositories memo.Map[string, []Repository] // by top
}

// NewFinder returns a finder that has read nothing yet.
func NewFinder(known Known, files *tree.Tree, sites *site.Finder) *Finder {
	return &Finder{known: known, files: files, sites: sites}
}

// MayBeIn reports whether a text may hold an own address. It is far cheaper than a scan.
func (f *Finder) MayBeIn(ctx context.Context, text string) bool {
	if !site.ContainsAny(text, "//", "www.") {
		return false
	}
	const maxSearches = 32 // Any more would cost what the scan does.
	if len(f.known.Remaps)+len(f.sitesByHost(ctx)) > maxSearches {
		return true
	}
	hosts := []string{gitHubHost, "githubusercontent.com"}
	for _, remap := range f.known.Remaps {
		hosts = append(hosts, remap.host)
	}
	for host := range f.sitesByHost(ctx) {
		hosts = append(hosts, host)
	}
	return site.ContainsAny(strings.ToLower(text), hosts...)
}

// Find returns the prefix of an own address, or nil for any other. written is a destination's
// path as it is written, in a file of the repository whose folder is top.
func (f *Finder) Find(ctx context.Context, top, written string) *Prefix {
	a, ok := parse(written)
	if !ok || a.climbs() {
		return nil
	}
	if prefix := a.remapped(f.known.Remaps); prefix != nil {
		return prefix
	}
	if isGitHubHost(a.host) {
		for _, repository := range f.repositoriesAt(top) {
			if prefix := a.prefixIn(repository, top); prefix != nil {
				return prefix
			}
		}
		return nil
	}
	var sites []*site.Site
	for _, s := range f.sitesByHost(ctx)[a.host] {
		if _, ok := a.after(string(s.Base)); ok {
			sites = append(sites, s)
		}
	}
	if sites == nil {
		return nil
	}
	return &Prefix{written: a.prefix, dir: ".", sites: sites}
}

// repositoriesAt adds those that the configs of the root's sites name to the known ones.
func (f *Finder) repositoriesAt(top string) []Repository {
	repositories, _ := f.repositories.Get(top, func() (all []Repository, _ error) {
		if f.known.Repositories != nil {
			all = slices.Clone(f.known.Repositories(top))
		}
		if top != "." {
			return all, nil
		}
		for _, s := range f.sites.Near(".") {
			name := RepositoryName(s.Repository)
			isListed := slices.ContainsFunc(all, func(r Repository) bool { return strings.EqualFold(r.Name, name) })
			switch {
			case name == "" || isListed:
			case len(all) == 0:
				all = append(all, Repository{Name: name, Folder: f.files.FromWorkTree(".")})
			case MayBeFork(name, all[0].Name): // Under another name, it is the code that the site is about.
				all = append(all, Repository{Name: name, Branch: all[0].Branch, Folder: all[0].Folder})
			}
		}
		return all, nil
	})
	return repositories
}

// placeholderHosts stand in the configs of new sites, and in samples that mean no page.
var placeholderHosts = []string{"example.com", "example.net", "example.org", "localhost"}

// sitesByHost has all sites of the tree, since an address means the same in whichever file it
// stands. On each host, the site with the longest base is first.
func (f *Finder) sitesByHost(ctx context.Context) map[string][]*site.Site {
	hosts, _ := f.hosts.Get(func() (map[string][]*site.Site, error) { // The caller sees the end of ctx.
		all, err := f.sites.All(ctx)
		hosts := map[string][]*site.Site{}
		for _, s := range all {
			host := hostOf(s.Address)
			name, _, _ := strings.Cut(host, ":")
			isIgnored, _ := f.files.Ignored(path.Clean(s.Marker), false)
			if host != "" && !slices.Contains(placeholderHosts, name) && !isIgnored {
				hosts[host] = append(hosts[host], s)
			}
		}
		for _, sites := range hosts {
			slices.SortStableFunc(sites, func(a, b *site.Site) int { return len(b.Base) - len(a.Base) })
		}
		return hosts, err
	})
	return hosts
}
