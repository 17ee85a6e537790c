package jekyll

import (
	"cmp"
	"context"
	"path"
	"strings"
	"time"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

func (r *rules) Publish(ctx context.Context, table *site.Table) error {
	table.BareHTML = true
	names, err := r.site.Files.Below(ctx, r.src)
	for _, included := range r.include.prefixes {
		if dir := path.Join(r.src, included); tree.IsPassedOver(included+"/") && err == nil {
			var more []string
			more, err = r.site.Files.Below(ctx, dir)
			names = append(names, more...)
		}
	}
	r.posts = map[string]string{}
	var published []entry
	for _, name := range names {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if e := r.load(name); r.add(table, e) {
			published = append(published, e)
		}
	}
	for _, e := range published {
		r.addRedirects(table, e)
	}
	r.addGenerated(table)
	table.AddStatic(site.Mount{URL: "/", Dir: r.src, Serves: r.isCopied})
	table.AddSources("/", r.src)
	table.AddHostRedirects(path.Join(r.src, "_redirects"))
	return err
}

// add adds the URL of a page or of a collection's file. It reports whether that is a published page.
func (r *rules) add(table *site.Table, e entry) bool {
	switch {
	case e.role == loose && r.isRendered(e):
		published := e.front.Get("published").Bool(true) || r.config.Get("unpublished").Bool(false)
		addOutput(table, r.pageURL(e), e.name, published)
		return published
	case e.role == document && r.isRendered(e):
		return r.addDocument(table, e)
	case e.role == document && r.isOutput(e.collection):
		addOutput(table, r.copyURL(e), e.name, true)
	}
	return false
}

// addOutput is like [site.Table.AddPage] for a URL that may be a style sheet's or a picture's.
func addOutput(table *site.Table, url, name string, published bool) {
	if at := placeholder().FindStringIndex(url); at != nil && published {
		table.AddGeneratedBelow("a page whose permalink a plugin fills in", url[:at[0]])
	}
	isPage := strings.HasSuffix(url, "/") || strings.HasSuffix(url, ".html")
	table.AddPage(url, name, published && isPage)
	if published && !isPage {
		table.Add(url, site.Route{File: name})
	}
}

func (r *rules) isOutput(collection string) bool {
	return r.config.Get("collections", collection, "output").Bool(collection == "posts")
}

func (r *rules) addDocument(table *site.Table, e entry) bool {
	named, _ := cutDate(e)
	if !r.isOutput(e.collection) || e.collection == "posts" && named == "" {
		return false // Its text may be shown on another page, where its links then start.
	}
	dates := r.datesOf(e)
	isDue := !dates[0].After(time.Now()) || r.config.Get("future").Bool(false)
	published := isDue && (r.setting(e, "published").Bool(true) || r.config.Get("unpublished").Bool(false))
	addOutput(table, r.documentURL(e, dates[0]), e.name, published)
	if !published {
		return false
	}
	for _, date := range dates[1:] {
		table.AddGenerated("a post's address in another time zone", r.documentURL(e, date))
	}
	if e.collection == "posts" {
		for _, name := range append(postNames(e), dates[0].Format(time.DateOnly)+"-"+r.slugOf(e)) {
			r.posts[name] = cmp.Or(r.posts[name], e.name)
		}
	}
	return true
}

// postNames returns the names by which post_url may know a post.
func postNames(e entry) []string {
	name := site.TrimExt(e.below)
	return []string{path.Base(name), name, path.Join(e.above, name)}
}

// addRedirects adds the old addresses of a published page.
func (r *rules) addRedirects(table *site.Table, e entry) {
	if !r.uses("redirect-from") && !r.hasTheme { // A theme may load that plugin.
		return
	}
	url, _ := table.URL(e.name)
	for _, from := range e.front.Get("redirect_from").Strings() {
		from = scan.PercentDecode(from)
		table.Add(expand(from, nil, cmp.Or(path.Ext(from), ".html")), site.Route{Redirect: url})
	}
}

// isCopied reports whether a file is served as it is, at its own path.
func (r *rules) isCopied(name string) bool {
	e := r.load(name)
	if e.role != loose || e.front != nil {
		return false
	}
	plugin := "optional-front-matter"
	if r.isFolderPage(e) {
		plugin = "readme-index"
	}
	return !r.isRendered(e) || !r.option(plugin, "remove_originals").Bool(false)
}
