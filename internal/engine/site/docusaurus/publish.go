package docusaurus

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/tree"
)

func (r *rules) Publish(ctx context.Context, table *site.Table) error {
	table.BareHTML = true
	for _, c := range r.contents {
		if err := r.publishContent(ctx, table, c); err != nil {
			return err
		}
	}
	for _, dir := range r.static {
		table.AddStatic(site.Mount{URL: "/", Dir: dir})
		table.AddHostRedirects(path.Join(dir, "_redirects"))
	}
	table.AddHostRedirects(path.Join(r.site.Dir(), "_redirects"))
	table.AddGenerated("a page that Docusaurus makes",
		"/404.html", "/search/", "/sitemap.xml", "/llms.txt", "/llms-full.txt")
	r.publishLocales(table)
	for _, p := range r.plugins {
		r.publishPlugin(table, p)
	}
	return nil
}

// publishLocales adds the prefix of each locale but the default one.
func (r *rules) publishLocales(table *site.Table) {
	i18n := r.config.Get("i18n")
	locales := i18n.Get("locales").Strings()
	if i18n.Lookup("locales").HasCode() {
		for name := range r.site.Files.Children(r.i18n) {
			locales = append(locales, name)
		}
	}
	for _, locale := range locales {
		url := site.Folder(locale)
		if base := i18n.Get("localeConfigs", locale, "baseUrl"); base.Is(data.Scalar) {
			url, _ = r.site.Base.Follow("/", site.Folder(base.Text))
		}
		if locale != i18n.Get("defaultLocale").String() && url != "/" {
			table.AddGeneratedBelow("a translation", url)
		}
	}
}

func (r *rules) publishContent(ctx context.Context, table *site.Table, c *content) error {
	files, err := r.site.Files.Below(ctx, c.dir)
	if err != nil {
		return err
	}
	err = parallel.Each(ctx, len(files), func(i int) error {
		r.frontMatter(files[i]) // It is cached, so the loop below does not wait for the disk.
		return nil
	})
	c.byID = map[string]string{}
	for _, name := range files {
		if r.contentOf(name) != c {
			continue
		}
		if c.isPageSource(name) {
			c.byID[r.IDOf(name)] = name
			table.AddPage(r.withTrailingSlash(r.url(c, name)), name, r.publishes(c, name))
		} else if c.kind == docs && isCategoryFile(name) {
			r.publishCategory(table, c, name)
		}
	}
	table.AddSources(c.url, c.dir)
	switch {
	case c.kind == docs:
		table.AddGeneratedBelow("a page of tags", c.listURL("tagsBasePath", "tags"))
		r.publishSidebars(table, c)
	case c.kind == blog && len(files) > 0:
		const what = "a page of the blog"
		table.AddGenerated(what, c.url, c.url+"rss.xml", c.url+"atom.xml", c.url+"feed.json")
		table.AddGenerated(what, c.listURL("archiveBasePath", "archive"))
		for _, list := range []string{"tags", "page", "authors"} {
			table.AddGeneratedBelow(what, c.listURL(list+"BasePath", list))
		}
	}
	return err
}

// listURL returns the URL of a list that the plugin makes, whose name an option may change.
func (c *content) listURL(option, usual string) string {
	return site.Folder(c.url, cmp.Or(c.options.Get(option).String(), usual))
}

// isPageSource reports whether a file is Markdown, or a React component among the plain pages.
func (c *content) isPageSource(name string) bool {
	switch path.Ext(name) {
	case ".md", ".mdx":
		return true
	case ".js", ".jsx", ".ts", ".tsx":
		return c.kind == pages
	}
	return false
}

// publishes reports whether a file of a content folder becomes a page. By default,
// one does not if it is a draft, or if a name in its path starts with "_".
func (r *rules) publishes(c *content, name string) bool {
	inContent := tree.Relative(c.dir, name)
	matches := func(glob string) bool { return doublestar.MatchUnvalidated(strings.TrimPrefix(glob, "./"), inContent) }
	mayMatch := func(glob *data.Value) bool { // A glob that is code, or has a "(group)", cannot be read.
		return !glob.Is(data.Scalar) || strings.Contains(glob.Text, "(") || matches(glob.Text)
	}
	excluded := strings.Contains("/"+inContent, "/_") || matches("**/*.test.{js,jsx,ts,tsx}")
	if globs := c.options.Get("exclude"); globs != nil {
		excluded = slices.ContainsFunc(globs.Strings(), matches)
	}
	if globs := c.options.Get("include"); globs.Is(data.List) && !excluded {
		excluded = !slices.ContainsFunc(globs.Items, mayMatch)
	}
	return !excluded && !r.frontMatter(name).Get("draft").Bool(false)
}

