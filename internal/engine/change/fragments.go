package change

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// fragmentsFor yields the fragments, as written, that may name an aim. The link's own is first.
func fragmentsFor(ctx context.Context, s *resolve.Snapshot, from *resolve.Document, link *resolve.Link, a aim) iter.Seq[string] {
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

func otherFragments(ctx context.Context, s *resolve.Snapshot, from *resolve.Document, link *resolve.Link, a aim) (fragments []string) {
	own, isInclude := cmp.Or(link.Parts().Fragment, "#"), link.Kind == scan.IncludeLink
	switch {
	case a.kind == resolve.Lines && isInclude:
		return spellRanges(own, a)
	case a.kind == resolve.Lines:
		return []string{spellLines(own, a)}
	}
	entry, err := s.Tree().Stat(a.via)
	if err == nil {
		entry, err = s.FileOf(entry)
	}
	if err != nil {
		return nil
	}
	doc, err := s.Open(ctx, entry)
	if err != nil {
		return nil
	}
	for _, name := range namesFor(ctx, s, from, doc, link, a) {
		if isInclude { // It keeps its own mark, and the lines that it highlights.
			fragments = append(fragments, own[:1]+name+own[strings.IndexByte(own+"{", '{'):])
		} else {
			fragments = append(fragments, link.SpellFragment(name))
		}
	}
	return fragments
}

var number = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+`) })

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
		if home.Path != a.file {
			return false
		}
		first, last := home.Lines().Range(span)
		return first == a.first && last == a.last
	}
	file, err := s.Tree().ReadPath(a.file)
	if err != nil || a.first < 1 || a.first > file.Lines().Count() {
		return nil
	}
	start, next := file.Lines().Line(a.first).Start, file.Lines().Next(a.first)
	if a.kind == resolve.Symbol || a.kind == resolve.Region {
		declared, _ := s.Names(ctx, doc)
		for i := 0; declared != nil && i < len(declared.All); i++ {
			if name := &declared.All[i]; name.Span.End >= start && name.Span.Start <= next && isAim(doc, name.Span) {
				names = append(names, name.Name)
			}
		}
		return names
	}
	if doc.Index == nil {
		return nil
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
		for _, i := range table.StartingAt(start) {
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
