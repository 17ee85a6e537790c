package extractor

import (
	"context"

	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/internal/demand"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// checkAll checks links on all cores. It also parses the Markdown files that they
// cite whole, if those are likely to be taken or a strategy may want their text.
func (w *walk) checkAll(ctx context.Context, batch []pack.Visit) ([]resolve.Verdict, error) {
	verdicts := make([]resolve.Verdict, len(batch))
	order := spreadOverFiles(batch)
	return verdicts, parallel.Each(ctx, len(batch), func(n int) (err error) {
		v, verdict := &batch[order[n]], &verdicts[order[n]]
		*verdict, err = w.snapshot.Check(ctx, v.From.Document, v.Link)
		isWanted := w.request.FullFiles || v.Link.Embed || demand.NeedsText(w.strategy, v.Link.Trailing)
		if err == nil && verdict.Resolved && source.IsMarkdown(verdict.Target.Real) && isWanted {
			_, _ = w.read(ctx, v.Link, verdict.Target) // The snapshot keeps the outcome for later.
		}
		return err
	})
}

// spreadOverFiles puts the first link to each path first, so that workers parse
// different files rather than wait for the same one.
func spreadOverFiles(batch []pack.Visit) []int {
	var firsts, repeats []int
	seen := map[string]bool{}
	for i := range batch {
		if name := batch[i].Link.Path; seen[name] {
			repeats = append(repeats, i)
		} else {
			seen[name] = true
			firsts = append(firsts, i)
		}
	}
	return append(firsts, repeats...)
}

// read returns a link's target with its text, if the secret guard allows that.
func (w *walk) read(ctx context.Context, link *resolve.Link, target resolve.Target) (resolve.Target, error) {
	if own := w.pack.SourceAt(target.Real); own != nil && target.Doc == nil && !link.Literal {
		target.Doc = own.Document // A source is Markdown, whatever its name.
		target.Span = own.Whole()
	}
	return w.snapshot.ReadTarget(ctx, link, target, w.accessTo(target.Entry))
}

// accessTo lifts the secret guard for a source, since the caller has named it.
func (w *walk) accessTo(entry tree.Entry) tree.Access {
	return tree.Guarded.Unless(w.request.NoIgnore || w.pack.SourceAt(entry.Real) != nil)
}
