package routes

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// The answers for a path that names no one file.
const (
	// ErrNoRoute is for a path that fits no file.
	ErrNoRoute flavor.Unknowable = "It fits no file's likely route, and the site's rules are not known"
	errTie     flavor.Unknowable = "It fits the likely routes of several files equally well"
)

// search is the look-up of one link's path.
type search struct {
	*Site
	from    string
	written string
	own     edition // of the linking page
}

// Find returns the file that a path on a page leads to by the site's likely routes. The
// path is decoded, and has reached no file by GitHub's rule. The error is fs.ErrNotExist for
// a relative path to a Markdown file, and otherwise a [flavor.Unknowable].
func (s *Site) Find(ctx context.Context, from, written string) (flavor.Landing, error) {
	page, _ := s.routeOf(from, flavor.Plain)
	q := search{Site: s, from: from, written: written, own: addressOf(page.steps).edition}
	q.own.language = cmp.Or(page.language, q.own.language)

	for _, way := range q.ways() {
		if landing, err := way(q, ctx); !errors.Is(err, fs.ErrNotExist) {
			return landing, err
		}
	}
	switch {
	case !namesFile(written):
		return flavor.Landing{}, ErrNoRoute
	case mayBeBuilt(s.files, from, written):
		return flavor.Landing{}, site.ErrGenerated
	}
	return flavor.Landing{}, fs.ErrNotExist
}

// namesFile reports whether a path is a relative one to a Markdown file.
func namesFile(written string) bool { return source.IsMarkdown(written) && rootMark(written) == "" }

// mayBeBuilt reports whether Git ignores the file at a relative path, and not the page.
func mayBeBuilt(files *tree.Tree, page, written string) bool {
	return site.IsGenerated(files, path.Join(path.Dir(page), written), page)
}

// way is one way to find a file. Its error is fs.ErrNotExist if the next should be tried.
type way func(search, context.Context) (flavor.Landing, error)

// ways returns the ways to try, in order.
func (q search) ways() (ways []way) {
	if rootMark(q.written) != "" {
		return []way{search.fromRoot, search.fromRootLoosely, search.inPlural, search.inStaticFolder}
	}
	traits := q.generator.traits
	add := func(w way, applies bool) {
		if applies {
			ways = append(ways, w)
		}
	}
	mayBeName := !namesFile(q.written) || traits.has(filesByName)
	add(search.byLabel, traits.has(labelled))
	add(search.byName, mayBeName && traits.has(flat))
	add(search.fromPage, !namesFile(q.written))
	add(search.fromRoot, traits.has(fromRoot))
	add(search.fromTop, traits.has(fromTop))
	add(search.byName, mayBeName && !traits.has(flat))
	return ways
}

// rootMark returns what a path starts with to say that it starts at the site's root, or "".
func rootMark(written string) string {
	for _, mark := range []string{"/", "@/", "~/"} {
		if strings.HasPrefix(written, mark) {
			return mark
		}
	}
	return ""
}

// pageStarts are where a relative path may start, likeliest first.
var pageStarts = []flavor.Start{flavor.AtFolder, flavor.BelowURL, flavor.BesideURL}

// fromPage follows a relative path from the page's file, or from its URL.
func (q search) fromPage(ctx context.Context) (flavor.Landing, error) {
	var tried []string
	for _, naming := range []flavor.Naming{flavor.Plain, flavor.Verbatim, flavor.Permalinked} {
		page, ok := q.routeOf(q.from, naming)
		for _, start := range pageStarts {
			joined := path.Join(path.Join(page.startOf(start)...), q.written)
			if !ok || slices.Contains(tried, joined) && naming != flavor.Permalinked {
				continue
			}
			tried = append(tried, joined)
			if c, err := q.joined(ctx, joined, naming); !errors.Is(err, fs.ErrNotExist) {
				return q.land(c, start, err)
			}
		}
	}
	return flavor.Landing{}, fs.ErrNotExist
}

// joined finds the file for a path that was joined to the page's route under a naming.
func (q search) joined(ctx context.Context, joined string, naming flavor.Naming) (candidate, error) {
	if tree.Escapes(joined) && !isAsset(q.written) {
		return candidate{}, fs.ErrNotExist
	}
	steps := stepsOf(path.Clean("/" + joined))
	for n := range countContainers(steps) + 1 {
		c, err := q.whole(ctx, steps[n:])
		// Two pages share their containers. A picture has one of its own, such as "public",
		// and a permalink has none.
		keepsContainers := n == 0 && c.skipped == 0
		mayLeaveThem := isAsset(q.written) || naming == flavor.Permalinked || c.naming == flavor.Permalinked
		if !errors.Is(err, fs.ErrNotExist) && (keepsContainers || mayLeaveThem) {
			return c, err
		}
	}
	return candidate{}, fs.ErrNotExist
}

func isAsset(written string) bool { return source.IsMedia(written) }

// startOf returns the steps at which a relative path on the route's page starts.
func (r route) startOf(start flavor.Start) []string {
	if start == flavor.BelowURL || start == flavor.AtFolder && r.isIndex {
		return r.steps
	}
	return r.steps[:max(0, len(r.steps)-1)]
}

// byName finds the file whose route ends with a path that has no "./" or "../".
func (q search) byName(ctx context.Context) (flavor.Landing, error) {
	steps := stepsOf(path.Clean(q.written))
	hasFolders := !q.generator.traits.has(flat) || isAsset(q.written)
	if len(steps) == 0 || hasFolders && tree.IsRelative(q.written) {
		return flavor.Landing{}, fs.ErrNotExist
	}
	c, err := q.whole(ctx, steps)
	if errors.Is(err, fs.ErrNotExist) {
		c, err = q.partial(ctx, steps, true)
	}
	return q.land(c, flavor.ByName, err)
}
