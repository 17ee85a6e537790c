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

// child is an entry of a folder.
type child struct {
	path   string // from the root, with symlinks followed as far as its folder
	nameAt int32  // where in the path its name starts
	kind   fs.FileMode
}

func newChild(dir, name string, kind fs.FileMode) child {
	path := join(dir, name)
	return child{path, int32(len(path) - len(name)), kind}
}

func (c child) name() string { return c.path[c.nameAt:] }

// kindOf returns the type of a mode, less the mark of a cloud-synced file or folder.
func kindOf(mode fs.FileMode) fs.FileMode { return mode.Type() &^ fs.ModeIrregular }

func byName(a, b child) int { return strings.Compare(a.name(), b.name()) }

func newListing(children []child, err error) *listing {
	slices.SortFunc(children, byName)
	return &listing{children: children, err: err}
}

// folded maps each name, as source.Fold gives it, to the ways in which it is spelt.
func (l *listing) folded() map[string][]string {
	folded, _ := l.byFolded.Get(func() (map[string][]string, error) {
		folded := make(map[string][]string, len(l.children))
		for _, c := range l.children {
			key := source.Fold(c.name())
			folded[key] = append(folded[key], c.name())
		}
		return folded, nil
	})
	return folded
}

func readListing(fsys fs.FS, dir string) *listing {
	if planned, ok := fsys.(*plannedFS); ok {
		return planned.list(dir)
	}
	if direct, ok := fsys.(DirectFS); ok {
		if children, ok := listDirectly(direct, dir); ok {
			return newListing(children, nil)
		}
	}
	entries, err := fs.ReadDir(fsys, dir)
	children := make([]child, len(entries))
	for i, entry := range entries {
		children[i] = newChild(dir, entry.Name(), kindOf(entry.Type()))
	}
	return newListing(children, Cause(err))
}

func (l *listing) find(name string) (child, bool) {
	i, ok := slices.BinarySearchFunc(l.children, child{path: name}, byName)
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
			for _, c := range t.listSaved(entry.Real).children {
				if entry.Real != dir { // The saved folder has become a symlink since the buffer was added.
					c = newChild(dir, c.name(), c.kind)
				}
				if _, replaced := unsaved[c.name()]; !replaced {
					children = append(children, c)
				}
			}
		}
		for name, kind := range unsaved {
			children = append(children, newChild(dir, name, kind))
		}
		return newListing(children, nil), nil
	})
	return folder
}

func (t *Tree) listSaved(dir string) *listing {
	folder, _ := t.savedShape.listings.Get(dir, func() (*listing, error) { return readListing(t.fsys, dir), nil })
	return folder
}

// folder is what stands at a path that is asked about as a folder.
type folder struct {
	content *listing // nil if no folder is there
	isReal  bool     // no symlink leads to it
}

// folderAt finds and lists the folder at a clean path.
func (t *Tree) folderAt(dir string) folder {
	found, _ := memo.GetByText(&t.shape.folders, dir, func(dir string) (folder, error) {
		entry, err := t.follow(dir)
		if err != nil || !entry.Type.IsDir() || Escapes(dir) {
			return folder{}, nil
		}
		return folder{t.list(entry.Real), entry.Real == dir}, nil
	})
	return found
}

// Children yields the names in a folder, each with whether it is a folder itself.
func (t *Tree) Children(dir string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		if content := t.folderAt(dir).content; content != nil {
			for _, c := range content.children {
				if !yield(c.name(), c.kind.IsDir()) {
					return
				}
			}
		}
	}
}

// Has reports whether a folder has something of that name. Unlike Stat, it follows no last symlink.
func (t *Tree) Has(dir, name string) bool {
	content := t.folderAt(dir).content
	return content != nil && content.has(name)
}

func (l *listing) has(name string) bool {
	_, ok := l.find(name)
	return ok
}

// lacks reports whether a folder can be listed, and has nothing of that name.
func (t *Tree) lacks(dir, name string) bool {
	content := t.folderAt(dir).content
	return content != nil && content.err == nil && !content.has(name)
}

// IsFolder reports whether a clean path leads to a folder.
func (t *Tree) IsFolder(name string) bool {
	entry, err := t.Stat(name)
	return err == nil && entry.Type.IsDir()
}
