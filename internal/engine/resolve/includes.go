package resolve

import (
	"context"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// maxSegments ends includes that multiply.
const maxSegments = 100_000

// Segment is a stretch of a page's text that stands in one file.
type Segment struct {
	Doc *Document
	source.Span
}

// pageFacts is what is worked out about a page with all that it includes.
type pageFacts struct {
	assembled memo.Cell[assembly]
	anchors   memo.Cell[*PageAnchors]
	filled    memo.Cell[bool]
	labels    memo.Cell[map[string]string]
}

// assembly is a page as its generator puts it together.
type assembly struct {
	segments []Segment
	// hasGaps is set if some of it is for a build to tell.
	hasGaps bool
}

// include finds what an include takes, in a file that exists. Text that becomes
// part of the page is read as such.
func (s *Snapshot) include(ctx context.Context, from *Document, link *Link, entry tree.Entry) (doc *Document, match Match, err error) {
	if link.Literal {
		doc, err = s.Text(ctx, entry)
	} else {
		doc, err = s.Included(ctx, entry, from.Page())
	}
	switch {
	case err != nil:
		return nil, Match{}, err
	case link.Fragment == "" || from.Site == nil:
		return doc, Match{Found: true, Span: doc.Whole()}, nil
	}
	part, ok := from.Site.Part(doc.File, link.Fragment)
	if ok {
		if part.Lines {
			return doc, Match{Found: true, Span: part.Span, Type: Lines}, nil
		}
		return doc, Match{Found: true, Span: part.Span, Type: Region}, nil
	}
	if part.Heading != "" && doc.Index != nil {
		own := newPageAnchors([]Segment{{doc, doc.Whole()}}, from.Profile.Slugs)
		return doc, own.match(from.Profile.Anchors, part.Heading, link.Kind), nil
	}
	return doc, Match{}, nil
}

// Segments returns a page's text in the order in which a reader meets it.
func (s *Snapshot) Segments(ctx context.Context, page *Document) ([]Segment, error) {
	a, err := s.assemble(ctx, page)
	return a.segments, err
}

func (s *Snapshot) assemble(ctx context.Context, page *Document) (assembly, error) {
	return page.page.assembled.Get(func() (assembly, error) {
		a := assembler{snapshot: s}
		a.add(ctx, Segment{page, page.Whole()})
		if page.Site == nil {
			return a.assembly, ctx.Err()
		}
		for _, name := range page.Site.Appended {
			entry, _ := s.files.Stat(name)
			if doc, err := s.Included(ctx, entry, page); err == nil && doc != page {
				a.add(ctx, Segment{doc, doc.Whole()})
			}
		}
		return a.assembly, ctx.Err()
	})
}

type assembler struct {
	assembly
	snapshot *Snapshot
	open     []Segment // being added, outermost first
}

// add appends a segment, cut at its includes, with what each takes between.
func (a *assembler) add(ctx context.Context, whole Segment) {
	const maxDepth = 64
	if len(a.segments) > maxSegments || len(a.open) == maxDepth {
		a.hasGaps = true
		return
	}
	if slices.Contains(a.open, whole) {
		return // a cycle
	}
	a.open = append(a.open, whole)
	doc, at := whole.Doc, whole.Start
	from, to := source.StartingIn(doc.Index.Links, whole.Span)
	for _, found := range doc.Index.Links[from:to] {
		if found.Kind != scan.IncludeLink || found.Literal || a.hasGaps && len(a.segments) > maxSegments {
			continue
		}
		link := doc.newLink(&found)
		verdict, _ := a.snapshot.Judge(ctx, doc, &link) // The caller sees the end of ctx.
		a.hasGaps = a.hasGaps || verdict.Status == Unchecked
		if target := verdict.Target; verdict.Resolved && target.Doc != nil && target.Doc.Index != nil {
			a.segments, at = append(a.segments, Segment{doc, source.Span{Start: at, End: found.Start}}), found.Start
			if target.Type == Header { // VitePress 1 knows no sections, and takes the whole file.
				target.Span = target.Doc.Whole()
			}
			a.add(ctx, Segment{target.Doc, target.Span})
		}
	}
	a.segments = append(a.segments, Segment{doc, source.Span{Start: at, End: whole.End}})
	a.open = a.open[:len(a.open)-1]
}

// Hosts returns the parts of a file that the pages of nearby sites include. It
// reads all of those pages.
func (s *Snapshot) Hosts(ctx context.Context, doc *Document) (segments []Segment, err error) {
	const includes = scan.Snippets | scan.BookIncludes | scan.ViteIncludes | scan.MDX | scan.Shortcodes
	seen := map[*site.Site]bool{}
	for _, site := range s.sites.Near(path.Dir(doc.At)) {
		if seen[site] || !site.Profile.Syntax.Has(includes) {
			continue
		}
		seen[site] = true
		included, err := s.hosts.Get(site, func() (map[string][]Segment, error) { return s.includedBy(ctx, site) })
		if err != nil {
			return nil, err
		}
		segments = append(segments, included[doc.Path]...)
	}
	return segments, nil
}

// includedBy returns, by file, what a site's pages include.
func (s *Snapshot) includedBy(ctx context.Context, site *site.Site) (map[string][]Segment, error) {
	table, err := site.Table(ctx)
	if err != nil {
		return nil, err
	}
	pages := table.Pages()
	found := make([][]Segment, len(pages))
	err = parallel.Each(ctx, len(pages), func(i int) error {
		entry, err := s.files.Stat(pages[i])
		if err != nil || !source.IsMarkdown(entry.Path) {
			return nil
		}
		if page, err := s.Markdown(ctx, entry); err == nil {
			found[i], _ = s.Segments(ctx, page)
		}
		return nil
	})
	included := map[string][]Segment{}
	for _, segment := range slices.Concat(found...) {
		if segment.Doc.Host != nil {
			included[segment.Doc.Path] = append(included[segment.Doc.Path], segment)
		}
	}
	return included, err
}

// IsPublished reports whether a document is a page that its site serves.
func (d *Document) IsPublished(ctx context.Context) bool {
	if d.Site == nil {
		return false
	}
	table, err := d.Site.Table(ctx)
	return err == nil && table.Publishes(d.At)
}
