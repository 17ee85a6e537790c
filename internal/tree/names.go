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

	all                 *Namesakes
	byStem, byExtension func() *Groups
	stems               memo.Map[string, *stemSet] // by extension
	similar             memo.Map[string, []string]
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
		names.byStem = sync.OnceValue(func() *Groups { return GroupBy(names.Paths, stemOf) })
		names.byExtension = sync.OnceValue(func() *Groups { return GroupBy(names.Paths, extensionOf) })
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
	found := slices.DeleteFunc(n.byStem().Of(stem), func(other string) bool {
		if extension == "" {
			return !source.IsMarkdown(other) && !source.IsMedia(other)
		}
		return source.KindOf(other) != source.KindOf(name)
	})
	if len(found) > 0 && stem != "" {
		return found
	}
	if extension == "" || n.stemsWith(extension) == nil && !source.IsMedia(name) {
		stem, extension = stem+extension, ".md" // A note, as in [[Version 1.2]].
	}
	if set := n.stemsWith(extension); set != nil {
		if i, ok := set.Closest(stem); ok {
			return n.EndingWith(set.stems[i] + extension).Paths
		}
	}
	return nil
}

// stemSet has the stems of the files with one extension.
type stemSet struct {
	stems []string
	*similar.Set
}

// stemsWith returns nil if no file has the extension.
func (n *Names) stemsWith(extension string) *stemSet {
	set, _ := n.stems.Get(extension, func() (*stemSet, error) {
		var stems []string
		for _, name := range n.byExtension().Of(extension) {
			if stem := stemOf(name); stem != "" {
				stems = append(stems, stem)
			}
		}
		if stems == nil {
			return nil, nil
		}
		return &stemSet{stems, similar.NewSet(stems)}, nil
	})
	return set
}

// stemOf returns a file's folded base name without its extension.
func stemOf(name string) string {
	_, base := Split(name)
	stem, _ := cutExtension(source.Fold(base))
	return stem
}

func extensionOf(name string) string { return source.Fold(path.Ext(name)) }

func cutExtension(base string) (stem, extension string) {
	return strings.TrimSuffix(base, path.Ext(base)), path.Ext(base)
}
