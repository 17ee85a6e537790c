package render

import (
	"cmp"
	"container/heap"
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/internal/source"
)

// maxRecountRatio limits the counting of a merged piece. One that is more than this many
// times as long as the span just added to it is not counted again: its cost is estimated.
const maxRecountRatio = 16

// selection chooses the excerpts that fit a budget. A link is a candidate only
// once the text that holds it is kept. Citations are known by their index in the pack.
type selection struct {
	*renderer
	candidates queue
	// inner has the links that stand in excerpts, and not in a source.
	inner map[linkGroup]*innerLinks

	kept  []int // the citations chosen, in that order
	spent int   // the tokens that they cost
	// barred has the citations with which an earlier selection went over the budget.
	barred map[int]bool
	// tooLong has, for each document, the last span that did not fit. No span around it can fit.
	tooLong map[*excerpt.Document]source.Span

	// pieces has the kept spans of each document. If the pack merges spans, they are merged and sorted.
	pieces map[*excerpt.Document][]source.Span
	// copies counts the pieces that have each text. The output holds a text only once.
	copies map[string]int
	// costs has the tokens of each text that was tried, in this selection or an earlier one.
	costs map[string]int
}

// linkGroup is the embeds, or the other links, of one document.
type linkGroup struct {
	doc    *excerpt.Document
	embeds bool
}

// innerLinks is the links of a group, in source order.
type innerLinks struct {
	links  []placedCitation
	queued source.Sieve // those that have been made candidates
}

// placedCitation is the index of a citation, with the span of its link.
type placedCitation struct {
	source.Span
	citation int
}

func byStart(a, b placedCitation) int { return a.Start - b.Start }

func newSelection(r *renderer, costs map[string]int, barred map[int]bool) *selection {
	s := &selection{
		renderer:   r,
		candidates: queue{pack: r.pack},
		inner:      map[linkGroup]*innerLinks{},
		barred:     barred,
		tooLong:    map[*excerpt.Document]source.Span{},
		pieces:     map[*excerpt.Document][]source.Span{},
		copies:     map[string]int{},
		costs:      costs,
	}
	for i := range r.pack.Visits {
		c := &r.pack.Visits[i]
		if c.Outcome != pack.Extracted {
			continue
		}
		if c.InSource {
			heap.Push(&s.candidates, i)
			continue
		}
		group := linkGroup{doc: c.From, embeds: c.IsEmbed()}
		if s.inner[group] == nil {
			s.inner[group] = new(innerLinks)
		}
		s.inner[group].links = append(s.inner[group].links, placedCitation{c.Link.Span, i})
	}
	for _, group := range s.inner {
		slices.SortFunc(group.links, byStart)
	}
	return s
}

// choose keeps each candidate in turn, if it fits what is left of the budget.
func (s *selection) choose(ctx context.Context, budget int) error {
	for s.candidates.Len() > 0 {
		i := heap.Pop(&s.candidates).(int)
		c := &s.pack.Visits[i]
		if smaller, ok := s.tooLong[c.To]; s.barred[i] || ok && c.Span().Contains(smaller) {
			continue
		}
		cost, keep, err := s.price(ctx, c)
		if err != nil {
			return err
		}
		if s.spent+cost > budget {
			s.tooLong[c.To] = c.Span()
			continue
		}
		keep()
		s.kept = append(s.kept, i)
		s.spent += cost
		s.enqueue(linkGroup{doc: c.To, embeds: true}, c.Span()) // Embeds are followed at any depth.
		if c.Depth < s.pack.MaxDepth {
			s.enqueue(linkGroup{doc: c.To, embeds: false}, c.Span())
		}
	}
	return nil
}

// enqueue makes candidates of a group's links in a span, unless they have been before.
func (s *selection) enqueue(group linkGroup, span source.Span) {
	if inner := s.inner[group]; inner != nil {
		for n := range inner.queued.Take(source.StartingIn(inner.links, span)) {
			heap.Push(&s.candidates, inner.links[n].citation)
		}
	}
}

