package extractor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/validator"
)

// openSource adds a file, or a part of one, to the sources, and queues its links.
func (w *walk) openSource(ctx context.Context, given Reference) error {
	entry, err := w.snapshot.Stat(ctx, given.Path)
	var file *resolve.Document
	if err == nil {
		file, err = w.snapshot.Markdown(ctx, entry, tree.Named.Unless(w.request.NoIgnore))
	}
	if meant := w.snapshot.FilesMeant(ctx, given.Path, err); meant != nil {
		return &validator.MissingFileError{Path: given.Path, Suggestions: meant}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", given.Path, err)
	}
	name := entry.Path
	match, err := w.snapshot.Find(ctx, file, given.Fragment)
	switch {
	case err != nil:
		return err
	case match.Rivals != nil:
		return &validator.AmbiguousAnchorError{Path: name, Fragment: given.Fragment, Candidates: match.Rivals}
	case !match.Found:
		return &validator.AnchorError{Path: name, Fragment: given.Fragment, Suggestion: match.Suggestion()}
	case match.Doc != nil && match.Doc.Path != file.Path && match.Doc.Index != nil: // The page includes it.
		file = match.Doc
		name = file.At
	}
	doc := w.documentOf(name, file)
	if w.pack.InSource(file.Path, match.Span) {
		return nil
	}
	w.pack.AddSource(pack.Source{
		Stretch: pack.Stretch{Doc: doc.Document, Span: match.Span},
		Path:    name,
		Anchor:  strings.TrimSuffix("#"+given.Fragment, "#"),
	})
	if err := w.reportSource(ctx, name, resolve.Segment{Doc: file, Span: match.Span}); err != nil {
		return err
	}
	return w.queueSource(ctx, doc, name, match.Span)
}

// reportSource reports a source's near misses, and the config of its site if that is faulty.
func (w *walk) reportSource(ctx context.Context, name string, in resolve.Segment) error {
	misses, err := w.snapshot.LinksIn(ctx, in, resolve.NearMisses)
	for i := 0; i < len(misses) && err == nil; i++ {
		var verdict resolve.Verdict
		if verdict, err = w.snapshot.Check(ctx, in.Doc, &misses[i]); verdict.Code != "" {
			w.report(verdict.At(name, &misses[i]))
		}
	}
	for _, fault := range w.snapshot.SiteFaults(in.Doc.Entry()) {
		if !w.faultyConfigs[fault.Path] {
			w.faultyConfigs[fault.Path] = true
			w.report(fault)
		}
	}
	return err
}

// queueSource queues the links in a source that no other source has.
func (w *walk) queueSource(ctx context.Context, doc *document, name string, span source.Span) error {
	doc.copied = append(doc.copied, span)
	if err := w.findLinks(ctx, doc); err != nil {
		return err
	}
	from, to := source.StartingIn(doc.links, span)
	w.current = slices.Grow(w.current, to-from)
	for i := from; i < to; i++ {
		link := &doc.links[i]
		if _, seen := w.sourceLinks[link]; seen {
			continue
		}
		citesItsSource := link.Path == "" && !link.Embed && span == doc.Whole()
		w.sourceLinks[link] = citesItsSource
		if !citesItsSource {
			v := pack.Visit{From: doc.Document, FromPath: name, Link: link, Depth: 1, InSource: true}
			w.current = append(w.current, v)
		}
	}
	return nil
}
