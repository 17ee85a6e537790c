package docusaurus

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Find follows a link on a translated page from the place of its original, and then
// prefers the target's translation.
func (r *rules) Find(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	page, localeDir := r.original(link.Page)
	link.Page = page
	beside := link.FromFolder()
	needsTranslation := false
	if from, fromLocaleDir := r.original(link.From); fromLocaleDir != "" {
		// A file that lies beside the translation itself comes first.
		entry, err := r.site.Files.Stat(beside)
		if err == nil && !entry.Type.IsDir() && (link.Embed || link.Kind == scan.MarkdownLink) {
			return flavor.Landing{Entry: entry}, nil
		}
		link.Dir = path.Dir(from)
		needsTranslation = namesPage(link) && tree.IsRelative(link.Path)
	}
	landing, err := r.findOriginal(ctx, link)
	if entry, ok := r.translation(landing.Path, localeDir); ok && err == nil {
		landing.Entry = entry
	} else if err == nil && needsTranslation {
		const why = flavor.NotServed(`it is not translated, and a path with "./" or "../" misses the original`)
		return flavor.Landing{}, cmp.Or(r.site.MayBeBuilt(link, beside), error(why))
	}
	return landing, err
}

// namesPage reports whether Docusaurus looks a link up as the file of a page.
func namesPage(link flavor.Lookup) bool {
	extension := strings.ToLower(path.Ext(link.Path))
	return link.Kind == scan.MarkdownLink && !link.Embed && (extension == ".md" || extension == ".mdx")
}

func (r *rules) findOriginal(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	// "pathname://" keeps Docusaurus from reading a link as a file.
	address, isPathname := strings.CutPrefix(link.Path, "pathname://")
	switch extension := path.Ext(address); {
	case link.Kind == scan.HTMLLink:
		return r.site.Browse(ctx, link, address)
	case isPathname || link.Kind == scan.RouteLink:
		return r.findRoute(ctx, link, address)
	case link.Kind == scan.IncludeLink && isBare(address):
		return flavor.Landing{}, flavor.Unknowable("It is imported through an alias, or from a package")
	case link.Kind == scan.IncludeLink:
		return r.site.FindFile(link, r.candidates(link, r.site.Dir())...)
	case link.Embed:
		landing, err := r.findAsset(link)
		if errors.Is(err, fs.ErrNotExist) && r.config.Get("markdown", "hooks", "onBrokenMarkdownImages").IsFunction() {
			err = flavor.Unknowable("It reaches no file, and the site's onBrokenMarkdownImages may replace it")
		}
		return landing, err
	case namesPage(link):
		landing, err := r.findPage(ctx, link)
		if errors.Is(err, fs.ErrNotExist) && r.config.Get("markdown", "hooks", "onBrokenMarkdownLinks").IsFunction() {
			err = flavor.Unknowable("It reaches no page, and the site's onBrokenMarkdownLinks may replace it")
		}
		return landing, err
	case extension != "" && extension != ".html":
		if landing, err := r.findAsset(link); err == nil {
			return landing, nil
		}
	}
	return r.findRoute(ctx, link, address)
}

// isBare reports whether a path starts with a name, and so does not say where it starts.
func isBare(name string) bool {
	return !tree.IsRelative(name) && !path.IsAbs(name) && !strings.HasPrefix(name, site.FolderAlias)
}

// findRoute follows an address, to which Docusaurus adds the base unless it is there.
func (r *rules) findRoute(ctx context.Context, link flavor.Lookup, address string) (flavor.Landing, error) {
	if !strings.HasPrefix(address+"/", string(r.site.Base)) {
		address = r.site.WithBase(address)
	}
	landing, err := r.site.Browse(ctx, link, address)
	if c := r.contentOf(landing.Path); err == nil && c != nil && c.leftOut && c != r.contentOf(link.Page) {
		return flavor.Landing{}, flavor.NotServed("the config leaves its version out")
	}
	if errors.Is(err, fs.ErrNotExist) && !r.site.KnowsBase && path.IsAbs(address) {
		_, afterBase, _ := strings.Cut(address[1:], "/")
		if _, err := r.site.Browse(ctx, link, "/"+afterBase); err == nil && afterBase != "" {
			return flavor.Landing{}, flavor.Unknowable("It may start with the site's baseUrl, which is computed")
		}
	}
	return landing, err
}

func (r *rules) findAsset(link flavor.Lookup) (flavor.Landing, error) {
	return r.site.FindFile(link, r.candidates(link, r.static...)...)
}

// candidates returns the files that a link may name. A leading "/" stands for each of the roots.
func (r *rules) candidates(link flavor.Lookup, roots ...string) (names []string) {
	if rest, ok := strings.CutPrefix(link.Path, site.FolderAlias); ok {
		return []string{path.Join(r.site.Dir(), rest)}
	}
	if !path.IsAbs(link.Path) {
		roots = []string{link.Dir}
	}
	for _, root := range roots {
		names = append(names, path.Join(root, link.Path))
	}
	return names
}

// findPage follows a link to a Markdown file, which must be a page of the same content folder.
func (r *rules) findPage(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	from, _ := r.original(link.From)
	c := cmp.Or(r.contentOf(from), r.contentOf(link.Page)) // An imported file keeps its own folder.
	if c == nil {
		return flavor.Landing{}, fs.ErrNotExist
	}
	names := r.candidates(link, c.dir, r.site.Dir())
	if isBare(link.Path) {
		names = append(names, path.Join(c.dir, link.Path), path.Join(r.site.Dir(), link.Path))
	}
	landing, err := r.site.FindFile(link, names...)
	if err == nil {
		err = r.checkLinkable(c, landing.Path)
	} else if path.IsAbs(link.Path) {
		if static, err := r.findAsset(link); err == nil {
			return static, nil
		}
	}
	return landing, cmp.Or(ctx.Err(), err)
}

// checkLinkable returns why a page of a content folder cannot link to a file by its name, or nil.
func (r *rules) checkLinkable(from *content, target string) error {
	switch c := r.contentOf(target); {
	case c == nil || !r.publishes(c, target):
		return flavor.NotServed(target + " is not published")
	case c != from:
		return flavor.NotServed("a link by file name cannot leave its docs, version or blog")
	}
	return nil
}
