package tree

import (
	"path"

	"github.com/mdpluck/mdpluck/internal/source"
)

// LeftOut is the files that a repository tracks, but that its sparse checkout keeps off the disk.
type LeftOut struct {
	// Markdown has the paths, from the root, of those that are Markdown.
	Markdown []string

	paths map[string]bool // all of them, and the folders above them
	names map[string]bool // their folded base names
}

func newLeftOut(dir string, names []string) *LeftOut {
	if len(names) == 0 {
		return nil
	}
	l := &LeftOut{paths: map[string]bool{}, names: map[string]bool{}}
	for _, name := range names {
		name = join(dir, name)
		if source.IsMarkdown(name) {
			l.Markdown = append(l.Markdown, name)
		}
		l.names[source.Fold(path.Base(name))] = true
		for ; name != "." && !l.paths[name]; name = path.Dir(name) {
			l.paths[name] = true
		}
	}
	return l
}

// LeftOut returns what is left out of the repository that holds a folder, or nil if nothing is.
func (t *Tree) LeftOut(dir string) *LeftOut {
	if r := t.repositoryAt(t.Top(dir)); r != nil {
		return r.leftOut()
	}
	return nil
}

// Holds reports whether a path from the root is one of the files, or a folder above one.
func (l *LeftOut) Holds(name string) bool { return l != nil && l.paths[name] }

// HasNamesake reports whether one of the files has the base name of a path, in any letter case.
func (l *LeftOut) HasNamesake(name string) bool {
	return l != nil && l.names[source.Fold(path.Base(name))]
}
