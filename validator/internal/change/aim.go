// Package change keeps links citing what they cited while a tree changes. It plans
// moves and renames, and compares two states of a tree.
package change

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/flavor"
	"github.com/mdpluck/mdpluck/internal/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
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
	for _, parts.Fragment = range fragmentsFor(ctx, s, from, link, a) {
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
	for _, name := range slices.Compact([]string{a.via, a.file}) {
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

// fragmentsFor returns the fragments, as written, that may name an aim. The link's own is first.
func fragmentsFor(ctx context.Context, s *resolve.Snapshot, from *resolve.Document, link *resolve.Link, a aim) []string {
	fragments := []string{link.Parts().Fragment}
	entry, err := s.Tree().Stat(a.via)
	if err == nil {
		entry, err = s.FileOf(entry)
	}
	if err != nil || a.kind == resolve.WholeFile || link.Kind == scan.IncludeLink || link.Fragment == "" {
		return fragments
	}
	if a.kind == resolve.Lines {
		return append(fragments, spellLines(cmp.Or(fragments[0], "#"), a))
	}
	if doc, err := s.Open(ctx, entry); err == nil {
		for _, name := range namesFor(ctx, s, from, doc, link, a) {
			if fragment := link.SpellFragment(name); fragment != fragments[0] {
				fragments = append(fragments, fragment)
			}
		}
	}
	return fragments
}

func spellLines(like string, a aim) string {
	start, dash := "#L", "-L"
	if like[0] == ':' {
		start = ":"
	}
	if !strings.Contains(like, dash) && (like[0] == ':' || strings.Contains(like, "-")) {
		dash = "-"
	}
	if a.first == a.last {
		return fmt.Sprint(start, a.first)
	}
	return fmt.Sprintf("%s%d%s%d", start, a.first, dash, a.last)
}

// namesFor returns the decoded fragments by which a document may know an aim.
func namesFor(ctx context.Context, s *resolve.Snapshot, from, doc *resolve.Document, link *resolve.Link, a aim) (names []string) {
	isAim := func(home *resolve.Document, span source.Span) bool {
		first, last := home.Lines().Range(span)
		return home.Path == a.file && first == a.first && last == a.last
	}
	if a.kind == resolve.Symbol || a.kind == resolve.Region {
		declared, _ := s.Names(ctx, doc)
		for i := 0; declared != nil && i < len(declared.All); i++ {
			if name := declared.All[i]; isAim(doc, name.Span) {
				names = append(names, name.Name)
			}
		}
		return names
	}
	own, err := s.Anchors(ctx, doc)
	if err != nil {
		return nil
	}
	plain := from.OffSite().Profile
	tables := []*resolve.PageAnchors{own, {Table: anchor.Of(doc.Index, plain.Slugs)}}
	rules := []flavor.AnchorRule{doc.Profile.Anchors, plain.Anchors}
	if from.Site == nil {
		slices.Reverse(tables)
		slices.Reverse(rules)
	}
	for n, table := range tables {
		for i := range table.Anchors {
			if isAim(table.Home(doc, i), table.Anchors[i].Target) {
				names = append(names, spellAnchor(table.Table, i, rules[n], link)...)
			}
		}
	}
	return names
}

// spellAnchor returns an anchor's names, alone and below the headings above it.
func spellAnchor(table *anchor.Table, i int, rule flavor.AnchorRule, like *resolve.Link) (names []string) {
	kinds := []scan.LinkKind{like.Kind, scan.MarkdownLink}
	if strings.ContainsAny(like.Fragment, " #") { // Its author writes a heading's text, as in a wikilink.
		kinds[0] = scan.WikiLink
	}
	for _, kind := range slices.Compact(kinds) {
		nested := []string{rule.Spell(table, i, kind)}
		for above := range table.Ancestors(i) {
			nested = append(nested, rule.Spell(table, above, kind)+"#"+nested[len(nested)-1])
		}
		names = append(append(names, nested[min(len(nested)-1, strings.Count(like.Fragment, "#"))]), nested...)
	}
	return names
}
