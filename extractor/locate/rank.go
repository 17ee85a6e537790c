package locate

import (
	"context"
	"math"
	"slices"
	"strings"
)

// The parameters of BM25.
const (
	saturation       = 0.9  // k1: the lower it is, the sooner repeats of a term stop counting
	unitLengthEffect = 0.25 // b for a unit: how much its length lowers its score
)

// The weights of the signals that make up a unit's score. Its own BM25 score has the weight 1.
const (
	nearWeight    = 0.4  // the text within nearReach
	wideWeight    = 0.6  // the text within wideReach
	beforeWeight  = 0.7  // the units before it; counts only if that beats the unit's own score
	afterWeight   = 0.15 // the units after it
	headingWeight = 0.4  // the headings above it, and the file's path
	sectionWeight = 1.0  // its section
)

const (
	// nearReach and wideReach are distances in bytes, on each side of a unit's middle.
	nearReach, wideReach = 300, 2000
	// halfLife is the distance in bytes over which the score passed on by a neighbour halves.
	halfLife = 150
	// blankLineShare is how much of a neighbour's score passes a blank line.
	blankLineShare = 0.5
)

// ranker scores units. Its statistics are those of all the files together, so
// scores can be compared across files.
type ranker struct {
	termValues  []float64 // each term's weight times its inverse document frequency, where a document is a unit
	meanUnitLen float64   // in bytes
}

func newRanker(q *query, documents []*document) ranker {
	frequency := make([]int, len(q.weights)) // how many units have each term
	lastUnit := make([]int, len(q.weights))  // the last unit that was counted for each term
	units, size := 0, 0
	for _, d := range documents {
		for i, u := range d.units {
			units++
			size += u.span().Len()
			for _, h := range d.hitsOf(i) {
				if lastUnit[h.term] != units {
					lastUnit[h.term] = units
					frequency[h.term]++
				}
			}
		}
	}
	r := ranker{termValues: make([]float64, len(q.weights)), meanUnitLen: float64(size) / float64(max(1, units))}
	for term, n := range frequency {
		r.termValues[term] = q.weights[term] * math.Log(1+(float64(units-n)+0.5)/(float64(n)+0.5))
	}
	return r
}

// bag keeps the BM25 score of a set of hits up to date as hits are added and removed.
type bag struct {
	termValues []float64
	counts     []float64 // the summed strengths of each term's hits
	damping    float64   // k1, adjusted for the length of the text
	score      float64
}

func (r ranker) newBag() *bag {
	return &bag{termValues: r.termValues, counts: make([]float64, len(r.termValues)), damping: saturation}
}

// add puts hits in the bag, or with the sign -1 takes them out.
func (b *bag) add(hits []hit, sign float64) {
	for _, h := range hits {
		before := b.counts[h.term]
		after := before + sign*h.amount()
		b.counts[h.term] = after
		b.score += b.termValues[h.term] * (saturation + 1) * (after/(after+b.damping) - before/(before+b.damping))
	}
}

// scoreOf returns the score of just these hits. The bag must be empty, and is left empty.
func (b *bag) scoreOf(hits []hit) float64 {
	b.add(hits, 1)
	score := b.score
	for _, h := range hits {
		b.counts[h.term] = 0
	}
	b.score = 0
	return score
}

// score returns a score for each unit of a document. It stops early if ctx ends.
func (r ranker) score(ctx context.Context, d *document) []float64 {
	scores := make([]float64, len(d.units))
	signals := []func(*document, []float64){r.addOwn, r.addNear, r.addWide, r.addHeadings, r.addSections}
	for _, signal := range signals {
		if ctx.Err() == nil {
			signal(d, scores)
		}
	}
	return scores
}

// addOwn adds each unit's own score, and a fading share of it to its neighbours:
// an answer often follows the sentence that names its subject.
func (r ranker) addOwn(d *document, scores []float64) {
	own := make([]float64, len(d.units))
	b := r.newBag()
	carried := 0.0
	for i, u := range d.units {
		b.damping = saturation * (1 - unitLengthEffect + unitLengthEffect*float64(u.span().Len())/r.meanUnitLen)
		own[i] = b.scoreOf(d.hitsOf(i))
		carried *= d.cohesion(i)
		scores[i] += max(own[i], beforeWeight*carried)
		carried = max(own[i], fade(carried, u))
	}
	carried = 0
	for i, u := range slices.Backward(d.units) {
		scores[i] += afterWeight * carried
		carried = max(own[i], fade(carried, u)) * d.cohesion(i)
	}
}

// fade returns what is left of a score that is carried over a unit.
func fade(score float64, over unit) float64 {
	const negligible = 1e-6
	if score < negligible {
		return 0
	}
	return score * math.Exp2(-float64(over.span().Len())/halfLife)
}

// cohesion returns the share of a score that passes between unit i and the one before.
func (d *document) cohesion(i int) float64 {
	if i > 0 && strings.Count(d.Text[d.units[i-1].end:d.units[i].start], "\n") > 1 {
		return blankLineShare
	}
	return 1
}

func (r ranker) addNear(d *document, scores []float64) {
	r.addSurroundings(d, scores, nearReach, nearWeight)
}

func (r ranker) addWide(d *document, scores []float64) {
	r.addSurroundings(d, scores, wideReach, wideWeight)
}

// addSurroundings adds the score of all the units within reach of each one's middle.
func (r ranker) addSurroundings(d *document, scores []float64, reach int, weight float64) {
	b := r.newBag()
	from, to := 0, 0 // the units whose hits are in the bag
	for i, u := range d.units {
		middle := int(u.start+u.end) / 2
		for ; to < len(d.units) && int(d.units[to].start) <= middle+reach; to++ {
			b.add(d.hitsOf(to), 1)
		}
		for ; int(d.units[from].end) < middle-reach; from++ {
			b.add(d.hitsOf(from), -1)
		}
		if d.firstHit[from] == d.firstHit[to] {
			b.score = 0 // The bag is empty, but rounding errors may have left a score.
		}
		scores[i] += weight * max(0, b.score)
	}
}
