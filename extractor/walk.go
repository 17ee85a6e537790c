package extractor

import (
	"context"
	"maps"
	"slices"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/extractor/internal/public"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

// verdictsAtATime bounds the memory of a document with very many links.
const verdictsAtATime = 4096

// walk visits the links of one extraction, breadth first and each once.
type walk struct {
	snapshot *resolve.Snapshot
	strategy strategy.Strategy
	request  Request
	pack     *pack.Pack

	documents     map[documentKey]*document
	faultyConfigs map[string]bool
	remarks       resolve.Remarks
	partsTaken    int
	// sourceLinks has the links of the sources. It is true for one that cites a part of
	// its own source: such a link is visited only if it turns up inside an excerpt.
	sourceLinks map[*resolve.Link]bool
	// current has the links to visit at this depth, and deeper those for the next.
	current, deeper []pack.Visit
}

// documentKey tells apart the documents of one file.
type documentKey struct {
	path  string
	host  *resolve.Document
	index *scan.Index
}

func keyOf(doc *resolve.Document) documentKey { return documentKey{doc.At, doc.Host, doc.Index} }

type document struct {
	*excerpt.Document
	links    []resolve.Link // nil until findLinks is called
	followed source.Sieve   // indexes of links
	copied   []source.Span  // what a renderer may copy
}

func newWalk(snapshot *resolve.Snapshot, s strategy.Strategy, request Request) *walk {
	return &walk{
		snapshot: snapshot,
		strategy: s,
		request:  request,
		pack: &pack.Pack{
			Snapshot: snapshot,
			RootDir:  snapshot.RootDir(),
			Severity: snapshot.Severity(),
			MaxDepth: request.Depth,
			Nested:   request.Dedupe != DedupeExact,
		},
		documents:     map[documentKey]*document{},
		faultyConfigs: map[string]bool{},
		sourceLinks:   map[*resolve.Link]bool{},
	}
}

func (w *walk) run(ctx context.Context) error {
	for _, given := range append([]Reference{{w.request.Path, w.request.Fragment}}, w.request.MoreSources...) {
		if err := w.openSource(ctx, given); err != nil {
			return err
		}
	}
	for len(w.current) > 0 {
		batch := w.current
		w.current = nil
		first := len(w.pack.Visits)
		w.pack.Visits = slices.Grow(w.pack.Visits, len(batch))
		for some := range slices.Chunk(batch, verdictsAtATime) {
			if err := w.visit(ctx, some); err != nil {
				return err
			}
		}
		for i := first; i < len(w.pack.Visits); i++ {
			if err := w.follow(ctx, &w.pack.Visits[i]); err != nil {
				return err
			}
		}
		if len(w.current) == 0 {
			w.current, w.deeper = w.deeper, nil
		}
	}
	return w.learnLandings(ctx)
}

func (w *walk) visit(ctx context.Context, batch []pack.Visit) error {
	verdicts, err := w.checkAll(ctx, batch)
	if err != nil {
		return err
	}
	for i, verdict := range verdicts {
		v := &batch[i]
		if verdict.Status == resolve.Unchecked && !verdict.Resolved {
			unchecked := resolve.ExportUnchecked(v.FromPath, v.Link, &verdict)
			w.pack.Unchecked = append(w.pack.Unchecked, validator.Unchecked(unchecked))
			continue
		}
		list := &w.pack.Visits
		if v.InSource && verdict.SameFile && w.isInSource(v, verdict.Target) {
			w.sourceLinks[v.Link] = true
			if !v.IsEmbed() || !verdict.Resolved {
				continue
			}
			list = &w.pack.OwnEmbeds
		}
		if err := w.decide(ctx, v, verdict, list); err != nil {
			return err
		}
	}
	return nil
}

// learnLandings looks up the files of the links in all that may be copied. A
// renderer needs them to rebase those links.
func (w *walk) learnLandings(ctx context.Context) error {
	documents := slices.Collect(maps.Values(w.documents))
	return parallel.Each(ctx, len(documents), func(i int) error {
		for _, span := range documents[i].copied {
			documents[i].Learn(ctx, w.snapshot, span)
		}
		return nil
	})
}

// isInSource reports whether the reader of the sources has what a same-file link cites.
func (w *walk) isInSource(v *pack.Visit, target resolve.Target) bool {
	if target.Doc == nil || target.Doc.Path != v.From.Path {
		target.Span = v.From.Whole()
	}
	return w.pack.InSource(v.From.Path, target.Span)
}

// findLinks fills doc.links, once.
func (w *walk) findLinks(ctx context.Context, doc *document) (err error) {
	if doc.links == nil {
		doc.links, err = w.snapshot.LinksIn(ctx, doc.All(), resolve.Followable)
	}
	return err
}

func (w *walk) documentOf(name string, file *resolve.Document) *document {
	doc := w.documents[keyOf(file)]
	if doc == nil {
		doc = &document{Document: excerpt.NewDocument(file)}
		w.documents[keyOf(file)] = doc
		w.report(w.snapshot.Warnings(name, file)...)
	}
	return doc
}

// follow queues the links inside a taken text that were not seen before. An embed
// is part of that text, and so has the same depth.
func (w *walk) follow(ctx context.Context, v *pack.Visit) error {
	if v.To == nil || v.To.Index == nil {
		return nil
	}
	doc := w.documents[keyOf(v.To.Document)]
	doc.copied = append(doc.copied, v.Span())
	if err := w.findLinks(ctx, doc); err != nil {
		return err
	}
	for i := range doc.followed.Take(source.StartingIn(doc.links, v.Span())) {
		link := &doc.links[i]
		if citesItsSource, isInSource := w.sourceLinks[link]; isInSource && !citesItsSource {
			continue // It has been visited.
		}
		next := pack.Visit{From: doc.Document, FromPath: v.Target.Path, Link: link, Depth: v.Depth}
		if next.IsEmbed() {
			w.current = append(w.current, next)
		} else if v.Depth < w.request.Depth {
			next.Depth++
			w.deeper = append(w.deeper, next)
		}
	}
	return nil
}

func (w *walk) report(findings ...resolve.Finding) {
	for _, f := range w.pack.Severity.Weigh(findings) {
		w.pack.Findings = append(w.pack.Findings, public.Finding(f))
	}
}
