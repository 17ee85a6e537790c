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
	// maxGap is the most white space, in bytes, between two units of one passage.
	maxGap = 80
	// maxTooLong is how many units may be too long for the remaining budget before
	// choosing stops. Going on would only fill the budget with short, weak units.
	maxTooLong = 12
	// maxExtension is how far from a unit with a hit, in bytes, a passage may be extended.
	maxExtension = 600
)

// chooser spends a budget of characters on the best units. A unit with no term of
// the query is chosen only to extend a passage, or as another's companion.
type chooser struct {
	ranker
	documents []*document
	scores    [][]float64 // by document and unit
	// room is what is left of the budget, in code points.
	room int
	// passageOverhead is what each passage costs in addition to its text.
	passageOverhead int
	// companionRoom is how much of the budget companions may still use. Without this
	// limit, the companions of weak units would use all of it.
	companionRoom int

	chosen      map[unitID]bool
	chosenTexts map[string]bool  // of the units chosen from the queue
	tried       map[unitID]bool  // A unit can be queued more than once, but is tried only once.
	sections    [][]sectionQueue // by document and section
	queue       queue
}

// choose returns the best passages that fit in the budget, sorted by position.
// The units must have been queued. It stops early if ctx ends, which the caller must check.
func (c *chooser) choose(ctx context.Context) []Passage {
	c.chosen = map[unitID]bool{}
	c.chosenTexts = map[string]bool{}
	c.tried = map[unitID]bool{}
	c.companionRoom = max(c.room, shortBlock) / 4
	for tooLong := 0; len(c.queue) > 0 && tooLong < maxTooLong && ctx.Err() == nil; {
		best := c.queue.next()
		if c.tried[best] {
			continue
		}
		c.tried[best] = true
		text := strings.TrimSpace(c.textOf(best))
		extendsPassage := c.chosen[best.plus(-1)] || c.chosen[best.plus(1)]
		if c.chosenTexts[text] && !extendsPassage {
			continue // It would only repeat what has been chosen elsewhere.
		}
		switch cost := c.cost(best); {
		case cost <= c.room:
			c.take(best, cost)
			c.chosenTexts[text] = true
			c.takeCompanions(best)
		case len(c.chosen) == 0:
			return []Passage{c.clipped(best)}
		default:
			tooLong++
		}
	}
	return c.passages()
}

func (c *chooser) queueUnitsWithHits() {
	c.sections = make([][]sectionQueue, len(c.documents))
	for n, d := range c.documents {
		c.sections[n] = make([]sectionQueue, len(d.sections))
		for i, s := range d.sections {
			section := &c.sections[n][i]
			for unit := s.from; unit < s.to; unit++ {
				if len(d.hitsOf(int(unit))) > 0 {
					section.waiting = append(section.waiting, candidate{unitID{int32(n), unit}, c.scores[n][unit]})
				}
			}
			heap.Init(&section.waiting)
			c.queue.update(section)
		}
	}
}

func (c *chooser) sectionOf(id unitID) *sectionQueue {
	return &c.sections[id.document][c.documents[id.document].sectionOf(id.unit)]
}

func (c *chooser) textOf(id unitID) string {
	d := c.documents[id.document]
	return d.units[id.unit].span().Of(d.Text)
}

// take chooses a unit, and makes its neighbours candidates.
func (c *chooser) take(id unitID, cost int) {
	c.chosen[id] = true
	c.tried[id] = true
	c.room -= cost
	section := c.sectionOf(id)
	section.taken += utf8.RuneCountInString(c.textOf(id))
	c.queue.update(section)
	c.queueNeighbour(id, -1)
	c.queueNeighbour(id, +1)
}

// takeCompanions chooses those of a unit's companions that fit whole. See document.companions.
func (c *chooser) takeCompanions(id unitID) {
	d := c.documents[id.document]
	for _, span := range d.companions(int(id.unit)) {
		from, to := d.unitsIn(span)
		if span.Len() == 0 || from == to {
			continue
		}
		need := c.passageOverhead
		for i := from; i < to; i++ {
			if other := (unitID{id.document, int32(i)}); !c.chosen[other] {
				need += len("\n") + utf8.RuneCountInString(c.textOf(other))
			}
		}
		if need > min(c.room, c.companionRoom) {
			continue
		}
		for i := from; i < to; i++ {
			other := unitID{id.document, int32(i)}
			if cost := c.cost(other); !c.chosen[other] && cost <= c.room {
				c.companionRoom -= cost
				c.take(other, cost)
			}
		}
	}
}

