package tree

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/parallel"
)

// changes lists, by real path, what a tree knew that no longer holds.
type changes struct {
	files    map[string]bool
	listings map[string]bool
	// subtrees has the paths at and below which nothing is known any more.
	subtrees map[string]bool
}

func newChanges() changes {
	return changes{files: map[string]bool{}, listings: map[string]bool{}, subtrees: map[string]bool{}}
}

// covers reports whether a path lies in one of the subtrees.
func (c changes) covers(name string) bool {
	for len(c.subtrees) > 0 {
		if c.subtrees[name] || name == "." {
			return c.subtrees[name]
		}
		name = path.Dir(name)
	}
	return false
}

// Changed returns the tree after the files or folders at clean paths were edited,
// made or removed. It shares all else with t, and keeps its buffers. It also
// returns the real paths of the files that it will read again.
func (t *Tree) Changed(names ...string) (next *Tree, edited []string) {
	saved := t.saved()
	c := newChanges()
	for _, name := range names {
		if Escapes(name) {
			continue
		}
		saved.noteChange(c, name)
		if behind, err := saved.RealPath(name); err == nil && behind != name {
			saved.noteChange(c, behind)
		}
	}
	return t.after(c), slices.Collect(maps.Keys(c.files))
}

// noteChange compares a path, and each folder above it, with the tree's listings.
func (t *Tree) noteChange(c changes, name string) {
	c.files[name] = true
	isEdit := false
	for at := name; at != "."; at = path.Dir(at) {
		folder, listed := t.shape.listings.Peek(path.Dir(at))
		if !listed {
			continue
		}
		was, existed := folder.find(path.Base(at))
		now, err := fs.Lstat(t.fsys, at)
		if existed != (err == nil) || existed && was.kind != kindOf(now.Mode()) || folder.err != nil {
			c.listings[path.Dir(at)] = true
			c.subtrees[at] = true
		} else if at == name {
			isEdit = was.kind.IsRegular()
		}
	}
	if !isEdit {
		// List the folder again in any case: the file system may ignore letter case.
		c.listings[path.Dir(name)] = true
		c.subtrees[name] = true
	}
}

// Refresh is like Changed for all that has changed. It looks again at each folder
// that t has listed and each file that it has read.
func (t *Tree) Refresh(ctx context.Context) (next *Tree, edited []string, err error) {
	c, err := t.findChanges(ctx)
	if err != nil {
		return nil, nil, err
	}
	return t.after(c), slices.Collect(maps.Keys(c.files)), nil
}

// Changes returns the sorted real paths at which Refresh would find a change.
func (t *Tree) Changes(ctx context.Context) ([]string, error) {
	c, err := t.findChanges(ctx)
	if err != nil {
		return nil, err
	}
	maps.Copy(c.files, c.subtrees)
	return slices.Sorted(maps.Keys(c.files)), nil
}

func (t *Tree) findChanges(ctx context.Context) (changes, error) {
	c := newChanges()
	for dir, was := range t.savedShape.listings.All() {
		if err := ctx.Err(); err != nil {
			return c, err
		}
		t.compareListing(c, dir, was)
	}
	for name, was := range t.savedShape.symlinks.All() {
		if now, _ := fs.ReadLink(t.fsys, name); filepath.ToSlash(now) != was {
			c.subtrees[name] = true
		}
	}
	contents := t.savedContents()
	names := slices.Collect(maps.Keys(contents))
	isStale := make([]bool, len(names))
	err := parallel.Each(ctx, len(names), func(i int) error {
		isStale[i] = !contents[names[i]].isCurrent(t.fsys, names[i])
		return nil
	})
	for i, name := range names {
		if isStale[i] {
			c.files[name] = true
		}
	}
	return c, err
}

// savedContents returns the saved files that have been read, by real path.
func (t *Tree) savedContents() map[string]*content {
	contents := maps.Collect(t.files.All())
	for name, store := range t.edited {
		delete(contents, name)
		maps.Insert(contents, store.All())
	}
	return contents
}

func (t *Tree) compareListing(c changes, dir string, was *listing) {
	// Listing what has become a named pipe would block.
	if info, err := fs.Stat(t.fsys, dir); err != nil || !info.IsDir() {
		c.subtrees[dir] = true
		return
	}
	now := readListing(t.fsys, dir)
	if slices.Equal(was.children, now.children) && (was.err == nil) == (now.err == nil) {
		return
	}
	c.listings[dir] = true
	for _, before := range was.children {
		if after, _ := now.find(before.name()); after != before {
			c.subtrees[before.path] = true
		}
	}
	for _, after := range now.children {
		if !was.has(after.name()) {
			c.subtrees[after.path] = true
		}
	}
	if (was.err == nil) != (now.err == nil) {
		c.subtrees[dir] = true
	}
}

// after returns the successor that has forgotten what changed.
func (t *Tree) after(c changes) *Tree {
	saved := t.withBuffers(nil)
	saved.repositories = new(memo.Map[string, *repository])
	saved.edited = map[string]*contentStore{}
	if len(c.listings)+len(c.subtrees) == 0 {
		maps.Copy(saved.edited, t.edited)
		for name := range c.files {
			saved.edited[name] = new(contentStore)
		}
		return t.successor(saved, t.buffers)
	}
	saved.files = t.files.Without(func(name string) bool {
		return c.files[name] || c.covers(name) || t.edited[name] != nil
	})
	for name, store := range t.edited {
		if !c.files[name] && !c.covers(name) {
			saved.edited[name] = store
		}
	}
	saved.shape = &shape{
		listings: t.savedShape.listings.Without(func(dir string) bool { return c.listings[dir] || c.covers(dir) }),
		symlinks: t.savedShape.symlinks.Without(c.covers),
	}
	saved.savedShape = saved.shape
	return t.successor(saved, t.buffers)
}
