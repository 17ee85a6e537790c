package locate

import (
	"context"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// BM25's constants: how soon repeats stop counting, and how much length counts.
const (
	saturation       = 0.9
	lengthEffect     = 0.25
	spanLengthEffect = 0.75 // for a section
)

// What the other signals add, where a unit's own score counts 1.
const (
	nearWeight, nearReach = 0.4, 300  // the text within so many bytes, each way
	wideWeight, wideReach = 0.6, 2000 // the same, for the topic at large
	beforeWeight          = 0.7       // the units before, in place of a lower score of its own
	afterWeight           = 0.15      // the units after
	halfLife              = 150       // in bytes, of what a neighbour adds
	paragraphCohesion     = 0.5       // the share of it that crosses a blank line
	headingWeight         = 0.8       // the nearest heading above
	parentWeight          = 0.3       // what introduces a list, a table or a fence
	sectionWeight         = 0.5       // the section that it stands in, in Markdown
	outerShare            = 0.5       // the share of that for one further up, or the file's path
)

// ranker scores units. Its statistics are those of all the files together, so
// scores can be compared across files.
type ranker struct {
	values   []float64 // of each term: its weight times its rarity
	meanUnit float64   // in bytes
}

func newRanker(q *query, documents []*document) ranker {
	holders, lastHolder := make([]int, len(q.weights)), make([]int, len(q.weights))
	units, size := 0, 0
	for _, d := range documents {
		for i, u := range d.units {
			units, size = units+1, size+u.span().Len()
			for _, h := range d.hitsIn(i, i+1) {
				if lastHolder[h.term] != units {
					lastHolder[h.term] = units
					holders[h.term]++
				}
			}
		}
	}
	r := ranker{values: make([]float64, len(q.weights)), meanUnit: float64(size) / float64(max(1, units))}
	for term, n := range holders {
		r.values[term] = q.weights[term] * math.Log(1+(float64(units-n)+0.5)/(float64(n)+0.5))
	}
	return r
}

// bag is the BM25 score of a set of hits that come and go.
type bag struct {
	values, counts []float64
	damping        float64
	score          float64
}

func (r ranker) newBag() *bag {
	return &bag{values: r.values, counts: make([]float64, len(r.values)), damping: saturation}
}

// add puts hits in the bag, or with the sign -1 takes them out.
func (b *bag) add(hits []hit, sign float64) {
	for _, h := range hits {
		before := b.counts[h.term]
		after := before + sign*float64(h.strength)
		b.counts[h.term] = after
		b.score += b.values[h.term] * (saturation + 1) * (after/(after+b.damping) - before/(before+b.damping))
	}
}

// scoreOf scores hits alone, in a bag that is empty and is left so.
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
	for _, signal := range []func(*document, []float64){r.addOwn, r.addNear, r.addWide, r.addHeadings, r.addParents, r.addSection} {
		if ctx.Err() == nil {
			signal(d, scores)
		}
	}
	return scores
}

// addOwn adds each unit's own score, and a fading share of it to its neighbours:
// an answer often follows the sentence that names its subject.
func (r ranker) addOwn(d *document, scores []float64) {
	own, b := make([]float64, len(d.units)), r.newBag()
	carried := 0.0
	for i, u := range d.units {
		b.damping = saturation * (1 - lengthEffect + lengthEffect*float64(u.span().Len())/r.meanUnit)
		own[i] = b.scoreOf(d.hitsIn(i, i+1))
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

// cohesion is the share of a score that passes between a unit and the one before.
func (d *document) cohesion(i int) float64 {
	if i > 0 && strings.Count(d.Text[d.units[i-1].end:d.units[i].start], "\n") > 1 {
		return paragraphCohesion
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
	b, from, to := r.newBag(), 0, 0
	for i, u := range d.units {
		middle := int(u.start+u.end) / 2
		for ; to < len(d.units) && int(d.units[to].start) <= middle+reach; to++ {
			b.add(d.hitsIn(to, to+1), 1)
		}
		for ; int(d.units[from].end) < middle-reach; from++ {
			b.add(d.hitsIn(from, from+1), -1)
		}
		if d.hitIndex(from) == d.hitIndex(to) {
			b.score = 0 // Rounding leaves a trace.
		}
		scores[i] += weight * max(0, b.score)
	}
}

// addSection adds the score of each unit's own section, less for a long one.
func (r ranker) addSection(d *document, scores []float64) {
	const usual = 1000 // bytes
	if d.index == nil {
		return
	}
	b := r.newBag()
	add := func(span source.Span) {
		from, to := d.unitsIn(span)
		b.damping = saturation * (1 - spanLengthEffect + spanLengthEffect*float64(span.Len())/usual)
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

// section is a heading that is open, with its hits.
type section struct {
	level, titleEnd int
	hits            []hit
}

// addHeadings adds the terms of the headings above each unit and of the file's
// path. A term counts once, where it is nearest.
func (r ranker) addHeadings(d *document, scores []float64) {
	const maxDepth = 8
	open, headings := []section{{level: -1, hits: d.nameHits}}, d.headings
	strengths, prose := make([]float64, len(r.values)), isProse(d.Path)
	score := r.scoreOfSections(open, strengths)
	for i, u := range d.units {
		for ; len(headings) > 0 && headings[0].Start < int(u.end); headings = headings[1:] {
			h := headings[0]
			for open[len(open)-1].level >= h.level || len(open) > maxDepth {
				open = open[:len(open)-1]
			}
			if h.Len() > 0 {
				n := sort.Search(len(d.units)-i, func(n int) bool { return int(d.units[i+n].start) >= h.End })
				open = append(open, section{h.level, h.End, slices.Concat(d.hitsIn(i, i+min(n, maxTitleUnits)), d.cited[len(d.headings)-len(headings)])})
			}
			score = r.scoreOfSections(open, strengths)
		}
		if prose && int(u.start) < open[len(open)-1].titleEnd {
			// Counted twice, a heading would be chosen without the text that it stands for.
			scores[i] += headingWeight * r.scoreOfSections(open[:len(open)-1], strengths)
		} else {
			scores[i] += headingWeight * score
		}
	}
}

// maxTitleUnits bounds the work for a heading of absurd length.
const maxTitleUnits = 16

// scoreOfSections works in strengths, which it finds and leaves all zero.
func (r ranker) scoreOfSections(open []section, strengths []float64) (score float64) {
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
			score += r.values[h.term] * strengths[h.term]
			strengths[h.term] = 0
		}
	}
	return score
}
