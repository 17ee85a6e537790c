package site

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Table says what a static host would serve at each URL of a site. It is filled
// once, by [Rules.Publish], and goroutines may then share it.
type Table struct {
	// BareHTML serves /x from /x.html, as some hosts do.
	BareHTML bool
	// DropsHTML redirects /x.html to /x/.
	DropsHTML bool
	// Dynamic, if not nil, is asked about each URL that has neither a route nor a static file.
	Dynamic func(url string) (Route, bool)

	site      *Site
	routes    map[string]Route  // by routeKey
	urls      map[string]string // of each page, published or not
	published map[string]bool   // by page
	// redirected has, by routeKey, where each redirect starts, even if a page is there.
	redirected map[string]bool
	static     []Mount
	sources    byPrefix[Mount]
	generated  byPrefix[Route]

	hostRules     byPrefix[hostRule] // by the folders before their first wildcard
	hostRuleCount int

	hostServesBareHTML func() bool
}

// Route is what stands at a URL. Exactly one field is set.
type Route struct {
	// File is the source, which is rendered or copied.
	File string
	// Redirect is the URL that a reader is sent on to.
	Redirect string
	// NoSource describes a page that has no source file, as in "a page of the blog".
	NoSource string
}

// Unknowable returns the answer for a link to a route that has no source.
func (r Route) Unknowable() error {
	return flavor.Unknowable("It has no source file, and may be " + r.NoSource)
}

// Mount is a folder whose files are served below one URL.
type Mount struct {
	URL, Dir string
	// Serves, if not nil, reports whether a file of the folder is served.
	Serves func(name string) bool
}

func newTable(s *Site) *Table {
	return &Table{
		site:       s,
		routes:     map[string]Route{},
		urls:       map[string]string{},
		published:  map[string]bool{},
		redirected: map[string]bool{},

		hostServesBareHTML: sync.OnceValue(s.hostServesBareHTML),
	}
}

// routeKey is the same for /x/ and /x/index.html.
func routeKey(url string) string {
	if dir, ok := strings.CutSuffix(url, "/index.html"); ok {
		return dir + "/"
	}
	return url
}

// AddPage gives a source file its URL, at which the relative links on it start.
// The page is served there only if it is published, and no earlier page is. A URL
// that does not end in ".html" is that of a folder.
func (t *Table) AddPage(url, file string, published bool) {
	t.urls[file] = url
	if !published {
		return
	}
	t.published[file] = true
	if !strings.HasSuffix(url, "/") && !strings.HasSuffix(url, ".html") {
		url += "/"
	}
	if key := routeKey(url); t.routes[key].File == "" {
		t.routes[key] = Route{File: file}
	}
}

// Add puts a route at a URL, unless the URL has one already.
func (t *Table) Add(url string, route Route) {
	if route.Redirect != "" {
		t.redirected[routeKey(url)] = true
	}
	if _, taken := t.routes[routeKey(url)]; !taken {
		t.routes[routeKey(url)] = route
	}
}

// AddGenerated adds URLs that have no source file. What describes them, as
// [Route.NoSource] does.
func (t *Table) AddGenerated(what string, urls ...string) {
	for _, url := range urls {
		t.Add(url, Route{NoSource: what})
	}
}

// AddGeneratedBelow is like AddGenerated for every URL that starts with a prefix
// and has no other route. No link there is then an error.
func (t *Table) AddGeneratedBelow(what, prefix string) {
	t.generated.add(prefix, Route{NoSource: what})
}

// AddStatic serves a folder's files as they are.
func (t *Table) AddStatic(mount Mount) { t.static = append(t.static, mount) }

// AddSources says which folder the pages below a URL come from. It serves nothing,
// but tells which file a missing page would have, and so whether Git ignores that.
func (t *Table) AddSources(url, dir string) { t.sources.add(url, Mount{URL: url, Dir: dir}) }

