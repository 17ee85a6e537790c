package extractor

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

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
	// leftOut has the links of the sources. It is true for those within a source,
	// which are visited only if they turn up inside an excerpt.
	leftOut map[*resolve.Link]bool
	// current has links to visit at this depth, and deeper those for the next.
	current, deeper []pack.Citation
}

// documentKey tells the readings of a file apart.
type documentKey struct {
	path  string
	host  *resolve.Document
	index *scan.Index
}

func keyOf(doc *resolve.Document) documentKey { return documentKey{doc.At, doc.Host, doc.Index} }

type document struct {
	*excerpt.Document
	seen   source.Sieve  // of its links
	copied []source.Span // what a renderer may copy
}

func newWalk(snapshot *resolve.Snapshot, s strategy.Strategy, request Request) *walk {
	return &walk{
		snapshot: snapshot, strategy: s, request: request,
		pack: &pack.Pack{Snapshot: snapshot, RootDir: snapshot.RootDir(), Severity: snapshot.Severity(),
			MaxDepth: request.Depth, Nested: request.Dedupe != DedupeExact},
		documents: map[documentKey]*document{}, leftOut: map[*resolve.Link]bool{}, faultyConfigs: map[string]bool{},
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
		first := len(w.pack.Citations)
		w.pack.Citations = slices.Grow(w.pack.Citations, len(batch))
		for some := range slices.Chunk(batch, verdictsAtATime) {
			if err := w.visit(ctx, some); err != nil {
				return err
			}
		}
		for i := first; i < len(w.pack.Citations); i++ {
			w.follow(&w.pack.Citations[i])
		}
		if len(w.current) == 0 {
			w.current, w.deeper = w.deeper, nil
		}
	}
	return w.learnLandings(ctx)
}

func (w *walk) visit(ctx context.Context, batch []pack.Citation) error {
	verdicts, err := w.checkAll(ctx, batch)
	if err != nil {
		return err
	}
	for i, verdict := range verdicts {
		if verdict.Status == resolve.Unchecked && !verdict.Resolved {
			c := &batch[i]
			w.pack.Unchecked = append(w.pack.Unchecked, validator.Unchecked{
				SourceFile: c.FromPath, Line: c.Link.Line, Column: c.Link.Column, Raw: c.Link.Raw, Destination: c.Link.Written, Reason: verdict.Message,
			})
			continue
		}
		list := &w.pack.Citations
		if batch[i].InSource && verdict.SameFile && w.isInSource(&batch[i], verdict.Target) {
			w.leftOut[batch[i].Link] = true
			if !batch[i].IsEmbed() || !verdict.Resolved {
				continue
			}
			list = &w.pack.OwnEmbeds
		}
		if err := w.decide(ctx, &batch[i], verdict); err != nil {
			return err
		}
		*list = append(*list, batch[i])
	}
	return nil
}

// learnLandings looks up the files of the links in all that may be copied. A
// renderer needs them to rebase those links, and cannot read the tree itself.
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
func (w *walk) isInSource(c *pack.Citation, target resolve.Target) bool {
	if target.Doc == nil || target.Doc.Path != c.From.Path {
		target.Span = c.From.Whole()
	}
	return w.pack.InSource(c.From.Path, target.Span)
}

func (w *walk) openSource(ctx context.Context, given Reference) error {
	entry, err := w.snapshot.Named(ctx, given.Path, w.request.NoIgnore)
	var file *resolve.Document
	if err == nil {
		file, err = w.snapshot.Markdown(ctx, entry)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", given.Path, err)
	}
	match, err := w.snapshot.Find(ctx, file, given.Fragment)
	switch {
	case err != nil:
		return err
	case !match.Found:
		return &validator.AnchorError{Path: entry.Path, Fragment: given.Fragment, Suggestion: match.Suggestion}
	case match.Doc != nil && match.Doc.Path != file.Path && match.Doc.Index != nil: // The page includes it.
		file, entry.Path = match.Doc, match.Doc.At
	}
	doc := w.documentOf(entry.Path, file)
	if w.pack.InSource(file.Path, match.Span) {
		return nil
	}
	w.pack.AddSource(pack.Source{
		Stretch: pack.Stretch{Doc: doc.Document, Span: match.Span}, Path: entry.Path, Anchor: strings.TrimSuffix("#"+given.Fragment, "#"),
	})
	w.queueLinks(ctx, doc, entry.Path, match.Span)
	return nil
}

func (w *walk) queueLinks(ctx context.Context, doc *document, name string, span source.Span) {
	file, first := doc.Document.Document, len(w.current)
	doc.copied = append(doc.copied, span)
	misses, borrowed := w.snapshot.Misses(ctx, resolve.Segment{Doc: file, Span: span})
	for _, miss := range misses {
		w.report(miss.At(name, &miss.Link))
	}
	for _, fault := range w.snapshot.SiteFaults(file) {
		if !w.faultyConfigs[fault.Path] {
			w.faultyConfigs[fault.Path] = true
			w.report(fault)
		}
	}
	from, to := source.StartingIn(doc.Index.Links, span)
	w.current = slices.Grow(w.current, to-from)
	for _, links := range [][]resolve.Link{doc.Links()[from:to], borrowed} {
		for i := range links {
			link := &links[i]
			if _, seen := w.leftOut[link]; seen {
				continue
			}
			w.leftOut[link] = link.Path == "" && !link.Embed && span == file.Whole()
			if !w.leftOut[link] {
				w.current = append(w.current, pack.Citation{From: doc.Document, FromPath: name, Link: link, Depth: 1, InSource: true})
			}
		}
	}
	slices.SortStableFunc(w.current[first:], func(a, b pack.Citation) int { return a.Link.Start - b.Link.Start })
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

// follow queues the links inside a citation's text that were not seen before.
func (w *walk) follow(c *pack.Citation) {
	if c.To == nil || c.To.Index == nil {
		return
	}
	doc := w.documents[keyOf(c.To.Document)]
	doc.copied = append(doc.copied, c.Span())
	for i := range doc.seen.Take(source.StartingIn(doc.Index.Links, c.Span())) {
		link := &doc.Links()[i]
		if leftOut, inSource := w.leftOut[link]; inSource && !leftOut {
			continue
		}
		next := pack.Citation{From: doc.Document, FromPath: c.Target.Path, Link: link, Depth: c.Depth}
		if next.IsEmbed() {
			w.current = append(w.current, next)
		} else if c.Depth < w.request.Depth {
			next.Depth++
			w.deeper = append(w.deeper, next)
		}
	}
}

func (w *walk) report(findings ...resolve.Finding) {
	for _, f := range w.pack.Severity.Weigh(findings) {
		w.pack.Findings = append(w.pack.Findings, public.Finding(f))
	}
}
