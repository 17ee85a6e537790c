package change

import (
	"cmp"
	"context"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// margin is how much more similar the best match must be than the second best.
const margin = 0.05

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
		if old.kind == resolve.Lines {
			a = c.followLines(ctx, was.Target, a)
		} else if old.kind != resolve.WholeFile {
			a = c.followPart(ctx, was.Target, a)
		}
		a.route = old.route
		a.searched = old.searched
		a.aside = old.aside
		a.via = a.file
		if a.file == file && old.via != old.file { // Keep going through the same symlink, folder or page.
			a.via, _ = c.fileNow(ctx, old.via)
		}
		return a, ctx.Err()
	})
	return a, a.file != ""
}

// followPart finds a named part, given an aim at its file as that is now. It prefers
// the part of the same name, unless another has the old text. Failing that, it looks
// for the text under a new name, and in the other files that changed.
func (c *Comparison) followPart(ctx context.Context, was resolve.Target, a aim) aim {
	earlier := c.parts(ctx, c.then, was.Real, was.Type)
	present := c.parts(ctx, c.now, a.file, was.Type)
	i, ok := earlier.bySpan[was.Span]
	if !ok { // It is an HTML anchor, which is known by its name alone.
		a.fileOnly = true
		return a
	}
	old := earlier.all[i]
	best := followInFile(i, earlier, present)
	hasLostItsName := len(present.byName[old.name]) < len(earlier.byName[old.name])
	if hasLostItsName && (best == nil || best.name != old.name) {
		best = c.renamedOrMoved(ctx, old, best, c.inOtherFile(ctx, old, earlier), earlier)
	}
	if best == nil {
		return aim{}
	}
	return best.aim()
}

// followInFile returns the present part that earlier part i has become, or nil.
func followInFile(i int, earlier, present *partSet) *part {
	old := earlier.all[i]
	namesakes := present.byName[old.name]
	hasAsManyNamesakes := len(namesakes) == len(earlier.byName[old.name])
	isUnique := len(namesakes) == 1 && hasAsManyNamesakes
	if isUnique && similarity(old.body(), namesakes[0].body()) >= minSimilarity/2 {
		return namesakes[0]
	}
	// A part that bears another old name is that part, and not this one.
	isEligible := func(p *part) bool { return p.name == old.name || earlier.byName[p.name] == nil }
	if best := mostSimilar(old, present.near(old, isEligible), earlier); best != nil {
		return best
	}
	if len(present.all) == len(earlier.all) {
		inPlace := present.all[i]
		keptName := inPlace.name == old.name && hasAsManyNamesakes
		keptText := isEligible(inPlace) && slices.Equal(inPlace.body(), old.body()) && !isUnique
		if keptName || keptText {
			return inPlace
		}
	}
	if isUnique {
		return namesakes[0]
	}
	return nil
}

// inOtherFile returns the part that old has become, among those that are new to any
// file, or nil.
func (c *Comparison) inOtherFile(ctx context.Context, old *part, earlier *partSet) *part {
	isEligible := func(p *part) bool {
		needsItsName := len(old.body()) < minBigrams // Its text is too short to know it by.
		if needsItsName && p.name != old.name || similarity(old.body(), p.body()) < minSimilarity/2 {
			return false
		}
		// If that file had such a text already, as another version of a page has, it
		// has only renamed its own part.
		name, existed := c.fileThen(ctx, p.doc.Path)
		return !existed || name == old.doc.Path || !hasRival(old, p, c.parts(ctx, c.then, name, old.kind))
	}
	return mostSimilar(old, c.arrivals(ctx, old).near(old, isEligible), earlier)
}

// renamedOrMoved decides between a part with a new name in old's file and a part in
// another file. Either may be nil. The second wins only if it has old's name and more
// of its text, and came alone: if all its neighbours came too, the file was copied.
func (c *Comparison) renamedOrMoved(ctx context.Context, old, renamed, moved *part, earlier *partSet) *part {
	if renamed == nil || moved == nil {
		return cmp.Or(renamed, moved)
	}
	if moved.name != old.name || similarity(old.body(), moved.body()) <= similarity(old.body(), renamed.body()) {
		return renamed
	}
	there := c.parts(ctx, c.now, moved.doc.Path, old.kind)
	switch {
	case len(earlier.all) == 1: // With no neighbours, a move cannot be told from a copy.
		return nil
	case slices.ContainsFunc(earlier.all, func(p *part) bool { return there.byName[p.name] == nil }):
		return moved
	}
	return renamed
}

// mostSimilar returns the part whose text is most like that of old. If two match
// about equally well, or none matches well, it returns nil.
func mostSimilar(old *part, parts []*part, earlier *partSet) (best *part) {
	var top, second float64
	for _, p := range parts {
		score := similarity(old.body(), p.body())
		isKnownByName := p.name == old.name && len(earlier.byName[old.name]) == 1
		if score >= minSimilarity && !isKnownByName && hasRival(old, p, earlier) {
			continue
		}
		if score > top {
			second = top
			best, top = p, score
		} else {
			second = max(second, score)
		}
	}
	if top < minSimilarity || top-second < margin {
		return nil
	}
	// A new name needs more evidence, and short texts resemble each other by chance.
	isWeak := top < minSimilarity+2*margin || len(old.body()) < minBigrams && top < 1
	if best.name != old.name && isWeak {
		return nil
	}
	return best
}

// hasRival reports whether found matches another earlier part as well as it matches
// old. That happens among sections or functions that are written to one pattern.
func hasRival(old, found *part, earlier *partSet) bool {
	bar := similarity(old.body(), found.body())
	if bar < 1 {
		bar -= margin
	}
	rivals := earlier.near(found, func(p *part) bool {
		isNested := p.doc == old.doc && (p.span.Contains(old.span) || old.span.Contains(p.span))
		return !isNested && similarity(p.body(), found.body()) >= bar
	})
	return len(rivals) > 0
}

type arrivalsKey struct {
	fileKind string
	partKind resolve.AnchorType
}

// arrivals returns the parts of old's kind that are new to their file, in the files
// of the same kind as old's.
func (c *Comparison) arrivals(ctx context.Context, old *part) *partSet {
	kind := source.KindOf(old.doc.Path)
	isWanted := func(entry tree.Entry) bool { return source.KindOf(entry.Path) == kind }
	set, _ := c.arrived.Get(arrivalsKey{kind, old.kind}, func() (*partSet, error) {
		var arrived []*part
		swept, err := c.now.Sweep(ctx, tree.Selection{Wanted: isWanted})
		for _, file := range swept {
			var known map[string][]*part
			if name, existed := c.fileThen(ctx, file.Real); existed {
				if c.hasSameText(name, file.Real) {
					continue
				}
				known = c.parts(ctx, c.then, name, old.kind).byName
			}
			for _, p := range c.parts(ctx, c.now, file.Real, old.kind).all {
				if known[p.name] == nil {
					arrived = append(arrived, p)
				}
			}
		}
		return newPartSet(arrived), err
	})
	return set
}
