package resolve

import (
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
)

// PageAnchors has the anchors of a page, some of which may stand in other files.
type PageAnchors struct {
	*anchor.Table
	// homes has the document of each anchor. It is nil if all are the page's own.
	homes []*Document
	// mayHaveMore is set if a build adds some.
	mayHaveMore bool
}

// Home returns the document that an anchor of a page stands in.
func (p *PageAnchors) Home(page *Document, i int) *Document {
	if p.homes == nil {
		return page
	}
	return p.homes[i]
}

// Anchors returns those that a Markdown document has by its own profile.
func (s *Snapshot) Anchors(ctx context.Context, page *Document) (*PageAnchors, error) {
	if page.Site == nil {
		return &PageAnchors{Table: anchor.Of(page.Index, page.Profile.Slugs)}, nil
	}
	return s.assembledAnchors(ctx, page)
}

func (s *Snapshot) assembledAnchors(ctx context.Context, page *Document) (*PageAnchors, error) {
	return page.page.anchors.Get(func() (*PageAnchors, error) {
		a, err := s.assemble(ctx, page)
		if err != nil {
			return nil, err
		}
		anchors := newPageAnchors(a.segments, page.Profile.Slugs)
		anchors.mayHaveMore = anchors.mayHaveMore || a.hasGaps
		return anchors, nil
	})
}

// isFilled reports whether a build may give a page anchors that its files do not
// show: a template stands in a heading, or a plugin has a part in it.
func (s *Snapshot) isFilled(ctx context.Context, page *Document) bool {
	if page.Site == nil {
		return false
	}
	filled, _ := page.page.filled.Get(func() (bool, error) {
		anchors, err := s.assembledAnchors(ctx, page)
		if err != nil {
			return false, err
		}
		segments, err := s.Segments(ctx, page)
		seen := map[*Document]bool{}
		return anchors.mayHaveMore || slices.ContainsFunc(segments, func(segment Segment) bool {
			first := !seen[segment.Doc]
			seen[segment.Doc] = true
			return first && slices.ContainsFunc(gapsOf(page.Site, site.Anchors), func(gap *site.Gap) bool {
				return gap.ForName == nil && (gap.OnPage == nil || gap.OnPage(segment.Doc.Index))
			})
		}), err
	})
	return filled
}

// isHooked reports whether a hook may make an anchor of a comment that ends with its name.
func isHooked(page *Document, fragment string) bool {
	return slices.ContainsFunc(gapsOf(page.Site, site.Anchors), func(gap *site.Gap) bool {
		return gap.ForName != nil && gap.ForName(page.Index, fragment)
	})
}

func newPageAnchors(segments []Segment, rule *slug.Rule) *PageAnchors {
	const maxAnchors = 1_000_000
	p := new(PageAnchors)
	var anchors []scan.Anchor
	var ids []string
	for _, segment := range segments {
		if len(anchors) > maxAnchors {
			p.mayHaveMore = true
			break
		}
		own := anchorsIn(segment, rule)
		anchors, p.homes = append(anchors, own...), append(p.homes, slices.Repeat([]*Document{segment.Doc}, len(own))...)
	}
	if rule.PerFile {
		ids = idsPerFile(anchors, p.homes, rule)
	} else {
		ids = rule.IDs(anchors)
	}
	// Only the ids count from here on, so that the table needs no rule.
	for i := range anchors {
		a := &anchors[i]
		a.ID, a.Above = "", scan.None
		switch a.Kind {
		case scan.HeadingAnchor:
			a.Text, _ = rule.Braces.Cut(a)
			p.mayHaveMore = p.mayHaveMore || strings.Contains(a.Name, "{{") && !strings.Contains(a.Name, "`")
		case scan.TermAnchor, scan.TabAnchor:
			a.Kind, a.Name = scan.HTMLAnchor, ids[i]
		case scan.AttributeAnchor, scan.FootnoteAnchor:
			a.Kind = scan.HTMLAnchor
		}
	}
	p.Table = anchor.WithIDs(anchors, ids)
	return p
}

func idsPerFile(anchors []scan.Anchor, homes []*Document, rule *slug.Rule) []string {
	ids, members := make([]string, len(anchors)), map[*Document][]int{}
	for i, home := range homes {
		members[home] = append(members[home], i)
	}
	for _, indexes := range members {
		own := make([]scan.Anchor, len(indexes))
		for n, i := range indexes {
			own[n] = anchors[i]
		}
		for n, id := range rule.IDs(own) {
			ids[indexes[n]] = id
		}
	}
	return ids
}

// anchorsIn returns a copy of the anchors that are written in a segment, in order.
func anchorsIn(segment Segment, rule *slug.Rule) (anchors []scan.Anchor) {
	x := segment.Doc.Index
	anchors = slices.Concat(scan.AnchorsIn(x.Anchors, segment.Span), scan.AnchorsIn(x.Extras, segment.Span))
	from, to := source.StartingIn(x.Definitions, segment.Span)
	for _, definition := range x.Definitions[from:to] {
		for _, prefix := range rule.Footnotes {
			if definition.Footnote {
				anchors = append(anchors, scan.Anchor{
					Kind: scan.FootnoteAnchor, Name: prefix + definition.Label.Of(x.Text), At: definition.Start, Target: x.Lines.Whole(definition.Span),
				})
			}
		}
	}
	if len(x.Extras)+to-from > 0 {
		slices.SortStableFunc(anchors, func(a, b scan.Anchor) int { return a.At - b.At })
	}
	return anchors
}

// match applies a rule. A match of an anchor has the document that it stands in.
func (p *PageAnchors) match(rule flavor.AnchorRule, fragment string, kind scan.LinkKind) Match {
	match := MatchIn(p.Table, rule, fragment, kind)
	if p.homes != nil && match.Found && match.Type != WholeFile {
		i, _ := rule.Find(p.Table, fragment, kind)
		match.Doc = p.homes[i]
	}
	return match
}
