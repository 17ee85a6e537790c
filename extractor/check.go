package extractor

import (
	"context"

	"github.com/mdpluck/mdpluck/internal/load"
	"github.com/mdpluck/mdpluck/internal/pack"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/validator"
)

// checkAll validates links on all cores. It also reads the Markdown files that
// they cite whole, if those are likely to be taken or a strategy may want their
// front matter.
func (w *walk) checkAll(ctx context.Context, batch []pack.Citation) ([]validator.Link, error) {
	verdicts := make([]validator.Link, len(batch))
	order, readAll := spreadOverFiles(batch), w.request.FullFiles || load.NeedsText(w.strategy)
	return verdicts, parallel.Each(ctx, len(batch), func(n int) (err error) {
		c, verdict := &batch[order[n]], &verdicts[order[n]]
		if *verdict, err = w.Check(ctx, c.FromPath, c.From.File, *c.Link); err != nil || verdict.Status == validator.StatusError {
			return err
		}
		if entry, err := w.Files().Stat(verdict.Target.Path); err == nil && tree.IsMarkdown(entry.Real) && (readAll || c.Link.Embed) {
			_, _ = w.Files().Open(ctx, entry) // The loader keeps the outcome for later.
		}
		return nil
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

// read returns a target's file, and gives a whole-file target its span.
func (w *walk) read(ctx context.Context, entry tree.Entry, target *validator.Target) (file *load.File, err error) {
	// The source is Markdown whatever its name.
	if file = w.pack.Source.File; entry.Real != file.Path {
		file, err = w.Files().Open(ctx, entry)
	}
	if err == nil && target.AnchorType == "" {
		w.Cite(target, file, file.Whole())
	}
	return file, err
}
