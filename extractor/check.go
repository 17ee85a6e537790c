package extractor

import (
	"context"

	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/internal/demand"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// checkAll validates links on all cores. It also reads the Markdown files that
// they cite whole, if those are likely to be taken or a strategy may want their
// front matter.
func (w *walk) checkAll(ctx context.Context, batch []pack.Citation) ([]resolve.Verdict, error) {
	verdicts := make([]resolve.Verdict, len(batch))
	order, readAll := spreadOverFiles(batch), w.request.FullFiles || demand.NeedsText(w.strategy)
	return verdicts, parallel.Each(ctx, len(batch), func(n int) (err error) {
		c, verdict := &batch[order[n]], &verdicts[order[n]]
		*verdict, err = w.snapshot.Check(ctx, c.From.Document, c.Link)
		if err == nil && verdict.Resolved && source.IsMarkdown(verdict.Target.Real) && (readAll || c.Link.Embed) {
			_, _ = w.snapshot.Open(ctx, verdict.Target.Entry) // The snapshot keeps the outcome for later.
		}
		return err
	})
}

// spreadOverFiles puts the first link to each path first, so that workers parse
// different files rather than wait for the same one.
func spreadOverFiles(batch []pack.Citation) []int {
	var firsts, repeats []int
	seen := map[string]bool{}
	for i := range batch {
		if name := batch[i].Link.Path; seen[name] {
			repeats = append(repeats, i)
		} else {
			seen[name], firsts = true, append(firsts, i)
		}
	}
	return append(firsts, repeats...)
}

// read gives a whole-file target its document and span.
func (w *walk) read(ctx context.Context, link *resolve.Link, target *resolve.Target) (err error) {
	if target.Doc != nil {
		return nil
	}
	var doc *resolve.Document
	switch own := w.pack.SourceAt(target.Real); {
	case link.Literal:
		doc, err = w.snapshot.Text(ctx, target.Entry)
	case own != nil: // It is Markdown whatever its name.
		doc = own.Document
	case link.Kind == scan.ImportLink && source.IsMarkdown(target.Real):
		doc, err = w.snapshot.Imported(ctx, target.Entry)
	default:
		doc, err = w.snapshot.Open(ctx, target.Entry)
	}
	if err == nil {
		target.Doc, target.Span = doc, doc.Whole()
	}
	return err
}
