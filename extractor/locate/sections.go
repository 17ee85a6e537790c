package locate

import (
	"sort"

	"github.com/mdpluck/mdpluck/extractor/internal/prose"
)

// The parameters of BM25F, by which a section is scored.
const (
	sectionSaturation   = 1.2  // k1
	sectionLengthEffect = 0.75 // b, for the text below the heading
	typicalSectionLen   = 1000 // bytes
	// ownHeadingWeight is how much a word counts in the section's heading. In its text, in an
	// outer heading and in the file's path, a word counts 1.
	ownHeadingWeight = 3
)

const (
	// outerShare is how much an outer heading or the file's path counts in the signal of
	// headings, relative to the nearest heading.
	outerShare = 0.5
	// maxDepth and maxTitleUnits bound the work for absurd outlines.
	maxDepth, maxTitleUnits = 8, 16
)

// section is the text from one heading up to the next, or that before the first heading.
// Its offsets count units.
type section struct {
	from, to int32
	titleEnd int32 // from, if it has no title
	// parent is the index of the nearest section with a title that encloses this one, or -1.
	parent int32
}

// findSections returns sections that together have each unit once, in order.
func (l *layout) findSections() []section {
	type openSection struct {
		level int
		index int32
	}
	sections := make([]section, 1, len(l.headings)+1)
	sections[0].parent = -1
	open := []openSection{{level: -1, index: -1}} // outermost first, starting with the file
	for _, h := range l.headings {
		for open[len(open)-1].level >= h.level || len(open) > maxDepth {
			open = open[:len(open)-1]
		}
		from, to := l.unitsIn(h.Span)
		s := section{from: int32(from), titleEnd: int32(from), parent: open[len(open)-1].index}
		if h.Len() > 0 {
			s.titleEnd = int32(min(to, from+maxTitleUnits))
			open = append(open, openSection{h.level, int32(len(sections))})
		}
		last := &sections[len(sections)-1]
		last.to = s.from
		last.titleEnd = min(last.titleEnd, last.to)
		sections = append(sections, s)
	}
	sections[len(sections)-1].to = int32(len(l.units))
	return sections
}

// sectionOf returns the index of the section that has a unit.
func (d *document) sectionOf(unit int32) int {
	return sort.Search(len(d.sections), func(i int) bool { return d.sections[i].to > unit })
}

func (d *document) titleHits(s section) []hit { return d.hitsIn(int(s.from), int(s.titleEnd)) }

// addSections adds to each unit the BM25F score of its section.
func (r ranker) addSections(d *document, scores []float64) {
	t := r.newTally()
	for _, s := range d.sections {
		if s.from == s.to {
			continue
		}
		relativeLen := float64(d.units[s.to-1].end-d.units[s.from].start) / typicalSectionLen
		t.add(d.hitsIn(int(s.titleEnd), int(s.to)), 1/(1-sectionLengthEffect+sectionLengthEffect*relativeLen))
		t.add(d.titleHits(s), ownHeadingWeight)
		for outer := s.parent; outer >= 0; outer = d.sections[outer].parent {
			t.add(d.titleHits(d.sections[outer]), 1)
		}
		t.add(d.nameHits, 1)
		score := t.sum(func(n float64) float64 { return n * (sectionSaturation + 1) / (n + sectionSaturation) })
		addTo(scores[s.from:s.to], sectionWeight*score)
	}
}

// addHeadings adds to each unit the score of the headings above it and of the file's path.
func (r ranker) addHeadings(d *document, scores []float64) {
	t := r.newTally()
	isProse := prose.IsFile(d.Path)
	for i, s := range d.sections {
		nearest, from := int32(i), s.from
		switch {
		case s.titleEnd == s.from:
			nearest = s.parent
		case isProse:
			// If a heading's words counted twice for the heading itself, it would be chosen in
			// place of the text below it.
			addTo(scores[s.from:s.titleEnd], headingWeight*d.headingScore(t, s.parent))
			from = s.titleEnd
		}
		addTo(scores[from:s.to], headingWeight*d.headingScore(t, nearest))
	}
}

// headingScore returns the score of a section's title, of those above it, and of the file's
// path. A term that is in several of them counts once, where it counts most. The index may be -1.
func (d *document) headingScore(t *tally, index int32) float64 {
	t.raise(d.nameHits, outerShare)
	for share := 1.0; index >= 0; index, share = d.sections[index].parent, outerShare {
		t.raise(d.titleHits(d.sections[index]), share)
	}
	return t.sum(func(n float64) float64 { return n })
}

func addTo(scores []float64, score float64) {
	for i := range scores {
		scores[i] += score
	}
}

// tally has a number for each term of the query.
type tally struct {
	termValues []float64
	numbers    []float64
	terms      []termID // those whose number is not 0
}

func (r ranker) newTally() *tally {
	return &tally{termValues: r.termValues, numbers: make([]float64, len(r.termValues))}
}

// add adds each hit, times a weight, to the number of its term.
func (t *tally) add(hits []hit, weight float64) {
	for _, h := range hits {
		t.set(h.term, t.numbers[h.term]+weight*h.amount())
	}
}

// raise is like add, but keeps only the strongest hit of a term.
func (t *tally) raise(hits []hit, weight float64) {
	for _, h := range hits {
		t.set(h.term, max(t.numbers[h.term], weight*float64(h.strength)))
	}
}

func (t *tally) set(term termID, number float64) {
	if t.numbers[term] == 0 {
		t.terms = append(t.terms, term)
	}
	t.numbers[term] = number
}

// sum adds up each term's value times what its number is worth, and empties the tally.
func (t *tally) sum(worth func(number float64) float64) (score float64) {
	for _, term := range t.terms {
		score += t.termValues[term] * worth(t.numbers[term])
		t.numbers[term] = 0
	}
	t.terms = t.terms[:0]
	return score
}
