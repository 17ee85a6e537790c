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
	"github.com/mdpluck/mdpluck/internal/tree"
)

// rootSteps returns the link's steps from the site's root.
func (q search) rootSteps() []string {
	return stepsOf(path.Clean("/" + strings.TrimPrefix(q.written, rootMark(q.written))))
}

// fromRoot finds the file whose whole route is the path.
func (q search) fromRoot(ctx context.Context) (flavor.Landing, error) {
	c, err := q.whole(ctx, q.rootSteps())
	return q.land(c, flavor.AtRoot, err)
}

// fromTop finds a file of the site by its path from the top of the project.
func (q search) fromTop(context.Context) (flavor.Landing, error) {
	name := path.Join(q.files.Top(q.Dir), q.written)
	if tree.IsRelative(q.written) || !tree.Holds(q.Dir, name) {
		return flavor.Landing{}, fs.ErrNotExist
	}
	return q.land(candidate{name: name, naming: flavor.Verbatim}, flavor.AtRoot, nil)
}

// inPlural finds the page for a path whose first step is its folder's name with an "s" more
// or less, as "/blog/frost" is for blogs/frost.md.
func (q search) inPlural(ctx context.Context) (flavor.Landing, error) {
	steps := q.rootSteps()
	if len(steps) < 2 {
		return flavor.Landing{}, fs.ErrNotExist
	}
	if singular, ok := strings.CutSuffix(steps[0], "s"); ok {
		steps[0] = singular
	} else {
		steps[0] += "s"
	}
	c, err := q.whole(ctx, steps)
	landing, err := q.land(c, flavor.AtRoot, err)
	landing.Route.IsLoose = true
	return landing, err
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

// inStaticFolder finds a file that is no page in a folder such as "public" outside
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
	addFrom := func(folders ...string) {
		for _, folder := range folders {
			found := names.EndingWith(path.Join(folder, path.Join(q.rootSteps()...))).Paths
			for _, name := range found[:min(len(found), maxCandidates+1)] {
				candidates = append(candidates, candidate{name: name, naming: flavor.Verbatim})
			}
		}
	}
	addFrom("public", "static")
	if candidates == nil && isAsset(q.written) {
		addFrom("assets", "src")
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
