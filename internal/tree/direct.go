package tree

import (
	"io/fs"
	"sync"
)

// DirectFS is a file system with quicker ways to list a folder and to read a file. If one
// of them reports false, the usual way is taken, and that gives any error.
type DirectFS interface {
	fs.FS
	// ListDirectly calls visit for each entry of a folder, in any order. The name is valid
	// only during that call.
	ListDirectly(dir string, visit func(name []byte, kind fs.FileMode)) bool
	// OpenDirectly opens a regular file.
	OpenDirectly(name string) (fs.File, bool)
}

func open(fsys fs.FS, name string) (fs.File, error) {
	if direct, ok := fsys.(DirectFS); ok {
		if file, ok := direct.OpenDirectly(name); ok {
			return file, nil
		}
	}
	return fsys.Open(name)
}

// listDirectly returns what is in a folder. Their paths are parts of one string, since
// a large tree would otherwise take an allocation for each file.
func listDirectly(fsys DirectFS, dir string) ([]child, bool) {
	g := gatherers.Get().(*gatherer)
	defer gatherers.Put(g)
	g.prefix = join(dir, "")
	g.paths, g.found = g.paths[:0], g.found[:0]
	if !fsys.ListDirectly(dir, g.add) {
		return nil, false
	}
	paths := string(g.paths)
	children := make([]child, len(g.found))
	for i, found := range g.found {
		children[i] = child{paths[:found.length], int32(len(g.prefix)), found.kind}
		paths = paths[found.length:]
	}
	return children, true
}

// gatherer is the memory in which listDirectly works.
type gatherer struct {
	prefix string // of each path
	paths  []byte // one after another
	found  []gathered
}

type gathered struct {
	length int // of its path
	kind   fs.FileMode
}

var gatherers = sync.Pool{New: func() any { return new(gatherer) }}

func (g *gatherer) add(name []byte, kind fs.FileMode) {
	g.paths = append(append(g.paths, g.prefix...), name...)
	g.found = append(g.found, gathered{len(g.prefix) + len(name), kind})
}
