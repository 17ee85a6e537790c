package render

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/extractor/internal/public"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
)

// maxShrunkParts bounds the work on very many excerpts that overlap. Once so many parts have
// been found, further excerpts are left out whole.
const maxShrunkParts = 100_000

const shrunkReason = "Shrunk to fit the token budget"

// shrinking is what a selection knows of the excerpts that did not fit.
type shrinking struct {
	shrunk     map[pack.Stretch]bool
	partsFound int
	// spares are the parts that wait until every excerpt has been tried.
	spares []spare
}

// spare is a part of a visit that did not fit.
type spare struct {
	visit int
	span  parser.Span
	rank  int // how many of the visit's spares come before it
}

// shrink keeps the outline of a visit that does not fit, if all of the outline does. The
// leads become spares, and so do the parts of an outline that is too long, its highest headings first.
func (s *selection) shrink(ctx context.Context, i, budget int) error {
	v := s.pack.Visits[i]
	if s.shrunk[citedStretch(&v)] || s.partsFound > maxShrunkParts {
		return nil
	}
	s.shrunk[citedStretch(&v)] = true
	outline := s.partsIn(ctx, &v, strategy.Outline, v.Span())
	spares := s.partsIn(ctx, &v, strategy.Lead, v.Span())
	parts := v.Split(outline)
	fits, err := s.allFit(ctx, parts, budget)
	if err != nil {
		return err
	}
	if !fits {
		level := func(part parser.Span) int { return headingLevelAt(v.To, source.Span(part)) }
		byLevel := func(a, b parser.Span) int { return level(a) - level(b) }
		spares = append(spares, slices.SortedStableFunc(slices.Values(outline), byLevel)...)
	} else if err := s.keepParts(ctx, i, parts, budget); err != nil {
		return err
	}
	if v.To.Index != nil { // In code, the leads are the outline.
		for n, heading := range outline {
			section := source.Span{Start: heading.Start, End: v.Span().End}
			if n+1 < len(outline) {
				section.End = outline[n+1].Start
			}
			spares = append(spares, s.partsIn(ctx, &v, strategy.Lead, section)...)
		}
	}
	for rank, span := range slices.Compact(spares) {
		s.spares = append(s.spares, spare{i, span, rank})
	}
	s.partsFound += len(outline) + len(spares)
	return ctx.Err()
}

// partsIn returns what a shape takes of a span of a visit's target.
func (r *renderer) partsIn(ctx context.Context, v *pack.Visit, shape strategy.Shape, span source.Span) []parser.Span {
	target := v.Target
	target.Span = span
	target.Part = nil
	// A shape fails only if ctx ends.
	decision, _ := shape.Decide(ctx, strategy.Input{Target: public.Target(r.pack.Snapshot, target)})
	parts, _ := decision.Parts()
	return parts
}

// allFit reports whether some parts of one target fit the budget together.
func (s *selection) allFit(ctx context.Context, parts []pack.Visit, budget int) (bool, error) {
	spent := s.spent
	for i := 0; i < len(parts) && spent <= budget; i++ {
		offer, err := s.price(ctx, &parts[i])
		if err != nil {
			return false, err
		}
		spent += offer.cost
		if i == 0 {
			spent += offer.frameCost
		}
	}
	return spent <= budget, nil
}

// keepParts adds to the pack, and keeps, each part of visit i that fits.
func (s *selection) keepParts(ctx context.Context, i int, parts []pack.Visit, budget int) error {
	for _, part := range parts {
		part.Reason = shrunkReason
		added := len(s.pack.Visits)
		s.pack.Visits = append(s.pack.Visits, part)
		fits, err := s.keepIfFits(ctx, added, budget)
		if err != nil {
			return err
		}
		if fits {
			s.shrunkFrom = append(s.shrunkFrom, i)
		} else {
			s.pack.Visits = s.pack.Visits[:added]
		}
	}
	return nil
}

// keepSpares spends what is left of the budget on the spares. Excerpts of one priority take turns.
func (s *selection) keepSpares(ctx context.Context, budget int) error {
	spares := s.spares
	s.spares = nil
	priority := func(p spare) int { return s.pack.Visits[p.visit].Priority }
	slices.SortStableFunc(spares, func(a, b spare) int {
		return cmp.Or(cmp.Compare(priority(b), priority(a)), a.rank-b.rank)
	})
	for _, p := range spares {
		parts := s.pack.Visits[p.visit].Split([]parser.Span{p.span})
		if err := s.keepParts(ctx, p.visit, parts, budget); err != nil {
			return err
		}
	}
	return nil
}

// withShrunkInPlace moves the kept parts of each shrunk visit from the end of a trial's
// visits to right after that visit, and merges those that overlap.
func (r *renderer) withShrunkInPlace(visits []pack.Visit) []pack.Visit {
	if len(r.shrunkFrom) == 0 {
		return visits
	}
	cited := len(visits) - len(r.shrunkFrom)
	kept := map[int][]parser.Span{}
	for n, i := range r.shrunkFrom {
		if part := &visits[cited+n]; part.Outcome == pack.Extracted {
			kept[i] = append(kept[i], parser.Span(part.Span()))
		}
	}
	placed := make([]pack.Visit, 0, len(visits))
	for i := range cited {
		placed = append(placed, visits[i])
		if kept[i] != nil {
			whole := r.pack.Visits[i]
			whole.Reason = shrunkReason
			placed = append(placed, whole.Split(kept[i])...)
		}
	}
	return placed
}

// shrinkRest is like trimToFit, but with Shrink it first spends the room that the kept
// visits leave on the others.
func (r *renderer) shrinkRest(ctx context.Context, kept []int) (trial, error) {
	if !r.Shrink {
		return r.trimToFit(ctx, kept)
	}
	t, err := r.trial(ctx, kept, asCounts)
	if err != nil {
		return trial{}, err
	}
	s := newSelection(r, map[shownText]int{}, nil)
	for _, i := range kept {
		if _, err := s.keepIfFits(ctx, i, math.MaxInt); err != nil {
			return trial{}, err
		}
	}
	if err := s.choose(ctx, s.spent+r.MaxTokens-t.tokens); err != nil {
		return trial{}, err
	}
	return s.trimToFit(ctx, s.kept)
}