// URL returns the URL of a page, even one that is not published.
func (t *Table) URL(file string) (url string, ok bool) {
	url, ok = t.urls[file]
	return url, ok
}

// Publishes reports whether a file is a page that is served.
func (t *Table) Publishes(file string) bool { return t.published[file] }

// IsEmpty reports whether no page is published.
func (t *Table) IsEmpty() bool { return len(t.published) == 0 }

// Pages returns the files of the published pages, sorted.
func (t *Table) Pages() []string { return slices.Sorted(maps.Keys(t.published)) }

// URLs returns the URLs at which a page or a static file may be served.
func (t *Table) URLs(file string) (urls []string) {
	if t.published[file] {
		return []string{t.urls[file]}
	}
	if url, ok := t.urls[file]; ok && !source.MayBePage(file) {
		urls = append(urls, url)
	}
	for _, mount := range t.static {
		if tree.Holds(mount.Dir, file) {
			urls = append(urls, path.Join(mount.URL, tree.Relative(mount.Dir, file)))
		}
	}
	return urls
}

// Serve returns what a reader gets at a URL, after any redirects.
func (t *Table) Serve(url string) (Route, bool) {
	for range maxRedirects {
		route, ok := t.built(url)
		if !ok && t.hostRedirects(url) {
			return Route{NoSource: hostRedirect}, true
		}
		if route.Redirect == "" {
			return route, ok
		}
		if url = route.Redirect; len(url) > tree.MaxPath {
			break
		}
	}
	return Route{}, false
}

// built returns what the build puts at a URL, and follows no redirect.
func (t *Table) built(url string) (Route, bool) {
	keys := []string{routeKey(url)}
	if !strings.HasSuffix(keys[0], "/") {
		keys = append(keys, url+"/")
		if t.BareHTML {
			keys = append(keys, routeKey(url+".html"))
		}
		if stem, ok := strings.CutSuffix(url, ".html"); ok && t.DropsHTML {
			keys = append(keys, stem+"/")
		}
	}
	for _, key := range keys {
		if route, ok := t.routes[key]; ok {
			return route, true
		}
		if file, ok := t.staticFile(key); ok {
			return Route{File: file}, true
		}
	}
	if route, ok := t.routes[url+".html"]; ok && t.hostServesBareHTML() {
		return route, true
	}
	if t.Dynamic != nil {
		if route, ok := t.Dynamic(url); ok {
			return route, true
		}
	}
	for route := range t.generated.matching(url + "/") {
		return route, true
	}
	return Route{}, false
}

func (t *Table) staticFile(url string) (string, bool) {
	if strings.HasSuffix(url, "/") {
		url += "index.html"
	}
	for _, mount := range t.static {
		name, ok := mount.file(url)
		if !ok {
			continue
		}
		entry, err := t.site.Files.Stat(name)
		if err == nil && !entry.Type.IsDir() && (mount.Serves == nil || mount.Serves(name)) {
			return name, true
		}
	}
	return "", false
}

// file returns the path that a URL stands for, if the URL lies below the mount's.
func (m Mount) file(url string) (string, bool) {
	rest, ok := strings.CutPrefix(url, strings.TrimSuffix(m.URL, "/")+"/")
	if !ok {
		return "", false
	}
	return path.Join(m.Dir, rest), true
}

// likelySources returns the files that would be served at a URL if they existed.
func (t *Table) likelySources(url string) (files []string) {
	page := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(url, ".html"), ".md"), "/")
	for mount := range t.sources.matching(page) {
		if name, ok := mount.file(page); ok {
			files = append(files, name+".md", name+"/index.md")
		}
	}
	for _, mount := range t.static {
		name, ok := mount.file(url)
		if !ok {
			continue
		}
		// Many repositories ignore "*.html", which is no sign that a build makes this
		// page. So the name is given without that extension.
		if path.Ext(name) == "" || path.Ext(name) == ".html" {
			name = path.Join(strings.TrimSuffix(name, ".html"), "index")
		}
		files = append(files, name)
	}
	return files
}