// price returns the tokens that a citation would add to the output, and a function that
// adds it. Text that is already there is free, and the cost of the pieces that the citation
// swallows is refunded.
func (s *selection) price(ctx context.Context, c *pack.Visit) (cost int, keep func(), err error) {
	pieces := s.pieces[c.To]
	merged := citedStretch(c)
	from, to := len(pieces), len(pieces) // the pieces that it merges with
	if s.pack.Nested {
		from, to = source.StartingIn(pieces, merged.Span)
		if from > 0 && s.pack.Merges(pieces[from-1], merged.Span) {
			from--
		}
	}
	if from < to && pieces[from].Contains(merged.Span) || s.isShownAsSource(merged) {
		return 0, func() {}, ctx.Err()
	}
	swallowed := map[string]int{}
	for _, piece := range pieces[from:to] {
		merged.Span = source.Span{Start: min(merged.Start, piece.Start), End: max(merged.End, piece.End)}
		text := piece.Of(c.To.Text)
		swallowed[text]++
		if swallowed[text] == s.copies[text] {
			cost -= s.costs[text]
		}
	}
	if _, known := s.costs[merged.Text()]; !known && merged.Len() > maxRecountRatio*c.Span().Len() {
		// Counting a long piece again for each few lines added would be quadratic.
		added, err := s.count(ctx, c.Target.Text())
		if err != nil {
			return 0, nil, err
		}
		s.costs[merged.Text()] = added - cost
	}
	if s.copies[merged.Text()] == 0 {
		own, err := s.costOf(ctx, merged, c)
		if err != nil {
			return 0, nil, err
		}
		cost += own
	}
	return cost, func() {
		for text, n := range swallowed {
			s.copies[text] -= n
		}
		s.copies[merged.Text()]++
		s.pieces[c.To] = slices.Replace(pieces, from, to, merged.Span)
	}, nil
}

// costOf returns the tokens of a stretch as an excerpt by itself. For one that is over the
// budget, it may return any number that is over the budget too.
func (s *selection) costOf(ctx context.Context, stretch pack.Stretch, c *pack.Visit) (cost int, err error) {
	cost, known := s.costs[stretch.Text()]
	if known {
		return cost, nil
	}
	shown := s.renderAlone(stretch, c)
	// The start of a very long text is enough to show that it cannot fit.
	if len(shown)/maxBytesPerToken > s.MaxTokens {
		cost, err = s.count(ctx, strings.ToValidUTF8(shown[:maxBytesPerToken*s.MaxTokens], ""))
	}
	if err == nil && cost <= s.MaxTokens {
		cost, err = s.count(ctx, shown)
	}
	s.costs[stretch.Text()] = cost
	return cost, err
}

// renderAlone returns the text that a stretch would add to an output with no other excerpt.
func (r *renderer) renderAlone(stretch pack.Stretch, c *pack.Visit) string {
	if r.layout == nil {
		return stretch.Text()
	}
	return r.layout.excerpt(r.newWriter(), sectionOf(stretch, c))
}

// queue is a heap of citations: higher priority, then shallower, then earlier.
type queue struct {
	pack      *pack.Pack
	citations []int
}

func (q *queue) Len() int      { return len(q.citations) }
func (q *queue) Swap(i, j int) { q.citations[i], q.citations[j] = q.citations[j], q.citations[i] }
func (q *queue) Push(i any)    { q.citations = append(q.citations, i.(int)) }

func (q *queue) Less(i, j int) bool {
	i, j = q.citations[i], q.citations[j]
	a, b := &q.pack.Visits[i], &q.pack.Visits[j]
	return cmp.Or(cmp.Compare(b.Priority, a.Priority), a.Depth-b.Depth, i-j) < 0
}

func (q *queue) Pop() any {
	last := q.citations[len(q.citations)-1]
	q.citations = q.citations[:len(q.citations)-1]
	return last
}