// queueNeighbour makes a candidate of the unit before (side -1) or after (side +1)
// a chosen one, if the two could form one passage and a hit is near.
func (c *chooser) queueNeighbour(chosen unitID, side int32) {
	d := c.documents[chosen.document]
	neighbour := chosen.plus(side)
	i := int(neighbour.unit)
	if i < 0 || i >= len(d.units) || c.tried[neighbour] {
		return
	}
	_, joins := d.gapAfter(min(chosen.unit, neighbour.unit))
	if joins && (len(d.hitsOf(int(chosen.unit))) > 0 || d.isNearHit(i)) {
		section := c.sectionOf(neighbour)
		heap.Push(&section.waiting, candidate{neighbour, c.scores[neighbour.document][i]})
		c.queue.update(section)
	}
}

// isNearHit reports whether a unit with a hit lies within maxExtension bytes of unit i.
func (d *document) isNearHit(i int) bool {
	span := d.units[i].span()
	return len(d.hitsIn(d.unitsIn(source.Span{Start: span.Start - maxExtension, End: span.End + maxExtension}))) > 0
}

// gapAfter returns the size of the white space between a unit and the next, and
// whether it is small enough to join them. It is ASCII, so bytes are code points.
func (d *document) gapAfter(unit int32) (size int, joins bool) {
	size = int(d.units[unit+1].start - d.units[unit].end)
	return size, size <= maxGap
}

// cost returns how much of the budget choosing a unit would use. Where it joins a
// chosen neighbour, it pays for the gap and saves the overhead of a passage.
func (c *chooser) cost(id unitID) int {
	d := c.documents[id.document]
	cost := c.passageOverhead + utf8.RuneCountInString(c.textOf(id))
	for _, side := range []int32{-1, +1} {
		if c.chosen[id.plus(side)] {
			if gap, joins := d.gapAfter(min(id.unit, id.unit+side)); joins {
				cost += gap - c.passageOverhead
			}
		}
	}
	return cost
}

// passages joins each run of chosen units into a passage, which gets the score of
// its best unit. A passage with the same text as an earlier one is left out.
func (c *chooser) passages() []Passage {
	passages := []Passage{}
	seen := map[string]bool{}
	ids := slices.SortedFunc(maps.Keys(c.chosen), unitID.compare)
	for i := 0; i < len(ids); i++ {
		id := ids[i]
		d, scores := c.documents[id.document], c.scores[id.document]
		span, score := d.units[id.unit].span(), scores[id.unit]
		for ; c.chosen[id.plus(1)]; i++ {
			if _, joins := d.gapAfter(id.unit); !joins {
				break
			}
			id = id.plus(1)
			span.End = int(d.units[id.unit].end)
			score = max(score, scores[id.unit])
		}
		if text := span.Of(d.Text); !seen[text] {
			seen[text] = true
			passages = append(passages, d.passage(span, rounded(score)))
		}
	}
	return passages
}

// clipped cuts down a unit that is longer than the whole budget to the part around its best hit.
func (c *chooser) clipped(id unitID) Passage {
	d := c.documents[id.document]
	whole := d.units[id.unit].span()
	bestHit := slices.MaxFunc(d.hitsOf(int(id.unit)), func(a, b hit) int {
		return cmp.Compare(c.termValues[a.term]*float64(a.strength), c.termValues[b.term]*float64(b.strength))
	})
	at := int(bestHit.at)
	// The words before the hit get a third of the budget, and any more that the text after it leaves.
	roomBefore := max(c.room/3, c.room-utf8.RuneCountInString(d.Text[at:whole.End]))
	before := d.Text[whole.Start:at]
	if excess := utf8.RuneCountInString(before) - roomBefore; excess > 0 {
		_, before, _ = strings.Cut(before[len(firstChars(before, excess-1)):], " ")
	}
	start := at - len(before)
	span := source.Span{Start: start, End: start + len(firstChars(d.Text[start:whole.End], c.room))}
	return d.passage(source.Trim(d.Text, span), rounded(c.scores[id.document][id.unit]))
}

// rounded rounds a score to three decimals, but never down to zero.
func rounded(score float64) float64 { return max(1, math.Round(score*1000)) / 1000 }
