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

// These limits end includes that multiply or nest without end.
const (
	maxSegments     = 100_000
	maxIncludeDepth = 64
)

// pageFacts is what is worked out about a page together with all that it includes.
type pageFacts struct {
	assembled memo.Cell[assembly]
	anchors   memo.Cell[*PageAnchors]
	labels    memo.Cell[map[string]string]
	offSite   memo.Cell[*Document]
	found     memo.Cell[[]FoundLink] // in the document's own text
	gaps      memo.Map[*site.Gap, bool]
}

// assembly is a page as its generator puts it together.
type assembly struct {
	segments []Segment // in the order in which a reader meets them
	// incomplete is set if an include could not be followed, though it may work.
	incomplete bool
}

// isPart reports whether a link brings in Markdown that becomes part of its page.
func isPart(link scan.Link) bool { return link.Kind == scan.IncludeLink && !link.Literal }

// includesFiles reports whether the document's page has Markdown from other files.
func (d *Document) includesFiles() bool {
	return d.Site != nil && len(d.Site.Appended) > 0 || slices.ContainsFunc(d.Index.Links, isPart)
}

// selectorOf returns what names the part that an include takes, or "" for the whole file.
func selectorOf(from *Document, link *Link) string {
	if from.Site == nil {
		return ""
	}
	return from.Site.Selector(link.Raw, link.Fragment)
}

// matchInclude finds what an include takes of a file.
func (s *Snapshot) matchInclude(ctx context.Context, from *Document, link *Link, entry tree.Entry) (Match, error) {
	var doc *Document
	var err error
	if link.Literal {
		doc, err = s.Text(entry, tree.Unguarded)
	} else {
		doc, err = s.Included(ctx, entry, tree.Unguarded, from.Page())
	}
	if err != nil {
		return Match{}, err
	}
	selector := selectorOf(from, link)
	if selector == "" {
		return Match{Found: true, Doc: doc, Span: doc.Whole()}, nil
	}
	part, found := from.Site.Part(doc.File, selector)
	switch {
	case part.Heading != "" && doc.Index != nil:
		own := newPageAnchors([]Segment{doc.All()}, from.Profile.Slugs)
		match := own.match(from.Profile.Anchors, part.Heading, link.Kind)
		match.Doc = doc
		return match, nil
	case !found || part.Heading != "":
		return Match{Doc: doc}, nil
	case part.Lines:
		return Match{Found: true, Doc: doc, Span: part.Span, Type: Lines, Part: &part}, nil
	}
	return Match{Found: true, Doc: doc, Span: part.Span, Type: Region, Name: selector, Part: &part}, nil
}

// partsOf returns the segments that a page of a site takes from other files, each
// once. None is of a file that the secret guard refuses.
func (s *Snapshot) partsOf(ctx context.Context, page *Document) (parts []Segment, err error) {
	if page.Site == nil || !page.includesFiles() {
		return nil, nil
	}
	assembled, err := s.assemble(ctx, page)
	seen := map[Segment]bool{}
	for _, segment := range assembled.segments {
		if segment.Doc.Host != nil && !seen[segment] {
			seen[segment] = true
			parts = append(parts, segment)
		}
	}
	return parts, err
}

