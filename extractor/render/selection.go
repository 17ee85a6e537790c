package render

import (
	"cmp"
	"container/heap"
	"context"
	"slices"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/internal/source"
)

// selection chooses the excerpts that fit a budget. A link is a candidate only
// once the text that holds it is kept. Visits are known by their index in the pack.
type selection struct {
	*renderer
	candidates queue
	// inner has the links that stand in excerpts, and not in a source.
	inner map[linkGroup]*innerLinks

	kept   []int // the visits chosen, in that order
	isKept map[int]bool
	spent  int // the tokens that they cost
	// barred has the visits with which an earlier selection went over the budget.
	barred map[int]bool
	// tooLong has, for each document, the last span that did not fit. No span around it can fit.
	// That does not hold for parts, whose cost depends on whether their section is there yet.
	tooLong map[*excerpt.Document]source.Span

	// pieces has the kept spans of each document. If the pack merges spans, they are merged and sorted.
	pieces map[*excerpt.Document][]keptPiece
	// copies counts the pieces that have each text. The output holds a text only once.
	copies map[shownText]int
	// costs has the tokens of each text that was tried, in this selection or an earlier one.
	costs map[shownText]int
	// framed has the targets of which a part is kept.
	framed map[pack.Stretch]bool

	shrinking
}

// linkGroup is the embeds, or the other links, of one document.
type linkGroup struct {
	doc    *excerpt.Document
	embeds bool
}

// innerLinks is the links of a group, in source order.
type innerLinks struct {
	links  []placedVisit
	queued source.Sieve // those that have been made candidates
}

// placedVisit is the index of a visit, with the span of its link.
type placedVisit struct {
	source.Span
	visit int
}

func byStart(a, b placedVisit) int { return a.Start - b.Start }

func newSelection(r *renderer, costs map[shownText]int, barred map[int]bool) *selection {
	if r.Shrink { // Parts will be added to the pack.
		r = r.withOwnPack()
	}
	s := &selection{
		renderer:   r,
		candidates: queue{pack: r.pack},
		inner:      map[linkGroup]*innerLinks{},
		barred:     barred,
		tooLong:    map[*excerpt.Document]source.Span{},
		pieces:     map[*excerpt.Document][]keptPiece{},
		copies:     map[shownText]int{},
		isKept:     map[int]bool{},
		framed:     map[pack.Stretch]bool{},
		shrinking:  shrinking{shrunk: map[pack.Stretch]bool{}},
		costs:      costs,
	}
	for i := range r.pack.Visits {
		v := &r.pack.Visits[i]
		if v.Outcome != pack.Extracted {
			continue
		}
		if v.InSource {
			heap.Push(&s.candidates, i)
			continue
		}
		group := linkGroup{doc: v.From, embeds: v.IsEmbed()}
		if s.inner[group] == nil {
			s.inner[group] = new(innerLinks)
		}
		s.inner[group].links = append(s.inner[group].links, placedVisit{v.Link.Span, i})
	}
	for _, group := range s.inner {
		slices.SortFunc(group.links, byStart)
	}
	return s
}

// choose keeps each candidate in turn, if it fits what is left of the budget.
func (s *selection) choose(ctx context.Context, budget int) (err error) {
	for err == nil && s.candidates.Len()+len(s.spares) > 0 {
		if s.candidates.Len() == 0 {
			err = s.keepSpares(ctx, budget) // Their links may become candidates.
			continue
		}
		i := heap.Pop(&s.candidates).(int)
		var fits bool
		if fits, err = s.keepIfFits(ctx, i, budget); err == nil && !fits && s.Shrink {
			err = s.shrink(ctx, i, budget)
		}
	}
	return err
}

// keepIfFits keeps a visit if it fits what is left of the budget, and reports whether it is kept.
func (s *selection) keepIfFits(ctx context.Context, i, budget int) (bool, error) {
	v := &s.pack.Visits[i]
	smaller, ok := s.tooLong[v.To]
	cannotFit := ok && v.Whole == nil && v.Span().Contains(smaller)
	if s.isKept[i] || s.barred[i] || cannotFit {
		return s.isKept[i], nil
	}
	offer, err := s.price(ctx, v)
	if err != nil {
		return false, err
	}
	cost := offer.cost + offer.frameCost
	if s.spent+cost > budget {
		if v.Whole == nil {
			s.tooLong[v.To] = v.Span()
		}
		return false, nil
	}
	offer.keep()
	s.kept = append(s.kept, i)
	s.isKept[i] = true
	s.spent += cost
	s.enqueue(linkGroup{doc: v.To, embeds: true}, v.Span()) // Embeds are followed at any depth.
	if v.Depth < s.pack.MaxDepth {
		s.enqueue(linkGroup{doc: v.To, embeds: false}, v.Span())
	}
	return true, nil
}

// enqueue makes candidates of a group's links in a span, unless they have been before.
func (s *selection) enqueue(group linkGroup, span source.Span) {
	if inner := s.inner[group]; inner != nil {
		for n := range inner.queued.Take(source.StartingIn(inner.links, span)) {
			heap.Push(&s.candidates, inner.links[n].visit)
		}
	}
}

// queue is a heap of visits: higher priority, then shallower, then earlier.
type queue struct {
	pack   *pack.Pack
	visits []int
}

func (q *queue) Len() int      { return len(q.visits) }
func (q *queue) Swap(i, j int) { q.visits[i], q.visits[j] = q.visits[j], q.visits[i] }
func (q *queue) Push(i any)    { q.visits = append(q.visits, i.(int)) }

func (q *queue) Less(i, j int) bool {
	i, j = q.visits[i], q.visits[j]
	a, b := &q.pack.Visits[i], &q.pack.Visits[j]
	return cmp.Or(cmp.Compare(b.Priority, a.Priority), a.Depth-b.Depth, i-j) < 0
}

func (q *queue) Pop() any {
	last := q.visits[len(q.visits)-1]
	q.visits = q.visits[:len(q.visits)-1]
	return last
}