func isCategoryFile(name string) bool { return site.TrimExt(path.Base(name)) == "_category_" }

const categoryIndex = "the index of a category"

// publishCategory adds the index page that a _category_ file may ask for.
func (r *rules) publishCategory(table *site.Table, c *content, name string) {
	category, err := r.site.Decode(name)
	if err != nil || !category.Is(data.Map) {
		table.AddGeneratedBelow(categoryIndex, c.url+"category/")
		return
	}
	addCategoryIndex(table, c, category, withoutNumbers(path.Base(path.Dir(name))))
}

func addCategoryIndex(table *site.Table, c *content, category *data.Value, defaultLabel string) {
	if link := category.Get("link"); link.Get("type").String() == "generated-index" {
		defaultSlug := "category/" + slug.Of(cmp.Or(category.Get("label").String(), defaultLabel))
		table.AddGenerated(categoryIndex, site.Folder(c.url, cmp.Or(link.Get("slug").String(), defaultSlug)))
	}
}

// sidebarsOf returns the file of some docs' sidebars. If the config does not name it, it is the usual one.
func (r *rules) sidebarsOf(c *content) (name string, ok bool) {
	switch setting := c.options.Get("sidebarPath"); {
	case c.sidebars != "":
		return site.FirstIn(r.site.Files, path.Dir(c.sidebars), path.Base(c.sidebars))
	case setting.Is(data.Scalar):
		return r.site.Path(setting, ""), setting.Bool(true)
	}
	return site.FirstIn(r.site.Files, r.site.Dir(), "sidebars.ts", "sidebars.js", "sidebars.mjs", "sidebars.json")
}

// publishSidebars adds the index pages that the categories of the sidebars ask for.
func (r *rules) publishSidebars(table *site.Table, c *content) {
	name, ok := r.sidebarsOf(c)
	if c.options.Get("sidebarItemsGenerator") != nil || c.options.Get("sidebarPath").HasCode() {
		table.AddGeneratedBelow(categoryIndex, c.url+"category/")
	}
	if !ok {
		return
	}
	sidebars, err := r.site.Decode(name)
	if err != nil || !sidebars.Is(data.Map) || r.site.Mentions(name, "generated-index") {
		// Code may add categories, and a repeated label gets a number.
		table.AddGeneratedBelow(categoryIndex, c.url+"category/")
	}
	seen := map[*data.Value]bool{}
	var visit func(*data.Value)
	visit = func(value *data.Value) {
		if value == nil || seen[value] {
			return
		}
		seen[value] = true
		addCategoryIndex(table, c, value, "")
		for _, item := range value.Items {
			visit(item)
		}
	}
	visit(sidebars)
}

// publishPlugin adds the routes of a plugin, as far as its options tell.
func (r *rules) publishPlugin(table *site.Table, p plugin) {
	const what = "a page that a plugin makes"
	for _, redirect := range p.options.Get("redirects").List() {
		for _, from := range redirect.Get("from").Strings() {
			route := site.Route{NoSource: "a redirect whose target the config computes"}
			if to := redirect.Get("to"); to.Is(data.Scalar) {
				route = r.site.Redirect("/", r.site.WithBase(to.Text))
			}
			table.Add(site.Folder(from), route)
		}
	}
	if p.makesRedirects() {
		table.DropsHTML = slices.Contains(p.options.Get("fromExtensions").Strings(), "html")
	}
	for _, key := range []string{"routeBasePath", "route"} {
		if prefix := site.Folder(p.options.Get(key).String()); prefix != "/" {
			table.AddGeneratedBelow(what, prefix)
		}
	}
	if strings.Contains(p.name, "typedoc-api") {
		table.AddGeneratedBelow(what, "/api/")
	}
}
