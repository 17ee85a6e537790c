package locate

import (
	"context"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// The parameters of BM25.
const (
	saturation          = 0.9  // k1: the lower it is, the sooner repeats of a term stop counting
	unitLengthEffect    = 0.25 // b for a unit: how much its length lowers its score
	sectionLengthEffect = 0.75 // b for a section
)

// The weights of the signals that make up a unit's score. Its own BM25 score has the weight 1.
const (
	nearWeight    = 0.4  // the text within nearReach
	wideWeight    = 0.6  // the text within wideReach
	beforeWeight  = 0.7  // the units before it; counts only if that beats the unit's own score
	afterWeight   = 0.15 // the units after it
	headingWeight = 0.8  // the headings above it, and the file's path
	parentWeight  = 0.3  // what introduces its list, table or fence
	sectionWeight = 0.5  // its section, in Markdown
)

const (
	// nearReach and wideReach are distances in bytes, on each side of a unit's middle.
	nearReach, wideReach = 300, 2000
	// halfLife is the distance in bytes over which the score passed on by a neighbour halves.
	halfLife = 150
	// blankLineShare is how much of a neighbour's score passes a blank line.
	blankLineShare = 0.5
	// outerShare is how much an outer heading or the file's path counts, relative to the nearest heading.
	outerShare = 0.5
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
		after := before + sign*float64(h.strength)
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
	signals := []func(*document, []float64){r.addOwn, r.addNear, r.addWide, r.addHeadings, r.addParents, r.addSection}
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
		if d.hitIndex(from) == d.hitIndex(to) {
			b.score = 0 // The bag is empty, but rounding errors may have left a score.
		}
		scores[i] += weight * max(0, b.score)
	}
}

// addSection adds to each unit of a Markdown file the score of its section, without subsections.
func (r ranker) addSection(d *document, scores []float64) {
	const typicalLen = 1000 // bytes
	if d.markdown == nil {
		return
	}
	b := r.newBag()
	add := func(span source.Span) {
		from, to := d.unitsIn(span)
		b.damping = saturation * (1 - sectionLengthEffect + sectionLengthEffect*float64(span.Len())/typicalLen)
		score := sectionWeight * b.scoreOf(d.hitsIn(from, to))
		for i := from; i < to; i++ {
			scores[i] += score
		}
	}
	start := 0
	for _, h := range d.headings {
		add(source.Span{Start: start, End: h.Start})
		start = h.Start
	}
	add(source.Span{Start: start, End: len(d.Text)})
}

// openSection is a section that holds the unit being scored.
type openSection struct {
	level    int
	titleEnd int   // the offset at which its heading ends
	hits     []hit // in its heading
}

// addHeadings adds to each unit the score of the headings above it and of the
// file's path. A term that is in several of them counts once, where it counts most.
func (r ranker) addHeadings(d *document, scores []float64) {
	const maxDepth = 8
	const maxTitleUnits = 16 // bounds the work for a heading of absurd length
	prose := isProse(d.Path)
	strengths := make([]float64, len(r.termValues))
	open := []openSection{{level: -1, hits: d.nameHits}} // outermost first, starting with the file
	score := r.scoreOfSections(open, strengths)
	next := 0 // the first heading that has not been reached
	for i, u := range d.units {
		for ; next < len(d.headings) && d.headings[next].Start < int(u.end); next++ {
			h := d.headings[next]
			for open[len(open)-1].level >= h.level || len(open) > maxDepth {
				open = open[:len(open)-1]
			}
			if h.Len() > 0 {
				titleUnits := sort.Search(len(d.units)-i, func(n int) bool { return int(d.units[i+n].start) >= h.End })
				hits := slices.Concat(d.hitsIn(i, i+min(titleUnits, maxTitleUnits)), d.cited[next])
				open = append(open, openSection{h.level, h.End, hits})
			}
			score = r.scoreOfSections(open, strengths)
		}
		if prose && int(u.start) < open[len(open)-1].titleEnd {
			// This unit is the heading itself. If its words counted twice, it would be
			// chosen in place of the text below it.
			scores[i] += headingWeight * r.scoreOfSections(open[:len(open)-1], strengths)
		} else {
			scores[i] += headingWeight * score
		}
	}
}

// scoreOfSections returns the score of the sections' headings. strengths is scratch
// space with an entry for each term. It must be all zero, and is left so.
func (r ranker) scoreOfSections(open []openSection, strengths []float64) (score float64) {
	for depth, s := range open {
		share := outerShare
		if depth > 0 && depth == len(open)-1 {
			share = 1
		}
		for _, h := range s.hits {
			strengths[h.term] = max(strengths[h.term], share*float64(h.strength))
		}
	}
	for _, s := range open {
		for _, h := range s.hits {
			score += r.termValues[h.term] * strengths[h.term]
			strengths[h.term] = 0
		}
	}
	return score
}
