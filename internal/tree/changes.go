package tree

import (
	"context"
	"io/fs"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/memo"
)

// changes is what a tree knew that no longer holds, by real path.
type changes struct {
	files    map[string]bool
	listings map[string]bool
	// below has the paths at and below which nothing is known any more.
	below map[string]bool
}

func newChanges() changes { return changes{map[string]bool{}, map[string]bool{}, map[string]bool{}} }

func (c changes) covers(name string) bool {
	for len(c.below) > 0 {
		if c.below[name] || name == "." {
			return c.below[name]
		}
		name = path.Dir(name)
	}
	return false
}

// Changed returns the tree after the files or folders at clean paths were
// edited, made or removed. It shares all else with t, and keeps its buffers.
func (t *Tree) Changed(names ...string) *Tree {
	saved, c := t.Saved(), newChanges()
	for _, name := range names {
		if Escapes(name) {
			continue
		}
		saved.noteChange(c, name)
		if behind, err := saved.RealPath(name); err == nil && behind != name {
			saved.noteChange(c, behind)
		}
	}
	return t.after(c)
}

func (t *Tree) noteChange(c changes, name string) {
	c.files[name] = true
	edited := false
	for at := name; at != "."; at = path.Dir(at) {
		folder, listed := t.shape.listings.Peek(path.Dir(at))
		if !listed {
			continue
		}
		was, existed := folder.find(path.Base(at))
		now, err := fs.Lstat(t.fsys, at)
		if existed != (err == nil) || existed && was.kind != kindOf(now.Mode()) || folder.err != nil {
			c.listings[path.Dir(at)], c.below[at] = true, true
		} else if at == name {
			edited = was.kind.IsRegular()
		}
	}
	if !edited {
		// The file system may take another letter case for the same name.
		c.listings[path.Dir(name)], c.below[name] = true, true
	}
}

// Refresh looks again at each folder that t has listed and each file that it
// has read, and returns the tree as it is now. It keeps the buffers.
func (t *Tree) Refresh(ctx context.Context) (*Tree, error) {
	c := newChanges()
	for dir, was := range t.savedShape.listings.All() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		t.compareListing(c, dir, was)
	}
	for name, was := range t.savedShape.symlinks.All() {
		if now, _ := fs.ReadLink(t.fsys, name); now != was {
			c.below[name] = true
		}
	}
	for name, was := range t.files.All() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if was == nil || !was.isCurrent(t.fsys) {
			c.files[name] = true
		}
	}
	return t.after(c), nil
}

func (t *Tree) compareListing(c changes, dir string, was *listing) {
	// Listing what has become a named pipe would block.
	if info, err := fs.Stat(t.fsys, dir); err != nil || !info.IsDir() {
		c.below[dir] = true
		return
	}
	now := readListing(t.fsys, dir)
	if slices.Equal(was.children, now.children) && (was.err == nil) == (now.err == nil) {
		return
	}
	c.listings[dir] = true
	for _, before := range was.children {
		if after, _ := now.find(before.name); after != before {
			c.below[join(dir, before.name)] = true
		}
	}
}

func (t *Tree) after(c changes) *Tree {
	saved := &Tree{fsys: t.fsys, shape: t.savedShape, repositories: new(memo.Map[string, *repository])}
	saved.files = t.files.Without(func(name string) bool { return c.files[name] || c.covers(name) })
	if len(c.listings)+len(c.below) > 0 {
		saved.shape = &shape{
			listings: t.savedShape.listings.Without(func(dir string) bool { return c.listings[dir] || c.covers(dir) }),
			symlinks: t.savedShape.symlinks.Without(c.covers),
		}
	}
	saved.savedShape = saved.shape
	return t.successor(saved, t.buffers)
}
