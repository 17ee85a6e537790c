package mkdocs

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

const errLeavesSubSite flavor.Unknowable = "It leads into the site that mounts this one, which was not found"

func (r *rules) Find(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	if link.Kind == scan.IncludeLink {
		return r.findInclude(link)
	}
	// The include-markdown plugin rewrites the links of an included file to keep their targets.
	if link.From != link.Page && r.plugins.has(includeMarkdown) {
		if landing, err := r.site.FindFile(link, link.FromFolder()); err == nil && r.serves(landing.Path) {
			return landing, nil
		}
	}
	if link.Kind == scan.HTMLLink || path.IsAbs(link.Path) && !r.rewritesAbsoluteLinks() {
		return r.site.Browse(ctx, link, link.Path)
	}
	return r.findFileOrURL(ctx, link)
}

func (r *rules) rewritesAbsoluteLinks() bool {
	validation := r.config.Get("validation")
	setting := cmp.Or(validation.Get("links", "absolute_links"), validation.Get("absolute_links"))
	return withoutEnv(setting).String() == "relative_to_docs"
}

// findFileOrURL follows a link that MkDocs rewrites if it names a file of the site,
// and otherwise leaves to the browser.
func (r *rules) findFileOrURL(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	page, _ := r.layout.placeOf(link.Page)
	place := tree.Join(tree.Dir(page), link.Path)
	climbsOut := tree.Escapes(place) // MkDocs cannot follow such a path, even if it comes back.
	name := path.Join(tree.Dir(link.Page), link.Path)
	names := []string{name}
	if !climbsOut {
		name = r.layout.filesAt(place)[0]
		names = r.layout.filesAt(r.languages.candidates(page, place)...)
	}
	landing, fileErr := r.site.FindFile(link, names...)
	fileExists := fileErr == nil
	isServed := fileExists && r.serves(landing.Path)
	if isServed && !climbsOut {
		return landing, nil
	}
	landing, err := r.site.Browse(ctx, link, link.Path)
	_, mayBeBuilt := errors.AsType[flavor.Unknowable](fileErr)
	switch {
	case err == nil:
		return landing, nil
	case mayBeBuilt:
		err = fileErr
	case climbsOut && r.isSubSite:
		err = errLeavesSubSite
	case isServed:
		err = flavor.NotServed("the path climbs out of " + r.docs)
	case r.findsByName():
		if named, err := r.site.FindByName(ctx, link); err == nil && r.serves(named.Path) {
			return named, nil
		}
	case fileExists && (source.MayBePage(name) || climbsOut):
		err = flavor.NotServed(name + " is not published")
	case r.generates(place):
		err = flavor.Unknowable("Its file is missing, and a plugin or a hook names it")
	case r.generatesFolders() && !r.site.Files.IsFolder(path.Dir(name)):
		err = flavor.Unknowable("Its folder is missing, and a plugin may make it")
	case source.MayBePage(name):
		err = fs.ErrNotExist // No plugin serves Markdown at a URL.
	}
	return flavor.Landing{}, err
}
