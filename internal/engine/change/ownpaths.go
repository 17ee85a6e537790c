package change

import (
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// ownSpellings returns the paths by which a link with a path rule of its own may reach a
// target. Those that suit its style are first. searched says that it gave only the end of a path.
func ownSpellings(from *resolve.Document, link *resolve.Link, target tree.Entry, searched bool) (paths []string) {
	if searched {
		paths = tailsOf(target.Path, link)
	}
	if link.Kind.IsMention() {
		return append(paths, mentionsOf(from, link, target.Path)...)
	}
	lookup := from.OffSite().Lookup(link)
	starts := []string{lookup.Dir, from.Top}
	if strings.HasPrefix(link.Path, "../") {
		starts = slices.Insert(starts, 0, path.Dir(from.Path))
	}
	for _, lookup.Dir = range starts {
		paths = append(paths, flavor.GitHub.Paths.Spell(lookup, target, flavor.AsWritten))
	}
	return paths
}

// tailsOf returns the ends of a path, from that with as many steps as the link has to the longest.
func tailsOf(target string, link *resolve.Link) (tails []string) {
	steps := strings.Split(target, "/")
	for first := len(steps) - 1 - strings.Count(link.Path, "/"); first > 0; first-- {
		tails = append(tails, scan.Encode(path.Join(steps[first:]...), link.Kind))
	}
	return tails
}

// mentionsOf returns a target's path from the mention's folder and from the root.
// The one that suits the mention's style is first.
func mentionsOf(from *resolve.Document, link *resolve.Link, target string) []string {
	fromFolder := tree.Relative(path.Dir(from.At), target)
	fromRoot := tree.Relative(from.Top, target)
	if link.Kind == scan.QuoteLink && path.IsAbs(link.Path) {
		return []string{"/" + fromRoot, fromFolder}
	}
	if tree.IsRelative(link.Path) && !tree.IsRelative(fromFolder) {
		fromFolder = "./" + fromFolder
	}
	paths := []string{scan.Encode(fromFolder, link.Kind), scan.Encode(fromRoot, link.Kind)}
	top, _, hasFolder := strings.Cut(link.Path, "/")
	rootSuits := tree.IsRelative(fromFolder) || hasFolder && tree.Holds(top, fromRoot)
	if link.Kind.CitesPath() && !tree.IsRelative(link.Path) && rootSuits {
		slices.Reverse(paths)
	}
	return paths
}
