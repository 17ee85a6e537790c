// Package site is what all generators of sites have in common: a table from URL
// to source file, and what a browser makes of a link on a page.
//
// A URL here is a decoded path that starts with "/", at the site's base.
package site

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Table says what a static host would serve. It is filled once, and goroutines
// may then share it.
type Table struct {
	// BareHTML serves /x from /x.html, as some hosts do.
	BareHTML bool
	// DropsHTML sends a reader on from /x.html to /x/.
	DropsHTML bool

	files   *tree.Tree
	routes  map[string]Route
	urls    map[string]string // of each page, published or not
	served  map[string]bool   // the pages that are published
	static  []Mount
	sources []Mount
	open    []opening

	hostRules     map[string][]hostRule // by their first step, or "" if it has a wildcard
	hostRuleCount int
}

// Route is what stands at a URL. One field is set.
type Route struct {
	// File is the source. It is rendered, or copied as it is.
	File string
	// Redirect is the URL that a reader is sent on to.
	Redirect string
	// NoSource says what makes a page that has no file.
	NoSource string
}

// Mount is a folder whose files have URLs that start alike.
type Mount struct {
	URL, Dir string
	// Serves, if not nil, chooses among the files.
	Serves func(name string) bool
}

type opening struct {
	prefix, maker string
}

// NewTable returns an empty table for a tree.
func NewTable(files *tree.Tree) *Table {
	return &Table{files: files, routes: map[string]Route{}, urls: map[string]string{}, served: map[string]bool{}}
}

// key is the same for /x/ and /x/index.html.
func key(url string) string {
	if dir, ok := strings.CutSuffix(url, "/index.html"); ok {
		return dir + "/"
	}
	return url
}

// AddPage gives a source its URL, at which links on it start. It is served there
// only if it is published. A URL with no extension is that of a folder.
func (t *Table) AddPage(url, file string, published bool) {
	t.urls[file] = url
	if !published {
		return
	}
	t.served[file] = true
	if !strings.HasSuffix(url, "/") && !strings.HasSuffix(url, ".html") {
		url += "/"
	}
	if t.routes[key(url)].File == "" {
		t.routes[key(url)] = Route{File: file}
	}
}

// Add puts a route at a URL that has none.
func (t *Table) Add(url string, route Route) {
	if _, taken := t.routes[key(url)]; !taken {
		t.routes[key(url)] = route
	}
}

// AddMade adds the URLs, which have no source.
func (t *Table) AddMade(maker string, urls ...string) {
	for _, url := range urls {
		t.Add(url, Route{NoSource: maker})
	}
}

// AddStatic serves a folder's files as they are.
func (t *Table) AddStatic(mount Mount) { t.static = append(t.static, mount) }

// AddSources says which folder the pages below a URL come from.
func (t *Table) AddSources(url, dir string) { t.sources = append(t.sources, Mount{URL: url, Dir: dir}) }

// Open says that a build may put anything at the URLs with a prefix.
func (t *Table) Open(prefix, maker string) { t.open = append(t.open, opening{prefix, maker}) }

// URL returns that of a page, which may not be published.
func (t *Table) URL(file string) (url string, ok bool) {
	url, ok = t.urls[file]
	return url, ok
}

// Publishes reports whether a page is served.
func (t *Table) Publishes(file string) bool { return t.served[file] }

// Pages returns those that are served, sorted.
func (t *Table) Pages() []string { return slices.Sorted(maps.Keys(t.served)) }

// URLs returns those at which a file may be served.
func (t *Table) URLs(file string) (urls []string) {
	if t.served[file] {
		return []string{t.urls[file]}
	}
	if url, ok := t.urls[file]; ok && !source.IsMarkdown(file) {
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
		route, ok := t.own(url)
		if !ok && t.isRedirected(url) {
			return Route{NoSource: hostRedirect}, true
		}
		if route.Redirect == "" {
			return route, ok
		}
		url = route.Redirect
	}
	return Route{}, false
}

// own returns what the build puts at a URL.
func (t *Table) own(url string) (Route, bool) {
	spellings := []string{key(url)}
	if !strings.HasSuffix(spellings[0], "/") {
		spellings = append(spellings, url+"/")
		if t.BareHTML {
			spellings = append(spellings, key(url+".html"))
		}
		if stem, ok := strings.CutSuffix(url, ".html"); ok && t.DropsHTML {
			spellings = append(spellings, stem+"/")
		}
	}
	for _, spelling := range spellings {
		if route, ok := t.routes[spelling]; ok {
			return route, true
		}
		if file, ok := t.staticFile(spelling); ok {
			return Route{File: file}, true
		}
	}
	for _, o := range t.open {
		if strings.HasPrefix(url+"/", o.prefix) {
			return Route{NoSource: o.maker}, true
		}
	}
	return Route{}, false
}

func (t *Table) staticFile(url string) (string, bool) {
	if strings.HasSuffix(url, "/") {
		url += "index.html"
	}
	for _, mount := range t.static {
		name, ok := mount.file(url)
		if entry, err := t.files.Stat(name); ok && err == nil && !entry.Type.IsDir() && (mount.Serves == nil || mount.Serves(name)) {
			return name, true
		}
	}
	return "", false
}

// file returns the path in the folder that a URL stands for.
func (m Mount) file(url string) (string, bool) {
	rest, ok := strings.CutPrefix(url, strings.TrimSuffix(m.URL, "/")+"/")
	if !ok {
		return ".", false
	}
	return path.Join(m.Dir, rest), true
}

// LikelySources returns the files that would be served at a URL if they existed.
func (t *Table) LikelySources(url string) (files []string) {
	page := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(url, ".html"), ".md"), "/")
	for _, mount := range t.sources {
		if name, ok := mount.file(page); ok {
			files = append(files, name+".md", name+"/index.md")
		}
	}
	for _, mount := range t.static {
		if name, ok := mount.file(url); ok {
			if path.Ext(name) == "" || path.Ext(name) == ".html" { // Many ignore all HTML.
				name = path.Join(strings.TrimSuffix(name, ".html"), "index")
			}
			files = append(files, name)
		}
	}
	return files
}
