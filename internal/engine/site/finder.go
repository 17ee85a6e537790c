package site

import (
	"context"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Finder finds the sites of a tree by looking up from a file, and reads each site
// once. Only [Finder.Any] and [Finder.All] walk the tree.
// Goroutines may share a Finder.
type Finder struct {
	files      *tree.Tree
	generators []*Generator
	declared   []Declared

	in, near memo.Map[string, []*Site] // by folder
	anywhere memo.Cell[bool]

	mu    sync.Mutex
	found []*Site // so far
}

// NewFinder returns a finder for the sites of the generators. It reads nothing yet.
func NewFinder(files *tree.Tree, generators []*Generator, declared []Declared) *Finder {
	return &Finder{files: files, generators: generators, declared: declared}
}

// Of returns the nearest site that has a file as a page, or nil.
func (f *Finder) Of(name string) *Site {
	if !source.MayBePage(name) {
		return nil
	}
	near := f.Near(tree.Dir(name))
	for _, s := range near {
		isItsHost := func(other *Site) bool { return slices.Contains(other.SubSites, s.Marker) && other.Holds(name) }
		if s.Holds(name) && !slices.ContainsFunc(near, isItsHost) {
			return s
		}
	}
	return nil
}

// Near returns the sites that may have pages in a folder, nearest first: those in
// or beside it, those in or beside a folder above it, and the declared ones. A
// site may be listed twice. The caller must not change the slice.
func (f *Finder) Near(dir string) []*Site {
	if len(f.generators) == 0 {
		return nil
	}
	sites, _ := f.near.Get(dir, func() ([]*Site, error) {
		sites := slices.Concat(f.sitesIn(dir), f.sitesInChildren(dir))
		for name, isFolder := range f.files.Children(dir) {
			if isFolder && (name == "packages" || name == "apps") { // the projects of a monorepo
				sites = append(sites, f.sitesInChildren(path.Join(dir, name))...)
			}
		}
		if dir == "." {
			for _, declared := range f.declared {
				sites = append(sites, f.sitesIn(declared.Dir)...)
			}
			return sites, nil
		}
		above := f.Near(path.Dir(dir))
		if sites == nil {
			return above, nil // Most folders share their parent's slice.
		}
		return append(sites, above...), nil
	})
	return sites
}

// NearAny returns the sites that are near any of some folders, each once.
func (f *Finder) NearAny(dirs []string) (sites []*Site) {
	seen := map[*Site]bool{}
	for _, dir := range dirs {
		for _, s := range f.Near(dir) {
			if !seen[s] {
				seen[s] = true
				sites = append(sites, s)
			}
		}
	}
	return sites
}

// sitesInChildren returns the sites in the subfolders of dir whose name suggests a
// site. Such a site may have its pages outside it, as "website" may in "docs".
func (f *Finder) sitesInChildren(dir string) (sites []*Site) {
	for name, isFolder := range f.files.Children(dir) {
		if isFolder && ContainsAny(strings.ToLower(name), "site", "doc", "web", "www", "book", "hugo") {
			sites = append(sites, f.sitesIn(path.Join(dir, name))...)
		}
	}
	return sites
}

// sitesIn returns the sites whose own folder is dir.
func (f *Finder) sitesIn(dir string) []*Site {
	sites, _ := f.in.Get(dir, func() (sites []*Site, _ error) {
		for _, generator := range f.generators {
			sites = append(sites, f.read(generator, dir)...)
		}
		f.mu.Lock()
		defer f.mu.Unlock()
		f.found = append(f.found, sites...)
		return sites, nil
	})
	return sites
}

// read returns a generator's sites in a folder: the declared ones, or else the marked ones.
func (f *Finder) read(generator *Generator, dir string) (sites []*Site) {
	marker, isMarked := generator.Marker(f.files, dir)
	if !isMarked {
		marker = ""
	}
	for _, declared := range f.declared {
		switch {
		case declared.Generator != generator || declared.Dir != dir:
		case declared.Config != "":
			sites = append(sites, newSite(f.files, declared, path.Join(dir, declared.Config)))
		default:
			sites = append(sites, newSite(f.files, declared, marker))
		}
	}
	if sites != nil || !isMarked {
		return sites
	}
	isNamed := len(f.generators) == 1
	if !isNamed && generator.IsIncidental != nil && generator.IsIncidental(f.files, marker) {
		return nil
	}
	markers := []string{marker}
	if generator.Others != nil {
		markers = append(markers, generator.Others(f.files, dir, marker)...)
	}
	for _, marker := range markers {
		sites = append(sites, newSite(f.files, Declared{Generator: generator, Dir: dir}, marker))
	}
	return sites
}

// Any reports whether any file of the tree has a site near it. It walks the tree.
func (f *Finder) Any(ctx context.Context) (bool, error) {
	return f.anywhere.Get(func() (bool, error) {
		names, err := f.files.Names(ctx)
		if err != nil {
			return false, err
		}
		return slices.ContainsFunc(names.Paths, func(name string) bool { return len(f.Near(path.Dir(name))) > 0 }), nil
	})
}

// All returns each site that has a Markdown file near it, and those near the root. It walks the tree.
func (f *Finder) All(ctx context.Context) ([]*Site, error) {
	if len(f.generators) == 0 {
		return nil, nil
	}
	names, err := f.files.Names(ctx)
	if err != nil {
		return nil, err
	}
	dirs := []string{"."}
	for _, name := range names.Paths {
		if source.IsMarkdown(name) {
			dirs = append(dirs, path.Dir(name))
		}
	}
	return f.NearAny(slices.Compact(dirs)), nil
}

// HoldsAfter reports whether the finder, with its sites and their tables, is also
// right for next. That tree must have the same paths as the finder's own, and
// differ from it only in the text of the edited files, given by their real paths.
//
// It holds if only Markdown was edited, and no part of it that a site reads: not
// front matter, and not a body that a site depends on (see [Site.DependOn]).
func (f *Finder) HoldsAfter(next *tree.Tree, edited []string) bool {
	for _, name := range edited {
		if !source.IsMarkdown(name) {
			return false
		}
		// All sites found so far count, since a symlink can bring in a distant file.
		f.Near(path.Dir(name))
		f.mu.Lock()
		sites := f.found
		f.mu.Unlock()
		if slices.ContainsFunc(sites, func(s *Site) bool { return s.dependsOn(name) }) {
			return false
		}
		if len(sites) > 0 && !sameFrontMatter(f.files, next, name) {
			return false
		}
	}
	return true
}

// sameFrontMatter is false if either tree cannot read the file.
func sameFrontMatter(before, after *tree.Tree, name string) bool {
	old, oldErr := ReadText(before, name)
	now, nowErr := ReadText(after, name)
	const anyKind = scan.Metadata | scan.JSONMetadata
	return oldErr == nil && nowErr == nil && anyKind.FrontMatter(old).Of(old) == anyKind.FrontMatter(now).Of(now)
}
