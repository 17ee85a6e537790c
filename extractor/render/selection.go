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

// longChain is how many times its own length a span must join before it is
// priced apart from that.
const longChain = 16

// selection chooses the excerpts that fit a budget. A link is a candidate only
// once the text that holds it is kept.
type selection struct {
	*renderer
	candidates queue
	inner      map[linkGroup]*innerLinks

	kept   []int        // citations, in the order chosen
	spent  int          // on those
	barred map[int]bool // citations that an earlier round found to overflow
	// passedOver has the last span of each document that did not fit.
	passedOver map[*excerpt.Document]source.Span

	pieces map[*excerpt.Document][]source.Span // kept; sorted if they can merge
	copies map[string]int                      // how many pieces have each text
	costs  map[string]int                      // of each text that was tried
}

// linkGroup is the embeds, or the other links, of one document.
type linkGroup struct {
	doc    *excerpt.Document
	embeds bool
}

type innerLinks struct {
	links   []placed
	reached source.Sieve
}

// placed is a citation at the span of its link.
type placed struct {
	source.Span
	citation int
}

func byStart(a, b placed) int { return a.Start - b.Start }

func newSelection(r *renderer, costs map[string]int, barred map[int]bool) *selection {
	s := &selection{
		renderer: r, candidates: queue{pack: r.pack}, inner: map[linkGroup]*innerLinks{}, passedOver: map[*excerpt.Document]source.Span{},
		pieces: map[*excerpt.Document][]source.Span{}, copies: map[string]int{}, costs: costs, barred: barred,
	}
	for i := range r.pack.Citations {
		c := &r.pack.Citations[i]
		switch group := (linkGroup{c.From, c.IsEmbed()}); {
		case c.Outcome != pack.Extracted:
		case c.InSource:
			heap.Push(&s.candidates, i)
		default:
			if s.inner[group] == nil {
				s.inner[group] = new(innerLinks)
			}
			s.inner[group].links = append(s.inner[group].links, placed{c.Link.Span, i})
		}
	}
	for _, group := range s.inner {
		slices.SortFunc(group.links, byStart)
	}
	return s
}

func (s *selection) choose(ctx context.Context, budget int) error {
	for s.candidates.Len() > 0 {
		i := heap.Pop(&s.candidates).(int)
		c := &s.pack.Citations[i]
		if smaller, ok := s.passedOver[c.To]; s.barred[i] || ok && c.Span().Contains(smaller) {
			continue
		}
		cost, keep, err := s.price(ctx, c)
		if err != nil {
			return err
		}
		if s.spent+cost > budget {
			s.passedOver[c.To] = c.Span()
			continue
		}
		keep()
		s.kept, s.spent = append(s.kept, i), s.spent+cost
		s.reach(linkGroup{c.To, true}, c.Span())
		if c.Depth < s.pack.MaxDepth {
			s.reach(linkGroup{c.To, false}, c.Span())
		}
	}
	return nil
}

func (s *selection) reach(group linkGroup, span source.Span) {
	if inner := s.inner[group]; inner != nil {
		for n := range inner.reached.Take(source.StartingIn(inner.links, span)) {
			heap.Push(&s.candidates, inner.links[n].citation)
		}
	}
}

// price returns what a citation would add to the output, and a function that
// adds it. Text that is already there is free, and pieces that it swallows are
// refunded.
func (s *selection) price(ctx context.Context, c *pack.Citation) (cost int, keep func(), err error) {
	pieces, merged := s.pieces[c.To], pack.Stretch{Doc: c.To, Span: c.Span()}
	from, to := len(pieces), len(pieces)
	if s.pack.Nested {
		if from, to = source.StartingIn(pieces, merged.Span); from > 0 && s.pack.Merges(pieces[from-1], merged.Span) {
			from--
		}
	}
	if from < to && pieces[from].Contains(merged.Span) || s.showsAnyway(merged) {
		return 0, func() {}, ctx.Err()
	}
	swallowed := map[string]int{}
	for _, piece := range pieces[from:to] {
		merged.Start, merged.End = min(merged.Start, piece.Start), max(merged.End, piece.End)
		text := piece.Of(c.To.Text)
		swallowed[text]++
		if swallowed[text] == s.copies[text] {
			cost -= s.costs[text]
		}
	}
	if _, known := s.costs[merged.Text()]; !known && merged.Len() > longChain*c.Span().Len() {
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

func (s *selection) costOf(ctx context.Context, stretch pack.Stretch, c *pack.Citation) (cost int, err error) {
	cost, known := s.costs[stretch.Text()]
	if known {
		return cost, nil
	}
	shown := s.shown(stretch, c)
	// The start of a very long text is enough to show that it cannot fit.
	if len(shown)/mostBytesPerToken > s.MaxTokens {
		cost, err = s.count(ctx, strings.ToValidUTF8(shown[:mostBytesPerToken*s.MaxTokens], ""))
	}
	if err == nil && cost <= s.MaxTokens {
		cost, err = s.count(ctx, shown)
	}
	s.costs[stretch.Text()] = cost
	return cost, err
}

// shown returns what a stretch would add to the output by itself.
func (r *renderer) shown(stretch pack.Stretch, c *pack.Citation) string {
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
	a, b := &q.pack.Citations[i], &q.pack.Citations[j]
	return cmp.Or(cmp.Compare(b.Priority, a.Priority), a.Depth-b.Depth, i-j) < 0
}

func (q *queue) Pop() any {
	last := q.citations[len(q.citations)-1]
	q.citations = q.citations[:len(q.citations)-1]
	return last
}
