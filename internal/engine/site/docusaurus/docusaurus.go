// Package docusaurus reads the sites of Docusaurus.
//
// Pages come from content folders: each version of each set of docs, the blog, and
// src/pages. Each folder has a URL prefix, and a page's path follows it without the
// extension and without number prefixes such as "01-". Front matter may replace it
// with "slug" or "id". A file in i18n/LOCALE stands in for the original it translates.
//
// A link that ends in ".md" or ".mdx" names a file in the same content folder. Images
// and imports are found as files, by the bundler. Any other link is left to the
// browser, after the base has been put before a leading "/".
package docusaurus

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Generator is Docusaurus.
var Generator = &site.Generator{
	Profile: site.NewProfile(scan.DocusaurusSyntax, slug.Docusaurus),
	Marker:  marker,
	Read:    read,
}

func marker(files *tree.Tree, dir string) (string, bool) {
	const stem = "docusaurus.config."
	return site.FirstIn(files, dir, stem+"ts", stem+"mts", stem+"cts", stem+"js", stem+"mjs", stem+"cjs")
}

// siteAlias starts a path at the site's own folder.
const siteAlias = "@site/"

type rules struct {
	site     *site.Site
	config   *data.Value
	contents []*content
	static   []string // the folders whose files are served from the top
	plugins  []plugin // other than those that add a content folder
}

func (r *rules) Holds(name string) bool {
	original, _ := r.original(name)
	return r.contentOf(original) != nil
}

// contentOf returns the innermost content folder that holds a file, or nil.
func (r *rules) contentOf(name string) (found *content) {
	for _, c := range r.contents {
		if site.InContent(c.dir, name) && (found == nil || len(c.dir) > len(found.dir)) {
			found = c
		}
	}
	return found
}

// original returns the file that a translation stands in for, and the folder of
// its locale. Any other file is its own original, and has no such folder.
func (r *rules) original(name string) (original, localeDir string) {
	i18n := path.Join(r.site.Dir(), "i18n")
	if !tree.Holds(i18n, name) {
		return name, ""
	}
	locale, rest, _ := strings.Cut(tree.Relative(i18n, name), "/")
	for _, c := range r.contents {
		if tree.Holds(c.inLocale, rest) {
			return path.Join(c.dir, tree.Relative(c.inLocale, rest)), path.Join(i18n, locale)
		}
	}
	return name, ""
}

// translation returns the file that stands in for an original in a locale, if there is one.
func (r *rules) translation(name, localeDir string) (tree.Entry, bool) {
	c := r.contentOf(name)
	if localeDir == "" || c == nil {
		return tree.Entry{}, false
	}
	entry, err := r.site.Files.Stat(path.Join(localeDir, c.inLocale, tree.Relative(c.dir, name)))
	return entry, err == nil && !entry.Type.IsDir()
}

var frontMatterKeys = []string{"id", "slug", "draft", "parse_number_prefixes", "mdx"}

func (r *rules) frontMatter(name string) *data.Value {
	if !source.IsMarkdown(name) {
		return nil
	}
	return r.site.FrontMatter(name, frontMatterKeys)
}

// Dialect turns MDX off where the page's front matter or the config asks for plain Markdown.
func (r *rules) Dialect(file *tree.File) scan.Dialect {
	format := r.config.Get("markdown", "format")
	if source.IsMarkdown(file.Path) {
		format = cmp.Or(r.site.FrontMatterOf(file, frontMatterKeys).Get("mdx", "format"), format)
	}
	dialect := scan.Dialect{Syntax: r.site.Profile.Syntax}
	if format.String() == "md" || format.String() == "detect" && !strings.EqualFold(path.Ext(file.Path), ".mdx") {
		dialect.Syntax &^= scan.MDX
	}
	return dialect
}

var apiImport = site.Pattern(`(?m)^import .*(APITable|ApiTable|@theme/Api|Redoc)`)

// importsAPITable reports whether a page uses a component that gives ids to the rows of a reference.
func importsAPITable(page *scan.Index) bool { return apiImport().MatchString(page.Text) }

// Find follows a link on a translated page from the place of its original, and then
// prefers the target's translation.
func (r *rules) Find(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	page, localeDir := r.original(link.Page)
	link.Page = page
	if from, fromLocaleDir := r.original(link.From); fromLocaleDir != "" {
		// A file that lies beside the translation itself comes first.
		entry, err := r.site.Files.Stat(link.FromFolder())
		if err == nil && !entry.Type.IsDir() && (link.Embed || link.Kind == scan.MarkdownLink) {
			return flavor.Landing{Entry: entry}, nil
		}
		link.Dir = path.Dir(from)
	}
	landing, err := r.findOriginal(ctx, link)
	if entry, ok := r.translation(landing.Path, localeDir); ok && err == nil {
		landing.Entry = entry
	}
	return landing, err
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
		return r.findAsset(link)
	case extension == ".md" || extension == ".mdx":
		return r.findPage(ctx, link)
	case extension != "" && extension != ".html":
		if landing, err := r.findAsset(link); err == nil {
			return landing, nil
		}
	}
	return r.findRoute(ctx, link, address)
}

// isBare reports whether a path starts with a name, and so does not say where it starts.
func isBare(name string) bool {
	return !tree.IsRelative(name) && !path.IsAbs(name) && !strings.HasPrefix(name, siteAlias)
}

// findRoute follows an address, to which Docusaurus adds the base unless it is there.
func (r *rules) findRoute(ctx context.Context, link flavor.Lookup, address string) (flavor.Landing, error) {
	if !strings.HasPrefix(address+"/", string(r.site.Base)) {
		address = r.site.WithBase(address)
	}
	return r.site.Browse(ctx, link, address)
}

func (r *rules) findAsset(link flavor.Lookup) (flavor.Landing, error) {
	return r.site.FindFile(link, r.candidates(link, r.static...)...)
}

// candidates returns the files that a link may name. A leading "/" stands for each of the roots.
func (r *rules) candidates(link flavor.Lookup, roots ...string) (names []string) {
	if rest, ok := strings.CutPrefix(link.Path, siteAlias); ok {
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
