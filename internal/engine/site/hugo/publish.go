package hugo

import (
	"cmp"
	"context"
	"path"
	"strings"
	"time"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/tree"
)

const listPage = "a list that Hugo makes"

func (r *rules) Publish(ctx context.Context, table *site.Table) error {
	pages, resources, err := r.readContent(ctx)
	if err != nil {
		return err
	}
	r.byFile = map[string]*page{}
	r.byKey = map[pageKey]*page{}
	r.byName = map[pageKey]*page{}
	for _, p := range pages {
		r.byFile[p.file] = cmp.Or(r.byFile[p.file], p)
		if first := r.byKey[p.pageKey]; first == nil || p.isBundle() && !first.isBundle() {
			r.byKey[p.pageKey] = p
		}
	}
	for _, p := range pages {
		r.publishPage(table, p)
	}
	for _, resource := range resources {
		r.publishResource(table, resource)
	}
	r.publishLists(table)
	// These are the usual names of a template from which Hugo makes "_redirects".
	for _, name := range []string{"index.redirects", "home.redirects", "index.redir", "home.redir"} {
		table.AddHostRedirects(path.Join(r.layouts[0], name))
	}
	for m := range r.mountsOf(static) {
		table.AddStatic(site.Mount{URL: m.target, Dir: m.dir})
		table.AddHostRedirects(path.Join(m.dir, "_redirects"))
	}
	for m := range r.mountsOf(content) {
		table.AddSources(site.Folder(r.home(cmp.Or(m.language, r.languages[0])), m.target), m.dir)
	}
	return nil
}

func (r *rules) publishPage(table *site.Table, p *page) {
	frontMatter := p.frontMatter
	for bundle := range r.bundlesAround(p) {
		if bundle.kind == leafBundle && bundle != p && bundle.path != "/" {
			table.AddPage(r.url(bundle), p.file, false) // It is only a resource of that page.
			return
		}
		for _, cascade := range bundle.frontMatter.Get("cascade").List() {
			if cascade.Get("target") == nil && cascade.Get("_target") == nil {
				frontMatter = frontMatter.Over(cascade)
			}
		}
	}
	p.published = r.isPublished(frontMatter)
	url := r.url(p)
	isFirstMount := r.byFile[p.file] == p // A file may be mounted again, as for another language.
	if isFirstMount {
		table.AddPage(url, p.file, p.published)
	}
	if !p.published {
		return
	}
	if !isFirstMount || !strings.HasSuffix(url, "/") {
		table.Add(url, site.Route{File: p.file})
	}
	name := pageKey{p.language, path.Base(p.path)}
	if _, taken := r.byName[name]; taken {
		r.byName[name] = nil
	} else {
		r.byName[name] = p
	}
	for _, alias := range p.frontMatter.Get("aliases").Strings() {
		starts := []string{path.Dir(path.Clean(url))}
		if path.IsAbs(alias) {
			starts = []string{"/", r.home(p.language)}
		}
		for _, start := range starts {
			table.Add(asURL(path.Join("/", start, alias)), site.Route{File: p.file})
		}
	}
}

// isPublished reports whether a build made today would render a page with that front matter.
func (r *rules) isPublished(frontMatter *data.Value) bool {
	today := time.Now().Format(time.DateOnly)
	day := func(value *data.Value) string {
		if date := dateOf(value); !date.IsZero() {
			return date.Format(time.DateOnly)
		}
		return today
	}
	render := cmp.Or(frontMatter.Get("build", "render"), frontMatter.Get("_build", "render"))
	if render.String() == "never" || !render.Bool(true) || frontMatter.Get("headless").Bool(false) {
		return false
	}
	isDraft := frontMatter.Get("draft").Bool(false)
	isFuture := day(cmp.Or(frontMatter.Get("publishDate"), frontMatter.Get("date"))) > today
	isExpired := day(frontMatter.Get("expiryDate")) < today
	return (!isDraft || r.config.Get("buildDrafts").Bool(false)) &&
		(!isFuture || r.config.Get("buildFuture").Bool(false)) &&
		(!isExpired || r.config.Get("buildExpired").Bool(false))
}

// publishResource serves a file that is no page: at its own path, and below the URL of its bundle.
func (r *rules) publishResource(table *site.Table, resource *page) {
	home := r.home(resource.language)
	if strings.HasPrefix(path.Base(resource.casedPath), "_content.") {
		table.AddGeneratedBelow("a page that a content adapter makes", site.Folder(home, r.urlize(resource.folder)))
		return
	}
	url := path.Join(home, resource.casedPath)
	table.Add(url, site.Route{File: resource.file})
	for bundle := range r.bundlesAround(resource) {
		dir := r.url(bundle)
		if bundle.kind == leafBundle {
			dir = strings.TrimSuffix(dir, ".html")
		}
		url = path.Join(dir, tree.Relative(bundle.folder, resource.casedPath))
		table.Add(url, site.Route{File: resource.file})
		break // Only the innermost bundle has it.
	}
	table.AddPage(url, resource.file, false)
}

// publishLists adds the pages that need no file: the home page, one for each folder
// at the top, the taxonomies, and the feeds of all sections.
func (r *rules) publishLists(table *site.Table) {
	addList := func(key pageKey, casedPath string) {
		if r.byKey[key] == nil {
			r.byKey[key] = &page{pageKey: key, kind: branchBundle, casedPath: casedPath}
			table.AddGenerated(listPage, r.url(r.byKey[key]))
		}
	}
	for _, p := range r.byFile {
		if top, _, isDeeper := strings.Cut(p.path[1:], "/"); isDeeper {
			casedTop, _, _ := strings.Cut(p.casedPath[1:], "/")
			addList(pageKey{p.language, "/" + top}, "/"+casedTop)
		}
	}
	table.AddGenerated("a file that Hugo makes",
		"/", "/sitemap.xml", "/robots.txt", "/404.html", "/llms.txt", "/index.json")
	for _, language := range r.languages {
		addList(pageKey{language, "/"}, "/")
		for _, taxonomy := range r.taxonomies() {
			table.AddGeneratedBelow(listPage, site.Folder(r.home(language), taxonomy))
		}
	}
	feed := cmp.Or(r.config.Get("outputFormats", "rss", "baseName").String(), "index") + ".xml"
	for _, p := range r.byKey {
		if p.kind == branchBundle {
			table.AddGenerated("a feed", path.Join(r.url(p), feed))
		}
	}
}

// taxonomies returns the plural name of each, which is also its URL.
func (r *rules) taxonomies() (names []string) {
	setting := r.config.Get("taxonomies")
	if !setting.Is(data.Map) {
		return []string{"tags", "categories"}
	}
	for _, plural := range setting.Fields() {
		if plural.String() != "" {
			names = append(names, plural.String())
		}
	}
	return names
}
