package render

import (
	"context"
	"fmt"
	"slices"

	"github.com/mdpluck/mdpluck/extractor/internal/pack"
)

// mostBytesPerToken is a generous guess. It saves counting, and decides nothing.
const mostBytesPerToken = 16

// mostRetries bounds the work under a counter whose parts are far from adding up.
const mostRetries = 4

// mostNotes is how many excerpts that were left out are worth a brief note.
const mostNotes = 31

// draft is a rendering of the pack with some of its excerpts.
type draft struct {
	pack   *pack.Pack
	text   string // empty for JSON
	tokens int
}

// fit chooses excerpts by what each costs alone. Those costs do not quite add up,
// so it counts the real output, passes over the excerpt with which that goes
// over the budget, and chooses again.
func (r *renderer) fit(ctx context.Context) (draft, error) {
	if r.mayAllFit() {
		if all, err := r.bestDraft(ctx, everything(r.pack)); err != nil || all.tokens <= r.MaxTokens {
			return all, err
		}
	}
	fixed, err := r.draft(ctx, nil, asCounts)
	if err != nil {
		return draft{}, err
	}
	if fixed.tokens > r.MaxTokens {
		return draft{}, fmt.Errorf("%w: %d tokens, and the output needs %d without any excerpt", ErrBudgetTooSmall, r.MaxTokens, fixed.tokens)
	}
	if r.Ranker != nil {
		return r.fitRanked(ctx, r.MaxTokens-fixed.tokens)
	}
	costs, barred := map[string]int{}, map[int]bool{}
	for {
		s := newSelection(r, costs, barred)
		if err := s.choose(ctx, r.MaxTokens-fixed.tokens); err != nil {
			return draft{}, err
		}
		if d, err := r.bestDraft(ctx, s.kept); err != nil || d.tokens <= r.MaxTokens {
			return d, err
		}
		n, err := r.fittingPrefix(ctx, s.kept)
		if err != nil {
			return draft{}, err
		}
		barred[s.kept[n]] = true
		if len(barred) > mostRetries {
			return r.bestDraft(ctx, s.kept[:n])
		}
	}
}

// fittingPrefix returns how many of the citations fit, given that all do not.
func (r *renderer) fittingPrefix(ctx context.Context, kept []int) (int, error) {
	fits, over := 0, len(kept)
	for over-fits > 1 {
		n := (fits + over) / 2
		d, err := r.draft(ctx, kept[:n], asCounts)
		if err != nil {
			return 0, err
		}
		if d.tokens <= r.MaxTokens {
			fits = n
		} else {
			over = n
		}
	}
	return fits, nil
}

// mayAllFit says whether counting the whole pack is worth a try. If it fits, no
// room has to be kept for the note on what was left out.
func (r *renderer) mayAllFit() bool {
	size := 0
	for _, entry := range r.pack.Entries() {
		size += entry[0].Len()
	}
	return size/mostBytesPerToken <= r.MaxTokens
}

func everything(p *pack.Pack) []int {
	all := make([]int, len(p.Citations))
	for i := range all {
		all[i] = i
	}
	return all
}

// bestDraft lists what was left out if there is room, and else notes as much of
// it as there is room for.
func (r *renderer) bestDraft(ctx context.Context, kept []int) (draft, error) {
	full, err := r.draft(ctx, kept, inFull)
	if err != nil || full.tokens <= r.MaxTokens || r.Format == JSON {
		return full, err
	}
	best, err := r.draft(ctx, kept, asCounts)
	for fits, over := asCounts, detail(min(mostNotes, len(r.pack.Citations)-len(kept))+1); err == nil && best.tokens <= r.MaxTokens && over-fits > 1; {
		var d draft
		n := (fits + over) / 2
		if d, err = r.draft(ctx, kept, n); d.tokens <= r.MaxTokens {
			best, fits = d, n
		} else {
			over = n
		}
	}
	return best, err
}

func (r *renderer) draft(ctx context.Context, kept []int, omitted detail) (d draft, err error) {
	trimmed := *r.pack
	trimmed.Citations = slices.Clone(r.pack.Citations)
	reason := fmt.Sprintf("Over token budget of %d", r.MaxTokens)
	for i := range trimmed.Citations {
		if c := &trimmed.Citations[i]; c.Outcome == pack.Extracted {
			c.Outcome, c.Reason = pack.OverBudget, reason
		}
	}
	for _, k := range kept {
		trimmed.Citations[k] = r.pack.Citations[k]
	}
	d.pack = &trimmed

	if r.Format != JSON {
		if d.text, err = r.write(ctx, d.pack, omitted); err == nil {
			d.tokens, err = r.count(ctx, d.text)
		}
		return d, err
	}
	for _, entry := range trimmed.Entries() {
		n, err := r.count(ctx, entry[0].Text())
		if err != nil {
			return d, err
		}
		d.tokens += n
	}
	return d, nil
}

func (r *renderer) count(ctx context.Context, text string) (int, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	n, err := r.CountTokens(text)
	if err != nil {
		return 0, fmt.Errorf("counting tokens: %w", err)
	}
	return n, nil
}
