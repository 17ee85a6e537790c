package flavor

import (
	"cmp"
	"context"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// publishes reports whether a file of some content becomes a page.
func (d *docusaurusSite) publishes(c *content, name string) bool {
	own := tree.Relative(c.dir, name)
	excluded := anyStep(own, func(step string) bool { return strings.HasPrefix(step, "_") })
	matches := func(glob string) bool { return doublestar.MatchUnvalidated(strings.TrimPrefix(glob, "./"), own) }
	if given := c.options.Get("exclude"); given.Is(data.List) {
		excluded = slices.ContainsFunc(given.Strings(), matches)
	}
	if given := c.options.Get("include"); given.Is(data.List) && !excluded {
		excluded = !slices.ContainsFunc(given.Items, func(glob *data.Value) bool {
			return !glob.Is(data.Scalar) || strings.Contains(glob.Text, "(") || matches(glob.Text) // What cannot be read may match.
		})
	}
	return !excluded && !d.front(name).Get("draft").Bool(false)
}

func (d *docusaurusSite) publish(ctx context.Context, table *site.Table) error {
	table.BareHTML = true
	for _, c := range d.contents {
		if err := d.publishContent(ctx, table, c); err != nil {
			return err
		}
	}
	for _, dir := range d.static {
		table.AddStatic(site.Mount{URL: "/", Dir: dir})
		table.AddHostRedirects(path.Join(dir, "_redirects"))
	}
	table.AddHostRedirects(path.Join(d.site.Dir(), "_redirects"))
	table.AddMade("a page that Docusaurus makes", "/404.html", "/search/", "/sitemap.xml", "/llms.txt", "/llms-full.txt")
	for _, locale := range d.config.Get("i18n", "locales").Strings() {
		if locale != d.config.Get("i18n", "defaultLocale").String() {
			table.Open(site.Folder(locale), "a translation")
		}
	}
	for _, p := range d.plugins {
		d.publishPlugin(table, p)
	}
	return nil
}

func (d *docusaurusSite) publishContent(ctx context.Context, table *site.Table, c *content) error {
	files, err := d.site.files.Below(ctx, c.dir)
	if err != nil {
		return err
	}
	err = parallel.Each(ctx, len(files), func(i int) error {
		d.front(files[i]) // It is kept for later.
		return nil
	})
	for _, name := range files {
		switch extension := path.Ext(name); {
		case d.contentOf(name) != c:
		case extension == ".md" || extension == ".mdx" || c.kind == "pages" && slices.Contains([]string{".js", ".jsx", ".ts", ".tsx"}, extension):
			table.AddPage(d.withSlash(d.url(c, name)), name, d.publishes(c, name))
		case c.kind == "docs" && withoutExtension(path.Base(name)) == "_category_":
			d.publishCategory(table, c, name)
		}
	}
	table.AddSources(c.url, c.dir)
	if c.options.Is(data.Computed) || c.options.Get("routeBasePath").Is(data.Computed) || c.options.Get("path").Is(data.Computed) {
		table.Open("/", "a page whose place the config computes")
	}
	switch {
	case c.kind == "docs":
		table.Open(c.url+"tags/", "a page of tags")
		d.publishSidebars(table, c)
	case c.kind == "blog" && len(files) > 0:
		table.AddMade("a page of the blog", c.url, c.url+"archive/", c.url+"rss.xml", c.url+"atom.xml", c.url+"feed.json")
		for _, list := range []string{"tags/", "page/", "authors/"} {
			table.Open(c.url+list, "a page of the blog")
		}
	}
	return err
}

func (d *docusaurusSite) withSlash(url string) string {
	switch setting := d.config.Get("trailingSlash"); {
	case setting.Bool(false):
		return site.Folder(url)
	case !setting.Bool(true):
		return path.Clean(url)
	}
	return url
}

var (
	numberPrefix  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d+\s*[-_.]+\s*([^-_.\s].*)$`) })
	dateOrVersion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d+[-_.]\d`) })
	datedPost     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.*)(\d{4})[-/](\d\d?)[-/](\d\d?)[-/]?(.*)$`) })
)

// withoutNumbers drops such prefixes as "01-" from each part of a path.
func withoutNumbers(name string) string {
	steps := strings.Split(name, "/")
	for i, step := range steps {
		if step != "" && '0' <= step[0] && step[0] <= '9' && !dateOrVersion().MatchString(step) {
			steps[i] = numberPrefix().ReplaceAllString(step, "$1")
		}
	}
	return strings.Join(steps, "/")
}

func (d *docusaurusSite) url(c *content, name string) string {
	front, stem := d.front(name), withoutExtension(tree.Relative(c.dir, name))
	given := front.Get("slug").String()
	if c.kind == "docs" {
		return c.url + strings.TrimPrefix(docSlug(stem, given, front, c.options.Get("numberPrefixParser").Bool(true)), "/")
	}
	isIndex := path.Base(stem) == "index"
	if isIndex {
		stem = path.Dir(stem)
	}
	switch parts := datedPost().FindStringSubmatch(stem); {
	case given != "":
		return c.url + strings.TrimPrefix(given, "/")
	case c.kind == "blog" && parts != nil:
		return path.Join(c.url, parts[2], parts[3], parts[4], parts[1]+parts[5])
	case c.kind == "pages" && isIndex:
		return site.Folder(c.url, stem)
	}
	return path.Join(c.url, stem)
}

// docSlug returns a doc's URL below that of its version.
func docSlug(stem, given string, front *data.Value, parsesNumbers bool) string {
	dir, base := path.Dir(stem), path.Base(stem)
	isFolderPage := slices.ContainsFunc([]string{"index", "readme", path.Base(dir)}, func(name string) bool { return strings.EqualFold(name, base) })
	if parsesNumbers && front.Get("parse_number_prefixes").Bool(true) {
		dir, base = withoutNumbers(dir), withoutNumbers(base)
	}
	switch {
	case path.IsAbs(given):
		return given
	case given == "" && isFolderPage:
		return site.Folder(dir)
	}
	url, _ := site.Base("/").Follow(site.Folder(dir), cmp.Or(given, front.Get("id").String(), base))
	return url
}

const categoryIndex = "the index of a category"

// publishCategory adds the index that a _category_ file may ask for.
func (d *docusaurusSite) publishCategory(table *site.Table, c *content, name string) {
	category, err := d.site.readData(name)
	if err != nil || !category.Is(data.Map) {
		table.Open(c.url+"category/", categoryIndex)
		return
	}
	addIndex(table, c, category, withoutNumbers(path.Base(path.Dir(name))))
}

func addIndex(table *site.Table, c *content, category *data.Value, label string) {
	if link := category.Get("link"); link.Get("type").String() == "generated-index" {
		own := "category/" + slug.Of(cmp.Or(category.Get("label").String(), label))
		table.AddMade(categoryIndex, site.Folder(c.url, cmp.Or(link.Get("slug").String(), own)))
	}
}

// publishSidebars adds the indexes that the sidebars ask for.
func (d *docusaurusSite) publishSidebars(table *site.Table, c *content) {
	name, ok := firstIn(d.site.files, d.site.Dir(), "sidebars.ts", "sidebars.js", "sidebars.mjs", "sidebars.json")
	if given := c.options.Get("sidebarPath"); given.Is(data.Scalar) {
		name, ok = d.site.in(given, ""), given.Bool(true)
	}
	if !ok {
		return
	}
	sidebars, err := d.site.readData(name)
	if err != nil || !sidebars.Is(data.Map) || d.site.mentions(name, "generated-index") {
		table.Open(c.url+"category/", categoryIndex) // Code may make more, and labels may repeat.
	}
	seen := map[*data.Value]bool{}
	var visit func(*data.Value)
	visit = func(value *data.Value) {
		if value == nil || seen[value] {
			return
		}
		seen[value] = true
		addIndex(table, c, value, "")
		for _, item := range value.Items {
			visit(item)
		}
	}
	visit(sidebars)
}

// publishPlugin adds the routes of a plugin, as far as its options tell.
func (d *docusaurusSite) publishPlugin(table *site.Table, p plugin) {
	const maker = "a page that a plugin makes"
	for _, redirect := range p.options.Get("redirects").List() {
		for _, from := range redirect.Get("from").Strings() {
			table.Add(site.Folder(from), d.site.redirect("/", d.site.withBase(redirect.Get("to").String())))
		}
	}
	if strings.Contains(p.name, "client-redirects") {
		table.DropsHTML = slices.Contains(p.options.Get("fromExtensions").Strings(), "html")
	}
	for _, key := range []string{"routeBasePath", "route"} {
		if given := p.options.Get(key); given.Is(data.Scalar) && site.Folder(given.Text) != "/" {
			table.Open(site.Folder(given.Text), maker)
		}
	}
	if strings.Contains(p.name, "typedoc-api") {
		table.Open("/api/", maker)
	}
}
