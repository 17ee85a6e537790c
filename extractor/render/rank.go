package render

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
)

// Ranker says what matters in some texts. locate.Ranker makes one from a question.
type Ranker interface {
	// Rank returns the best parts that fit, which must not overlap. One render calls it
	// a few times.
	Rank(context.Context, RankInput) ([]RankedPart, error)
}

// RankInput is what a [Ranker] chooses from.
type RankInput struct {
	Texts []RankText
	// MaxChars bounds the code points of all the parts, with PartChars more for each.
	MaxChars, PartChars int
}

// RankText is an excerpt of the file at Path. Several may be of one file.
type RankText struct {
	Path, Text string
}

// RankedPart is a span of RankInput.Texts[Index]. A higher score is better.
type RankedPart struct {
	Index int
	Span  parser.Span
	Score float64
}

// These first guesses only save rounds: the real output is counted.
const charsPerToken, tokensPerPart = 4, 25

// ranked is a pack's entries as a budget is spent on them.
type ranked struct {
	*renderer
	rest []pack.Entry // not yet taken whole
	kept []int
	room int
}

// fitRanked takes the forced excerpts, then the best ones for as long as each fits
// whole, and then the best parts of the others.
func (r *renderer) fitRanked(ctx context.Context, room int) (draft, error) {
	k := &ranked{renderer: r, rest: r.pack.Entries(), room: room}
	k.rest = slices.DeleteFunc(k.rest, func(e pack.Entry) bool { return r.showsAnyway(e[0].Stretch) })
	if err := k.takeForced(ctx); err != nil {
		return draft{}, err
	}
	if r.layout != nil {
		k.room -= min(k.room/10, len(k.rest)*tokensPerPart) // for the notes on what is left out
	}
	parts, err := k.rank(ctx, k.room*charsPerToken)
	if err != nil {
		return draft{}, err
	}
	r.scores = map[*resolve.Link]float64{}
	for _, part := range parts {
		for _, i := range k.rest[part.Index][0].Citations {
			r.scores[r.pack.Citations[i].Link] = max(r.scores[r.pack.Citations[i].Link], part.Score)
		}
	}
	score := func(e pack.Entry) float64 { return r.scores[r.pack.Citations[e[0].Citations[0]].Link] }
	slices.SortStableFunc(k.rest, func(a, b pack.Entry) int { return cmp.Compare(score(b), score(a)) })
	for i := 0; i < len(k.rest); {
		taken, err := k.take(ctx, k.rest[i][0].Stretch, citationsOf(k.rest[i]))
		switch {
		case err != nil:
			return draft{}, err
		case taken:
			k.rest = slices.Delete(k.rest, i, i+1)
		case score(k.rest[i]) > 0:
			return k.withParts(ctx)
		default:
			i++
		}
	}
	return k.finish(ctx, r)
}

func citationsOf(entry pack.Entry) (citations []int) {
	for _, piece := range entry {
		citations = append(citations, piece.Citations...)
	}
	return citations
}

func (k *ranked) takeForced(ctx context.Context) error {
	for i := range k.pack.Citations {
		c := &k.pack.Citations[i]
		switch stretch := (pack.Stretch{Doc: c.To, Span: c.Span()}); {
		case c.Outcome != pack.Extracted:
		case k.showsAnyway(stretch):
			k.kept = append(k.kept, i)
		case c.Priority > 0:
			if _, err := k.take(ctx, stretch, []int{i}); err != nil {
				return err
			}
		}
	}
	k.rest = slices.DeleteFunc(k.rest, func(e pack.Entry) bool {
		widest := e[0].Citations[0]
		whole := k.pack.Citations[widest].Span() == e[0].Span && slices.Contains(k.kept, widest)
		if whole {
			k.kept = append(k.kept, citationsOf(e)...)
		}
		return whole
	})
	return nil
}

