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
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// The answers for a path that names no one file.
const (
	// ErrNoRoute is for a path that fits no file.
	ErrNoRoute flavor.Unknowable = "It fits no file's likely route, and the site's rules are not known"
	errTie     flavor.Unknowable = "It fits the likely routes of several files equally well"
	errBuilt   flavor.Unknowable = "Its file is missing and Git ignores it, so a build may make it"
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

	namesFile := source.IsMarkdown(written) && rootMark(written) == ""
	ways := []func(context.Context) (flavor.Landing, error){q.fromRoot, q.fromRootLoosely, q.inStaticFolder}
	if rootMark(written) == "" {
		ways = ways[:0]
		if s.generator.traits.has(labelled) {
			ways = append(ways, q.byLabel)
		}
		if !namesFile {
			ways = append(ways, q.fromPage)
		}
		if s.generator.traits.has(fromRoot) {
			ways = append(ways, q.fromRoot)
		}
		if !namesFile || s.generator.traits.has(filesByName) {
			ways = append(ways, q.byName)
		}
	}
	for _, way := range ways {
		if landing, err := way(ctx); !errors.Is(err, fs.ErrNotExist) {
			return landing, err
		}
	}
	if !namesFile {
		return flavor.Landing{}, ErrNoRoute
	}
	if name := path.Join(path.Dir(from), written); isIgnored(s.files, name) && !isIgnored(s.files, from) {
		return flavor.Landing{}, errBuilt
	}
	return flavor.Landing{}, fs.ErrNotExist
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

// rootSteps returns the link's steps from the site's root.
func (q search) rootSteps() []string {
	return stepsOf(path.Clean("/" + strings.TrimPrefix(q.written, rootMark(q.written))))
}

// fromRoot finds the file whose whole route is the path.
func (q search) fromRoot(ctx context.Context) (flavor.Landing, error) {
	c, err := q.whole(ctx, q.rootSteps())
	return q.land(c, flavor.AtRoot, err)
}

// fromRootLoosely finds the file whose route ends with the path, or is the path less the
// steps under which the site is served.
func (q search) fromRootLoosely(ctx context.Context) (flavor.Landing, error) {
	steps := q.rootSteps()
	c, err := q.partial(ctx, steps, len(steps) > 1)
	isLoose := len(steps) == 1
	const longestBase = 3
	for base := 1; errors.Is(err, fs.ErrNotExist) && base < len(steps) && base <= longestBase; base++ {
		// One name alone says little, unless the steps before it are those of a usual base.
		isLoose = slices.ContainsFunc(steps[:base], func(step string) bool { return !q.isBase(step) })
		if !isLoose || len(steps)-base > 1 {
			c, err = q.whole(ctx, steps[base:], steps[:base]...)
		}
	}
	landing, err := q.land(c, flavor.AtRoot, err)
	landing.Route.IsLoose = isLoose
	return landing, err
}

// isBase reports whether a step is one under which such a site is often served.
func (s *Site) isBase(step string) bool {
	step = strings.ToLower(step)
	isOwnFolder := slices.Contains(strings.Split(strings.ToLower(s.Dir), "/"), step)
	return isDocsFolder(step) || isEdition(step) || isOwnFolder || slices.Contains([]string{"blog", "guide"}, step)
}

// inStaticFolder finds a file that is no page in a folder named public or static outside
// the site's, since pages are often kept apart from the program that serves them.
func (q search) inStaticFolder(ctx context.Context) (flavor.Landing, error) {
	if path.Ext(q.written) == "" || pageExtension(q.written) != "" {
		return flavor.Landing{}, fs.ErrNotExist
	}
	names, err := q.files.Names(ctx)
	if err != nil {
		return flavor.Landing{}, err
	}
	var candidates []candidate
	inside := path.Join(q.rootSteps()...)
	for _, folder := range []string{"public/", "static/"} {
		found := names.EndingWith(folder + inside).Paths
		for _, name := range found[:min(len(found), maxCandidates+1)] {
			candidates = append(candidates, candidate{name: name, naming: flavor.Verbatim})
		}
	}
	c, ok, err := q.choose(q.from, candidates, byDistance)
	if !ok {
		return flavor.Landing{}, cmp.Or(err, fs.ErrNotExist)
	}
	entry, err := q.files.Stat(c.name)
	base := c.name
	for range q.rootSteps() {
		base = path.Dir(base)
	}
	route := flavor.Route{Start: flavor.AtRoot, Naming: c.naming, Prefix: rootMark(q.written), Base: base}
	return flavor.Landing{Entry: entry, Route: route}, err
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
	if q.generator.traits.has(flat) && len(steps) > 0 && !isAsset(q.written) {
		steps = slices.DeleteFunc(steps, func(step string) bool { return step == "." })
	} else if tree.IsRelative(q.written) {
		return flavor.Landing{}, fs.ErrNotExist
	}
	if len(steps) == 0 {
		return flavor.Landing{}, fs.ErrNotExist
	}
	c, err := q.whole(ctx, steps)
	if errors.Is(err, fs.ErrNotExist) {
		c, err = q.partial(ctx, steps, true)
	}
	return q.land(c, flavor.ByName, err)
}

// whole finds the file whose whole route has some steps. The link's edition may also
// stand in the steps of a base.
func (q search) whole(ctx context.Context, steps []string, base ...string) (candidate, error) {
	wanted := addressOf(steps)
	wanted.edition = addressOf(slices.Concat(base, steps)).edition
	return q.lookUp(ctx, wanted, func(x *index, a address) (candidate, bool, error) {
		return q.choose(q.from, x.whole[a], byKind, bySkipped, byDistance)
	})
}

// partial finds the file whose route ends with some steps. Nearness to the page may
// decide among several.
func (q search) partial(ctx context.Context, steps []string, prefersNear bool) (candidate, error) {
	ranks := []rank{byKind}
	if prefersNear {
		ranks = append(ranks, byDistance)
	}
	return q.lookUp(ctx, addressOf(steps), func(x *index, a address) (candidate, bool, error) {
		return q.choose(q.from, x.partial[a], ranks...)
	})
}

// lookUp tries each index, and in it each edition that the link may mean.
func (q search) lookUp(
	ctx context.Context, wanted address, choose func(*index, address) (candidate, bool, error),
) (candidate, error) {
	editions := editionsFor(wanted.edition, q.own)
	for _, load := range []func(context.Context) (*index, error){q.indexOfPaths, q.indexOfFrontMatter} {
		x, err := load(ctx)
		if err != nil {
			return candidate{}, err
		}
		for _, e := range editions {
			if c, ok, err := choose(x, address{e, wanted.names}); ok || err != nil {
				return c, err
			}
		}
	}
	return candidate{}, fs.ErrNotExist
}

// land returns the landing on a candidate, unless the search for it has failed.
func (q search) land(c candidate, start flavor.Start, err error) (flavor.Landing, error) {
	if err != nil {
		return flavor.Landing{}, err
	}
	entry, err := q.files.Stat(c.name)
	route := flavor.Route{Start: start, Naming: c.naming}
	if start == flavor.AtRoot {
		route.Prefix, route.Base = q.align(c)
	}
	return flavor.Landing{Entry: entry, Route: route}, err
}

// align splits the link where its steps stop agreeing with those of a file, going from the
// end. It returns the link's path up to there, and the folder that this stands for.
func (q search) align(c candidate) (prefix, base string) {
	r, _ := q.routeOf(c.name, c.naming)
	steps := q.rootSteps()
	end := len(r.steps)
	for end > 0 && len(steps) > 0 && strings.EqualFold(steps[len(steps)-1], r.steps[end-1]) {
		steps = steps[:len(steps)-1]
		end--
	}
	prefix = rootMark(q.written)
	for _, step := range steps {
		prefix += step + "/"
	}
	return prefix, r.dirs[end]
}
