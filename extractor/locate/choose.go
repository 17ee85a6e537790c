package locate

import (
	"cmp"
	"container/heap"
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/source"
)

const (
	// maxJoin is the most white space, in bytes, that is spent on joining two units.
	maxJoin = 80
	// maxMisfits is how many units may prove too long before the budget counts as
	// spent. Going on would only fill it with short and weak ones.
	maxMisfits = 12
	// maxExtension is how far from a hit, in bytes, a passage may be extended.
	maxExtension = 600
	// A unit of fewer bytes than crumbSize says little alone, so it needs a
	// higher score to start a passage than to extend one.
	crumbSize, crumbShare = 60, 0.85
	// bridgeGain favours a unit that makes one passage of two, such as the step
	// that is missing from a list.
	bridgeGain = 1.25
)

// place names a unit by its document and its index there.
type place struct{ document, unit int32 }

func (p place) plus(n int32) place { return place{p.document, p.unit + n} }

func (p place) compare(other place) int {
	return cmp.Or(cmp.Compare(p.document, other.document), cmp.Compare(p.unit, other.unit))
}

type candidate struct {
	place
	score float64
}

// queue is a heap with the best candidate on top, and of equals the first.
type queue []candidate

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q queue) Less(i, j int) bool {
	return q[i].score > q[j].score || q[i].score == q[j].score && q[i].compare(q[j].place) < 0
}
func (q *queue) Push(c any) { *q = append(*q, c.(candidate)) }
func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// chooser spends a budget on the best units. One that has no term of the query
// is taken only to extend a passage.
type chooser struct {
	ranker
	documents []*document
	scores    [][]float64 // by document and unit
	room      int         // in code points
	// passageChars is what a passage costs besides its text.
	passageChars int
	// spare is what companions may still take. Weak units would spend all on theirs.
	spare  int
	given  map[string]bool // the texts that started a passage
	chosen map[place]bool
	tried  map[place]bool // A unit can be queued more than once.
	queue  queue
}

// choose stops early if ctx ends, which the caller must check.
func (c *chooser) choose(ctx context.Context) []Passage {
	c.chosen, c.tried, c.given = map[place]bool{}, map[place]bool{}, map[string]bool{}
	c.spare = max(c.room/4, short/4)
	for n, d := range c.documents {
		for i, score := range c.scores[n] {
			if len(d.hitsIn(i, i+1)) == 0 {
				continue
			}
			if d.units[i].span().Len() < crumbSize {
				score *= crumbShare
			}
			c.queue = append(c.queue, candidate{place{int32(n), int32(i)}, score})
		}
	}
	heap.Init(&c.queue)
	for misfits := 0; len(c.queue) > 0 && misfits < maxMisfits && ctx.Err() == nil; {
		best := heap.Pop(&c.queue).(candidate)
		if c.tried[best.place] {
			continue
		}
		c.tried[best.place] = true
		d := c.documents[best.document]
		text := strings.TrimSpace(d.units[best.unit].span().Of(d.Text))
		switch cost := c.cost(best.place); {
		case c.given[text] && !c.chosen[best.plus(-1)] && !c.chosen[best.plus(1)]:
		case cost <= c.room:
			c.take(best.place, cost)
			c.given[text] = true
			c.bringCompanions(best.place)
		case len(c.chosen) == 0:
			return []Passage{c.clipped(best.place)}
		default:
			misfits++
		}
	}
	return c.passages()
}

func (c *chooser) take(p place, cost int) {
	c.chosen[p], c.tried[p], c.room = true, true, c.room-cost
	c.offer(p, -1)
	c.offer(p, +1)
}

// bringCompanions takes each of a unit's companions that fits whole.
func (c *chooser) bringCompanions(p place) {
	d := c.documents[p.document]
	for _, span := range d.companions(int(p.unit)) {
		from, to := d.unitsIn(span)
		if span.Len() == 0 || from == to {
			continue
		}
		need := c.passageChars
		for i := from; i < to; i++ {
			if !c.chosen[place{p.document, int32(i)}] {
				need += len("\n") + utf8.RuneCountInString(d.units[i].span().Of(d.Text))
			}
		}
		if need > min(c.room, c.spare) {
			continue
		}
		for i := from; i < to; i++ {
			other := place{p.document, int32(i)}
			if cost := c.cost(other); !c.chosen[other] && cost <= c.room {
				c.spare -= cost
				c.take(other, cost)
			}
		}
	}
}

