package render

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/mdpluck/mdpluck/extractor/internal/pack"
)

// maxBytesPerToken is a generous guess at how long a token can be. It serves to skip the
// counting of text that is far too long, and never to show that text fits.
const maxBytesPerToken = 16

// maxRetries is how often the excerpts are chosen again. It bounds the work for a counter
// under which a whole text costs much more than its parts.
const maxRetries = 4

// maxNotes is the most excerpts over the budget that get a brief note each.
const maxNotes = 31

// trial is a rendering of the pack with some of its excerpts.
type trial struct {
	pack   *pack.Pack
	text   string // empty for JSON
	tokens int
}

// fit returns a trial within the budget. It chooses excerpts by what each costs alone. Those
// costs do not quite add up, so it then counts the real output. If that is too long, it bars
// the first excerpt that goes over the budget, and chooses again.
func (r *renderer) fit(ctx context.Context) (trial, error) {
	if r.mayAllFit() {
		if all, err := r.bestTrial(ctx, allVisits(r.pack)); err != nil || all.tokens <= r.MaxTokens {
			return all, err
		}
	}
	empty, err := r.trial(ctx, nil, asCounts)
	if err != nil {
		return trial{}, err
	}
	room := r.MaxTokens - empty.tokens
	if room < 0 {
		return trial{}, fmt.Errorf("%w: %d tokens, and the output needs %d without any excerpt",
			ErrBudgetTooSmall, r.MaxTokens, empty.tokens)
	}
	if r.Ranker != nil {
		return r.fitRanked(ctx, room)
	}
	costs := map[shownText]int{}
	barred := map[int]bool{}
	for retries := 0; ; retries++ {
		s := newSelection(r, costs, barred)
		if err := s.choose(ctx, room); err != nil {
			return trial{}, err
		}
		t, err := s.bestTrial(ctx, s.kept)
		if err != nil || t.tokens <= r.MaxTokens {
			return t, err
		}
		n, err := s.fittingPrefix(ctx, s.kept)
		switch {
		case err != nil:
			return trial{}, err
		case retries == maxRetries:
			return s.bestTrial(ctx, s.kept[:n])
		case s.kept[n] < len(r.pack.Visits):
			barred[s.kept[n]] = true
		default: // It is a part of a shrunk excerpt, and another would only take its place.
			room -= t.tokens - r.MaxTokens
		}
	}
}

// fittingPrefix returns how many of the first visits fit, given that all together do not.
func (r *renderer) fittingPrefix(ctx context.Context, kept []int) (int, error) {
	n, _, err := r.largestFitting(len(kept), func(n int) (trial, error) { return r.trial(ctx, kept[:n], asCounts) })
	return n, err
}

// largestFitting finds by bisection the largest n below tooMany whose trial fits the budget.
// It assumes that 0 fits, and returns no trial for that.
func (r *renderer) largestFitting(tooMany int, try func(n int) (trial, error)) (n int, best trial, err error) {
	for tooMany-n > 1 {
		middle := (n + tooMany) / 2
		t, err := try(middle)
		if err != nil {
			return 0, trial{}, err
		}
		if t.tokens <= r.MaxTokens {
			n, best = middle, t
		} else {
			tooMany = middle
		}
	}
	return n, best, nil
}

// mayAllFit reports whether the whole pack is short enough to be worth counting. If it fits,
// no room has to be kept for the note on what was left out.
func (r *renderer) mayAllFit() bool {
	size := 0
	for _, entry := range r.pack.Entries() {
		size += entry[0].Len()
	}
	return size/maxBytesPerToken <= r.MaxTokens
}

func allVisits(p *pack.Pack) []int {
	all := make([]int, len(p.Visits))
	for i := range all {
		all[i] = i
	}
	return all
}

// bestTrial renders the kept visits, and says as much about the others as the budget
// allows. The trial is over the budget if even the bare counts do not fit.
func (r *renderer) bestTrial(ctx context.Context, kept []int) (trial, error) {
	full, err := r.trial(ctx, kept, inFull)
	if err != nil || full.tokens <= r.MaxTokens || r.Format == JSON {
		return full, err
	}
	bare, err := r.trial(ctx, kept, asCounts)
	if err != nil || bare.tokens > r.MaxTokens {
		return bare, err
	}
	notes := min(maxNotes, len(r.pack.Visits)-len(kept))
	_, withNotes, err := r.largestFitting(notes+1, func(n int) (trial, error) { return r.trial(ctx, kept, detail(n)) })
	return cmp.Or(withNotes, bare), err
}

// trial renders and counts the pack with only the kept visits. The others that were
// extracted are marked as over the budget.
func (r *renderer) trial(ctx context.Context, kept []int, omitted detail) (t trial, err error) {
	trimmed := *r.pack
	trimmed.Visits = slices.Clone(r.pack.Visits)
	reason := fmt.Sprintf("%s of %d", pack.OverBudgetReason, r.MaxTokens)
	for i := range trimmed.Visits {
		if v := &trimmed.Visits[i]; v.Outcome == pack.Extracted {
			v.Outcome = pack.OverBudget
			v.Reason = reason
		}
	}
	for _, k := range kept {
		trimmed.Visits[k] = r.pack.Visits[k]
	}
	trimmed.Visits = r.withShrunkInPlace(trimmed.Visits)
	t.pack = &trimmed

	if r.Format != JSON {
		if t.text, err = r.write(ctx, t.pack, omitted); err == nil {
			t.tokens, err = r.count(ctx, t.text)
		}
		return t, err
	}
	for _, entry := range trimmed.Entries() {
		n, err := r.count(ctx, entry[0].Text())
		if err != nil {
			return t, err
		}
		t.tokens += n
	}
	return t, nil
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
