package routes

import (
	"context"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Spell returns the decoded path by which a page would reach a file, or "" if there is
// none. It keeps the style of a path as written, which took the given route.
func (s *Site) Spell(ctx context.Context, from, written string, style flavor.Route, target string) string {
	for _, spelling := range s.spellings(from, written, style, target) {
		landing, err := s.Find(ctx, from, spelling)
		if err == nil && landing.Path == target {
			return spelling
		}
	}
	return ""
}

// spellings returns the paths that may reach a target in a style, best first.
func (s *Site) spellings(from, written string, style flavor.Route, target string) []string {
	r, ok := s.routeOf(target, style.Naming)
	if !ok {
		r, _ = s.routeOf(target, flavor.Plain)
	}
	finish := func(prefix string, steps []string) string {
		return withEnding(prefix+path.Join(steps...), written, target, r.isIndex)
	}
	switch {
	case style.Start == flavor.AtRoot && !tree.Holds(s.Dir, target): // It is in a static folder.
		if !tree.Holds(style.Base, target) {
			return nil
		}
		return []string{style.Prefix + tree.Relative(style.Base, target)}
	case style.Start == flavor.AtRoot:
		return []string{finish(r.fromBase(style, target))}
	case !tree.Holds(s.Dir, target) || style.Start == flavor.ByLabel:
		return nil
	}
	dot := ""
	if strings.HasPrefix(written, "./") {
		dot = "./"
	}
	var spellings []string
	if style.Start == flavor.ByName || s.generator.traits.has(flat) {
		for n := max(1, len(stepsOf(path.Clean(written)))); n <= len(r.steps); n++ {
			spellings = append(spellings, finish(dot, r.steps[len(r.steps)-n:]))
		}
		return spellings
	}
	for _, naming := range []flavor.Naming{flavor.Permalinked, style.Naming, flavor.Plain} {
		page, ok := s.routeOf(from, naming)
		if !ok {
			continue
		}
		start := page.startOf(style.Start)
		whole := relative(start, r.steps)
		served := relative(start[countContainers(start):], r.steps[countContainers(r.steps):])
		for _, steps := range [][]string{served, whole} {
			if tree.IsRelative(steps[0] + "/") {
				spellings = append(spellings, finish("", steps))
			} else {
				spellings = append(spellings, finish(dot, steps))
			}
		}
	}
	return spellings
}

// fromBase returns the prefix and the steps by which a style names a route's file. If the
// file is outside the style's base, it climbs, and drops each step that names a folder left.
func (r route) fromBase(style flavor.Route, target string) (prefix string, steps []string) {
	prefix, base := style.Prefix, style.Base
	for !tree.Holds(base, target) {
		prefix = strings.TrimSuffix(prefix, plain(path.Base(base))+"/")
		base = path.Dir(base)
	}
	first := 0
	for first < len(r.steps) && !tree.Holds(base, r.dirs[first]) {
		first++
	}
	steps = r.steps[first:]
	if base != style.Base && !isPage(target) { // It has gone to another container.
		steps = steps[countContainers(steps):]
	}
	return prefix, steps
}

// relative returns the steps that lead from one route to another. There is at least one.
func relative(start, end []string) []string {
	clean := func(steps []string) string { return path.Join(".", path.Join(steps...)) }
	return strings.Split(tree.Relative(clean(start), clean(end)), "/")
}

// withEnding ends the path to a target as the written one ends: with "/", with an extension,
// or with neither.
func withEnding(spelling, written, target string, isIndex bool) string {
	extension := pageExtension(written)
	if extension != "" && !strings.HasPrefix(extension, ".htm") {
		extension = path.Ext(target) // The link names the source file.
	}
	if spelling != "/" {
		spelling = strings.TrimSuffix(spelling, "/")
	}
	switch {
	case !isPage(target) || spelling == "/":
		return spelling
	case extension != "" && isIndex && extension == path.Ext(target):
		return spelling + "/" + path.Base(target)
	case extension != "" && isIndex:
		return spelling + "/index" + extension
	case strings.HasSuffix(written, "/"):
		return spelling + "/"
	}
	return spelling + extension
}