// offer queues the neighbour on one side of a chosen unit at its full score, if
// a hit is near.
func (c *chooser) offer(from place, side int32) {
	p, d := from.plus(side), c.documents[from.document]
	i := int(p.unit)
	if i < 0 || i >= len(d.units) || c.tried[p] {
		return
	}
	u, next := d.units[i], d.hitIndex(i)
	near := len(d.hitsIn(int(from.unit), int(from.unit)+1)) > 0 ||
		next > 0 && int(u.start-d.hits[next-1].at) <= maxExtension ||
		next < len(d.hits) && int(d.hits[next].at-u.end) <= maxExtension
	if _, joins := d.gapAfter(min(from.unit, p.unit)); joins && near {
		score := c.scores[p.document][i]
		if c.chosen[p.plus(side)] {
			score *= bridgeGain
		}
		heap.Push(&c.queue, candidate{p, score})
	}
}

// gapAfter measures the white space, which is ASCII, between a unit and the next.
func (d *document) gapAfter(unit int32) (size int, joins bool) {
	size = int(d.units[unit+1].start - d.units[unit].end)
	return size, size <= maxJoin
}

// cost counts a unit, and the gaps that taking it would close.
func (c *chooser) cost(p place) int {
	d := c.documents[p.document]
	cost := c.passageChars + utf8.RuneCountInString(d.units[p.unit].span().Of(d.Text))
	for _, side := range []int32{-1, +1} {
		if c.chosen[p.plus(side)] {
			if gap, joins := d.gapAfter(min(p.unit, p.unit+side)); joins {
				cost += gap - c.passageChars
			}
		}
	}
	return cost
}

// passages joins the chosen units. A passage has the score of its best one.
func (c *chooser) passages() []Passage {
	passages, given := []Passage{}, map[string]bool{}
	places := slices.SortedFunc(maps.Keys(c.chosen), place.compare)
	for i := 0; i < len(places); i++ {
		p := places[i]
		d, scores := c.documents[p.document], c.scores[p.document]
		span, score := d.units[p.unit].span(), scores[p.unit]
		for ; c.chosen[p.plus(1)]; i++ {
			if _, joins := d.gapAfter(p.unit); !joins {
				break
			}
			p = p.plus(1)
			span.End, score = int(d.units[p.unit].end), max(score, scores[p.unit])
		}
		if text := span.Of(d.Text); !given[text] {
			passages, given[text] = append(passages, d.passage(span, rounded(score))), true
		}
	}
	return passages
}

// clipped returns the part around the best hit of a unit that exceeds the whole budget.
func (c *chooser) clipped(best place) Passage {
	d := c.documents[best.document]
	whole := d.units[best.unit].span()
	peak := int(slices.MaxFunc(d.hitsIn(int(best.unit), int(best.unit)+1), func(a, b hit) int {
		return cmp.Compare(c.values[a.term]*float64(a.strength), c.values[b.term]*float64(b.strength))
	}).at)
	// A third of the room, or what the rest of the unit leaves, goes to whole words before the hit.
	lead := max(c.room/3, c.room-utf8.RuneCountInString(d.Text[peak:whole.End]))
	before := d.Text[whole.Start:peak]
	if extra := utf8.RuneCountInString(before) - lead; extra > 0 {
		_, before, _ = strings.Cut(before[len(firstChars(before, extra-1)):], " ")
	}
	start := peak - len(before)
	span := source.Span{Start: start, End: start + len(firstChars(d.Text[start:whole.End], c.room))}
	return d.passage(source.Trim(d.Text, span), rounded(c.scores[best.document][best.unit]))
}

// rounded keeps three decimals of a score, and keeps it positive.
func rounded(score float64) float64 { return max(1, math.Round(score*1000)) / 1000 }
