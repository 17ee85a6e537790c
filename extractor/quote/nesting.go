package quote

import (
	"fmt"
	"slices"
)

// maxNested is how many bytes the quotes inside one target may come to. Without a limit, files
// that each quote the next one twice would double in size with each round.
const maxNested = 1 << 20

// findNested tells each draft which quotes stand inside its target.
func findNested(drafts []*draft) {
	drafts = withoutFailed(drafts)
	byFile := map[string][]*draft{}
	for _, d := range drafts {
		byFile[d.host.Path] = append(byFile[d.host.Path], d)
	}
	for _, d := range drafts {
		for _, other := range byFile[d.target.Real] {
			if other.body.Start <= d.target.Span.End && d.target.Span.Start < other.body.End {
				d.nested = append(d.nested, other)
			}
		}
	}
}

// failCycles fails each quote that stands inside its own target, directly or through other quotes.
func failCycles(drafts []*draft) {
	done := map[*draft]bool{}
	var visit func(d *draft, trail []*draft)
	visit = func(d *draft, trail []*draft) {
		if i := slices.Index(trail, d); i >= 0 {
			for _, member := range trail[i:] {
				member.judgement = notSynced("its target holds the quote itself, directly or through other quotes")
			}
		}
		if done[d] {
			return
		}
		done[d] = true
		for _, other := range d.nested {
			visit(other, append(trail, d))
		}
	}
	for _, d := range drafts {
		visit(d, nil)
	}
}

// failOversized fails each quote whose target would have more than maxNested bytes of
// quotes in it. It works out the sizes, so that no such text need be made first.
func failOversized(drafts []*draft) {
	sizes := map[*draft]int{} // of the quotes inside each target
	var nestedSize func(d *draft) int
	nestedSize = func(d *draft) int {
		if size, known := sizes[d]; known || d.failed() {
			return size
		}
		sizes[d] = 0
		for _, inner := range d.enclosed() {
			sizes[d] = min(sizes[d]+inner.ownSize()+nestedSize(inner), maxNested+1)
		}
		return sizes[d]
	}
	for _, d := range drafts {
		nestedSize(d)
	}
	for d, size := range sizes {
		if size > maxNested {
			why := fmt.Sprintf("the quotes in its target would exceed the limit of %d MiB", maxNested>>20)
			d.judgement = notSynced(why)
		}
	}
}

// enclosed returns the quotes that lie wholly inside a draft's target, and have not failed.
func (d *draft) enclosed() []*draft {
	return slices.DeleteFunc(slices.Clone(d.nested), func(inner *draft) bool {
		return inner.failed() || !d.target.Span.Contains(inner.body)
	})
}

// ownSize returns the size of a draft's target without the quotes in it.
func (d *draft) ownSize() int {
	size := d.target.Span.Len()
	for _, inner := range d.enclosed() {
		size -= inner.body.Len()
	}
	return size
}
