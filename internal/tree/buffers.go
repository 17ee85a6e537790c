package tree

import (
	"errors"
	"io/fs"
	"iter"
	"maps"
	"path"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
)

// buffer is unsaved text, which stands in for the file at its path.
type buffer struct {
	file *File
	err  error
}

// WithBuffer returns a tree in which the file at a clean path has that content,
// whether or not it exists. Nil content stands for the file as it is saved.
func (t *Tree) WithBuffer(name string, content []byte) (*Tree, error) {
	name, err := t.RealPath(name)
	if err != nil {
		return nil, err
	}
	if name == "." {
		return nil, errFolder
	}
	buffers := make(map[string]buffer, len(t.buffers)+1)
	for other, b := range t.buffers {
		// A path cannot be both a file and a folder.
		if !Holds(name, other) && (content == nil || !Holds(other, name)) {
			buffers[other] = b
		}
	}
	if len(content) > source.MaxSize {
		buffers[name] = buffer{err: source.ErrTooLarge}
	} else if content != nil {
		file, err := decode(name, string(content))
		buffers[name] = buffer{file, err}
	}
	return t.successor(t.Saved(), buffers), nil
}

// Saved returns the tree without its buffers.
func (t *Tree) Saved() *Tree {
	if len(t.buffers) == 0 {
		return t
	}
	return &Tree{fsys: t.fsys, files: t.files, shape: t.savedShape, savedShape: t.savedShape, repositories: t.repositories}
}

// Buffers yields the real paths of the buffers.
func (t *Tree) Buffers() iter.Seq[string] { return maps.Keys(t.buffers) }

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
func (t *Tree) successor(saved *Tree, buffers map[string]buffer) *Tree {
	next := &Tree{fsys: saved.fsys, files: saved.files, shape: saved.shape, savedShape: saved.shape, repositories: saved.repositories, buffers: buffers}
	unsaved := map[string]map[string]fs.FileMode{}
	for name := range buffers {
		for kind := fs.FileMode(0); name != "."; name, kind = path.Dir(name), fs.ModeDir {
			if entry, err := saved.Stat(name); err == nil && entry.Type == kind && entry.Real == name {
				break
			}
			dir := path.Dir(name)
			if unsaved[dir] == nil {
				unsaved[dir] = map[string]fs.FileMode{}
			}
			unsaved[dir][path.Base(name)] = kind
		}
	}
	switch {
	case len(unsaved) == 0:
	case t.savedShape == saved.shape && maps.EqualFunc(unsaved, t.shape.unsaved, maps.Equal):
		next.shape = t.shape
	default:
		next.shape = &shape{listings: new(memo.Map[string, *listing]), unsaved: unsaved}
	}
	return next
}
