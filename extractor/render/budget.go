package render

import (
	"context"
	"fmt"
	"slices"

	"github.com/mdpluck/mdpluck/internal/pack"
)

// mostBytesPerToken is a generous guess. It saves counting, and decides nothing.
const mostBytesPerToken = 16

// draft is a rendering of the pack with some of its excerpts.
type draft struct {
	pack   *pack.Pack
	text   string // empty for JSON
	tokens int
}

// fit chooses excerpts by what each costs alone. Token counts do not quite add
// up, so it then counts the real output, and gives back the last until it fits.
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
	s := newSelection(r)
	if err := s.choose(ctx, r.MaxTokens-fixed.tokens); err != nil {
		return draft{}, err
	}
	for kept := s.kept; ; {
		d, err := r.bestDraft(ctx, kept)
		switch {
		case err != nil || d.tokens <= r.MaxTokens:
			return d, err
		case len(kept) == 0:
			return draft{}, fmt.Errorf("%w: %d tokens, and the output needs %d without any excerpt", ErrBudgetTooSmall, r.MaxTokens, d.tokens)
		}
		for excess := d.tokens - r.MaxTokens; excess > 0 && len(kept) > 0; kept = kept[:len(kept)-1] {
			excess -= kept[len(kept)-1].cost
		}
	}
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

func everything(p *pack.Pack) []choice {
	all := make([]choice, len(p.Citations))
	for i := range all {
		all[i].citation = i
	}
	return all
}

// bestDraft lists what was left out if there is room, and else counts it.
func (r *renderer) bestDraft(ctx context.Context, kept []choice) (draft, error) {
	full, err := r.draft(ctx, kept, inFull)
	if err != nil || full.tokens <= r.MaxTokens || r.Format == JSON {
		return full, err
	}
	return r.draft(ctx, kept, asCounts)
}

func (r *renderer) draft(ctx context.Context, kept []choice, omitted detail) (d draft, err error) {
	trimmed := *r.pack
	trimmed.Citations = slices.Clone(r.pack.Citations)
	reason := fmt.Sprintf("Over token budget of %d", r.MaxTokens)
	for i := range trimmed.Citations {
		if c := &trimmed.Citations[i]; c.Outcome == pack.Extracted {
			c.Outcome, c.Reason = pack.OverBudget, reason
		}
	}
	for _, k := range kept {
		trimmed.Citations[k.citation] = r.pack.Citations[k.citation]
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
