package change

import (
	"context"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Reading is one way to read a file: alone, or as part of a page.
type Reading struct {
	Doc *resolve.Document
	// Citations has all that names a file there, even a definition that no link uses.
	Citations []Citation

	entry, host tree.Entry // the file, and the page that includes it, if any
}

// Citation is a link with the verdict of the files on it.
type Citation struct {
	resolve.Link
	Verdict resolve.Verdict
}

// ReadAll reads the links of the whole tree, and of more paths that a sweep may leave out.
func ReadAll(ctx context.Context, s *resolve.Snapshot, more ...string) ([]*Reading, []resolve.Finding, error) {
	swept, err := s.Sweep(ctx, tree.Selection{Paths: append(s.Everywhere(), more...), Wanted: tree.Entry.IsMarkdown})
	if err != nil {
		return nil, nil, err
	}
	swept = slices.DeleteFunc(swept, func(file tree.Swept) bool { return file.Err == nil && !file.IsMarkdown() })
	docs, findings, err := s.ReadAll(ctx, swept, resolve.Reading{})
	if err != nil {
		return nil, nil, err
	}
	swept, docs = s.WithImports(ctx, swept, docs)
	found := make([][]*Reading, len(docs))
	err = parallel.Each(ctx, len(docs), func(i int) (err error) {
		if docs[i] != nil {
			found[i], err = readPage(ctx, s, swept[i].Entry, docs[i])
		}
		return err
	})
	readings, included := slices.Concat(found...), map[string]bool{}
	for _, r := range readings {
		included[r.Doc.Path] = included[r.Doc.Path] || r.Doc.Host != nil
	}
	// The links of a partial mean nothing where it stands.
	return slices.DeleteFunc(readings, func(r *Reading) bool { return r.Doc.Host == nil && included[r.Doc.Path] && !r.Doc.IsPublished(ctx) }), findings, err
}

// readPage reads a document, and the parts of other files that it includes.
func readPage(ctx context.Context, s *resolve.Snapshot, entry tree.Entry, page *resolve.Document) (readings []*Reading, err error) {
	segments := []resolve.Segment{{Doc: page, Span: page.Whole()}}
	if page.Site != nil {
		parts, err := s.Segments(ctx, page)
		if err != nil {
			return nil, err
		}
		segments = append(segments, slices.DeleteFunc(slices.Clone(parts), func(part resolve.Segment) bool { return part.Doc.Host == nil })...)
	}
	seen := map[resolve.Segment]bool{}
	for _, segment := range segments {
		if seen[segment] {
			continue
		}
		seen[segment] = true
		r := &Reading{Doc: segment.Doc, entry: entry}
		if segment.Doc != page {
			r.entry, r.host = tree.Entry{Path: segment.Doc.At, Real: segment.Doc.Path}, entry
		}
		r.Citations = citationsIn(ctx, s, segment)
		for i := range r.Citations {
			if r.Citations[i].Verdict, err = s.Judge(ctx, r.Doc, &r.Citations[i].Link); err != nil {
				return nil, err
			}
		}
		readings = append(readings, r)
	}
	return readings, nil
}

func citationsIn(ctx context.Context, s *resolve.Snapshot, segment resolve.Segment) (citations []Citation) {
	doc, used := segment.Doc, map[int]bool{}
	from, to := source.StartingIn(doc.Index.Links, segment.Span)
	citations = make([]Citation, 0, to-from)
	for _, link := range doc.Links(segment.Span) {
		citations = append(citations, Citation{Link: link})
		if !link.Contains(link.Destination) {
			used[link.Destination.Start] = true
		}
	}
	misses, _ := s.Misses(ctx, segment)
	for _, miss := range misses {
		if miss.Flaw == scan.Spaced {
			citations = append(citations, Citation{Link: miss.Link})
		}
	}
	from, to = source.StartingIn(doc.Index.Definitions, segment.Span)
	for _, definition := range doc.Index.Definitions[from:to] {
		at := definition.Destination
		if written := at.Of(doc.Text); written != "" && !used[at.Start] && !scan.IsExternal(written) && !resolve.IsTemplate(written) {
			link := resolve.Link{Link: scan.Link{Span: definition.Span, Destination: at}, Line: doc.Lines().Number(at.Start), Raw: written}
			citations = append(citations, Citation{Link: *link.With(scan.SplitDestination(written, scan.MarkdownLink))})
		}
	}
	return citations
}
