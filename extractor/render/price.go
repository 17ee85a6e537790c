package render

import (
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/internal/source"
)

// maxRecountRatio limits the counting of a merged piece. One that is more than this many
// times as long as the span just added to it is not counted again: its cost is estimated.
const maxRecountRatio = 16

// shownText is what the output holds only once: a text, or the place of a part that is
// shown in its target's section.
type shownText struct {
	text string
	part pack.Stretch
}

// keptPiece is a span of a document that the output holds.
type keptPiece struct {
	source.Span
	shown shownText
}

// offer is what a visit would add to the output.
type offer struct {
	cost int
	// frameCost is that of the section for a target's parts, if this part is its first.
	frameCost int
	keep      func() // adds it
}

// price returns the offer for a visit. Text that is already there is free, and the cost of
// the pieces that the visit swallows is refunded.
func (s *selection) price(ctx context.Context, v *pack.Visit) (o offer, err error) {
	pieces := s.pieces[v.To]
	merged := citedStretch(v)
	from, to := len(pieces), len(pieces) // the pieces that it merges with
	if s.pack.Nested {
		from, to = source.StartingIn(pieces, merged.Span)
		if from > 0 && s.pack.Merges(pieces[from-1].Span, merged.Span) {
			from--
		}
	}
	if from < to && pieces[from].Contains(merged.Span) || s.isShownAsSource(merged) {
		return offer{keep: func() {}}, ctx.Err()
	}
	swallowed := map[shownText]int{}
	for _, piece := range pieces[from:to] {
		merged.Span = source.Span{Start: min(merged.Start, piece.Start), End: max(merged.End, piece.End)}
		swallowed[piece.shown]++
		if swallowed[piece.shown] == s.copies[piece.shown] {
			o.cost -= s.costs[piece.shown]
		}
	}
	shown := shownText{text: merged.Text()}
	target, isPart := s.shapedTarget(merged, v)
	if isPart {
		shown = shownText{part: merged}
	}
	if _, known := s.costs[shown]; !known {
		if s.costs[shown], err = s.costOfMerged(ctx, merged, v, -o.cost); err != nil {
			return o, err
		}
	}
	if s.copies[shown] == 0 {
		o.cost += s.costs[shown]
	}
	if isPart && !s.framed[target] {
		o.frameCost, err = s.frameCost(ctx, v)
	}
	o.keep = func() {
		for text, n := range swallowed {
			s.copies[text] -= n
		}
		s.copies[shown]++
		s.framed[target] = true
		s.pieces[v.To] = slices.Replace(pieces, from, to, keptPiece{merged.Span, shown})
	}
	return o, err
}

// costOfMerged returns the tokens of a visit together with the pieces that it swallows,
// which cost refund.
func (r *renderer) costOfMerged(ctx context.Context, merged pack.Stretch, v *pack.Visit, refund int) (int, error) {
	if merged.Len() <= maxRecountRatio*v.Span().Len() {
		return r.costOf(ctx, merged, v)
	}
	// Counting a long piece again for each few lines added would be quadratic.
	added, err := r.count(ctx, v.Target.Text())
	return refund + added, err
}

// costOf returns the tokens of a stretch as an excerpt by itself, or of a part without its
// section's frame. For one that is over the budget, it may return any number that is too.
func (r *renderer) costOf(ctx context.Context, stretch pack.Stretch, v *pack.Visit) (cost int, err error) {
	shown, frame := stretch.Text(), 0
	if _, isPart := r.shapedTarget(stretch, v); isPart {
		shown = r.layout.excerpt(r.newWriter(), sectionOfParts(v, stretch.Span))
		frame, err = r.frameCost(ctx, v)
	} else if r.layout != nil {
		shown = r.layout.excerpt(r.newWriter(), sectionOf(stretch, v))
	}
	// The start of a very long text is enough to show that it cannot fit.
	if err == nil && len(shown)/maxBytesPerToken > r.MaxTokens {
		cost, err = r.count(ctx, strings.ToValidUTF8(shown[:maxBytesPerToken*r.MaxTokens], ""))
	}
	if err != nil || cost > r.MaxTokens {
		return cost, err
	}
	cost, err = r.count(ctx, shown)
	return cost - frame, err
}
