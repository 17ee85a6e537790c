package change

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// renameLog has the renames from before the earlier state.
type renameLog struct {
	moves        []tree.Move         // oldest first; To is empty for a deletion
	byFrom, byTo map[string][]int    // indexes of moves
	byBase       map[string][]string // each From once, by its folded base name
}

func newRenameLog(moves []tree.Move) *renameLog {
	log := &renameLog{moves, map[string][]int{}, map[string][]int{}, map[string][]string{}}
	for i, move := range moves {
		if base := path.Base(source.Fold(move.From)); log.byFrom[move.From] == nil {
			log.byBase[base] = append(log.byBase[base], move.From)
		}
		log.byFrom[move.From] = append(log.byFrom[move.From], i)
		log.byTo[move.To] = append(log.byTo[move.To], i)
	}
	return log
}

// endOf returns the last path of the file that move i renamed, or "" if it was deleted.
func (log *renameLog) endOf(i int) string {
	for {
		later := log.byFrom[log.moves[i].To]
		n, _ := slices.BinarySearch(later, i+1)
		if n == len(later) {
			return log.moves[i].To
		}
		i = later[n]
	}
}

// formerPaths returns the paths that a file had before it came to this one, latest first.
func (log *renameLog) formerPaths(name string) (paths []string) {
	for i := len(log.moves); ; {
		n, _ := slices.BinarySearch(log.byTo[name], i)
		if n == 0 {
			return paths
		}
		i = log.byTo[name][n-1]
		name = log.moves[i].From
		paths = append(paths, name)
	}
}

// renamedTarget returns the one file that a broken link named before that file, or the
// link's own, was renamed. known is set if some file ever stood where the link points,
// even if that file is gone or there were several.
func (c *Comparison) renamedTarget(
	ctx context.Context, from *resolve.Document, link *resolve.Link,
) (entry tree.Entry, known bool, err error) {
	log, err := c.renames()
	if err != nil {
		return entry, false, err
	}
	lookup := from.Lookup(link)
	var found []string
	for _, name := range c.placesMeant(ctx, from, lookup, log) {
		for _, last := range c.endsOf(name, log) {
			found = append(found, c.pathNow(ctx, last))
		}
	}
	slices.Sort(found)
	if found = slices.Compact(found); len(found) == 1 && found[0] != "" {
		entry, _ = c.now.Tree().Stat(found[0])
	}
	return entry, len(found) > 0, nil
}

// pathNow is like fileNow, and gives "" for a file that is gone or for "".
func (c *Comparison) pathNow(ctx context.Context, name string) string {
	if name == "" {
		return ""
	}
	if now, exists := c.fileNow(ctx, name); exists {
		return now
	}
	return ""
}

// endsOf returns, for each file that ever had a path, its path in the earlier state, or
// "" if it was deleted.
func (c *Comparison) endsOf(name string, log *renameLog) (ends []string) {
	for _, i := range log.byFrom[name] {
		ends = append(ends, log.endOf(i))
	}
	if _, err := c.then.Tree().Stat(name); err == nil {
		ends = append(ends, name)
	}
	return ends
}

// placesMeant returns the paths that a link may have led to in the past.
func (c *Comparison) placesMeant(
	ctx context.Context, from *resolve.Document, lookup flavor.Lookup, log *renameLog,
) (places []string) {
	byName := from.Profile.Paths.ByName(lookup.Kind)
	if byName && !tree.IsRelative(lookup.Path) {
		for _, tail := range flavor.NoteFiles(source.Fold(tree.Join(".", lookup.Name()))) {
			for _, name := range log.byBase[path.Base(tail)] {
				if strings.HasSuffix("/"+source.Fold(name), "/"+tail) {
					places = append(places, name)
				}
			}
		}
		return places
	}
	if lookup.Kind.IsEntry() && lookup.Scope.Dir != "" {
		name := path.Join(lookup.Dir, lookup.Path)
		return []string{name, name + ".md", name + ".mdx"}
	}
	if lookup.Kind.StartsAtRoot() {
		return []string{lookup.FromFolder()}
	}
	homes := []string{from.Path}
	if name, ok := c.fileThen(ctx, from.Path); ok {
		homes = append(homes, name)
	}
	for _, home := range append(homes, log.formerPaths(homes[len(homes)-1])...) {
		lookup.Dir = path.Dir(home)
		places = append(places, lookup.FromFolder())
		if byName {
			places = append(places, lookup.FromFolder()+".md")
		}
	}
	return places
}
