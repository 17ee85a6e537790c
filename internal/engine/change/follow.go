package change

import (
	"cmp"
	"context"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

func open(ctx context.Context, s *resolve.Snapshot, name string) (*resolve.Document, error) {
	entry, err := s.Tree().Stat(name)
	if err != nil {
		return nil, err
	}
	return s.Open(ctx, entry)
}

// follow returns where what a link cited is now. It fails if that is gone, or
// cannot be told from something else.
func (c *Comparison) follow(ctx context.Context, was *resolve.Verdict) (aim, bool) {
	old := aimOf(was)
	a, _ := c.followed.Get(old, func() (aim, error) {
		a := aim{kind: old.kind, isFolder: old.isFolder}
		file, exists := c.fileNow(ctx, old.file)
		if exists {
			a.file = file
		}
		switch old.kind {
		case resolve.WholeFile:
		case resolve.Lines:
			a = c.followLines(ctx, was.Target, a)
		default:
			a = c.followPart(ctx, was.Target, a)
		}
		a.via = a.file
		if a.file == file && old.via != old.file {
			a.via, _ = c.fileNow(ctx, old.via)
		}
		return a, ctx.Err()
	})
	return a, a.file != ""
}

// followPart prefers the part of the same name, unless another has its text. Failing
// that it looks for one with a new name, and in the other files that changed.
func (c *Comparison) followPart(ctx context.Context, was resolve.Target, a aim) aim {
	earlier, present := c.parts(ctx, c.then, was.Real, was.Type), c.parts(ctx, c.now, a.file, was.Type)
	i, ok := earlier.bySpan[was.Span]
	if !ok { // an HTML anchor, which is known by its name alone
		a.fileOnly = true
		return a
	}
	old := earlier.all[i]
	namesakes, count := present.byName[old.name], len(earlier.byName[old.name])
	isSole := len(namesakes) == 1 && count == 1
	if isSole && likeness(old.body(), namesakes[0].body()) >= alike/2 {
		return namesakes[0].aim()
	}
	mayBeIt := func(p *part) bool { return p.name == old.name || earlier.byName[p.name] == nil }
	best := mostAlike(old, present.near(old, mayBeIt), earlier)
	if best == nil && len(present.all) == len(earlier.all) {
		if p := present.all[i]; p.name == old.name && len(namesakes) == count || mayBeIt(p) && slices.Equal(p.body(), old.body()) && !isSole {
			best = p // It has kept its place.
		}
	}
	if best == nil && isSole {
		best = namesakes[0]
	}
	if len(namesakes) < count && (best == nil || best.name != old.name) {
		best = c.choose(ctx, old, best, c.elsewhere(ctx, old, earlier), earlier)
	}
	if best == nil {
		return aim{}
	}
	return best.aim()
}

// elsewhere returns the part, new to any file that changed, that old has become, or nil.
func (c *Comparison) elsewhere(ctx context.Context, old *part, earlier *partSet) *part {
	return mostAlike(old, c.arrivals(ctx, old).near(old, func(p *part) bool {
		if p.name != old.name && len(old.body()) < telling || likeness(old.body(), p.body()) < alike/2 {
			return false // One with little text must have kept its name.
		}
		// A file that had such a text already, as another version of a page has, only renamed its own.
		name, existed := c.fileThen(ctx, p.doc.Path)
		return !existed || name == old.doc.Path || !hasRival(old, p, c.parts(ctx, c.then, name, old.kind))
	}), earlier)
}

// choose decides between a part with a new name in old's file and one that arrived
// elsewhere. Either may be nil. The second wins only if it has old's name and more of its
// text, and came alone: with all its neighbours it is in a copy of the file.
func (c *Comparison) choose(ctx context.Context, old, renamed, arrived *part, earlier *partSet) *part {
	if renamed == nil || arrived == nil || arrived.name != old.name || likeness(old.body(), arrived.body()) <= likeness(old.body(), renamed.body()) {
		return cmp.Or(renamed, arrived)
	}
	there := c.parts(ctx, c.now, arrived.doc.Path, old.kind)
	switch {
	case len(earlier.all) == 1:
		return nil
	case slices.ContainsFunc(earlier.all, func(p *part) bool { return there.byName[p.name] == nil }):
		return arrived
	}
	return renamed
}

// margin is how much more alike one text must be than the next.
const margin = 0.05

// mostAlike returns the one part whose text is most like that of old, or nil.
func mostAlike(old *part, parts []*part, earlier *partSet) (best *part) {
	top, second := 0.0, 0.0
	for _, p := range parts {
		score := likeness(old.body(), p.body())
		switch {
		case score >= alike && (p.name != old.name || len(earlier.byName[old.name]) > 1) && hasRival(old, p, earlier):
		case score > top:
			best, top, second = p, score, top
		default:
			second = max(second, score)
		}
	}
	// A new name needs more to go on, and boilerplate is alike everywhere.
	if top < alike || top-second < margin || best.name != old.name && (top < alike+2*margin || len(old.body()) < telling && top < 1) {
		return nil
	}
	return best
}

// hasRival reports whether a part that its name does not tell could as well have come from another
// earlier one, as among sections or functions that are written to one pattern.
func hasRival(old, found *part, earlier *partSet) bool {
	bar := likeness(old.body(), found.body())
	if bar < 1 {
		bar -= margin
	}
	return len(earlier.near(found, func(p *part) bool {
		isKin := p.doc == old.doc && (p.span.Contains(old.span) || old.span.Contains(p.span))
		return !isKin && likeness(p.body(), found.body()) >= bar
	})) > 0
}

type arrivalsKey struct {
	files string // their kind
	parts resolve.AnchorType
}

// arrivals returns the parts like old that are new to the files like its own.
func (c *Comparison) arrivals(ctx context.Context, old *part) *partSet {
	kind := source.KindOf(old.doc.Path)
	set, _ := c.arrived.Get(arrivalsKey{kind, old.kind}, func() (*partSet, error) {
		var all []*part
		swept, err := c.now.Sweep(ctx, tree.Selection{Wanted: func(entry tree.Entry) bool { return source.KindOf(entry.Path) == kind }})
		for _, file := range swept {
			var known map[string][]*part
			if name, ok := c.fileThen(ctx, file.Real); ok {
				if c.isSame(name, file.Real) {
					continue
				}
				known = c.parts(ctx, c.then, name, old.kind).byName
			}
			all = append(all, slices.DeleteFunc(slices.Clone(c.parts(ctx, c.now, file.Real, old.kind).all), func(p *part) bool { return known[p.name] != nil })...)
		}
		return newPartSet(all), err
	})
	return set
}

func (c *Comparison) isSame(then, now string) bool {
	before, errBefore := c.then.Tree().ReadPath(then)
	after, errAfter := c.now.Tree().ReadPath(now)
	return errBefore == nil && errAfter == nil && before.Text == after.Text
}
