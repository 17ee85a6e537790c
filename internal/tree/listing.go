package tree

import (
	"io/fs"
	"iter"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
)

// listing is the content of one folder, or as much as could be read.
type listing struct {
	children []child // sorted by name
	err      error
	byFolded memo.Cell[map[string][]string]
}

type child struct {
	name string
	kind fs.FileMode
}

// kindOf returns the type of a mode, less the mark of a cloud-synced file or folder.
func kindOf(mode fs.FileMode) fs.FileMode { return mode.Type() &^ fs.ModeIrregular }

func byName(a, b child) int { return strings.Compare(a.name, b.name) }

func newListing(children []child, err error) *listing {
	slices.SortFunc(children, byName)
	return &listing{children: children, err: err}
}

// folded maps each name, as source.Fold gives it, to the ways in which it is spelt.
func (l *listing) folded() map[string][]string {
	folded, _ := l.byFolded.Get(func() (map[string][]string, error) {
		folded := make(map[string][]string, len(l.children))
		for _, c := range l.children {
			key := source.Fold(c.name)
			folded[key] = append(folded[key], c.name)
		}
		return folded, nil
	})
	return folded
}

func readListing(fsys fs.FS, dir string) *listing {
	if planned, ok := fsys.(*plannedFS); ok {
		return planned.list(dir)
	}
	entries, err := fs.ReadDir(fsys, dir)
	children := make([]child, len(entries))
	for i, entry := range entries {
		children[i] = child{entry.Name(), kindOf(entry.Type())}
	}
	return newListing(children, Cause(err))
}

func (l *listing) find(name string) (child, bool) {
	i, ok := slices.BinarySearchFunc(l.children, child{name: name}, byName)
	if !ok {
		return child{}, false
	}
	return l.children[i], true
}

// list returns the content of a folder that exists, by its real path.
func (t *Tree) list(dir string) *listing {
	unsaved := t.shape.unsaved[dir]
	if unsaved == nil {
		return t.listSaved(dir)
	}
	folder, _ := t.shape.listings.Get(dir, func() (*listing, error) {
		var children []child
		if entry, err := t.saved().Stat(dir); err == nil && entry.Type.IsDir() {
			children = slices.DeleteFunc(slices.Clone(t.listSaved(entry.Real).children), func(c child) bool {
				_, replaced := unsaved[c.name]
				return replaced
			})
		}
		for name, kind := range unsaved {
			children = append(children, child{name, kind})
		}
		return newListing(children, nil), nil
	})
	return folder
}

func (t *Tree) listSaved(dir string) *listing {
	folder, _ := t.savedShape.listings.Get(dir, func() (*listing, error) { return readListing(t.fsys, dir), nil })
	return folder
}

// Children yields the names in a folder, each with whether it is a folder itself.
func (t *Tree) Children(dir string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		if entry, err := t.Stat(dir); err == nil && entry.Type.IsDir() {
			for _, c := range t.list(entry.Real).children {
				if !yield(c.name, c.kind.IsDir()) {
					return
				}
			}
		}
	}
}

// Has reports whether a folder has something of that name. Unlike Stat, it
// remembers nothing, and so suits names that are seldom there.
func (t *Tree) Has(dir, name string) bool {
	entry, err := t.Stat(dir)
	if err != nil || !entry.Type.IsDir() {
		return false
	}
	_, ok := t.list(entry.Real).find(name)
	return ok
}

// lacks reports whether a folder can be listed, and has nothing of that name.
func (t *Tree) lacks(dir, name string) bool {
	entry, err := t.Stat(dir)
	return err == nil && entry.Type.IsDir() && t.list(entry.Real).err == nil && !t.Has(dir, name)
}

// IsFolder reports whether a clean path leads to a folder.
func (t *Tree) IsFolder(name string) bool {
	entry, err := t.Stat(name)
	return err == nil && entry.Type.IsDir()
}
