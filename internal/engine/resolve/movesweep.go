package resolve

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// WithoutBystanders takes out of a sweep the files whose links some moves cannot affect, so
// that a plan judges only the links concerned. It takes none out if the moves may change the
// rules: if they touch a site, or anything but notes and media, or if a caller's finder has
// rules of its own.
func (s *Snapshot) WithoutBystanders(ctx context.Context, swept []tree.Swept, moves *tree.Moves) ([]tree.Swept, error) {
	planned := s.Planned(moves, nil)
	moved, ok := s.plainFilesOf(ctx, moves)
	isOnSite := func(name string) bool { return s.isOnSite(ctx, name) || planned.sites.Of(moves.After(name)) != nil }
	if !ok || len(s.config.Finders) > 0 || slices.ContainsFunc(moved, isOnSite) {
		return swept, ctx.Err()
	}
	index, stale, err := s.citers.get(s, func() (*citerIndex, error) { return s.indexCiters(ctx) })
	if err != nil {
		return nil, err
	}
	// A moved file can take over its new name from any other file that has it.
	newNames := map[string]bool{}
	for _, name := range moved {
		newNames[noteName(moves.After(name))] = true
	}
	targets := slices.Concat(moved, index.linkedHeadings, stale)
	for name := range index.citers {
		if newNames[noteName(name)] {
			targets = append(targets, name)
		}
	}
	concerned := map[string]bool{}
	for _, name := range slices.Concat(moved, index.unsteady) {
		concerned[name] = true
	}
	for _, file := range s.citersOf(ctx, index, stale, targets) {
		concerned[file.Real] = true
	}
	return slices.DeleteFunc(swept, func(file tree.Swept) bool {
		_, isIndexed := index.swept[file.Real]
		return isIndexed && !concerned[file.Real] && planned.sites.Of(file.Path) == nil
	}), ctx.Err()
}

// isOnSite reports whether a file may be a page of a known or a likely site.
func (s *Snapshot) isOnSite(ctx context.Context, name string) bool {
	if s.sites.Of(name) != nil {
		return true
	}
	if !flavors[s.config.Flavor].findsAllSites || !source.IsMarkdown(name) {
		return false
	}
	likely, _ := s.routes.Of(ctx, name) // The caller sees the end of ctx.
	return likely != nil
}

// plainFilesOf returns the files that are moved, if all are notes or media before and after,
// and none is a symlink or lies in a moved dot folder.
func (s *Snapshot) plainFilesOf(ctx context.Context, moves *tree.Moves) (files []string, ok bool) {
	isPlain := func(name string) bool { return source.IsMarkdown(name) || source.IsMedia(name) }
	isDotted := func(name string) bool { return strings.HasPrefix(path.Base(name), ".") }
	ok = true
	visit := func(entry tree.Entry) bool {
		after := moves.After(entry.Path)
		switch {
		case entry.Path != entry.Real || entry.Type&fs.ModeSymlink != 0 || isDotted(entry.Path) || isDotted(after):
			ok = false
		case !entry.Type.IsDir():
			ok = ok && isPlain(entry.Path) && isPlain(after)
			files = append(files, entry.Path)
		}
		return ok
	}
	for _, move := range moves.All {
		entry, err := s.files.Stat(move.From)
		if err == nil && visit(entry) && entry.Type.IsDir() {
			err = s.files.Walk(ctx, entry, func(string, error) { ok = false }, visit)
		}
		ok = ok && err == nil
	}
	return files, ok
}

// noteName returns what a link may call a file, in any letter case and from any folder.
func noteName(name string) string {
	base, _, _ := strings.Cut(source.Fold(path.Base(name)), ".")
	return base
}
