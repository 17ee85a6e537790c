package locate

import (
	"cmp"
	"container/heap"
)

// crowding is how much the divisor of a candidate's score grows for each character that was
// already taken from its section. It keeps one section from using the whole budget.
const crowding = 0.2 / 1000

// unitID identifies a unit by the index of its document, and its index in that document.
type unitID struct{ document, unit int32 }

// plus returns the unit n places further on in the same document. It may not exist.
func (p unitID) plus(n int32) unitID { return unitID{p.document, p.unit + n} }

func (p unitID) compare(other unitID) int {
	return cmp.Or(cmp.Compare(p.document, other.document), cmp.Compare(p.unit, other.unit))
}

// candidate is a unit that waits to be chosen.
type candidate struct {
	id    unitID
	score float64
}

// beats reports whether a candidate comes first. Of equal scores, the earlier unit wins.
func (c candidate) beats(other candidate) bool {
	return c.score > other.score || c.score == other.score && c.id.compare(other.id) < 0
}

// candidates is a heap with the best on top.
type candidates []candidate

func (h candidates) Len() int           { return len(h) }
func (h candidates) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h candidates) Less(i, j int) bool { return h[i].beats(h[j]) }
func (h *candidates) Push(c any)        { *h = append(*h, c.(candidate)) }
func (h *candidates) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// sectionQueue has the candidates of one section. Crowding lowers them all alike, so their
// order stays, and only the section's place among the others changes.
type sectionQueue struct {
	waiting  candidates
	taken    int  // characters
	isQueued bool // in the queue, as it is whenever a candidate waits
	place    int  // its index there
}

// best returns the section's next candidate, with its score lowered for crowding.
func (s *sectionQueue) best() candidate {
	return candidate{s.waiting[0].id, s.waiting[0].score / (1 + crowding*float64(s.taken))}
}

// queue is a heap of the sections that have candidates, with the best candidate's on top.
type queue []*sectionQueue

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].best().beats(q[j].best()) }
func (q queue) Swap(i, j int) {
	q[i], q[j] = q[j], q[i]
	q[i].place, q[j].place = i, j
}

func (q *queue) Push(section any) {
	s := section.(*sectionQueue)
	s.isQueued = true
	s.place = len(*q)
	*q = append(*q, s)
}

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	last.isQueued = false
	*q = (*q)[:len(*q)-1]
	return last
}

// update puts a section in its place, after its candidates or what was taken from it changed.
func (q *queue) update(s *sectionQueue) {
	switch {
	case s.isQueued:
		heap.Fix(q, s.place)
	case len(s.waiting) > 0:
		heap.Push(q, s)
	}
}

// next removes the best candidate of all, and returns it.
func (q *queue) next() unitID {
	s := heap.Pop(q).(*sectionQueue)
	best := heap.Pop(&s.waiting).(candidate)
	q.update(s)
	return best.id
}
