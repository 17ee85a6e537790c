package change

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
)

// revision is a file in both states, as lines without their trailing space.
type revision struct {
	before, after []string
	// placesBefore and placesAfter have the indexes of each line's text.
	placesBefore, placesAfter map[string][]int
	hunks                     func() []hunk
}

// hunk is a run of earlier lines that was replaced.
type hunk struct {
	start          int // the first earlier line, from 1
	removed, added int // numbers of lines
	shift          int // how far the lines after the hunk have moved
}

func newRevision(before, after string) *revision {
	r := &revision{before: trimmedLines(before), after: trimmedLines(after)}
	r.placesBefore, r.placesAfter = placesOf(r.before), placesOf(r.after)
	r.hunks = sync.OnceValue(r.diff)
	return r
}

func placesOf(lines []string) map[string][]int {
	places := map[string][]int{}
	for i, line := range lines {
		places[line] = append(places[line], i)
	}
	return places
}

func (c *Comparison) revisionOf(then, now *resolve.Document) *revision {
	r, _ := c.revisions.Get([2]string{then.Path, now.Path}, func() (*revision, error) {
		return newRevision(then.Text, now.Text), nil
	})
	return r
}

// followLines finds cited lines, given an aim at their file as that is now. It looks
// for the same text first, and else for where a diff puts the first and the last line.
func (c *Comparison) followLines(ctx context.Context, was resolve.Target, a aim) aim {
	doc, err := open(ctx, c.now, a.file)
	if err != nil || a.file == "" {
		return aim{}
	}
	r := c.revisionOf(was.Doc, doc)
	cited := bigramsOf(was.UnguardedText())
	first, last := was.Lines()
	at := func(start int) aim {
		a.first, a.last = start, start+last-first
		return a
	}
	lines := r.before[first-1 : last]
	starts := copiesOf(lines, r.after, r.placesAfter)
	hasLostACopy := len(starts) < len(copiesOf(lines, r.before, r.placesBefore))
	if hasLostACopy && r.shifted(first) != 0 && r.shifted(last) != 0 {
		starts = nil // The diff knows whether it is this one that was edited.
	}
	if len(starts) == 1 && (starts[0] == first || len(cited) > 1) { // One word, such as "}", proves nothing.
		return at(starts[0])
	}
	if start, ok := byContext(r.before, r.after, first, last-first+1, starts); ok {
		return at(start)
	}
	a.first, a.last = r.shifted(first), r.shifted(last)
	if a.first == 0 || a.last == 0 {
		return aim{}
	}
	if similarity(cited, bigramsOf(strings.Join(r.after[a.first-1:a.last], " "))) < minSimilarity {
		return aim{}
	}
	return a
}

// copiesOf returns the first line of each copy of some lines in a text. To be quick, it
// tries only the places of the rarest of them.
func copiesOf(cited, text []string, places map[string][]int) (starts []int) {
	rarest := slices.MinFunc(cited, func(a, b string) int { return len(places[a]) - len(places[b]) })
	offset := slices.Index(cited, rarest)
	for _, place := range places[rarest] {
		if i := place - offset; i >= 0 && i+len(cited) <= len(text) && slices.Equal(text[i:i+len(cited)], cited) {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// byContext returns the one copy of some lines that has the most of their old neighbours.
func byContext(before, after []string, first, count int, starts []int) (best int, ok bool) {
	const reach = 20
	// same counts the equal lines from before[i] and after[j], upwards or downwards.
	same := func(i, j, step int) (n int) {
		for ; n < reach && min(i, j) >= 0 && i < len(before) && j < len(after) && before[i] == after[j]; n++ {
			i, j = i+step, j+step
		}
		return n
	}
	most := 0
	for _, start := range starts {
		above := same(first-2, start-2, -1)
		below := same(first-1+count, start-1+count, 1)
		if above+below >= most {
			best = start
			ok = above+below > most // A tie decides nothing.
			most = above + below
		}
	}
	return best, ok
}

// identKeyword matches what Git writes in place of $Id$ in a file with the ident attribute.
var identKeyword = memo.Regexp(`\$Id: [0-9a-f]+ \$`)

// trimmedLines splits a text into lines without their trailing space, and with $Id$ as Git stores it.
func trimmedLines(text string) []string {
	if strings.Contains(text, "$Id:") {
		text = identKeyword().ReplaceAllLiteralString(text, "$Id$")
	}
	lines := source.SplitLines(text)
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
	}
	return append(lines, "")
}

func (r *revision) diff() (hunks []hunk) {
	text := strings.Join(r.before, "\n") + "\n"
	lines := source.NewLines(text)
	shift := 0
	for _, edit := range udiff.Lines(text, strings.Join(r.after, "\n")+"\n") {
		if edit.Start < len(text) {
			removed, added := strings.Count(text[edit.Start:edit.End], "\n"), strings.Count(edit.New, "\n")
			shift += added - removed
			hunks = append(hunks, hunk{lines.Number(edit.Start), removed, added, shift})
		}
	}
	return hunks
}

// shifted returns the new number of a line, or 0 if it is gone. If a hunk adds as
// many lines as it removes, each counts as edited in place.
func (r *revision) shifted(line int) int {
	hunks := r.hunks()
	n, _ := slices.BinarySearchFunc(hunks, line+1, func(h hunk, line int) int { return h.start - line })
	if n == 0 {
		return line
	}
	if h := hunks[n-1]; line >= h.start+h.removed || h.removed == h.added {
		return line + h.shift
	}
	return 0
}
