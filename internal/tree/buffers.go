package tree

import (
	"errors"
	"io/fs"
	"maps"
	"path"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
)

// WithBuffer returns a successor in which the file at a clean path has that text,
// whether or not it exists. Nil text stands for the file as it is saved. It also
// returns the file's real path.
func (t *Tree) WithBuffer(name string, text []byte) (next *Tree, realPath string, err error) {
	if len(name) > MaxPath {
		return nil, "", ErrLongPath
	}
	name, err = t.RealPath(name)
	if err != nil {
		return nil, "", err
	}
	if name == "." {
		return nil, "", errFolder
	}
	buffers := make(map[string]*content, len(t.buffers)+1)
	for other, buffer := range t.buffers {
		// A path cannot be both a file and a folder.
		if !Holds(name, other) && (text == nil || !Holds(other, name)) {
			buffers[other] = buffer
		}
	}
	if len(text) > source.MaxSize {
		buffers[name] = &content{err: source.ErrTooLarge}
	} else if text != nil {
		buffers[name] = decode(name, string(text))
	}
	return t.successor(t.saved(), buffers), name, nil
}

// saved returns the tree without its buffers.
func (t *Tree) saved() *Tree {
	if len(t.buffers) == 0 {
		return t
	}
	return t.withBuffers(nil)
}

// withBuffers returns a copy that has other buffers, and the shape of the saved files.
func (t *Tree) withBuffers(buffers map[string]*content) *Tree {
	return &Tree{
		fsys:         t.fsys,
		frugal:       t.frugal,
		buffers:      buffers,
		edited:       t.edited,
		files:        t.files,
		shape:        t.savedShape,
		savedShape:   t.savedShape,
		repositories: t.repositories,
	}
}

// RealPath follows the symlinks in as much of a clean path as exists.
func (t *Tree) RealPath(name string) (string, error) {
	entry, err := t.Stat(name)
	if err == nil || errors.Is(err, ErrOutside) || name == "." {
		return entry.Real, err
	}
	dir, err := t.RealPath(path.Dir(name))
	return join(dir, path.Base(name)), err
}

// successor lays buffers over a saved tree. It keeps t's shape if the same paths
// exist in both.
func (t *Tree) successor(saved *Tree, buffers map[string]*content) *Tree {
	next := saved.withBuffers(buffers)
	unsaved := map[string]map[string]fs.FileMode{}
	for name := range buffers {
		saved.addUnsaved(unsaved, name)
	}
	if len(unsaved) == 0 {
		return next
	}
	if t.savedShape == saved.shape && maps.EqualFunc(unsaved, t.shape.unsaved, maps.Equal) {
		next.shape = t.shape
	} else {
		next.shape = &shape{listings: new(memo.Map[string, *listing]), unsaved: unsaved}
	}
	return next
}

// addUnsaved notes a file, and each folder above it, that the tree does not have.
func (t *Tree) addUnsaved(unsaved map[string]map[string]fs.FileMode, name string) {
	kind := fs.FileMode(0) // a regular file
	for ; name != "."; name = path.Dir(name) {
		if entry, err := t.Stat(name); err == nil && entry.Type == kind && entry.Real == name {
			return
		}
		dir := path.Dir(name)
		if unsaved[dir] == nil {
			unsaved[dir] = map[string]fs.FileMode{}
		}
		unsaved[dir][path.Base(name)] = kind
		kind = fs.ModeDir
	}
}
