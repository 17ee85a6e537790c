package tree

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/similar"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Names finds files by name. It passes over dot folders and node_modules.
type Names struct {
	// Paths has every file, sorted.
	Paths []string
	// Beyond, if not nil, is a symlink that leaves the root and may lead to a folder.
	// Files in that folder are missing from Paths.
	Beyond *SymlinkError

	all     *Namesakes
	stems   func() stemIndex
	similar memo.Map[string, []string]
}

// Names walks the whole tree, once.
func (t *Tree) Names(ctx context.Context) (*Names, error) {
	return t.shape.names.Get(func() (*Names, error) {
		names := new(Names)
		// A folder that cannot be listed has no file to find; a sweep reports it.
		err := t.walk(ctx, Entry{Path: ".", Real: "."}, func(string, error) {}, func(entry Entry) bool {
			if !entry.Type.IsDir() {
				names.Paths = append(names.Paths, entry.Path)
			}
			if entry.Type&fs.ModeSymlink != 0 && names.Beyond == nil && path.Ext(entry.Path) == "" {
				_, err := t.Stat(entry.Path)
				names.Beyond, _ = errors.AsType[*SymlinkError](err)
			}
			return true
		})
		slices.Sort(names.Paths)
		names.all = &Namesakes{Paths: names.Paths}
		names.stems = sync.OnceValue(names.indexStems)
		return names, err
	})
}

// Only finds the one file in the root with any of the base names.
func (t *Tree) Only(ctx context.Context, bases ...string) (Entry, error) {
	names, err := t.Names(ctx)
	if err != nil {
		return Entry{}, err
	}
	var found []string
	for _, base := range bases {
		namesakes := names.EndingWith(base).Paths
		found = append(found, namesakes[:min(len(namesakes), 2)]...)
	}
	if len(found) != 1 {
		return Entry{}, fs.ErrNotExist
	}
	return t.Stat(found[0])
}

// Similar returns the files that may have been meant by the name of a missing one:
// those that differ only in their extension, or else those with the closest spelling.
func (n *Names) Similar(name string) []string {
	found, _ := memo.GetByText(&n.similar, name, func(name string) ([]string, error) {
		return n.findSimilar(name), nil
	})
	return found
}

func (n *Names) findSimilar(name string) []string {
	stem, extension := cutExtension(path.Base(source.Fold(name)))
	index := n.stems()
	found := slices.DeleteFunc(slices.Clone(index.paths[stem]), func(other string) bool {
		if extension == "" {
			return !source.IsMarkdown(other) && !source.IsMedia(other)
		}
		return source.KindOf(other) != source.KindOf(name)
	})
	if len(found) > 0 {
		return found
	}
	if extension == "" || index.byExtension[extension] == nil && !source.IsMedia(name) {
		stem, extension = stem+extension, ".md" // A note, as in [[Version 1.2]].
	}
	if k := index.byExtension[extension]; k != nil {
		if i, ok := k.set().Closest(stem); ok {
			return n.EndingWith(k.stems[i] + extension).Paths
		}
	}
	return nil
}

// stemIndex finds files by their stem: the folded base name without its extension.
type stemIndex struct {
	paths       map[string][]string // by stem
	byExtension map[string]*stemSet
}

type stemSet struct {
	stems []string
	set   func() *similar.Set
}

func (n *Names) indexStems() stemIndex {
	index := stemIndex{map[string][]string{}, map[string]*stemSet{}}
	for _, name := range n.Paths {
		stem, extension := cutExtension(source.Fold(path.Base(name)))
		if stem == "" {
			continue
		}
		if index.byExtension[extension] == nil {
			index.byExtension[extension] = new(stemSet)
		}
		index.paths[stem] = append(index.paths[stem], name)
		index.byExtension[extension].stems = append(index.byExtension[extension].stems, stem)
	}
	for _, k := range index.byExtension {
		k.set = sync.OnceValue(func() *similar.Set { return similar.NewSet(k.stems) })
	}
	return index
}

func cutExtension(base string) (stem, extension string) {
	return strings.TrimSuffix(base, path.Ext(base)), path.Ext(base)
}
