package change

import (
	"context"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
)

// Trace is what became of the part of a file that a link cited.
type Trace struct {
	// Known is set if the link's file had a valid link with that destination.
	Known bool
	// Edited is set if the link is new, or its paragraph has been edited. What the earlier
	// link cited may then not be what this one means.
	Edited bool
	// Unchanged is set if the link cites the same text in the same place.
	Unchanged bool
	// Moved, if not nil, is the link as it must be to cite that part.
	Moved *resolve.Link
	// Lost is set if the link now cites something else, and no spelling is known to be right.
	Lost bool
}

// Trace is like Follow, for a link whose target is about to be copied. It follows lines
// however much they were edited, and leaves a broken path or name to a repair.
func (c *Comparison) Trace(ctx context.Context, from *resolve.Document, link *resolve.Link) Trace {
	earlier, edited := c.before(ctx, from, link)
	was := earlier.Verdict
	t := Trace{Known: was.Resolved, Edited: edited}
	if !was.Resolved || was.Target.Type == resolve.WholeFile {
		return t
	}
	is, _ := c.now.Probe(ctx, from, link) // The caller sees the end of ctx.
	citedLinesThere := was.Target.Type == resolve.Lines && is.Target.Real == was.Target.Real
	t.Unchanged = isUnchanged(was.Target, is.Target)
	if t.Unchanged || !is.Resolved && !citedLinesThere {
		return t
	}
	a, found := c.follow(ctx, &was)
	if !found && citedLinesThere {
		a, found = c.byDiff(ctx, &was)
	}
	a.warning, a.fallback = is.Code, is.Landing.Fallback
	switch {
	case !found:
		t.Lost = citedLinesThere || isOtherSection(was.Target, is.Target)
	case !a.isCited(&is):
		t.Moved = respell(ctx, c.now, from, link, a).link
		t.Lost = t.Moved == nil
	}
	return t
}

// byDiff returns where a diff puts the first and the last of some cited lines, in the same file.
func (c *Comparison) byDiff(ctx context.Context, was *resolve.Verdict) (aim, bool) {
	a := aimOf(was)
	doc, err := open(ctx, c.now, a.file)
	if err != nil {
		return a, false
	}
	r := c.revisionOf(was.Target.Doc, doc)
	a.first, a.last = r.shifted(a.first), r.shifted(a.last)
	return a, a.first != 0 && a.last != 0
}

// Earlier returns a Markdown document as it was, or nil if it is new. lineNow gives the present
// number of an earlier line, or 0 if that is gone.
func (c *Comparison) Earlier(
	ctx context.Context, doc *resolve.Document,
) (then *resolve.Document, lineNow func(int) int) {
	earlier := c.earlierLinks(ctx, doc)
	if earlier == nil {
		return nil, nil
	}
	return earlier.doc, c.revisionOf(earlier.doc, doc).shifted
}

// AtLines returns a link to lines with other numbers, in its own style. It judges nothing.
func AtLines(link *resolve.Link, first, last int) *resolve.Link {
	parts := link.Parts()
	if fragments := lineFragments(link, aim{first: first, last: last}); len(fragments) > 0 {
		parts.Fragment = fragments[0]
	}
	return link.With(parts)
}
