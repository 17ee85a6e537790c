package routes

import (
	"context"
	"io/fs"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// whole finds the file whose whole route has some steps. The link's edition may also
// stand in the steps of a base.
func (q search) whole(ctx context.Context, steps []string, base ...string) (candidate, error) {
	wanted := addressOf(steps)
	if len(base) > 0 {
		wanted.edition = addressOf(slices.Concat(base, steps)).edition
	}
	return q.lookUp(ctx, wanted, func(x *index, a address) (candidate, bool, error) {
		return q.choose(q.from, x.whole[a], byKind, q.byPlace, bySkipped, byDistance)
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
	editions := appendEditions(make([]edition, 0, 20), wanted.edition, q.own)
	if wanted.version == "" && q.own.version == "" {
		newest, err := q.newestVersion(ctx)
		if err != nil {
			return candidate{}, err
		}
		if newest != "" {
			editions = appendEditions(editions, edition{wanted.language, newest}, q.own)
		}
	}
	indexes := []func(*Site, context.Context, address) (*index, error){(*Site).indexOfPaths, (*Site).indexOfFrontMatter}
	if q.skipsFrontMatter {
		indexes = indexes[:1]
	}
	for _, load := range indexes {
		x, err := load(q.Site, ctx, wanted)
		if err != nil {
			return candidate{}, err
		}
		if len(x.whole)+len(x.partial) == 0 {
			continue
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

// choose returns the candidate that fits a link on a page best. It reports false if there
// is none, and fails with errTie if several fit equally.
func (s *Site) choose(from string, candidates []candidate, ranks ...rank) (best candidate, ok bool, err error) {
	if len(candidates) > maxCandidates {
		return best, false, errTie
	}
	tied := false
	for _, c := range candidates {
		if site.IsGenerated(s.files, c.name, from) {
			continue
		}
		order := -1
		for i := 0; ok && i < len(ranks); i++ {
			if order = ranks[i](from, c) - ranks[i](from, best); order != 0 {
				break
			}
		}
		if order < 0 {
			best, ok, tied = c, true, false
		} else if order == 0 && c.name != best.name {
			tied = true
		}
	}
	if tied {
		return best, false, errTie
	}
	return best, ok, nil
}

// rank gives a lower number to the candidate that a link on a page more likely means.
type rank func(from string, c candidate) int

// byKind puts Markdown first, and a README after an index beside it.
func byKind(_ string, c candidate) int {
	switch {
	case !source.IsMarkdown(c.name):
		return 2
	case isReadme(c.name):
		return 1
	}
	return 0
}

// byPlace puts the site's pages before Markdown that only lies near them.
func (s *Site) byPlace(_ string, c candidate) int {
	if source.IsMarkdown(c.name) && !s.holds(c.name) {
		return 1
	}
	return 0
}

func bySkipped(_ string, c candidate) int { return c.skipped }

// byDistance counts the folders that lead up from the page to one that holds the candidate.
func byDistance(from string, c candidate) int {
	return strings.Count(tree.Relative(tree.Dir(from), c.name), "../")
}
