package flavor

import (
	"cmp"
	"context"
	"iter"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

const listPage = "a list that Hugo makes"

// pageKey is how Hugo knows a page: by the path of its file from the top of the
// content, in lower case and without extension, language or "index".
type pageKey struct {
	language, path string
}

type hugoPage struct {
	pageKey
	file   string // empty for a list with no file
	given  string // the key's path as the file spells it
	folder string // of the file, from the top of the content
	front  *data.Value

	isBundle, isLeaf, published bool
}

func isHugoContent(name string) bool {
	return source.IsMarkdown(name) || slices.Contains([]string{".html", ".adoc", ".org", ".rst", ".pdc"}, path.Ext(name))
}

// keyOf reads a path from the top of the content. It also returns the path in its
// own letter case, and "index" or "_index" for a bundle's page.
func (h *hugoSite) keyOf(name, language string) (key pageKey, given, index string) {
	if isHugoContent(name) {
		name = withoutExtension(name)
	}
	if suffix := strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")); slices.Contains(h.languages, suffix) {
		name, language = withoutExtension(name), suffix
	}
	if base := strings.ToLower(path.Base(name)); base == "index" || base == "_index" {
		name, index = path.Dir(name), base
	}
	return pageKey{language, strings.ReplaceAll(strings.ToLower(name), " ", "-")}, name, index
}

func (h *hugoSite) publish(ctx context.Context, table *site.Table) error {
	pages, others, err := h.readContent(ctx)
	if err != nil {
		return err
	}
	h.pages, h.byPath, h.byName = map[string]*hugoPage{}, map[pageKey]*hugoPage{}, map[pageKey]*hugoPage{}
	for _, page := range pages {
		h.pages[page.file] = cmp.Or(h.pages[page.file], page)
		if first := h.byPath[page.pageKey]; first == nil || page.isBundle && !first.isBundle {
			h.byPath[page.pageKey] = page
		}
	}
	for _, page := range pages {
		h.publishPage(table, page)
	}
	for _, file := range others {
		h.publishResource(table, file)
	}
	h.publishLists(table)
	for _, name := range []string{"index.redirects", "home.redirects", "index.redir", "home.redir"} { // templates for that file
		table.AddHostRedirects(path.Join(h.layouts[0], name))
	}
	for _, m := range h.mounts {
		switch m.kind {
		case "static":
			table.AddStatic(site.Mount{URL: m.at, Dir: m.dir})
			table.AddHostRedirects(path.Join(m.dir, "_redirects"))
		case "content":
			table.AddSources(site.Folder(h.prefix(cmp.Or(m.language, h.languages[0])), m.at), m.dir)
		}
	}
	return nil
}

// readContent returns the pages with their front matter, and the other files.
func (h *hugoSite) readContent(ctx context.Context) (pages, others []*hugoPage, err error) {
	for _, m := range h.mounts {
		if m.kind != "content" {
			continue
		}
		files, err := h.site.files.Below(ctx, m.dir)
		if err != nil {
			return nil, nil, err
		}
		if _, err := h.site.files.Stat(m.dir); err == nil && !h.site.files.IsFolder(m.dir) {
			files = []string{m.dir}
		}
		for _, file := range files {
			if isHugoContent(file) {
				pages = append(pages, h.newPage(m, file))
			} else {
				others = append(others, h.newPage(m, file))
			}
		}
	}
	return pages, others, parallel.Each(ctx, len(pages), func(i int) error {
		pages[i].front = h.site.frontMatter(pages[i].file,
			"slug", "url", "aliases", "title", "draft", "date", "publishdate", "expirydate", "build", "_build", "headless", "cascade")
		return nil
	})
}

func (h *hugoSite) newPage(m hugoMount, file string) *hugoPage {
	name := path.Join(m.at, tree.Relative(m.dir, file))
	key, given, index := h.keyOf(name, cmp.Or(m.language, h.languages[0]))
	return &hugoPage{pageKey: key, file: file, given: given, folder: path.Dir(name), isBundle: index != "", isLeaf: index == "index"}
}

// bundles yields the pages of the folders that hold a file, innermost first.
func (h *hugoSite) bundles(file *hugoPage) iter.Seq[*hugoPage] {
	return func(yield func(*hugoPage) bool) {
		for dir, last := strings.ReplaceAll(strings.ToLower(file.folder), " ", "-"), ""; dir != last; dir, last = path.Dir(dir), dir {
			if page := h.byPath[pageKey{file.language, dir}]; page != nil && page.isBundle && !yield(page) {
				return
			}
		}
	}
}

