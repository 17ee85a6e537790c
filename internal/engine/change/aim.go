// Package change keeps links citing what they cited while a tree changes. It plans
// moves and renames, and compares two states of a tree.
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

// aim is what a link should cite. A part is known by its lines, which no change of
// a destination shifts.
type aim struct {
	// via is where the path leads: the file, a symlink to it, its folder, or a page that includes it.
	via, file   string
	kind        resolve.AnchorType
	first, last int

	isFolder bool
	// fileOnly is set for a link whose anchor was never found.
	fileOnly bool
	// warning and fallback are flaws that the link had, and so may keep.
	warning  resolve.Code
	fallback bool
}

func aimOf(v *resolve.Verdict) aim {
	a := aim{
		via: v.Landing.Path, file: v.Target.Real, kind: v.Target.Type,
		isFolder: v.Target.Entry.Type.IsDir(), fileOnly: !v.Resolved, warning: v.Code, fallback: v.Landing.Fallback,
	}
	if a.kind != resolve.WholeFile {
		a.first, a.last = v.Target.Lines()
	}
	return a
}

// isCited reports whether a verdict has found what is aimed at, with a warning or without.
func (a aim) isCited(v *resolve.Verdict) bool {
	got := aimOf(v)
	if a.isFolder { // It may have gained a README.
		got.file = v.Landing.Real
	}
	return got.file == a.file && (a.fileOnly || v.Resolved && got.kind == a.kind && got.first == a.first && got.last == a.last)
}

// isMet is like isCited, and allows no new flaw.
func (a aim) isMet(v *resolve.Verdict) bool {
	return a.isCited(v) && (a.fallback || !v.Landing.Fallback) && (a.fileOnly || v.Code == "" || v.Code == a.warning)
}

// respell returns the link with the least change that makes it meet an aim, or nil.
func respell(ctx context.Context, s *resolve.Snapshot, from *resolve.Document, link *resolve.Link, a aim) *resolve.Link {
	var flawed *resolve.Link
	paths, parts := pathsFor(s, from, link, a), link.Parts()
	for parts.Fragment = range fragmentsFor(ctx, s, from, link, a) {
		for _, parts.Path = range paths {
			candidate := link.With(parts)
			v, err := s.Judge(ctx, from, candidate)
			switch {
			case err != nil || !a.isMet(&v):
			case !v.Landing.Fallback && (v.Code == "" || a.fileOnly):
				return candidate
			case flawed == nil:
				flawed = candidate
			}
		}
	}
	return flawed
}

// pathsFor returns the paths that may lead to an aim, those most like the link's first.
func pathsFor(s *resolve.Snapshot, from *resolve.Document, link *resolve.Link, a aim) []string {
	paths := []string{link.Parts().Path}
	names := slices.Compact([]string{a.via, a.file})
	if page, _ := s.Tree().Stat(a.via); page.Real == a.via && page.IsMarkdown() && !page.Type.IsDir() {
		names = names[:1] // A page's part is cited through the page, whichever file it is included from.
	}
	for _, name := range names {
		target, err := s.Tree().Stat(name)
		switch {
		case err != nil:
		case link.Kind.IsMention():
			paths = append(paths, mentionsOf(from, link, target.Path)...)
		default:
			paths = slices.Concat(paths, spellings(from, link, target), spellings(from.OffSite(), link, target))
		}
	}
	styled := paths[:1:1]
	for _, name := range slices.Compact(paths[1:]) {
		if name != "" {
			styled = append(styled, withOwnSteps(name, link), name)
		}
	}
	return slices.Compact(styled)
}

// withOwnSteps spells the parts of a path that a link has already as the link does.
func withOwnSteps(name string, link *resolve.Link) string {
	steps := strings.Split(name, "/")
	for written := range strings.SplitSeq(link.Parts().Path, "/") {
		decoded, _, _ := scan.DecodeDestination(written, link.Kind)
		if i := slices.Index(steps, scan.Encode(decoded, link.Kind)); i >= 0 {
			steps[i] = written
		}
	}
	return strings.Join(steps, "/")
}

func spellings(from *resolve.Document, link *resolve.Link, target tree.Entry) (paths []string) {
	rule, lookup := from.Profile.Paths, from.Lookup(link)
	own := rule.Spell(lookup, target, flavor.AsWritten)
	if rule.ByName(link.Kind) && !strings.Contains(link.Path, "/") && own != "" {
		paths = append(paths, path.Base(own))
	}
	lookup.Path = "./" + path.Base(link.Path)
	return append(paths, own, rule.Spell(lookup, target, flavor.AsWritten))
}

func mentionsOf(from *resolve.Document, link *resolve.Link, target string) []string {
	near, far := tree.Relative(path.Dir(from.At), target), tree.Relative(from.Top, target)
	if tree.IsRelative(link.Path) && !tree.IsRelative(near) {
		near = "./" + near
	}
	top, _, hasFolder := strings.Cut(link.Path, "/")
	if link.Kind == scan.PathLink && !tree.IsRelative(link.Path) && (tree.IsRelative(near) || hasFolder && tree.Holds(top, far)) {
		near, far = far, near
	}
	return []string{scan.Encode(near, link.Kind), scan.Encode(far, link.Kind)}
}
