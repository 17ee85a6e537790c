package routes

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// index finds files by each tail of their routes.
type index struct {
	// whole has the tails that leave out only containers, and partial has the others.
	whole, partial map[address][]candidate
}

// candidate is a file under one tail of its route.
type candidate struct {
	name    string
	naming  flavor.Naming
	skipped int // how many steps the tail leaves out
}

// maxCandidates is how many files an address may fit. More are not compared, and count as a tie.
const maxCandidates = 64

// staticFolders hold files that are served as they are.
var staticFolders = []string{"public", "static", "assets", "images", "img", "src/assets", ".vuepress/public"}

// list returns the files that the site may serve, in order.
func (s *Site) list(ctx context.Context) ([]string, error) {
	return s.names.Get(func() (names []string, err error) {
		folders := []string{".", ".vuepress/public", ".gitbook"} // A walk passes over dot folders.
		if s.generator.content != nil {
			folders = slices.Concat(s.generator.content, staticFolders, []string{"docs"})
			for name, isFolder := range s.files.Children(s.Dir) {
				if !isFolder && source.IsMarkdown(name) {
					names = append(names, path.Join(s.Dir, name))
				}
			}
		}
		for _, folder := range folders {
			below, err := s.files.Below(ctx, path.Join(s.Dir, folder))
			if err != nil {
				return nil, err
			}
			names = append(names, below...)
		}
		names = slices.DeleteFunc(names, func(name string) bool {
			return s.Marker != "" && tree.Dir(name) == s.Dir && isReadme(name) && !s.holds(name)
		})
		slices.Sort(names)
		return slices.Compact(names), nil
	})
}

// indexOfPaths returns the routes that follow from files' paths, and may end as an address
// does. A tree has far more files than its links name, so the others are never worked out.
func (s *Site) indexOfPaths(ctx context.Context, wanted address) (*index, error) {
	names, err := s.list(ctx)
	if err != nil {
		return nil, err
	}
	key := groupKey(wanted.names[strings.LastIndexByte(wanted.names, '/')+1:])
	return memo.GetByText(&s.byPath, key, func(key string) (*index, error) {
		return s.newIndex(ctx, s.membersOf(key, names), flavor.Plain, flavor.Verbatim, flavor.Dated)
	})
}

// membersOf returns the files in the site's list whose routes may end in a step with that groupKey.
func (s *Site) membersOf(key string, list []string) []string {
	if key == "" { // A home page's route may be empty, whatever its folder is called.
		return slices.DeleteFunc(slices.Clone(list), func(name string) bool {
			return !s.isHome(name) && s.groupOf(name) != ""
		})
	}
	groups, _ := s.groups.Get(func() (*tree.Groups, error) { return tree.GroupBy(list, s.groupOf), nil })
	return groups.Of(key)
}

// groupOf returns the groupKey of the last step of a file's route.
func (s *Site) groupOf(name string) string {
	last := lastStep(name)
	if isIndexName(plain(last)) {
		r, _ := s.routeOf(name, flavor.Plain)
		last = "."
		if len(r.steps) > 0 {
			last = r.steps[len(r.steps)-1]
		}
	}
	return groupKey(last)
}

// lastStep returns a file's name, less the extension and the language of a page.
func lastStep(name string) string {
	_, last := tree.Split(name)
	if isPage(name) {
		last, _ = cutLanguage(stem(last))
	}
	return last
}

// isHome reports whether a file may be the site's first page: all of its route may be left out of a URL.
func (s *Site) isHome(name string) bool {
	if !isIndexName(plain(lastStep(name))) {
		return false
	}
	r, _ := s.routeOf(name, flavor.Plain)
	return countContainers(r.steps) == len(r.steps)
}

// groupKey is equal for a step under every naming.
func groupKey(step string) string {
	step = strings.TrimLeft(step, "0123456789-_. ()")
	return strings.ReplaceAll(strings.ToLower(step), " ", "-")
}

// indexOfFrontMatter reads each Markdown file, and so is asked only when paths have failed.
func (s *Site) indexOfFrontMatter(ctx context.Context, _ address) (*index, error) {
	return s.declared.Get(func() (*index, error) {
		names, err := s.list(ctx)
		if err != nil {
			return nil, err
		}
		declares := make([]bool, len(names))
		err = parallel.Each(ctx, len(names), func(i int) error {
			declares[i] = source.IsMarkdown(names[i]) && s.frontMatterOf(names[i]) != frontMatter{}
			return nil
		})
		if err != nil {
			return nil, err
		}
		var pages []string
		for i, name := range names {
			if declares[i] {
				pages = append(pages, name)
			}
		}
		return s.newIndex(ctx, pages, flavor.Slugged, flavor.Permalinked)
	})
}

func (s *Site) newIndex(ctx context.Context, names []string, namings ...flavor.Naming) (*index, error) {
	x := &index{whole: map[address][]candidate{}, partial: map[address][]candidate{}}
	for _, name := range names {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var last *route
		for _, naming := range namings {
			r, ok := s.routeOf(name, naming)
			if ok && (last == nil || !slices.Equal(r.steps, last.steps)) {
				x.add(name, naming, r)
				last = &r
			}
		}
	}
	return x, nil
}

// add lists a file under each tail of a route. Only a folder's own page may have an empty one.
func (x *index) add(name string, naming flavor.Naming, r route) {
	a := addressOf(r.steps)
	a.language = cmp.Or(r.language, a.language)
	names := strings.Split(a.names, "/")[1:]
	containers := countContainers(names)
	if !r.isIndex {
		containers = min(containers, len(names)-1)
	}
	for skipped := range max(len(names), containers+1) {
		if skipped > 0 {
			a.names = a.names[len("/")+len(names[skipped-1]):]
		}
		table := x.partial
		if skipped <= containers {
			table = x.whole
		}
		if len(table[a]) <= maxCandidates {
			table[a] = append(table[a], candidate{name, naming, skipped})
		}
	}
}
