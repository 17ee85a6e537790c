package routes

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// evidence is how the links in a sample of a folder's files resolve.
type evidence struct {
	byFile map[string]tally
	total  tally
}

// tally counts files, and their links to pages by how those resolve.
type tally struct {
	paths  int // reach a Markdown file by GitHub's rule
	routes int // fail by that rule, and resolve as routes
	names  int // the routes that are just the name of a page in another folder
	strays int // fail by both rules, and look like addresses on a site

	files  int
	titled int // the files that are written for a generator; see fileFacts
}

func (t *tally) add(other tally, times int) {
	t.paths += times * other.paths
	t.routes += times * other.routes
	t.names += times * other.names
	t.strays += times * other.strays
	t.files += times * other.files
	t.titled += times * other.titled
}

// siteKind is what a tally shows a folder to be.
type siteKind uint8

const (
	noSite siteKind = iota
	nestedSite
	flatSite
)

// shows tells a site from a few mistaken links. Many generators accept both paths and
// routes, so a good number of routes is enough even among far more paths. Where most files
// are written for a generator, any address is enough.
func (t tally) shows() siteKind {
	mostAreRoutes := t.routes >= 2 && t.routes >= t.paths
	manyAreRoutes := t.routes >= 5 && 20*t.routes >= t.paths
	looksPublished := t.titled >= 3 && 2*t.titled > t.files && t.routes+t.strays > 0
	switch {
	case !mostAreRoutes && !manyAreRoutes && !looksPublished:
		return noSite
	case t.names >= 5 && 3*t.names >= t.routes:
		return flatSite
	}
	return nestedSite
}

func (f *Finder) evidenceOf(ctx context.Context, folder string) (*evidence, error) {
	if f.earlier != nil && f.earlier.files.IsFolder(f.moves.Before(folder)) {
		return f.earlier.evidenceOf(ctx, f.moves.Before(folder))
	}
	return f.evidence.Get(folder, func() (*evidence, error) {
		sample, err := f.sample(ctx, folder)
		if err != nil {
			return nil, err
		}
		tallies := make([]tally, len(sample))
		err = parallel.Each(ctx, len(sample), func(i int) error {
			tallies[i] = f.unmarkedSite(folder).tally(ctx, sample[i], factsOf(f.files, sample[i]))
			return ctx.Err()
		})
		found := &evidence{byFile: map[string]tally{}}
		for i, name := range sample {
			found.byFile[name] = tallies[i]
			found.total.add(tallies[i], 1)
		}
		return found, err
	})
}

// sample returns some of the files whose links tell about a folder, evenly spread.
func (f *Finder) sample(ctx context.Context, folder string) (sample []string, err error) {
	const sampleSize = 150
	var names []string
	if folder == "." { // Each of its folders has evidence of its own.
		for name := range f.files.Children(folder) {
			names = append(names, name)
		}
	} else if names, err = f.files.Below(ctx, folder); err != nil {
		return nil, err
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !source.IsMarkdown(name) })
	for run := range slices.Chunk(names, len(names)/sampleSize+1) {
		own, ok := f.evidenceFolder(run[0])
		if ok && own == folder && f.markedSiteOf(run[0]) == nil && !isIgnored(f.files, run[0]) {
			sample = append(sample, run[0])
		}
	}
	return sample, nil
}

// evidenceHolds reports whether a folder's links show the same in next, where some of its
// files have other links.
func (f *Finder) evidenceHolds(folder string, next *tree.Tree, relinked []string) bool {
	ctx := context.Background() // Making a snapshot's successor cannot be cancelled.
	found, _ := f.evidenceOf(ctx, folder)
	total := found.total
	for _, name := range relinked {
		if old, isSampled := found.byFile[name]; isSampled {
			total.add(old, -1)
			total.add(f.unmarkedSite(folder).tally(ctx, name, factsOf(next, name)), 1)
		}
	}
	return total.shows() == found.total.shows()
}

// tally counts the links of a file, as if it were a page of the site.
func (s *Site) tally(ctx context.Context, from string, facts *fileFacts) tally {
	quick := *s
	quick.skipsFrontMatter = true
	t := tally{files: 1}
	if facts.isTitled {
		t.titled++
	}
	link := flavor.Lookup{Dir: tree.Dir(from), Top: s.files.Top(tree.Dir(from))}
	for _, written := range facts.links {
		link.Path = written
		entry, err := s.files.Stat(link.FromFolder())
		if err == nil && entry.IsMarkdown() {
			t.paths++
		}
		// A relative link to a missing file of some kind is a fault, and no route.
		if !path.IsAbs(written) && !LooksLikeRoute(written) || !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if landing, err := quick.Find(ctx, from, written); err == nil && landing.IsMarkdown() {
			t.routes++
			if landing.Route.Start == flavor.ByName {
				t.names++
			}
		} else if path.IsAbs(written) && LooksLikeRoute(written) {
			t.strays++
		}
	}
	return t
}

// LooksLikeRoute reports whether a path ends as the address of a page does.
func LooksLikeRoute(written string) bool {
	return path.Ext(written) == "" || path.Ext(written) == ".html"
}

func isIgnored(files *tree.Tree, name string) bool {
	ignored, _ := files.Ignored(name, false)
	return ignored
}
