package starlight

import (
	"cmp"
	"context"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// parameter matches "[name]" and "[...name]" in a route of Astro's.
var parameter = memo.Regexp(`\[[^\[\]/]+\]`)

var frontMatterKeys = []string{"slug", "draft"}

// router has the routes that are no plain entries of the table.
type router struct {
	*rules
	published map[string]string // the files of Starlight's pages, by routeKey
	dynamic   []dynamicRoute
	forwards  site.Forwards
}

// dynamicRoute is a route whose URLs only its code can tell.
type dynamicRoute struct {
	*site.Wildcard
	what string
}

// routeKey is the same for each way in which a host lets a page's URL end.
func (r *rules) routeKey(url string) string {
	if r.ending == ".html" {
		return strings.TrimSuffix(url, ".html")
	}
	return strings.TrimSuffix(strings.TrimSuffix(url, "/index.html"), "/")
}

// url returns the URL of a slug.
func (r *rules) url(slug string) string {
	slug = strings.TrimSuffix(path.Join("/", slug), "/index")
	if slug == "" || slug == "/" {
		return "/"
	}
	return slug + r.ending
}

// Publish adds redirects first, since they win over src/pages, and that over Starlight's pages.
func (r *rules) Publish(ctx context.Context, table *site.Table) error {
	docs, err := r.site.Files.Below(ctx, r.docs)
	if err != nil {
		return err
	}
	pages, err := r.site.Files.Below(ctx, r.pages)
	routes := &router{rules: r, published: map[string]string{}}
	urls := map[string]string{}
	for _, name := range docs {
		if (r.Holds(name) || path.Ext(name) == ".mdoc") && !strings.HasPrefix(path.Base(name), "_") {
			urls[name] = routes.notePage(name)
		}
	}
	taken := routes.addRedirects(table)
	for _, name := range pages {
		routes.addOwnPage(table, name, taken)
	}
	for _, name := range docs {
		if url, ok := urls[name]; ok {
			table.AddPage(url, name, routes.published[r.routeKey(url)] == name && !taken[r.routeKey(url)])
		}
	}
	for _, route := range r.plugins.routes {
		routes.addDynamic(route, "a page that a plugin makes")
	}
	table.Dynamic = routes.serve
	table.BareHTML = r.ending == ".html"
	table.AddGenerated("a file that a build makes",
		"/404.html", "/404/", "/sitemap-index.xml", "/sitemap-0.xml", "/pagefind/pagefind.js")
	table.AddStatic(site.Mount{URL: "/", Dir: r.public})
	table.AddSources("/", r.docs)
	table.AddHostRedirects(path.Join(r.public, "_redirects"))
	return err
}

// notePage returns the URL of one of Starlight's pages, and notes it unless it is a draft.
func (r *router) notePage(name string) string {
	steps := strings.Split(site.TrimExt(tree.Relative(r.docs, name)), "/")
	for i, step := range steps {
		steps[i] = slug.Of(step)
	}
	front := r.site.FrontMatter(name, frontMatterKeys)
	url := r.url(cmp.Or(front.Get("slug").String(), path.Join(steps...)))
	if key := r.routeKey(url); !front.Get("draft").Bool(false) {
		r.published[key] = cmp.Or(r.published[key], name)
	}
	return url
}

// addRedirects returns the keys of the routes that the redirects take.
func (r *router) addRedirects(table *site.Table) (taken map[string]bool) {
	taken = map[string]bool{}
	for from, target := range r.redirects.Fields() {
		to := cmp.Or(target.Get("destination"), target).String()
		if parameter().MatchString(from) {
			r.forwards.Add(site.NewWildcard(from, parameter()), to)
			continue
		}
		url := site.Folder(from)
		if r.ending == ".html" {
			url = r.url(from)
		}
		taken[r.routeKey(url)] = true
		address, _, _ := strings.Cut(to, "?")
		route := r.site.Redirect(url, address)
		page, _, _ := strings.Cut(address, "#")
		switch lacksBase := route.NoSource != "" && page != "/" && r.published[r.routeKey(page)] != ""; {
		case to == "":
			table.AddGenerated("a redirect that code computes", url)
		case !lacksBase:
			table.Add(url, route)
		}
	}
	return taken
}

// addOwnPage adds a file of src/pages, and notes its route as taken.
func (r *router) addOwnPage(table *site.Table, name string, taken map[string]bool) {
	route := "/" + site.TrimExt(tree.Relative(r.pages, name))
	isEndpoint := path.Ext(name) == ".js" || path.Ext(name) == ".ts"
	isPage := source.MayBePage(name) || path.Ext(name) == ".astro" || path.Ext(name) == ".html"
	switch url := r.url(route); {
	case strings.Contains(route, "/_") || !isEndpoint && !isPage:
	case parameter().MatchString(route) && isPage:
		r.addDynamic(url, "a page that "+name+" makes")
	case parameter().MatchString(route):
		r.addDynamic(strings.TrimSuffix(route, "/index"), "a file that "+name+" makes")
	case isEndpoint:
		table.AddGenerated("a file that "+name+" makes", route, url)
	default:
		table.AddPage(url, name, !taken[r.routeKey(url)])
		taken[r.routeKey(url)] = true
	}
}

func (r *router) addDynamic(route, what string) {
	r.dynamic = append(r.dynamic, dynamicRoute{site.NewWildcard(strings.TrimSuffix(route, ".html"), parameter()), what})
}

// serve is the table's [site.Table.Dynamic].
func (r *router) serve(url string) (site.Route, bool) {
	for forward, to := range r.forwards.Matching(url) {
		if forward.To == "" || scan.IsExternal(to) {
			return site.Route{NoSource: "a redirect that only a build can follow"}, true
		}
		if route, ok := r.serveDirectly(r.url(r.routeKey(to))); ok {
			return route, true
		}
	}
	return r.serveDirectly(url)
}

// serveDirectly follows no redirect.
func (r *router) serveDirectly(url string) (site.Route, bool) {
	if file := r.page(url); file != "" {
		return site.Route{File: file}, true
	}
	for _, route := range r.dynamic {
		// A route for all Markdown is there to serve the text of each page.
		isCopy := route.Prefix == "/" && source.MayBePage(url)
		if route.Matches(strings.TrimSuffix(url, ".html")) && (!isCopy || r.page(r.url(site.TrimExt(url))) != "") {
			return site.Route{NoSource: route.what}, true
		}
	}
	return site.Route{}, false
}

// page returns the file of the page at a URL, which may be the default locale's, or "".
func (r *router) page(url string) string {
	if file := r.published[r.routeKey(url)]; file != "" {
		return file
	}
	_, rest, ok := r.locales.cut(url)
	if !ok {
		return ""
	}
	original := cmp.Or(r.routeKey(r.locales.fallback+rest), r.routeKey("/"))
	if _, _, isTranslation := r.locales.cut(original); isTranslation && !r.locales.computed {
		return ""
	}
	return r.published[original]
}
