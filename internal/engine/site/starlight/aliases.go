package starlight

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// alias lets the path of an image or an import start with a name, as "~/" does.
type alias struct {
	prefix string // ends in "/", or is empty for TypeScript's baseUrl
	dir    string // "" if code computes it
}

// readAliases reads those of Vite and of TypeScript, the longest first.
func readAliases(s *site.Site, config *data.Value) (aliases []alias) {
	for name := range config.Get("vite", "resolve", "alias").Fields() {
		aliases = append(aliases, alias{prefix: strings.TrimSuffix(name, "/") + "/"})
	}
	name, _ := site.FirstIn(s.Files, s.Dir(), "tsconfig.json", "jsconfig.json")
	const maxExtended = 8
	for range maxExtended {
		// The file may hold comments, and is not the site's to fault.
		tsconfig, _ := s.Decode(name)
		options := tsconfig.Get("compilerOptions")
		base := path.Join(path.Dir(name), options.Get("baseUrl").String())
		for pattern, targets := range options.Get("paths").Fields() {
			prefix, isFolder := strings.CutSuffix(pattern, "*")
			for _, target := range targets.Strings() {
				if isFolder {
					aliases = append(aliases, alias{prefix, path.Join(base, strings.TrimSuffix(target, "*"))})
				}
			}
		}
		if options.Get("baseUrl") != nil {
			aliases = append(aliases, alias{"", base})
		}
		extended := tsconfig.Get("extends").String()
		if !tree.IsRelative(extended) {
			break
		}
		name = path.Join(path.Dir(name), strings.TrimSuffix(extended, ".json")+".json")
	}
	slices.SortStableFunc(aliases, func(a, b alias) int { return len(b.prefix) - len(a.prefix) })
	return aliases
}

// findBundled finds a file as Vite does.
func (r *rules) findBundled(link flavor.Lookup) (flavor.Landing, error) {
	if tree.IsRelative(link.Path) {
		return r.site.FindFile(link, link.FromFolder())
	}
	if path.IsAbs(link.Path) {
		return r.site.FindFile(link, path.Join(r.site.Dir(), link.Path))
	}
	var names []string
	isKnown := false
	for _, alias := range r.aliases {
		if rest, ok := strings.CutPrefix(link.Path, alias.prefix); ok && alias.dir != "" {
			names = append(names, path.Join(alias.dir, rest))
			isKnown = isKnown || alias.prefix != ""
		}
	}
	if link.Kind == scan.MarkdownLink {
		names = append(names, link.FromFolder())
		isKnown = isKnown || !r.startsWithAlias(link.Path)
	}
	landing, err := r.site.FindFile(link, names...)
	if errors.Is(err, fs.ErrNotExist) && !isKnown {
		err = flavor.Unknowable("It starts with an alias of the bundler's, or is from a package")
	}
	return landing, err
}

func (r *rules) startsWithAlias(name string) bool {
	startsIt := func(a alias) bool { return a.prefix != "" && strings.HasPrefix(name, a.prefix) }
	return strings.HasPrefix(name, "@") || strings.HasPrefix(name, "~") || slices.ContainsFunc(r.aliases, startsIt)
}

// Aliases keeps the alias of a file's path, and the locale of a page that is not translated.
func (r *rules) Aliases(ctx context.Context, link flavor.Lookup, file string) (paths []string) {
	if isBundled(link) {
		return r.aliasedPaths(link, file)
	}
	table, err := r.site.Table(ctx)
	if err != nil || !table.Publishes(file) {
		return nil
	}
	page, _ := table.URL(link.Page)
	url, _ := table.URL(file)
	present := page
	if path.IsAbs(link.Path) {
		present, _ = r.site.Base.Follow("/", link.Path)
	}
	if prefix, _, ok := r.locales.cut(present); ok {
		return r.site.Addresses(page, prefix+strings.TrimPrefix(url, r.locales.fallback))
	}
	return nil
}

func (r *rules) aliasedPaths(link flavor.Lookup, file string) (paths []string) {
	if path.IsAbs(link.Path) {
		return []string{"/" + tree.Relative(r.site.Dir(), file)}
	}
	for _, alias := range r.aliases {
		isInUse := strings.HasPrefix(link.Path, alias.prefix) && !tree.IsRelative(link.Path)
		if isInUse && alias.dir != "" && tree.Holds(alias.dir, file) {
			paths = append(paths, alias.prefix+tree.Relative(alias.dir, file))
		}
	}
	return paths
}
