package change

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// spelling is a link that meets an aim, and what speaks against it.
type spelling struct {
	link *resolve.Link
	lost readers
	// keepsFlaw is set for a new path that is as inexact or ambiguous as the old one.
	keepsFlaw bool
}

// respell returns the spelling that meets an aim with the fewest readers lost, and then
// with the least change. Its link is the given one if no change is better, and nil if
// no spelling meets the aim.
func respell(ctx context.Context, s *resolve.Snapshot, from *resolve.Document, link *resolve.Link, a aim) spelling {
	best := a.try(ctx, s, from, link)
	best.keepsFlaw = false
	if best.link != nil && best.lost == 0 {
		return best
	}
	from = s.ViewFor(ctx, from, link)
	paths := pathsFor(ctx, s, from, link, a)
	parts := link.Parts()
	for parts.Fragment = range fragmentsFor(ctx, s, from, link, a) {
		for _, parts.Path = range paths {
			next := a.try(ctx, s, from, link.With(parts))
			next.keepsFlaw = next.keepsFlaw && parts.Path != paths[0]
			if next.isBetter(best) {
				best = next
			}
			if best.link != nil && best.lost == 0 && !best.keepsFlaw {
				return best
			}
		}
		if best.link != nil && best.lost == 0 { // A flaw is no reason to change the fragment.
			break
		}
	}
	return best
}

// try returns the zero spelling if a link does not meet the aim.
func (a aim) try(ctx context.Context, s *resolve.Snapshot, from *resolve.Document, link *resolve.Link) spelling {
	v, err := s.Probe(ctx, from, link)
	if err != nil || !a.isMet(&v) {
		return spelling{}
	}
	// To mend a link for its site would change its style, which is not asked for.
	keepsFlaw := (v.Landing.Fallback || v.Code != "" && !a.fileOnly) && v.Code != resolve.BrokenOnSite
	return spelling{link: link, lost: a.lostReaders(ctx, s, from, link, &v), keepsFlaw: keepsFlaw}
}

func (s spelling) isBetter(other spelling) bool {
	switch {
	case s.link == nil || other.link == nil:
		return s.link != nil
	case s.lost != other.lost:
		return s.lost < other.lost
	}
	return other.keepsFlaw && !s.keepsFlaw
}

// pathsFor returns the paths that may lead to an aim. The link's own is first, and
// then come those most like it.
func pathsFor(ctx context.Context, s *resolve.Snapshot, from *resolve.Document, link *resolve.Link, a aim) []string {
	names := slices.Compact([]string{a.via, a.file})
	if page, _ := s.Tree().Stat(a.via); page.Real == a.via && page.IsMarkdown() && !page.Type.IsDir() {
		names = names[:1] // A part of a page is cited through the page, and not by its own file.
	}
	var others []string
	for _, name := range names {
		target, err := s.Tree().Stat(name)
		if err != nil {
			continue
		}
		if link.Kind.HasOwnPaths() {
			others = append(others, ownSpellings(from, link, target, a.searched)...)
			continue
		}
		if link.IsOwnAddress {
			others = append(others, from.Profile.Paths.Spell(from.Lookup(link), target, a.manner))
			continue
		}
		if a.route.IsGuess() {
			others = append(others, s.SpellRoute(ctx, from, link, a.route, target.Path))
			if a.route.IsLoose && s.SharesLikelySite(ctx, from, target.Path) {
				continue // The path of a page's file would be dead on the site.
			}
		}
		views := slices.Compact([]*resolve.Document{from, from.OffSite()})
		if a.readers&(sitePath|gitHubPath) == gitHubPath { // It was written for GitHub.
			slices.Reverse(views)
		}
		for _, view := range views {
			others = append(others, spellings(view, link, target, a.manner)...)
		}
	}
	paths := []string{link.Parts().Path}
	for _, name := range slices.Compact(others) {
		if name != "" {
			paths = append(paths, withOwnEscapes(name, link), name)
		}
	}
	return slices.Compact(paths)
}

// withOwnEscapes writes those steps of a path that the link has already as the link
// writes them, so that "a%20b" does not become "a b" or the reverse.
func withOwnEscapes(name string, link *resolve.Link) string {
	steps := strings.Split(name, "/")
	for written := range strings.SplitSeq(link.Parts().Path, "/") {
		decoded, _, _ := scan.DecodeDestination(written, link.Kind)
		if i := slices.Index(steps, scan.Encode(decoded, link.Kind)); i >= 0 {
			steps[i] = written
		}
	}
	return strings.Join(steps, "/")
}

// spellings returns a target's bare name if the link has one, its path in the link's
// style, and its path from the link's folder.
func spellings(from *resolve.Document, link *resolve.Link, target tree.Entry, manner flavor.Manner) (paths []string) {
	rule := from.Profile.Paths
	lookup := from.Lookup(link)
	styled := rule.Spell(lookup, target, manner)
	if rule.ByName(link.Kind) && !strings.Contains(link.Path, "/") && styled != "" {
		paths = append(paths, path.Base(styled))
	}
	lookup.Path = "./" + path.Base(link.Path)
	return append(paths, styled, rule.Spell(lookup, target, manner))
}