func (s *Snapshot) assemble(ctx context.Context, page *Document) (assembly, error) {
	return page.page.assembled.Get(func() (assembly, error) {
		a := assembler{snapshot: s}
		a.add(ctx, page.All())
		if page.Site == nil {
			return a.assembly, ctx.Err()
		}
		for _, name := range page.Site.Appended {
			entry, _ := s.files.Stat(name)
			if doc, err := s.Included(ctx, entry, tree.Guarded, page); err == nil && doc != page {
				a.add(ctx, doc.All())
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

// add appends a segment, cut at its includes, with what each of those takes in between.
func (a *assembler) add(ctx context.Context, whole Segment) {
	if len(a.segments) > maxSegments || len(a.open) == maxIncludeDepth {
		a.incomplete = true
		return
	}
	if slices.Contains(a.open, whole) {
		return // a cycle
	}
	a.open = append(a.open, whole)
	rest := whole
	from, to := source.StartingIn(whole.Doc.Index.Links, whole.Span)
	for _, link := range whole.Doc.Index.Links[from:to] {
		if a.incomplete && len(a.segments) > maxSegments {
			break
		}
		for _, part := range a.takenBy(ctx, whole.Doc, link) {
			a.segments = append(a.segments, Segment{whole.Doc, source.Span{Start: rest.Start, End: link.Start}})
			rest.Start = link.Start
			a.add(ctx, part)
		}
	}
	a.segments = append(a.segments, rest)
	a.open = a.open[:len(a.open)-1]
}

// takenBy returns the Markdown that a link includes, if it includes any.
func (a *assembler) takenBy(ctx context.Context, doc *Document, link scan.Link) (parts []Segment) {
	if !isPart(link) {
		return nil
	}
	verdict, _ := a.snapshot.Judge(ctx, doc, doc.LinkAt(&link)) // The caller sees the end of ctx.
	target := verdict.Target
	switch {
	case verdict.Status == Unchecked || target.Secret != nil:
		a.incomplete = true
		return nil
	case !verdict.Resolved || target.Doc == nil || target.Doc.Index == nil:
		return nil
	case target.Type == Header: // VitePress 1 knows no sections, and takes the whole file.
		return []Segment{target.Doc.All()}
	case target.Part == nil || target.Part.Pieces == nil:
		return []Segment{{target.Doc, target.Span}}
	}
	for _, piece := range target.Part.Pieces {
		parts = append(parts, Segment{target.Doc, piece})
	}
	return parts
}

// hostedPartsOf returns the parts of a file that the pages of nearby sites include.
// The first call reads all pages of those sites.
func (s *Snapshot) hostedPartsOf(ctx context.Context, file tree.Entry) (parts []Segment, err error) {
	const includeSyntax = scan.Snippets | scan.BookIncludes | scan.ViteIncludes | scan.MDX | scan.Shortcodes |
		scan.TagIncludes | scan.Liquid
	seen := map[*site.Site]bool{}
	for _, near := range s.sites.Near(path.Dir(file.Path)) {
		if seen[near] || !near.Profile.Syntax.Has(includeSyntax) {
			continue
		}
		seen[near] = true
		byFile, err := s.hostedParts.Get(near, func() (map[string][]Segment, error) { return s.partsOfSite(ctx, near) })
		if err != nil {
			return nil, err
		}
		parts = append(parts, byFile[file.Real]...)
	}
	return parts, nil
}

// partsOfSite returns what a site's pages include, by the real path of the included file.
func (s *Snapshot) partsOfSite(ctx context.Context, on *site.Site) (map[string][]Segment, error) {
	table, err := on.Table(ctx)
	if err != nil {
		return nil, err
	}
	index, _ := s.assemblers.Get(on, func() (*sharedIndex[[]string], error) { return new(sharedIndex[[]string]), nil })
	pages, stale, err := index.get(s, func() ([]string, error) { return s.findAssemblers(ctx, table.Pages()) })
	if err != nil {
		return nil, err
	}
	pages = union(pages, slices.DeleteFunc(stale, func(name string) bool { return !table.Publishes(name) }))
	parts := make([][]Segment, len(pages))
	err = parallel.Each(ctx, len(pages), func(i int) error {
		entry, _ := s.files.Stat(pages[i])
		parts[i] = s.partsOfSwept(ctx, tree.Swept{Entry: entry})
		return nil
	})
	byFile := map[string][]Segment{}
	for _, part := range slices.Concat(parts...) {
		byFile[part.Doc.Path] = append(byFile[part.Doc.Path], part)
	}
	return byFile, err
}

// findAssemblers returns those of some pages that may include other files.
func (s *Snapshot) findAssemblers(ctx context.Context, pages []string) ([]string, error) {
	found := make([]string, len(pages))
	err := parallel.Each(ctx, len(pages), func(i int) error {
		entry, err := s.files.Stat(pages[i])
		if known, _ := s.summaries.Peek(entry.Real); known != nil || err != nil || !entry.IsMarkdown() {
			return nil
		}
		_ = s.borrow(ctx, s.keyOf(entry, false), func(doc *Document) error { // An unreadable page includes nothing.
			// An edit is known by its real path, so a symlink is always looked at.
			if doc.includesFiles() || entry.Path != entry.Real {
				found[i] = pages[i]
			}
			return nil
		})
		return nil
	})
	return slices.DeleteFunc(found, func(name string) bool { return name == "" }), err
}
