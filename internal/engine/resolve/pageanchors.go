package resolve

import (
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
)

// PageAnchors has the anchors of a page, some of which may stand in other files.
type PageAnchors struct {
	*anchor.Table
	// homes has the document of each anchor. It is nil if all are the page's own.
	homes []*Document
	// incomplete is set if the built page may have more anchors than these.
	incomplete bool
}

// Home returns the document that an anchor of a page stands in.
func (p *PageAnchors) Home(page *Document, i int) *Document {
	if p.homes == nil {
		return page
	}
	return p.homes[i]
}

// Anchors returns the anchors that a Markdown document has by its own profile.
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
		anchors.incomplete = anchors.incomplete || a.incomplete
		return anchors, nil
	})
}

func newPageAnchors(segments []Segment, rule *slug.Rule) *PageAnchors {
	const maxAnchors = 1_000_000
	p := new(PageAnchors)
	var anchors []scan.Anchor
	for _, segment := range segments {
		if len(anchors) > maxAnchors {
			p.incomplete = true
			break
		}
		own := anchorsIn(segment, rule)
		anchors = append(anchors, own...)
		p.homes = append(p.homes, slices.Repeat([]*Document{segment.Doc}, len(own))...)
	}
	if len(segments) > 0 && !segments[0].Doc.Index.Has(scan.Liquid) { // Jekyll's gaps tell which ids Liquid may make.
		p.incomplete = p.incomplete || slices.ContainsFunc(anchors, isTemplateHeading)
	}
	p.Table = newPageTable(anchors, p.homes, rule)
	return p
}

// isTemplateHeading reports whether a build fills in part of a heading, and so of its id.
func isTemplateHeading(a scan.Anchor) bool {
	return a.Kind == scan.HeadingAnchor && strings.Contains(a.Name, "{{") && !strings.Contains(a.Name, "`")
}

// newPageTable works out the ids of a page's anchors, and changes the anchors so
// that only those ids count. homes is nil if all are of one file.
func newPageTable(anchors []scan.Anchor, homes []*Document, rule *slug.Rule) *anchor.Table {
	var ids []string
	if rule.PerFile && homes != nil {
		ids = idsPerFile(anchors, homes, rule)
	} else {
		ids = rule.IDs(anchors)
	}
	for i := range anchors {
		a := &anchors[i]
		a.ID = ""
		a.Above = scan.None
		switch a.Kind {
		case scan.HeadingAnchor:
			a.Text, _ = rule.Braces.Cut(a)
		case scan.TermAnchor, scan.TabAnchor,
			scan.AccordionAnchor, scan.FieldAnchor, scan.SectionAnchor, scan.StepAnchor:
			a.Kind = scan.HTMLAnchor
			a.Name = ids[i]
		case scan.AttributeAnchor, scan.FootnoteAnchor:
			a.Kind = scan.HTMLAnchor
		}
	}
	return anchor.WithIDs(anchors, ids)
}

// idsPerFile numbers repeated ids within each file, and not across the page.
func idsPerFile(anchors []scan.Anchor, homes []*Document, rule *slug.Rule) []string {
	ids := make([]string, len(anchors))
	members := map[*Document][]int{}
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

// anchorsIn returns the anchors that are written in a segment, in order. The caller must not change them.
func anchorsIn(segment Segment, rule *slug.Rule) (anchors []scan.Anchor) {
	x := segment.Doc.Index
	own := slices.Clip(scan.AnchorsIn(x.Anchors, segment.Span))
	anchors = append(own, scan.AnchorsIn(x.Extras, segment.Span)...)
	from, to := source.StartingIn(x.Definitions, segment.Span)
	for i, definition := range x.Definitions[from:to] {
		if !definition.Footnote {
			continue
		}
		name := definition.Label.Of(x.Text)
		if rule.NumbersFootnotes {
			name = x.FootnoteNumber(from + i)
		}
		for _, prefix := range rule.Footnotes {
			anchors = append(anchors, scan.Anchor{
				Kind:   scan.FootnoteAnchor,
				Name:   prefix + name,
				At:     definition.Start,
				Target: x.Lines.Whole(definition.Span),
			})
		}
	}
	anchors = append(anchors, footnoteUsesIn(segment, rule)...)
	if len(anchors) > len(own) { // So it is a copy.
		source.SortBy(anchors, func(a *scan.Anchor) int { return a.At })
	}
	return anchors
}

// footnoteUsesIn returns an anchor for each reference to a footnote, if the rule numbers them.
func footnoteUsesIn(segment Segment, rule *slug.Rule) (anchors []scan.Anchor) {
	if rule.FootnoteUse == nil {
		return nil
	}
	x := segment.Doc.Index
	counts := map[int]int{} // by definition
	from, to := source.StartingIn(x.References, segment.Span)
	for _, use := range x.References[from:to] {
		if definition := x.Definitions[use.Definition]; definition.Footnote {
			counts[use.Definition]++
			anchors = append(anchors, scan.Anchor{
				Kind:   scan.FootnoteAnchor,
				Name:   rule.FootnoteUse(definition.Label.Of(x.Text), counts[use.Definition]),
				At:     use.Start,
				Target: x.Lines.Whole(use.Span),
			})
		}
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