func (h *hugoSite) publishPage(table *site.Table, page *hugoPage) {
	front := page.front
	for bundle := range h.bundles(page) {
		if bundle.isLeaf && bundle != page && bundle.path != "/" { // It is a resource of that page.
			table.AddPage(h.url(bundle), page.file, false)
			return
		}
		for _, cascade := range bundle.front.Get("cascade").List() {
			if cascade.Get("target") == nil && cascade.Get("_target") == nil {
				front = front.Over(cascade)
			}
		}
	}
	page.published = h.isPublished(front)
	url := h.url(page)
	if h.pages[page.file] == page {
		table.AddPage(url, page.file, page.published)
	} else if page.published { // It is mounted again, as for another language.
		table.Add(url, site.Route{File: page.file})
	}
	if !page.published {
		return
	}
	name := pageKey{page.language, path.Base(page.path)}
	if _, taken := h.byName[name]; taken {
		h.byName[name] = nil
	} else {
		h.byName[name] = page
	}
	if !strings.HasSuffix(url, "/") {
		table.Add(url, site.Route{File: page.file})
	}
	for _, alias := range page.front.Get("aliases").Strings() {
		for _, start := range []string{"/", h.prefix(page.language)} {
			if !path.IsAbs(alias) {
				start = path.Dir(path.Clean(url))
			}
			table.Add(asURL(path.Join("/", start, alias)), site.Route{File: page.file})
		}
	}
}

func (h *hugoSite) isPublished(front *data.Value) bool {
	today := time.Now().Format(time.DateOnly)
	day := func(value *data.Value) string {
		if date := dateOf(value); !date.IsZero() {
			return date.Format(time.DateOnly)
		}
		return today
	}
	render := cmp.Or(front.Get("build", "render"), front.Get("_build", "render"))
	return render.String() != "never" && render.Bool(true) && !front.Get("headless").Bool(false) &&
		(!front.Get("draft").Bool(false) || h.config.Get("buildDrafts").Bool(false)) &&
		(day(cmp.Or(front.Get("publishDate"), front.Get("date"))) <= today || h.config.Get("buildFuture").Bool(false)) &&
		(day(front.Get("expiryDate")) >= today || h.config.Get("buildExpired").Bool(false))
}

// publishResource serves a file that is no page, beside the page of its bundle.
func (h *hugoSite) publishResource(table *site.Table, file *hugoPage) {
	if strings.HasPrefix(path.Base(file.given), "_content.") {
		table.Open(site.Folder(h.prefix(file.language), h.urlize(file.folder)), "a page that a content adapter makes")
		return
	}
	url := path.Join(h.prefix(file.language), file.given)
	table.Add(url, site.Route{File: file.file})
	for bundle := range h.bundles(file) {
		dir := h.url(bundle)
		if bundle.isLeaf {
			dir = strings.TrimSuffix(dir, ".html")
		}
		url = path.Join(dir, tree.Relative(bundle.folder, file.given))
		table.Add(url, site.Route{File: file.file})
		break
	}
	table.AddPage(url, file.file, false)
}

// publishLists adds the pages that need no file: the home page, the folders at the
// top, and taxonomies.
func (h *hugoSite) publishLists(table *site.Table) {
	add := func(key pageKey, given string) {
		if h.byPath[key] == nil {
			h.byPath[key] = &hugoPage{pageKey: key, given: given, isBundle: true}
			table.AddMade(listPage, h.url(h.byPath[key]))
		}
	}
	for _, page := range h.pages {
		if top, _, deeper := strings.Cut(page.path[1:], "/"); deeper {
			given, _, _ := strings.Cut(page.given[1:], "/")
			add(pageKey{page.language, "/" + top}, "/"+given)
		}
	}
	table.AddMade("a file that Hugo makes", "/", "/sitemap.xml", "/robots.txt", "/404.html", "/llms.txt", "/index.json")
	for _, language := range h.languages {
		add(pageKey{language, "/"}, "/")
		for _, taxonomy := range h.taxonomies() {
			table.Open(site.Folder(h.prefix(language), taxonomy), listPage)
		}
	}
	feed := cmp.Or(h.config.Get("outputFormats", "rss", "baseName").String(), "index") + ".xml"
	for _, page := range h.byPath {
		if page.isBundle && !page.isLeaf {
			table.AddMade("a feed", path.Join(h.url(page), feed))
		}
	}
}

func (h *hugoSite) taxonomies() (names []string) {
	for _, plural := range h.config.Get("taxonomies").Fields() {
		names = append(names, plural.String())
	}
	if !h.config.Get("taxonomies").Is(data.Map) {
		names = []string{"tags", "categories"}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// madeByBuild excuses a ref to a taxonomy's term, or to a page of a content adapter.
func (h *hugoSite) madeByBuild(ref string) error {
	table, err := h.site.Table(context.Background()) // It is built by now.
	if err != nil {
		return err
	}
	if route, _ := table.Serve(path.Join(h.prefix(h.languages[0]), h.urlize(ref))); route.NoSource != "" && !strings.Contains(route.NoSource, "redirect") {
		return Unknowable("It has no source file, and may be " + route.NoSource)
	}
	return nil
}
