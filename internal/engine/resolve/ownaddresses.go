package resolve

import (
	"context"
	"fmt"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/ownurl"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// ownAddresses is the source of the full addresses that lead back to the tree, if the user
// has asked for them. It finds the Ordinary ones, the Unused definitions, or both.
type ownAddresses struct{ roles Role }

func (o ownAddresses) Find(ctx context.Context, s *Snapshot, in Segment, visit func(*Link) error) error {
	if !s.config.OwnURLs {
		return nil
	}
	return s.eachOwnAddress(ctx, in, o.roles, visit)
}

func (ownAddresses) Respell(doc *Document, link *Link) (source.Edit, bool) {
	if link.IsBare() || link.IsAutolink() {
		return source.Edit{Span: link.Destination, Text: scan.AsBareAddress(link.Written)}, true
	}
	return markdownSpelling{}.Respell(doc, link)
}

// ExternalOwnAddresses returns the own addresses in a segment that no job takes for links,
// because the user has not asked for that. They can be judged like any link.
func (s *Snapshot) ExternalOwnAddresses(ctx context.Context, in Segment) (links []Link, err error) {
	if s.config.OwnURLs || in.Doc.IsConfig {
		return nil, nil
	}
	err = s.eachOwnAddress(ctx, in, Ordinary|Unused, func(link *Link) error {
		links = append(links, *link)
		return nil
	})
	return links, err
}

func (s *Snapshot) eachOwnAddress(ctx context.Context, in Segment, roles Role, visit func(*Link) error) error {
	x := in.Doc.Index
	if !roles.Has(Ordinary) && len(x.Definitions) == 0 || !s.ownURLs.MayBeIn(ctx, x.Text) {
		return nil
	}
	external, err := x.ExternalLinks()
	if err != nil {
		return nil // The text is over a limit with its addresses, so they stay external.
	}
	var links []scan.Link
	if roles.Has(Ordinary) {
		_, inBody := source.StartingIn(external, source.Span{End: x.FrontMatter.End})
		for _, link := range external[inBody:] {
			links = append(links, onLineOfAddress(x, link))
		}
	}
	if roles.Has(Unused) {
		links = append(links, definitionsUnusedBy(x, external, scan.IsExternal)...)
	}
	source.SortBy(links, func(link *scan.Link) int { return link.Start })
	return visitAll(in, links, func(link *Link) error {
		link.IsOwnAddress = s.prefixOf(ctx, in.Doc, link) != nil
		if !link.IsOwnAddress {
			return nil
		}
		return visit(link)
	})
}

// onLineOfAddress cuts a link down to its address if that stands on a later line than the link's
// start. So an address is reported on the same line whether it counts as local or as external.
func onLineOfAddress(x *scan.Index, link scan.Link) scan.Link {
	if link.Contains(link.Destination) && x.Lines.At(link.Start).End < link.Destination.Start {
		link.Span = link.Destination
	}
	return link
}

// prefixOf returns the start of a link's destination if that is an own address, and else nil.
func (s *Snapshot) prefixOf(ctx context.Context, from *Document, link *Link) *ownurl.Prefix {
	if !link.Kind.IsURL() || link.Kind.HasOwnPaths() || IsTemplate(link.Written) {
		return nil
	}
	return s.ownURLs.Find(ctx, from.Top, link.Parts().Path)
}

// ViewFor returns a document with the rules by which one of its links is followed. For an own
// address these are the rules of the host, wherever the link stands. For any other link it
// returns the document itself. A view serves only that link, and only in this snapshot.
func (s *Snapshot) ViewFor(ctx context.Context, from *Document, link *Link) *Document {
	mayBeOwn := link.IsOwnAddress || s.config.OwnURLs && scan.IsExternal(link.Written)
	if !mayBeOwn || from.IsView() {
		return from
	}
	prefix := s.prefixOf(ctx, from, link)
	if prefix == nil {
		return from
	}
	profile := *flavor.GitHub
	if prefix.Site() != nil {
		profile = prefix.Site().Profile
	}
	profile.Paths = prefix
	view := *from
	view.Profile = &profile
	view.Site = prefix.Site()
	view.Host = nil
	view.mayBeGuessed = false
	view.prefix = prefix
	return &view
}

// IsView reports whether the document has the rules of an own address; see Snapshot.ViewFor.
func (d *Document) IsView() bool { return d.prefix != nil }

// ownAddress is the whole verdict on an own address.
func (c check) ownAddress(ctx context.Context) (Verdict, error) {
	if !c.from.IsView() { // It was found in another state of the tree.
		return Verdict{Judgement: unchecked("It is no address of this tree")}, nil
	}
	c.assumptions = nil // A summary has the anchors that a relative link sees.
	v, err := c.verdict(ctx)
	if err != nil {
		return Verdict{}, fmt.Errorf("%s:%d: %w", c.from.Path, c.link.Line, err)
	}
	if v.Status == Error && c.from.Site != nil {
		v.Status = Warning
		v.Message += " (unless its host serves more than this site)"
	}
	return v, ctx.Err()
}

// OffSiteAnchors returns the anchors of a Markdown document, as a link in another sees them when
// it does not go by a site. An own address sees those of GitHub, which knows no {#id}.
func (s *Snapshot) OffSiteAnchors(ctx context.Context, from, doc *Document) (*anchor.Table, error) {
	if !from.IsView() {
		return anchor.Of(doc.Index, from.OffSite().Profile.Slugs), nil
	}
	parsed, err := s.parseOnce(ctx, doc.File, scan.Dialect{Syntax: flavor.GitHub.Syntax})
	if err != nil {
		return nil, err
	}
	return anchor.Of(scan.Of(parsed), flavor.GitHub.Slugs), nil
}

// matchByPath finds the fragment of an own address that names a file by its path. A host other
// than GitHub may also know the anchors that a relative link can have.
func (s *Snapshot) matchByPath(ctx context.Context, from, doc *Document, link *Link) (Match, error) {
	table, err := s.OffSiteAnchors(ctx, from, doc)
	if err != nil {
		return Match{}, ctx.Err()
	}
	match := MatchIn(table, flavor.GitHub.Anchors, link.Fragment, link.Kind)
	if match.Found || from.prefix.IsOnGitHub {
		return match, nil
	}
	return s.matchOffSite(ctx, doc, link)
}
