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

// respell returns the link with the least change that makes it meet an aim, or nil.
// A spelling that keeps one of the link's flaws is taken only if there is no other.
func respell(
	ctx context.Context, s *resolve.Snapshot, from *resolve.Document, link *resolve.Link, a aim,
) *resolve.Link {
	var flawed *resolve.Link
	paths := pathsFor(s, from, link, a)
	parts := link.Parts()
	for fragment := range fragmentsFor(ctx, s, from, link, a) {
		for _, name := range paths {
			parts.Path, parts.Fragment = name, fragment
			candidate := link.With(parts)
			v, err := s.Judge(ctx, from, candidate)
			if err != nil || !a.isMet(&v) {
				continue
			}
			if !v.Landing.Fallback && (v.Code == "" || a.fileOnly) {
				return candidate
			}
			if flawed == nil {
				flawed = candidate
			}
		}
	}
	return flawed
}

// pathsFor returns the paths that may lead to an aim. The link's own is first, and
// then come those most like it.
func pathsFor(s *resolve.Snapshot, from *resolve.Document, link *resolve.Link, a aim) []string {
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
		if link.Kind.IsMention() {
			others = append(others, mentionsOf(from, link, target.Path)...)
		} else {
			others = slices.Concat(others, spellings(from, link, target), spellings(from.OffSite(), link, target))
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
func spellings(from *resolve.Document, link *resolve.Link, target tree.Entry) (paths []string) {
	rule := from.Profile.Paths
	lookup := from.Lookup(link)
	styled := rule.Spell(lookup, target, flavor.AsWritten)
	if rule.ByName(link.Kind) && !strings.Contains(link.Path, "/") && styled != "" {
		paths = append(paths, path.Base(styled))
	}
	lookup.Path = "./" + path.Base(link.Path)
	return append(paths, styled, rule.Spell(lookup, target, flavor.AsWritten))
}

// mentionsOf returns a target's path from the mention's folder and from the root.
// The one that suits the mention's style is first.
func mentionsOf(from *resolve.Document, link *resolve.Link, target string) []string {
	fromFolder := tree.Relative(path.Dir(from.At), target)
	fromRoot := tree.Relative(from.Top, target)
	if tree.IsRelative(link.Path) && !tree.IsRelative(fromFolder) {
		fromFolder = "./" + fromFolder
	}
	paths := []string{scan.Encode(fromFolder, link.Kind), scan.Encode(fromRoot, link.Kind)}
	top, _, hasFolder := strings.Cut(link.Path, "/")
	rootSuits := tree.IsRelative(fromFolder) || hasFolder && tree.Holds(top, fromRoot)
	if link.Kind == scan.PathLink && !tree.IsRelative(link.Path) && rootSuits {
		slices.Reverse(paths)
	}
	return paths
}
