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
	return setting.String() == "relative_to_docs"
}

// findFileOrURL follows a link that MkDocs rewrites if it names a file of the site,
// and otherwise leaves to the browser.
func (r *rules) findFileOrURL(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	name := path.Join(r.docs, link.Path)
	reenters := false // MkDocs cannot follow a path that leaves the docs folder and comes back.
	if !path.IsAbs(link.Path) {
		dir := path.Dir(link.Page)
		name = path.Join(dir, link.Path)
		reenters = tree.Holds(r.docs, name) && tree.Escapes(path.Join(tree.Relative(r.docs, dir), link.Path))
	}
	landing, fileErr := r.site.FindFile(link, r.languages.candidates(r.docs, link.Page, name)...)
	fileExists := fileErr == nil
	if fileExists && r.serves(landing.Path) && !reenters {
		return landing, nil
	}
	landing, err := r.site.Browse(ctx, link, link.Path)
	_, mayBeBuilt := errors.AsType[flavor.Unknowable](fileErr)
	switch {
	case err == nil:
		return landing, nil
	case mayBeBuilt:
		err = fileErr
	case fileExists && reenters:
		err = flavor.NotServed("the path climbs out of " + r.docs)
	case r.findsByName():
		if named, err := r.site.FindByName(ctx, link); err == nil && r.serves(named.Path) {
			return named, nil
		}
	case fileExists && (source.IsMarkdown(name) || !tree.Holds(r.docs, name)):
		err = flavor.NotServed(name + " is not published")
	case r.generates(name):
		err = flavor.Unknowable("Its file is missing, and a plugin or a hook names it")
	case r.generatesFolders() && !r.site.Files.IsFolder(path.Dir(name)):
		err = flavor.Unknowable("Its folder is missing, and a plugin may make it")
	case source.IsMarkdown(name):
		err = fs.ErrNotExist // No plugin serves Markdown at a URL.
	}
	return flavor.Landing{}, err
}

// findInclude looks in the folders of the snippets extension, and where the
// include-markdown plugin does.
func (r *rules) findInclude(link flavor.Lookup) (flavor.Landing, error) {
	var names []string
	hasPlugin := r.plugins.has(includeMarkdown)
	if hasPlugin && tree.IsRelative(link.Path) {
		names = append(names, link.FromFolder())
	}
	for _, base := range r.snippetDirs {
		if path.Base(base) == link.Path && !r.site.Files.IsFolder(base) { // A base_path may be a single file.
			names = append(names, base)
		} else {
			names = append(names, path.Join(base, link.Path))
		}
	}
	if hasPlugin && !tree.IsRelative(link.Path) {
		// The plugin starts at the docs folder. Its older versions start at the file.
		names = append(names, path.Join(r.docs, link.Path), link.FromFolder())
	}
	return r.site.FindFile(link, names...)
}
