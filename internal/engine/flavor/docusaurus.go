package flavor

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

const (
	docusaurusMarkdown = scan.Metadata | scan.HTMLHeadings | scan.Containers | scan.AltInHeadings
	docusaurusSyntax   = docusaurusMarkdown | scan.MDX
)

var (
	docusaurus      = siteProfile("docusaurus", docusaurusSyntax, slug.Docusaurus, docusaurusSites)
	docusaurusSites = &Generator{Marker: docusaurusMarker, read: readDocusaurus}
)

func docusaurusMarker(files *tree.Tree, dir string) (string, bool) {
	const stem = "docusaurus.config."
	return firstIn(files, dir, stem+"ts", stem+"mts", stem+"cts", stem+"js", stem+"mjs", stem+"cjs")
}

type docusaurusSite struct {
	plainPages
	config   *data.Value
	contents []*content
	static   []string
	plugins  []plugin // but for those of content
}

func (d *docusaurusSite) Holds(name string) bool {
	original, _ := d.original(name)
	return d.contentOf(original) != nil
}

// contentOf returns the innermost folder of content that holds a file.
func (d *docusaurusSite) contentOf(name string) (found *content) {
	for _, c := range d.contents {
		if holdsPage(c.dir, name) && (found == nil || len(c.dir) > len(found.dir)) {
			found = c
		}
	}
	return found
}

// original returns the file that a translation stands in for, and the folder of
// its locale. Any other file is its own original.
func (d *docusaurusSite) original(name string) (original, locale string) {
	i18n := path.Join(d.site.Dir(), "i18n")
	if !tree.Holds(i18n, name) {
		return name, ""
	}
	language, rest, _ := strings.Cut(tree.Relative(i18n, name), "/")
	for _, c := range d.contents {
		if tree.Holds(c.translated, rest) {
			return path.Join(c.dir, tree.Relative(c.translated, rest)), path.Join(i18n, language)
		}
	}
	return name, ""
}

// translation returns the file that stands in for another in a locale, if there is one.
func (d *docusaurusSite) translation(name, locale string) (tree.Entry, bool) {
	c := d.contentOf(name)
	if locale == "" || c == nil {
		return tree.Entry{}, false
	}
	entry, err := d.site.files.Stat(path.Join(locale, c.translated, tree.Relative(c.dir, name)))
	return entry, err == nil && !entry.Type.IsDir()
}

func (d *docusaurusSite) Dialect(file *tree.File) scan.Dialect {
	format := cmp.Or(d.front(file.Path).Get("mdx", "format"), d.config.Get("markdown", "format")).String()
	if format == "md" || format == "detect" && !strings.EqualFold(path.Ext(file.Path), ".mdx") {
		return scan.Dialect{Syntax: d.site.Profile.Syntax &^ scan.MDX}
	}
	return scan.Dialect{Syntax: d.site.Profile.Syntax}
}

func (d *docusaurusSite) front(name string) *data.Value {
	if !source.IsMarkdown(name) {
		return nil
	}
	return d.site.frontMatter(name, "id", "slug", "draft", "parse_number_prefixes", "mdx")
}

var apiComponent = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^import .*(APITable|ApiTable|@theme/Api|Redoc)`) })

// Fills looks for the components that give ids to the rows of a reference.
func (d *docusaurusSite) Fills(page *scan.Index) bool { return apiComponent().MatchString(page.Text) }

func (d *docusaurusSite) find(ctx context.Context, link Lookup) (Landing, error) {
	own := link.FromFolder()
	_, locale := d.original(link.Page)
	link.Page, _ = d.original(link.Page)
	if from, translated := d.original(link.From); translated != "" {
		if entry, err := d.site.files.Stat(own); err == nil && !entry.Type.IsDir() && (link.Embed || link.Kind == scan.MarkdownLink) {
			return Landing{Entry: entry}, nil
		}
		link.Dir = path.Dir(from)
	}
	landing, err := d.findOriginal(ctx, link)
	if entry, ok := d.translation(landing.Path, locale); ok && err == nil {
		landing.Entry = entry
	}
	return landing, err
}

func (d *docusaurusSite) findOriginal(ctx context.Context, link Lookup) (Landing, error) {
	address, isPlain := strings.CutPrefix(link.Path, "pathname://")
	switch {
	case link.Kind == scan.HTMLLink:
		return d.site.browse(ctx, link, address)
	case isPlain || link.Kind == scan.RouteLink:
	case link.Kind == scan.IncludeLink && !tree.IsRelative(address) && !strings.HasPrefix(address, "@site/") && !path.IsAbs(address):
		return Landing{}, Unknowable("It is imported through an alias, or from a package")
	case link.Kind == scan.IncludeLink:
		return d.site.file(link, d.assets(link, []string{d.site.Dir()})...)
	case link.Embed:
		return d.site.file(link, d.assets(link, d.static)...)
	case path.Ext(address) == ".md" || path.Ext(address) == ".mdx":
		return d.findPage(ctx, link)
	case path.Ext(address) != "" && path.Ext(address) != ".html":
		if landing, err := d.site.file(link, d.assets(link, d.static)...); err == nil {
			return landing, nil
		}
	}
	if !strings.HasPrefix(address+"/", string(d.site.base)) {
		address = d.site.withBase(address)
	}
	return d.site.browse(ctx, link, address)
}

// assets returns where the bundler looks for a file. After "/", that is in roots.
func (d *docusaurusSite) assets(link Lookup, roots []string) (names []string) {
	if rest, ok := strings.CutPrefix(link.Path, "@site/"); ok {
		return []string{path.Join(d.site.Dir(), rest)}
	}
	if !path.IsAbs(link.Path) {
		roots = []string{link.Dir}
	}
	for _, root := range roots {
		names = append(names, path.Join(root, link.Path))
	}
	return names
}

// findPage follows a link to a Markdown file, which cannot leave its own content.
func (d *docusaurusSite) findPage(ctx context.Context, link Lookup) (Landing, error) {
	from, _ := d.original(link.From)
	c := cmp.Or(d.contentOf(from), d.contentOf(link.Page)) // A partial keeps its own.
	if c == nil {
		return Landing{}, fs.ErrNotExist
	}
	names := d.assets(link, []string{c.dir, d.site.Dir()})
	if !tree.IsRelative(link.Path) && !path.IsAbs(link.Path) && !strings.HasPrefix(link.Path, "@site/") {
		names = append(names, path.Join(c.dir, link.Path), path.Join(d.site.Dir(), link.Path))
	}
	landing, err := d.site.file(link, names...)
	switch {
	case err != nil && path.IsAbs(link.Path):
		if static, err := d.site.file(link, d.assets(link, d.static)...); err == nil {
			return static, nil
		}
	case err != nil:
	case d.contentOf(landing.Path) == nil || !d.publishes(d.contentOf(landing.Path), landing.Path):
		err = NotServed(landing.Path + " is not published")
	case d.contentOf(landing.Path) != c:
		err = NotServed("a link by file name cannot leave its docs, version or blog")
	}
	return landing, cmp.Or(ctx.Err(), err)
}
