package change

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// fragmentsFor yields the fragments, as written, that may name an aim. The link's own is first.
func fragmentsFor(
	ctx context.Context, s *resolve.Snapshot, from *resolve.Document, link *resolve.Link, a aim,
) iter.Seq[string] {
	return func(yield func(string) bool) {
		own := link.Parts().Fragment
		if !yield(own) || a.kind == resolve.WholeFile || link.Fragment == "" {
			return
		}
		for _, fragment := range otherFragments(ctx, s, from, link, a) {
			if fragment != own && !yield(fragment) {
				return
			}
		}
	}
}

func otherFragments(
	ctx context.Context, s *resolve.Snapshot, from *resolve.Document, link *resolve.Link, a aim,
) (fragments []string) {
	own := cmp.Or(link.Parts().Fragment, "#")
	isInclude := link.Kind == scan.IncludeLink
	if a.kind == resolve.Lines {
		return lineFragments(link, a)
	}
	entry, err := s.Tree().Stat(a.via)
	if err == nil {
		entry, err = s.FileOf(entry)
	}
	if err != nil {
		return nil
	}
	doc, err := s.Open(ctx, entry, tree.Unguarded) // Only the name of what was cited is taken.
	if err != nil {
		return nil
	}
	var names []string
	if a.kind == resolve.Symbol || a.kind == resolve.Region {
		names = declaredNames(ctx, s, doc, a)
	} else {
		names = anchorNames(ctx, s, from, doc, link, a)
	}
	for _, name := range names {
		if isInclude { // It keeps its ":" or "#", and the lines in braces after the name.
			fragments = append(fragments, own[:1]+name+own[strings.IndexByte(own+"{", '{'):])
		} else {
			fragments = append(fragments, link.SpellFragment(name+a.aside))
		}
	}
	return fragments
}

// lineFragments returns the fragments, in a link's own style, that may name an aim's lines.
func lineFragments(link *resolve.Link, a aim) []string {
	own := cmp.Or(link.Parts().Fragment, "#")
	if link.Kind == scan.IncludeLink {
		return spellRanges(own, a)
	}
	return []string{spellLines(strings.TrimSuffix(own, a.aside), a) + a.aside}
}

var number = memo.Regexp(`\d+`)

// spellRanges puts an aim's lines in an include's range, whatever its syntax. A lone
// number may stand for either end. Several ranges are left alone.
func spellRanges(like string, a aim) []string {
	first, last := strconv.Itoa(a.first), strconv.Itoa(a.last)
	switch parts := number().Split(like, -1); len(parts) {
	case 2:
		return []string{parts[0] + first + parts[1], parts[0] + last + parts[1]}
	case 3:
		if parts[1] != "," || like[0] == '{' {
			return []string{parts[0] + first + parts[1] + last + parts[2]}
		}
	}
	return nil
}

// spellLines writes an aim's lines in the style of a fragment such as #L2-L4, #L2-4 or :2-4.
func spellLines(like string, a aim) string {
	start := "#L"
	dash := "-L"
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

// isAt reports whether a span of a document is what is aimed at.
func (a aim) isAt(doc *resolve.Document, span source.Span) bool {
	if doc.Path != a.file {
		return false
	}
	first, last := doc.Lines().Range(span)
	return first == a.first && last == a.last
}

// firstLine returns the aim's first line, with its ending.
func (a aim) firstLine(s *resolve.Snapshot) (line source.Span, ok bool) {
	file, err := s.Tree().ReadUnguarded(a.file)
	if err != nil || a.first < 1 || a.first > file.Lines().Count() {
		return line, false
	}
	return source.Span{Start: file.Lines().Line(a.first).Start, End: file.Lines().Next(a.first)}, true
}

// declaredNames returns the names of the declarations and regions at an aim.
func declaredNames(ctx context.Context, s *resolve.Snapshot, doc *resolve.Document, a aim) (names []string) {
	line, ok := a.firstLine(s)
	declared, err := s.Names(ctx, doc)
	if !ok || err != nil {
		return nil
	}
	for i := range declared.All {
		name := &declared.All[i]
		touchesLine := name.Span.End >= line.Start && name.Span.Start <= line.End // a cheap test first
		if touchesLine && a.isAt(doc, name.Span) {
			names = append(names, name.Name)
		}
	}
	return names
}

// anchorNames returns the decoded fragments of the headings and blocks at an aim: by
// the rules of doc's site and by those off it, the linking document's own first.
func anchorNames(
	ctx context.Context, s *resolve.Snapshot, from, doc *resolve.Document, link *resolve.Link, a aim,
) (names []string) {
	line, ok := a.firstLine(s)
	if !ok || doc.Index == nil {
		return nil
	}
	own, err := s.Anchors(ctx, doc)
	if err != nil {
		return nil
	}
	offSite, err := s.OffSiteAnchors(ctx, from, doc)
	if err != nil {
		return nil
	}
	views := []struct {
		*resolve.PageAnchors
		rule flavor.AnchorRule
	}{
		{own, doc.Profile.Anchors},
		{&resolve.PageAnchors{Table: offSite}, from.OffSite().Profile.Anchors},
	}
	if from.Site == nil {
		slices.Reverse(views)
	}
	for _, view := range views {
		found := slices.DeleteFunc(slices.Clone(view.StartingAt(line.Start)), func(i int) bool {
			return !a.isAt(view.Home(doc, i), view.Anchors[i].Target)
		})
		// An HTML anchor at a heading cites the same section, but a link follows the heading.
		hasHeading := slices.ContainsFunc(found, func(i int) bool { return view.Anchors[i].Kind == scan.HeadingAnchor })
		for _, i := range found {
			if !hasHeading || view.Anchors[i].Kind != scan.HTMLAnchor {
				names = append(names, spellAnchor(view.Table, i, view.rule, link)...)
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
		asDeep := nested[min(len(nested)-1, strings.Count(like.Fragment, "#"))] // as the link is now
		names = slices.Concat(names, []string{asDeep}, nested)
	}
	return names
}
