package change

import (
	"context"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// findFormerDirs works out, with no history, in which folders files used to be.
func (r *repairer) findFormerDirs(ctx context.Context, broken, valid []*resolve.Citation) {
	for _, c := range broken {
		r.noteMove(ctx, c)
	}
	for _, c := range valid {
		r.dropDisprovedMoves(ctx, c)
	}
}

// noteMove takes a broken link with a certain target as a sign that the target
// used to be where the link looks for it.
func (r *repairer) noteMove(ctx context.Context, c *resolve.Citation) {
	const maxFormerDirs = 64
	if c.Link.Path == "" || c.Link.IsOwnAddress || c.From.Site != nil { // These need not start at a folder.
		return
	}
	lookup := c.From.Lookup(&c.Link)
	entry, ok := r.onlyMeaning(ctx, c.From, lookup)
	former := path.Dir(expectedPath(c.From, lookup))
	known := r.formerDirs[entry.Real]
	if ok && former != path.Dir(entry.Path) && len(known) < maxFormerDirs && !slices.Contains(known, former) {
		r.formerDirs[entry.Real] = append(known, former)
	}
}

// dropDisprovedMoves takes a link that works where its file is now. It forgets the
// file's former folders from which the link would not have worked.
func (r *repairer) dropDisprovedMoves(ctx context.Context, c *resolve.Citation) {
	if c.Link.Path == "" || c.Link.IsOwnAddress || len(r.formerDirs[c.From.Path]) == 0 {
		return
	}
	lookup := c.From.Lookup(&c.Link)
	r.formerDirs[c.From.Path] = slices.DeleteFunc(r.formerDirs[c.From.Path], func(dir string) bool {
		lookup.Dir = dir
		_, err := r.snapshot.Locate(ctx, c.From, lookup)
		_, targetMoved := r.onlyMeaning(ctx, c.From, lookup)
		return err != nil && !targetMoved
	})
}

// targetBeforeMove returns the one file that a link reached, with its anchor, from
// where its own file used to be.
func (r *repairer) targetBeforeMove(
	ctx context.Context, from *resolve.Document, link *resolve.Link,
) (entry tree.Entry, ok bool) {
	if from.Site != nil {
		return tree.Entry{}, false
	}
	lookup := from.Lookup(link)
	for _, dir := range r.formerDirs[from.Path] {
		lookup.Dir = dir
		candidate, found := r.onlyMeaning(ctx, from, lookup)
		if !found {
			continue
		}
		probe := *link
		probe.Path = "./" + tree.Relative(path.Dir(from.Path), candidate.Path)
		probe.Flaw = scan.Sound
		if verdict, err := r.snapshot.Probe(ctx, from, &probe); err != nil || verdict.Status != resolve.Valid {
			continue
		}
		if ok && candidate.Real != entry.Real {
			return tree.Entry{}, false
		}
		entry, ok = candidate, true
	}
	return entry, ok
}
