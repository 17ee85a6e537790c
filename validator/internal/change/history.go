package change

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/flavor"
	"github.com/mdpluck/mdpluck/internal/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Renamed returns the one file that a broken link named before that file, or the
// link's own, was renamed. It also reports whether history bears on the link.
func (c *Comparison) Renamed(ctx context.Context, from *resolve.Document, link *resolve.Link) (entry tree.Entry, renamed bool, err error) {
	log, err := c.renames()
	if err != nil {
		return entry, false, err
	}
	lookup := from.Lookup(link)
	var found []string
	for _, name := range c.placesMeant(ctx, from, lookup, log) {
		for _, last := range c.endsOf(name, log) {
			now, exists := "", false
			if last != "" {
				now, exists = c.fileNow(ctx, last)
			}
			if !exists {
				now = ""
			}
			found = append(found, now)
		}
	}
	slices.Sort(found)
	if found = slices.Compact(found); len(found) == 1 && found[0] != "" {
		entry, _ = c.now.Tree().Stat(found[0])
	}
	return entry, len(found) > 0, nil
}

// endsOf returns, for each file that ever had a path, its path in the earlier state, or
// "" if it was deleted.
func (c *Comparison) endsOf(name string, log []tree.Move) (ends []string) {
	for _, move := range log {
		for i := range ends {
			if ends[i] == move.From {
				ends[i] = move.To
			}
		}
		if move.From == name && !slices.Contains(ends, move.To) {
			ends = append(ends, move.To)
		}
	}
	if _, err := c.then.Tree().Stat(name); err == nil {
		ends = append(ends, name)
	}
	return ends
}

// placesMeant returns the paths that a link may have led to in the past.
func (c *Comparison) placesMeant(ctx context.Context, from *resolve.Document, lookup flavor.Lookup, log []tree.Move) (places []string) {
	byName := from.Profile.Paths.ByName(lookup.Kind)
	if byName && !tree.IsRelative(lookup.Path) {
		for _, tail := range flavor.NoteFiles(source.Fold(tree.Join(".", lookup.Name()))) {
			for _, move := range log {
				if strings.HasSuffix("/"+source.Fold(move.From), "/"+tail) {
					places = append(places, move.From)
				}
			}
		}
		return places
	}
	homes := []string{from.Path}
	if name, ok := c.fileThen(ctx, from.Path); ok {
		homes = append(homes, name)
	}
	for _, move := range slices.Backward(log) {
		if move.To == homes[len(homes)-1] {
			homes = append(homes, move.From)
		}
	}
	for _, home := range homes {
		lookup.Dir = path.Dir(home)
		places = append(places, lookup.FromFolder())
		if byName {
			places = append(places, lookup.FromFolder()+".md")
		}
	}
	return places
}
