// Package mkdocs reads the sites of MkDocs, and of its successor Zensical.
//
// Every Markdown file in the docs folder is a page: a/b.md is served at /a/b/, or
// at /a/b.html if "use_directory_urls" is off, and a/index.md or a/README.md at /a/.
// Other files are copied. MkDocs rewrites a relative Markdown link that names a
// file of the site, and leaves any other link to the browser. Extensions decide the
// syntax, and plugins may add pages, anchors and kinds of link.
package mkdocs

import (
	"cmp"
	"context"
	"path"
	"strings"

	"github.com/git-pkgs/gitignore"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/region"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Generator is MkDocs. A lone text is read with the extensions that most sites turn on.
var Generator = &site.Generator{
	Profile: site.NewProfile(scan.MkDocsSyntax, slug.MkDocs{Separator: "-", Attributes: true}.Rule()),
	Marker:  marker,
	Read:    read,
}

func marker(files *tree.Tree, dir string) (string, bool) {
	return site.FirstIn(files, dir, "mkdocs.yml", "mkdocs.yaml", "zensical.toml", "zensical.yml")
}

type rules struct {
	site                *site.Site
	config              *data.Value
	extensions, plugins addOns
	docs                string // the folder of the pages
	excluded            *gitignore.Matcher
	snippetDirs         []string
	languages           languages
}

func (r *rules) Holds(name string) bool { return site.InContent(r.docs, name) }

// serves reports whether a file is built or copied.
func (r *rules) serves(name string) bool {
	if !tree.Holds(r.docs, name) || r.excluded.MatchPath(tree.Relative(r.docs, name), false) {
		return false
	}
	isReadme := source.IsMarkdown(name) && site.TrimExt(path.Base(name)) == "README"
	return !isReadme || !r.site.Files.Has(path.Dir(name), "index.md") // Both would have the same URL.
}

// url returns the URL of a page, given its path from the docs folder.
func (r *rules) url(name string) string {
	stem := "/" + site.TrimExt(r.languages.sitePath(name))
	switch base := path.Base(stem); {
	case base == "index" || base == "README":
		return site.Folder(path.Dir(stem))
	case r.config.Get("use_directory_urls").Bool(true):
		return stem + "/"
	}
	return stem + ".html"
}

func (r *rules) Publish(ctx context.Context, table *site.Table) error {
	files, err := r.site.Files.Below(ctx, r.docs)
	blog, hasBlog := r.plugins["blog"]
	blogDir := cmp.Or(blog.Get("blog_dir").String(), "blog")
	for _, name := range files {
		// A post's URL is made from its date and title, and so is left unknown.
		isPost := hasBlog && tree.Holds(path.Join(r.docs, blogDir, "posts"), name)
		if source.IsMarkdown(name) && !isPost {
			table.AddPage(r.url(tree.Relative(r.docs, name)), name, r.serves(name))
		}
	}
	if hasBlog {
		table.AddGeneratedBelow("a page of the blog", site.Folder(blogDir))
	}
	for from, to := range r.plugins["redirects"].Get("redirect_maps").Fields() {
		address, _, _ := strings.Cut(to.String(), "#")
		if !scan.IsExternal(address) {
			address = r.site.Base.Prefix(r.url(address))
		}
		table.Add(r.url(from), r.site.Redirect("/", address))
	}
	for _, language := range r.languages.others {
		table.AddGeneratedBelow("a page that stands in for a translation", site.Folder(language))
	}
	table.AddGenerated("a file that a build makes",
		"/404.html", "/sitemap.xml", "/objects.inv", "/llms.txt", "/llms-full.txt")
	table.AddGenerated("a file of the theme's", "/img/favicon.ico", "/assets/images/favicon.png")
	isCopied := func(name string) bool { return !source.IsMarkdown(name) && r.serves(name) }
	for _, dir := range []string{r.docs, path.Join(r.docs, r.languages.mainFolder())} {
		table.AddStatic(site.Mount{URL: "/", Dir: dir, Serves: isCopied})
	}
	if theme := r.config.Get("theme", "custom_dir"); theme != nil {
		table.AddStatic(site.Mount{URL: "/", Dir: r.site.Path(theme, ".")})
	}
	table.AddSources("/", r.docs)
	table.AddHostRedirects(path.Join(r.docs, "_redirects"))
	return err
}

// Dialect adds the tags of the include-markdown plugin, unless the config changes their brackets.
func (r *rules) Dialect(*tree.File) scan.Dialect {
	dialect := scan.Dialect{Syntax: r.site.Profile.Syntax}
	if options, ok := r.plugins[includeMarkdown]; ok && options.Get("opening_tag") == nil {
		dialect.Including = "include-markdown "
		if !r.plugins.has("macros") { // That plugin's Jinja has an "include" tag of its own.
			dialect.Including += "include "
		}
	}
	return dialect
}

// Part reads a region's name, or "2:4" with either end optional. Of several ranges
// with commas between, it takes all from the first line to the last.
func (r *rules) Part(file *tree.File, selector string) (site.Part, bool) {
	if !site.IsLineRange(selector) {
		return site.Region(file, region.Scissors, selector)
	}
	all := source.Span{Start: len(file.Text)}
	for lines := range strings.SplitSeq(selector, ",") {
		first, last, _ := strings.Cut(lines, ":")
		part, ok := site.LineRange(file, first, last)
		if !ok {
			return part, false
		}
		all = source.Span{Start: min(all.Start, part.Span.Start), End: max(all.End, part.Span.End)}
	}
	return site.Part{Span: all}, true
}