// take keeps the citations of a stretch if it fits.
func (k *ranked) take(ctx context.Context, stretch pack.Stretch, citations []int) (bool, error) {
	if stretch.Len()/mostBytesPerToken > k.room {
		return false, nil
	}
	cost, err := k.count(ctx, k.shown(stretch, &k.pack.Citations[citations[0]]))
	if err != nil || cost > k.room {
		return false, err
	}
	k.kept, k.room = append(k.kept, citations...), k.room-cost
	return true, nil
}

func (k *ranked) rank(ctx context.Context, chars int) ([]RankedPart, error) {
	if chars < 1 || len(k.rest) == 0 {
		return nil, nil
	}
	in := RankInput{MaxChars: chars}
	if k.layout != nil {
		in.PartChars = min(tokensPerPart*charsPerToken, chars/2)
	}
	for _, entry := range k.rest {
		in.Texts = append(in.Texts, RankText{entry[0].Doc.Path, entry[0].Text()})
	}
	parts, err := k.Ranker.Rank(ctx, in)
	if err != nil {
		return nil, fmt.Errorf("ranking: %w", err)
	}
	for _, part := range parts {
		if part.Index < 0 || part.Index >= len(in.Texts) || part.Span.Start >= part.Span.End ||
			!(source.Span{End: len(in.Texts[part.Index].Text)}).Contains(source.Span(part.Span)) {
			return nil, fmt.Errorf("ranking: %+v is no part of a text", part)
		}
	}
	slices.SortStableFunc(parts, func(a, b RankedPart) int { return cmp.Compare(b.Score, a.Score) })
	return parts, nil
}

// withParts asks for more or less text until that about fills the room.
func (k *ranked) withParts(ctx context.Context) (draft, error) {
	const rounds = 5
	whole, err := k.draft(ctx, k.kept, asCounts)
	if err != nil {
		return draft{}, err
	}
	best, bestCost, kept := k.renderer, 0, k.kept
	for round, chars := 0, k.room*charsPerToken; round < rounds && bestCost < k.room*97/100; round++ {
		parts, err := k.rank(ctx, chars)
		if err != nil {
			return draft{}, err
		}
		r, with := k.adding(parts)
		d, err := r.draft(ctx, with, asCounts)
		if err != nil {
			return draft{}, err
		}
		cost := d.tokens - whole.tokens
		if cost <= k.room && cost > bestCost {
			best, bestCost, kept = r, cost, with
		}
		chars = min(2*chars, chars*k.room/max(1, cost)) * (99 - 2*round) / 100
	}
	k.kept = kept
	return k.finish(ctx, best)
}

// adding returns a renderer whose pack also has a citation for each part, and all to keep.
func (k *ranked) adding(parts []RankedPart) (*renderer, []int) {
	r, p, kept := *k.renderer, *k.pack, slices.Clone(k.kept)
	r.pack, p.Citations, p.Nested = &p, slices.Clone(p.Citations), true
	for _, part := range parts {
		piece := k.rest[part.Index][0]
		span := source.Span{Start: piece.Start + part.Span.Start, End: piece.Start + part.Span.End}
		holder := slices.IndexFunc(piece.Citations, func(i int) bool {
			return p.Citations[i].Span().End > span.Start && p.Citations[i].Span().Start <= span.Start
		})
		c := p.Citations[piece.Citations[max(0, holder)]]
		c.IsPart, c.Target.Type, c.Target.Span = true, resolve.Lines, span
		kept, p.Citations = append(kept, len(p.Citations)), append(p.Citations, c)
	}
	return &r, kept
}

// finish drops the last that was kept until the real output fits: costs do not quite add up.
func (k *ranked) finish(ctx context.Context, r *renderer) (draft, error) {
	d, err := r.bestDraft(ctx, k.kept)
	if err != nil || d.tokens <= r.MaxTokens {
		return d, err
	}
	n, err := r.fittingPrefix(ctx, k.kept)
	if err != nil {
		return draft{}, err
	}
	return r.bestDraft(ctx, k.kept[:n])
}
