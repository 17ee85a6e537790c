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
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Generator is Docusaurus.
var Generator = &site.Generator{
	Profile: site.NewProfile(scan.DocusaurusSyntax, slug.Docusaurus{FootnotePrefix: usualFootnotePrefix}.Rule()),
	Marker:  marker,
	Read:    read,
}

func marker(files *tree.Tree, dir string) (string, bool) {
	const stem = "docusaurus.config."
	return site.FirstIn(files, dir, stem+"ts", stem+"mts", stem+"cts", stem+"js", stem+"mjs", stem+"cjs")
}

type rules struct {
	site     *site.Site
	config   *data.Value
	contents []*content
	byDir    map[string]*content
	inLocale map[string]*content // by their field of that name
	i18n     string              // the folder of the locales
	static   []string            // the folders whose files are served from the top
	plugins  []plugin            // other than those that add a content folder
}

func (r *rules) Holds(name string) bool {
	original, _ := r.original(name)
	return r.contentOf(original) != nil
}

// contentOf returns the innermost content folder that holds a file, or nil.
func (r *rules) contentOf(name string) *content {
	if c := innermost(r.byDir, name); c != nil && site.InContent(c.dir, name) {
		return c
	}
	return nil
}

// innermost returns the content at the nearest folder that holds a file, or nil.
func innermost(byFolder map[string]*content, name string) *content {
	for byFolder[name] == nil && name != tree.Dir(name) {
		name = tree.Dir(name)
	}
	return byFolder[name]
}

// original returns the file that a translation stands in for, and the folder of
// its locale. Any other file is its own original, and has no such folder.
func (r *rules) original(name string) (original, localeDir string) {
	if !tree.Holds(r.i18n, name) {
		return name, ""
	}
	locale, rest, _ := strings.Cut(tree.Relative(r.i18n, name), "/")
	if c := innermost(r.inLocale, rest); c != nil {
		return tree.Rebase(rest, c.inLocale, c.dir), path.Join(r.i18n, locale)
	}
	return name, ""
}

// translation returns the file that stands in for an original in a locale, if there is one.
func (r *rules) translation(name, localeDir string) (tree.Entry, bool) {
	if localeDir == "" {
		return tree.Entry{}, false
	}
	c := r.contentOf(name)
	if c == nil {
		return tree.Entry{}, false
	}
	entry, err := r.site.Files.Stat(path.Join(localeDir, c.inLocale, tree.Relative(c.dir, name)))
	return entry, err == nil && !entry.Type.IsDir()
}

var frontMatterKeys = []string{"id", "slug", "draft", "parse_number_prefixes", "mdx"}

func (r *rules) frontMatter(name string) *data.Value {
	if !source.MayBePage(name) {
		return nil
	}
	return r.site.FrontMatter(name, frontMatterKeys)
}

// Dialect turns MDX off where the page's front matter or the config asks for plain Markdown.
func (r *rules) Dialect(file *tree.File) scan.Dialect {
	format := r.config.Get("markdown", "format")
	if source.MayBePage(file.Path) {
		format = cmp.Or(r.site.FrontMatterOf(file, frontMatterKeys).Get("mdx", "format"), format)
	}
	dialect := scan.Dialect{Syntax: r.site.Profile.Syntax}
	if format.String() == "md" || format.String() == "detect" && !strings.EqualFold(path.Ext(file.Path), ".mdx") {
		dialect.Syntax &^= scan.MDX
	}
	return dialect
}
