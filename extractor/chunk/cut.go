package chunk

import (
	"cmp"
	"hash/fnv"
	"math"

	"github.com/mdpluck/mdpluck/internal/source"
)

// level says how much a cut disturbs the text. Lower is better.
type level uint16

// The best level of each kind of cut. A heading's level, the depth of a declaration or a
// block, or the indent of a line is added to it, up to maxNuance.
const (
	maxNuance = 99

	sectionLevel level = iota * (maxNuance + 1) // also between declarations
	blockLevel
	blankLineLevel
	lineLevel
	sentenceLevel
	clauseLevel
	wordLevel
	punctuationLevel
	characterLevel
)

func (l level) plus(nuance int) level { return l + level(min(nuance, maxNuance)) }

// cut is a place at which a chunk may start.
type cut struct {
	at    int32
	level level
	// order ranks the cuts of one level. It is a hash of the text that follows, so it is
	// the same wherever an edit elsewhere moves that text to.
	order uint32
}

// lastResort is the order of a cut between things that belong together, such as a heading
// and its first block.
const lastResort = math.MaxUint32

func newCut(text string, at int, l level) cut {
	following := make([]byte, 0, 48)
	for i := at; i < len(text) && len(following) < cap(following); i++ {
		if !source.IsSpace(text[i]) {
			following = append(following, text[i])
		}
	}
	hash := fnv.New32a()
	_, _ = hash.Write(following) // A hash never fails.
	return cut{at: int32(at), level: l, order: hash.Sum32()}
}

func (c cut) compare(other cut) int {
	return cmp.Or(cmp.Compare(c.level, other.level), cmp.Compare(c.order, other.order))
}

// bestCut returns the index of the best of some cuts. In text that repeats itself many are
// equally good, and it is then the middle one of those.
func bestCut(cuts []cut) int {
	best := 0
	equals := 0
	for i, c := range cuts {
		switch difference := c.compare(cuts[best]); {
		case difference < 0:
			best = i
			equals = 1
		case difference == 0:
			equals++
		}
	}
	first := cuts[best]
	for skip := equals / 2; skip > 0; {
		best++
		if cuts[best].compare(first) == 0 {
			skip--
		}
	}
	return best
}
