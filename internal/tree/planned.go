package tree

import (
	"crypto/sha256"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// Planned returns the tree as it would be after some moves, and with other text in
// the files that are now at some real paths. It reads through t.
//
// Without moves it is a successor with the same paths, and so costs only by the texts.
func (t *Tree) Planned(moves *Moves, texts map[string]string) *Tree {
	planned := &plannedFS{t, moves, texts}
	if len(moves.All) > 0 {
		return New(planned)
	}
	buffers := make(map[string]*content, len(t.buffers)+len(texts))
	maps.Copy(buffers, t.buffers)
	for name := range texts {
		file, err := planned.read(name)
		buffers[name] = &content{file: file, err: err}
	}
	return t.successor(t.saved(), buffers)
}

// plannedFS shows a base tree as it would be after a plan. A Tree on it calls list
// and read in place of Open, and so shares the listings and files of the base.
type plannedFS struct {
	base  *Tree
	moves *Moves
	texts map[string]string
}

func (p *plannedFS) Open(name string) (fs.File, error) {
	return p.base.fsys.Open(p.moves.Before(name))
}

func (p *plannedFS) ReadLink(name string) (string, error) {
	return fs.ReadLink(p.base.fsys, p.moves.Before(name))
}

func (p *plannedFS) Lstat(name string) (fs.FileInfo, error) {
	return fs.Lstat(p.base.fsys, p.moves.Before(name))
}

func (p *plannedFS) Repository(dir string) (Repository, bool) {
	if git, ok := p.base.fsys.(GitFS); ok {
		return git.Repository(p.moves.Before(dir))
	}
	return Repository{}, false
}

func (p *plannedFS) list(dir string) *listing {
	old := newListing(nil, nil)
	if p.base.IsFolder(p.moves.Before(dir)) {
		old = p.base.list(p.moves.Before(dir))
	}
	if p.moves.Before(dir) == dir && p.moves.leaving[dir] == "" && p.moves.arriving[dir] == nil {
		return old
	}
	var children []child
	for _, c := range old.children {
		if now := newChild(dir, c.name(), c.kind); p.moves.leaving[dir] == "" || p.moves.to[now.path] == "" {
			children = append(children, now)
		}
	}
	for _, move := range p.moves.arriving[dir] {
		moved, _ := p.base.list(path.Dir(move.From)).find(path.Base(move.From))
		name, _, isAbove := strings.Cut(Relative(dir, move.To), "/")
		if isAbove {
			moved.kind = fs.ModeDir
		}
		children = append(children, newChild(dir, name, moved.kind))
	}
	slices.SortStableFunc(children, byName)
	return newListing(slices.CompactFunc(children, func(a, b child) bool { return a.path == b.path }), old.err)
}

func (p *plannedFS) read(name string) (*File, error) {
	old := p.moves.Before(name)
	if text, ok := p.texts[old]; ok && len(text) > source.MaxSize {
		return nil, source.ErrTooLarge
	} else if ok {
		return &File{Path: name, Text: text}, nil
	}
	file, err := p.base.Read(Entry{Path: old, Real: old}, Unguarded) // The planned tree has its own guard.
	if err != nil || old == name {
		return file, err
	}
	return &File{Path: name, Text: file.Text, Encoding: file.Encoding}, nil
}

// OpenUnguarded opens a saved file of any kind and size, even if it may be a secret.
func (t *Tree) OpenUnguarded(entry Entry) (fs.File, error) {
	if err := entry.CheckRegular(); err != nil {
		return nil, err
	}
	file, err := t.fsys.Open(entry.Real)
	return file, Cause(err)
}

// Digest returns the hash of a saved file of any kind and size.
func (t *Tree) Digest(entry Entry) (string, error) {
	file, err := t.OpenUnguarded(entry)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return string(hash.Sum(nil)), err
}
