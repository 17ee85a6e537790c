package mintlify

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

func (r *rules) Find(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	switch {
	case link.Kind == scan.IncludeLink && !link.Imported:
		return r.site.FindFile(link, r.snippets(link.Path)...)
	case link.Kind.IsDirective() && path.IsAbs(link.Path):
		return r.site.FindFile(link, path.Join(r.root, link.Path))
	case link.Kind.IsDirective() && tree.IsRelative(link.Path):
		return r.site.FindFile(link, link.FromFolder())
	case link.Kind.IsDirective():
		return flavor.Landing{}, flavor.Unknowable("It is imported from a package")
	}
	landing, err := r.site.Browse(ctx, link, r.site.WithBase(link.Path))
	landing.ByURL = landing.ByURL && !tree.IsRelative(link.Path) // Mintlify resolves "./" itself.
	if !errors.Is(err, fs.ErrNotExist) || tree.IsRelative(link.Path) {
		return landing, err
	}
	if rest, ok := strings.CutPrefix(link.Path, "/docs/"); ok && r.reaches(ctx, link, "/"+rest) {
		return flavor.Landing{}, flavor.Unknowable("It works if the site is hosted at /docs, which no file tells")
	}
	if !path.IsAbs(link.Path) && r.reaches(ctx, link, "/"+link.Path) {
		return flavor.Landing{}, flavor.Unknowable("It works if it starts at the top of the site, which is not certain")
	}
	return landing, err
}

// reaches reports whether a URL has a source or is generated.
func (r *rules) reaches(ctx context.Context, link flavor.Lookup, url string) bool {
	_, err := r.site.Browse(ctx, link, r.site.WithBase(url))
	return !errors.Is(err, fs.ErrNotExist)
}

// snippets returns the files that <Snippet file="name" /> may mean.
func (r *rules) snippets(name string) (files []string) {
	for _, dir := range snippetFolders {
		files = append(files, path.Join(r.root, dir, name))
	}
	return files
}

// Aliases keeps the path of a snippet inside its folder, a link to a page's Markdown
// one that ends in ".md", and a link through a redirect on that way.
func (r *rules) Aliases(_ context.Context, link flavor.Lookup, file string) (paths []string) {
	if link.Kind.IsDirective() {
		for _, dir := range r.snippets("") {
			paths = append(paths, tree.Relative(dir, file))
		}
		return paths
	}
	url := "/" + site.TrimExt(tree.Relative(r.root, file))
	if !path.IsAbs(link.Path) || !source.MayBePage(file) {
		return nil
	}
	if path.Ext(link.Path) == ".md" {
		return []string{url + ".md"}
	}
	for _, url := range r.throughRedirect(link.Path, strings.TrimSuffix(url, "index")) {
		paths = append(paths, r.site.Addresses("", url)...)
	}
	return paths
}
