package change

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
)

// revision is a file in both states, as lines without their trailing space.
type revision struct {
	before, after []string
	places        map[string][]int // of each text in after
	hunks         func() []hunk
}

// hunk is a run of earlier lines that was replaced.
type hunk struct {
	start, removed, added int
	shift                 int // of the lines after it
}

func newRevision(before, after string) *revision {
	r := &revision{before: trimmedLines(before), after: trimmedLines(after), places: map[string][]int{}}
	for i, line := range r.after {
		r.places[line] = append(r.places[line], i)
	}
	r.hunks = sync.OnceValue(r.diff)
	return r
}

// followLines looks for the same text, and else for where a diff puts its ends.
func (c *Comparison) followLines(ctx context.Context, was resolve.Target, a aim) aim {
	doc, err := open(ctx, c.now, a.file)
	if err != nil || a.file == "" {
		return aim{}
	}
	r, _ := c.revisions.Get([2]string{was.Real, a.file}, func() (*revision, error) { return newRevision(was.Doc.Text, doc.Text), nil })
	first, last := was.Lines()
	at := func(start int) aim {
		a.first, a.last = start, start+last-first
		return a
	}
	starts := r.copiesOf(r.before[first-1 : last])
	if len(starts) == 1 && (starts[0] == first || len(gistOf(was.Text())) > 1) {
		return at(starts[0])
	}
	if start, ok := byContext(r.before, r.after, first, last-first+1, starts); ok {
		return at(start)
	}
	a.first, a.last = r.shifted(first), r.shifted(last)
	if a.first == 0 || a.last == 0 || likeness(gistOf(was.Text()), gistOf(strings.Join(r.after[a.first-1:a.last], " "))) < alike {
		return aim{}
	}
	return a
}

// copiesOf returns the lines at which the cited ones stand now. It looks where the rarest does.
func (r *revision) copiesOf(cited []string) (starts []int) {
	rarest := slices.MinFunc(cited, func(a, b string) int { return len(r.places[a]) - len(r.places[b]) })
	offset := slices.Index(cited, rarest)
	for _, place := range r.places[rarest] {
		if i := place - offset; i >= 0 && i+len(cited) <= len(r.after) && slices.Equal(r.after[i:i+len(cited)], cited) {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// byContext returns the one copy of some lines that has the most of their old neighbours.
func byContext(before, after []string, first, count int, starts []int) (best int, ok bool) {
	const reach = 20
	same := func(i, j, step int) (n int) {
		for ; n < reach && min(i, j) >= 0 && i < len(before) && j < len(after) && before[i] == after[j]; n++ {
			i, j = i+step, j+step
		}
		return n
	}
	most := 0
	for _, start := range starts {
		if n := same(first-2, start-2, -1) + same(first-1+count, start-1+count, 1); n >= most {
			best, ok, most = start, n > most, n
		}
	}
	return best, ok
}

func trimmedLines(text string) []string {
	lines := source.SplitLines(text)
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
	}
	return append(lines, "")
}

func (r *revision) diff() (hunks []hunk) {
	text := strings.Join(r.before, "\n") + "\n"
	lines, shift := source.NewLines(text), 0
	for _, edit := range udiff.Lines(text, strings.Join(r.after, "\n")+"\n") {
		if edit.Start < len(text) {
			removed, added := strings.Count(text[edit.Start:edit.End], "\n"), strings.Count(edit.New, "\n")
			shift += added - removed
			hunks = append(hunks, hunk{lines.Number(edit.Start), removed, added, shift})
		}
	}
	return hunks
}

// shifted returns the new number of a line, or 0 if it is gone. A line that was
// edited in place, with as many around it, counts as the same.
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
