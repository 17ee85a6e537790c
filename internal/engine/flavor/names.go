package flavor

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// noteNames is Obsidian's rule: a note is found by its name, wherever it is.
type noteNames struct{}

func (noteNames) ByName(scan.LinkKind) bool { return true }

func (noteNames) Spell(link Lookup, target tree.Entry, manner Manner) string {
	return styleOf(link, target, manner, true).spell(link, target.Path)
}

func (noteNames) Find(ctx context.Context, files *tree.Tree, link Lookup) (Landing, error) {
	name := link.Name()
	exact := tree.Join(".", name)
	if tree.IsRelative(name) {
		exact = tree.Join(link.Dir, name)
	}
	if tree.Escapes(exact) {
		return Landing{}, tree.ErrOutside
	}
	for _, spelling := range NoteFiles(exact) {
		if landing, err := findInAnyCase(files, spelling); !errors.Is(err, fs.ErrNotExist) {
			return landing, err
		}
	}
	if tree.IsRelative(name) || path.IsAbs(name) {
		return Landing{}, fs.ErrNotExist
	}
	names, err := files.Names(ctx)
	if err != nil {
		return Landing{}, err
	}
	for _, tail := range NoteFiles(exact) {
		if found := names.EndingWith(tail); len(found.Paths) > 0 {
			return choose(files, link.Dir, tail, found)
		}
	}
	return Landing{}, fs.ErrNotExist
}

// NoteFiles returns the file names that a note's name can stand for, with ".md" and
// without. The likelier comes first.
func NoteFiles(name string) [2]string {
	if path.Ext(name) == "" {
		return [2]string{name + ".md", name}
	}
	return [2]string{name, name + ".md"}
}

// findInAnyCase finds the file, never a folder, at a path from the root. It prefers
// the exact letter case.
func findInAnyCase(files *tree.Tree, name string) (Landing, error) {
	if entry, err := files.Stat(name); !errors.Is(err, fs.ErrNotExist) && !entry.Type.IsDir() {
		return Landing{Entry: entry}, err
	}
	spellings := files.Spellings(name)
	for _, spelling := range spellings {
		if entry, err := files.Stat(spelling); !entry.Type.IsDir() {
			return Landing{Entry: entry, Rivals: len(spellings) - 1, Ambiguous: len(spellings) > 1}, err
		}
	}
	return Landing{}, fs.ErrNotExist
}

// choose picks among the paths that end with tail. It takes the shortest below the
// linking note's folder, or else the shortest of all. The latter is ambiguous unless
// it is the only one in the link's letter case.
func choose(files *tree.Tree, dir, tail string, found *tree.Namesakes) (Landing, error) {
	winner := found.Paths[0]
	if len(found.Paths) > 1 {
		winner = found.Shortest(dir+"/", tail)
	}
	ambiguous := false
	if winner == "" {
		winner = found.Shortest("", tail)
		ambiguous = !strings.HasSuffix(winner, tail) || found.Spelt(tail) != 1
	}
	entry, err := files.Stat(winner)
	if entry.Type.IsDir() {
		err = fs.ErrNotExist
	}
	return Landing{Entry: entry, Rivals: len(found.Paths) - 1, Ambiguous: ambiguous}, err
}
