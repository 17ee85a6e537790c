package validator

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/load"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

// lookup is all that the file which a link leads to depends on.
type lookup struct {
	dir         string // of the linking file
	path, query string
	byName      bool // Obsidian's rule applies, and no other
}

func (r *resolver) lookupOf(dir string, link parser.Link) lookup {
	return lookup{dir, link.Path, link.Query, link.Kind == parser.LinkWiki || r.flavor == parser.Obsidian}
}

// name returns what Obsidian looks for. It knows no query, and a note may well
// be called "Why?".
func (l lookup) name() string { return strings.TrimSpace(l.path + l.query) }

// fromFolder returns the path from the root that GitHub looks at.
func (l lookup) fromFolder() string { return joinPath(l.dir, l.path) }

func joinPath(dir, name string) string {
	if rooted, ok := strings.CutPrefix(name, "/"); ok {
		return path.Clean(strings.TrimLeft(rooted, "/"))
	}
	return path.Join(dir, name)
}

// Locate finds the file or folder that a link of the file from leads to.
func (r *resolver) Locate(ctx context.Context, from *load.File, link parser.Link) (load.Landing, error) {
	if link.Path == "" {
		return load.Landing{Entry: tree.Entry{Path: from.Path, Real: from.Path}}, nil
	}
	return r.locate(ctx, r.lookupOf(path.Dir(from.Path), link))
}

func (r *resolver) locate(ctx context.Context, l lookup) (load.Landing, error) {
	return r.landings.Get(l, func() (load.Landing, error) {
		if l.byName {
			return r.findByName(ctx, l.dir, l.name())
		}
		entry, err := r.Stat(l.fromFolder())
		if r.flavor == parser.GitHub || !errors.Is(err, fs.ErrNotExist) || l.hasNoFallback() {
			return load.Landing{Entry: entry}, err
		}
		landing, err := r.findByName(ctx, l.dir, l.name())
		if errors.Is(err, fs.ErrNotExist) {
			landing, err = r.findOnly(ctx, l.baseNames()...)
		}
		landing.Fallback = true
		return landing, err
	})
}

// hasNoFallback reports whether no file of the same name elsewhere could stand
// in: the link is to a folder, or to a folder's page.
func (l lookup) hasNoFallback() bool { return strings.HasSuffix(l.path, "/") || isFolderPage(l.path) }

// isFolderPage reports whether a name says nothing without its folder.
func isFolderPage(name string) bool {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	return strings.EqualFold(stem, "readme") || strings.EqualFold(stem, "index")
}

// otherCases returns the paths that a link misses only by letter case. A look-up
// by name ignores case, and so has none.
func (r *resolver) otherCases(l lookup) []string {
	if l.byName {
		return nil
	}
	return r.Spellings(l.fromFolder())
}

// baseNames returns the file names that the link may mean, wherever they are.
func (l lookup) baseNames() []string {
	if !l.byName {
		return []string{path.Base(l.path)}
	}
	return []string{path.Base(l.name()), path.Base(l.name()) + ".md"}
}

// findOnly finds the one file in the root with any of the base names.
func (r *resolver) findOnly(ctx context.Context, bases ...string) (load.Landing, error) {
	names, err := r.Names(ctx)
	if err != nil {
		return load.Landing{}, err
	}
	var found []string
	for _, base := range bases {
		found = append(found, names.EndingWith(base)...)
	}
	if len(found) != 1 {
		return load.Landing{}, fs.ErrNotExist
	}
	entry, err := r.Stat(found[0])
	return load.Landing{Entry: entry}, err
}

// findByName is Obsidian's rule.
func (r *resolver) findByName(ctx context.Context, dir, name string) (load.Landing, error) {
	exact := joinPath(".", name)
	if tree.IsRelative(name) {
		exact = joinPath(dir, name)
	}
	if tree.Escapes(exact) {
		return load.Landing{}, tree.ErrOutside
	}
	for _, spelling := range withOptionalExtension(exact) {
		if landing, err := r.findInAnyCase(spelling); !errors.Is(err, fs.ErrNotExist) {
			return landing, err
		}
	}
	if tree.IsRelative(name) || path.IsAbs(name) {
		return load.Landing{}, fs.ErrNotExist
	}
	names, err := r.Names(ctx)
	if err != nil {
		return load.Landing{}, err
	}
	for _, tail := range withOptionalExtension(exact) {
		if found := names.EndingWith(tail); len(found) > 0 {
			return r.choose(dir, tail, found)
		}
	}
	return load.Landing{}, fs.ErrNotExist
}

// withOptionalExtension returns the file names that a name can stand for, the
// likelier first.
func withOptionalExtension(name string) [2]string {
	if path.Ext(name) == "" {
		return [2]string{name + ".md", name}
	}
	return [2]string{name, name + ".md"}
}

// findInAnyCase finds the file, never a folder, at a path from the root.
func (r *resolver) findInAnyCase(name string) (load.Landing, error) {
	if entry, err := r.Stat(name); !errors.Is(err, fs.ErrNotExist) && !entry.Type.IsDir() {
		return load.Landing{Entry: entry}, err
	}
	spellings := r.Spellings(name)
	for _, spelling := range spellings {
		if entry, err := r.Stat(spelling); !entry.Type.IsDir() {
			return load.Landing{Entry: entry, Rivals: len(spellings) - 1, Ambiguous: len(spellings) > 1}, err
		}
	}
	return load.Landing{}, fs.ErrNotExist
}

// choose picks among the paths that end with tail: those below the linking
// note's folder first, then the shortest.
func (r *resolver) choose(dir, tail string, found []string) (load.Landing, error) {
	below := dir + "/"
	order := func(first bool) int {
		if first {
			return 0
		}
		return 1
	}
	winner := slices.MinFunc(found, func(a, b string) int {
		return cmp.Or(
			order(strings.HasPrefix(a, below))-order(strings.HasPrefix(b, below)),
			len(a)-len(b),
			order(strings.HasSuffix(a, tail))-order(strings.HasSuffix(b, tail)),
		)
	})
	sameCase := 0
	for _, name := range found {
		sameCase += 1 - order(strings.HasSuffix(name, tail))
	}
	settled := len(found) == 1 || strings.HasPrefix(winner, below) || sameCase == 1 && strings.HasSuffix(winner, tail)
	entry, err := r.Stat(winner)
	if entry.Type.IsDir() {
		err = fs.ErrNotExist
	}
	return load.Landing{Entry: entry, Rivals: len(found) - 1, Ambiguous: !settled}, err
}
