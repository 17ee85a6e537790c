package tree

import (
	"crypto/sha256"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Move gives a file, a symlink or a folder another path. Both are clean, and
// have no symlink among their folders.
type Move struct {
	From, To string
}

// Moves are made at once. None lies inside another.
type Moves []Move

// After returns the path that a file or folder has once the moves are made.
func (moves Moves) After(name string) string {
	for _, move := range moves {
		if Holds(move.From, name) {
			return move.To + name[len(move.From):]
		}
	}
	return name
}

func (moves Moves) before(name string) string {
	for _, move := range moves {
		if Holds(move.To, name) {
			return move.From + name[len(move.To):]
		}
	}
	return name
}

// Planned returns the tree as it would be after some moves, and with other text in
// the files that are now at some real paths. It reads through t.
func (t *Tree) Planned(moves Moves, texts map[string]string) *Tree {
	return New(&plannedFS{t, moves, texts})
}

// plannedFS is known to the tree that stands on it, which asks it for listings
// and files and so shares what is known of them.
type plannedFS struct {
	base  *Tree
	moves Moves
	texts map[string]string
}

func (p *plannedFS) Open(name string) (fs.File, error) { return p.base.fsys.Open(p.moves.before(name)) }

func (p *plannedFS) ReadLink(name string) (string, error) {
	return fs.ReadLink(p.base.fsys, p.moves.before(name))
}

func (p *plannedFS) Lstat(name string) (fs.FileInfo, error) {
	return fs.Lstat(p.base.fsys, p.moves.before(name))
}

func (p *plannedFS) Repository(dir string) (Repository, bool) {
	if git, ok := p.base.fsys.(GitFS); ok {
		return git.Repository(p.moves.before(dir))
	}
	return Repository{}, false
}

func (p *plannedFS) list(dir string) *listing {
	old := newListing(nil, nil)
	if p.base.IsFolder(p.moves.before(dir)) {
		old = p.base.list(p.moves.before(dir))
	}
	children, changed := slices.Clone(old.children), false
	for _, move := range p.moves {
		if path.Dir(move.From) == dir {
			children, changed = slices.DeleteFunc(children, func(c child) bool { return c.name == path.Base(move.From) }), true
		}
	}
	for _, move := range p.moves {
		if dir == move.To || !Holds(dir, move.To) {
			continue
		}
		moved, _ := p.base.list(path.Dir(move.From)).find(path.Base(move.From))
		name, _, isAbove := strings.Cut(Relative(dir, move.To), "/")
		if isAbove {
			moved.kind = fs.ModeDir
		}
		if !slices.ContainsFunc(children, func(c child) bool { return c.name == name }) {
			children, changed = append(children, child{name, moved.kind}), true
		}
	}
	if !changed {
		return old
	}
	return newListing(children, old.err)
}

func (p *plannedFS) read(name string) (*File, error) {
	old := p.moves.before(name)
	if text, ok := p.texts[old]; ok {
		return &File{Path: name, Text: text}, nil
	}
	file, err := p.base.Read(Entry{Path: old, Real: old})
	if err != nil || old == name {
		return file, err
	}
	return &File{Path: name, Text: file.Text, Encoding: file.Encoding}, nil
}

// Digest returns the hash of a saved file of any kind and size.
func (t *Tree) Digest(entry Entry) (string, error) {
	if err := entry.CheckRegular(); err != nil {
		return "", err
	}
	file, err := t.fsys.Open(entry.Real)
	if err != nil {
		return "", Cause(err)
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return string(hash.Sum(nil)), err
}
