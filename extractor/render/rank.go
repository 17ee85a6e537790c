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
	// Rank returns the best parts of the texts that fit the input's size. The parts must not
	// overlap. One call of [Render] may call it several times.
	Rank(context.Context, RankInput) ([]RankedPart, error)
}

// RankInput is what a [Ranker] chooses from.
type RankInput struct {
	Texts []RankText
	// MaxChars is the most code points that the parts may have together. Each part counts as
	// PartChars more than its text, for the heading that it gets in the output.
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

// These estimates only give the search for a fit its start: the real output is always counted.
const (
	charsPerToken = 4
	tokensPerPart = 25 // for the heading of an excerpt, or the note on one that is left out
)

// rankedSelection chooses the excerpts, and parts of excerpts, that fit a budget by a
// ranker's scores.
type rankedSelection struct {
	*renderer
	rest []pack.Entry // the entries not yet kept whole
	kept []int        // the indices of the visits chosen
	room int          // the tokens left
	// framed has the targets of which a part is kept.
	framed map[pack.Stretch]bool
}

// fitRanked keeps the forced excerpts, then the best ones for as long as each fits
// whole, and then the best parts of the others.
func (r *renderer) fitRanked(ctx context.Context, room int) (trial, error) {
	s := &rankedSelection{renderer: r, rest: r.pack.Entries(), room: room, framed: map[pack.Stretch]bool{}}
	s.rest = slices.DeleteFunc(s.rest, func(e pack.Entry) bool { return r.isShownAsSource(e[0].Stretch) })
	if err := s.keepForced(ctx); err != nil {
		return trial{}, err
	}
	if r.layout != nil {
		s.room -= min(s.room/10, len(s.rest)*tokensPerPart) // for the notes on what is left out
	}
	parts, err := s.rank(ctx, s.room*charsPerToken)
	if err != nil {
		return trial{}, err
	}
	r.scores = map[*resolve.Link]float64{}
	for _, part := range parts {
		for _, i := range s.rest[part.Index][0].Visits {
			link := r.pack.Visits[i].Link
			r.scores[link] = max(r.scores[link], part.Score)
		}
	}
	score := func(e pack.Entry) float64 { return r.scores[r.pack.Visits[e[0].Visits[0]].Link] }
	slices.SortStableFunc(s.rest, func(a, b pack.Entry) int { return cmp.Compare(score(b), score(a)) })
	for i := 0; i < len(s.rest); {
		fits, err := s.keepIfFits(ctx, s.rest[i][0].Stretch, visitsOf(s.rest[i]))
		switch {
		case err != nil:
			return trial{}, err
		case fits:
			s.rest = slices.Delete(s.rest, i, i+1)
		case score(s.rest[i]) > 0:
			return s.fillWithParts(ctx)
		default:
			i++
		}
	}
	return r.shrinkRest(ctx, s.kept)
}

func visitsOf(entry pack.Entry) (visits []int) {
	for _, piece := range entry {
		visits = append(visits, piece.Visits...)
	}
	return visits
}

// keepForced keeps the visits whose text a source shows anyway, and each one with a
// priority that fits.
func (s *rankedSelection) keepForced(ctx context.Context) error {
	for i := range s.pack.Visits {
		v := &s.pack.Visits[i]
		if v.Outcome != pack.Extracted {
			continue
		}
		if s.isShownAsSource(citedStretch(v)) {
			s.kept = append(s.kept, i)
		} else if v.Priority > 0 {
			if _, err := s.keepIfFits(ctx, citedStretch(v), []int{i}); err != nil {
				return err
			}
		}
	}
	// If an entry is now kept whole, its other visits cost nothing.
	s.rest = slices.DeleteFunc(s.rest, func(e pack.Entry) bool {
		widest := e[0].Visits[0]
		whole := s.pack.Visits[widest].Span() == e[0].Span && slices.Contains(s.kept, widest)
		if whole {
			s.kept = append(s.kept, visitsOf(e)...)
		}
		return whole
	})
	return nil
}

// keepIfFits keeps the visits of a stretch if it fits, and reports whether it does.
func (s *rankedSelection) keepIfFits(ctx context.Context, stretch pack.Stretch, visits []int) (bool, error) {
	if stretch.Len()/maxBytesPerToken > s.room {
		return false, nil
	}
	v := &s.pack.Visits[visits[0]]
	cost, err := s.costOf(ctx, stretch, v)
	target, isPart := s.shapedTarget(stretch, v)
	frame := 0
	if err == nil && isPart && !s.framed[target] {
		frame, err = s.frameCost(ctx, v)
	}
	cost += frame
	if err != nil || cost > s.room {
		return false, err
	}
	s.framed[target] = true
	s.kept = append(s.kept, visits...)
	s.room -= cost
	return true, nil
}

// rank asks the ranker for that many code points of the entries not yet kept. It returns
// the parts with the best first.
func (s *rankedSelection) rank(ctx context.Context, chars int) ([]RankedPart, error) {
	if chars < 1 || len(s.rest) == 0 {
		return nil, nil
	}
	in := RankInput{MaxChars: chars}
	if s.layout != nil {
		in.PartChars = min(tokensPerPart*charsPerToken, chars/2)
	}
	for _, entry := range s.rest {
		in.Texts = append(in.Texts, RankText{entry[0].Doc.Path, entry[0].Text()})
	}
	parts, err := s.Ranker.Rank(ctx, in)
	if err != nil {
		return nil, fmt.Errorf("ranking: %w", err)
	}
	for _, part := range parts {
		if !part.isIn(in.Texts) {
			return nil, fmt.Errorf("ranking: %+v is no part of a text", part)
		}
	}
	slices.SortStableFunc(parts, func(a, b RankedPart) int { return cmp.Compare(b.Score, a.Score) })
	return parts, nil
}

// isIn reports whether a part is a span of one of the texts, and not empty.
func (p RankedPart) isIn(texts []RankText) bool {
	return 0 <= p.Index && p.Index < len(texts) &&
		0 <= p.Span.Start && p.Span.Start < p.Span.End && p.Span.End <= len(texts[p.Index].Text)
}

// fillWithParts spends the room that is left on the best parts of the other entries. The
// ranker measures in code points and the budget in tokens, so it asks for more or less text
// until the answer nearly fills the room.
func (s *rankedSelection) fillWithParts(ctx context.Context) (trial, error) {
	const maxRounds, fullPercent = 5, 97
	withoutParts, err := s.trial(ctx, s.kept, asCounts)
	if err != nil {
		return trial{}, err
	}
	best, bestKept, bestCost := s.renderer, s.kept, 0
	chars := s.room * charsPerToken
	for round := 0; round < maxRounds && bestCost < s.room*fullPercent/100; round++ {
		parts, err := s.rank(ctx, chars)
		if err != nil {
			return trial{}, err
		}
		r, kept := s.withParts(parts)
		t, err := r.trial(ctx, kept, asCounts)
		if err != nil {
			return trial{}, err
		}
		cost := t.tokens - withoutParts.tokens
		if cost <= s.room && cost > bestCost {
			best, bestKept, bestCost = r, kept, cost
		}
		// Scale the request to the room, at most doubling it, and aim a little lower in each round.
		chars = min(2*chars, chars*s.room/max(1, cost)) * (99 - 2*round) / 100
	}
	return best.shrinkRest(ctx, bestKept)
}

// withParts returns a renderer whose pack has one more visit for each part, and the
// visits to keep: those kept so far, and the new ones.
func (s *rankedSelection) withParts(parts []RankedPart) (*renderer, []int) {
	r := s.withOwnPack()
	p := r.pack
	p.Nested = true
	kept := slices.Clone(s.kept)
	for _, part := range parts {
		piece := s.rest[part.Index][0]
		span := source.Span{Start: piece.Start + part.Span.Start, End: piece.Start + part.Span.End}
		// The part is credited to the widest link whose text holds its start.
		holder := slices.IndexFunc(piece.Visits, func(i int) bool {
			return p.Visits[i].Span().Start <= span.Start && span.Start < p.Visits[i].Span().End
		})
		kept = append(kept, len(p.Visits))
		p.Visits = append(p.Visits, p.Visits[piece.Visits[max(0, holder)]].Part(span))
	}
	return r, kept
}

// trimToFit renders the kept visits, less as many of the last as it takes for the real
// output to fit. The costs by which they were chosen do not quite add up.
func (r *renderer) trimToFit(ctx context.Context, kept []int) (trial, error) {
	t, err := r.bestTrial(ctx, kept)
	if err != nil || t.tokens <= r.MaxTokens {
		return t, err
	}
	n, err := r.fittingPrefix(ctx, kept)
	if err != nil {
		return trial{}, err
	}
	return r.bestTrial(ctx, kept[:n])
}
